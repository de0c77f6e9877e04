#include <cstdint>
#include <string>
#include <tuple>

#include "cli/bench/probes.h"
#include "session/board_loading.h"
#include "shell.h"

namespace petri {
namespace {

TEST(IdentifyCommand, JsonHasNullForWhatDoesNotApply) {
  const Shell shell;
  EXPECT_EQ(shell.petri("identify @glider.rle --json").out,
            R"({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "generation": null, )"
            R"("apgcode": "xq4_153", "name": "Glider", "population": 5})"
            "\n");
  shell.write("pair.rle", "x = 2, y = 1\n2o!");
  EXPECT_EQ(shell.petri("identify @pair.rle --json").out,
            R"({"kind": "dies", "period": null, "dx": null, "dy": null, "generation": 1, )"
            R"("apgcode": null, "name": null, "population": 2})"
            "\n");
  EXPECT_EQ(json_field(shell.petri("identify @pair.rle --rule B3/S1 --json").out, "apgcode"),
            "\"xs2_3\"");
}

TEST(CensusCommand, SaysWhereAFilesObjectsLie) {
  const Shell shell;
  shell.write("two.rle", "#CXRLE Pos=5,7\nx = 2, y = 8\n2o$2o6$o!");
  EXPECT_THAT(
      shell.petri("census @two.rle --json").out,
      testing::EndsWith(R"("unsettled": 1, "objects": [{"apgcode": "xs4_33", "name": "Block", )"
                        R"("count": 1, "sample": {"x": 5, "y": 7}}]})"
                        "\n"));
  EXPECT_EQ(shell.petri("census @two.rle").out,
            "count    share  object  one at  apgcode\n"
            "    1  100.00%  Block      5,7  xs4_33\n"
            "Still changing: 1 group\n");
}

TEST(CensusCommand, ASampleSoupOpensAgainAndLeavesItsObject) {
  const Shell shell;
  const std::string all = shell.petri("census --soups 30 --seed 5 --json").out;
  EXPECT_EQ(json_field(all, "soups"), "30");
  const std::string rarest = all.substr(all.rfind("{\"apgcode"));
  const std::string soup = " --soup " + json_field(rarest, "sample");
  EXPECT_EQ(shell.petri("run --seed 5 --gens 20000 -o @ash.rle" + soup).status, 0);
  EXPECT_THAT(shell.petri("census @ash.rle --json").out,
              testing::HasSubstr(json_field(rarest, "apgcode")));
}

TEST(CensusCommand, GivesUpOnAnExplosiveRuleUnlessToldToKeepGoing) {
  const Shell shell;
  const std::string seeds = "census --soups 12 --seed 1 --rule Seeds";
  const Outcome outcome = shell.petri(seeds);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out,
              testing::HasSubstr("B2/S is explosive: 8 of the first 8 soups grew too large to "
                                 "follow, so the search gave up. Add --keep-going"));
  for (const auto& [command, soups, explosive] : {std::tuple(seeds, "8", "true"),
                                                  {seeds + " --keep-going", "12", "true"},
                                                  {"census --soups 50 --seed 1", "50", "false"},
                                                  {"census @glider.rle", "null", "null"}}) {
    const std::string json = shell.petri(command + " --json").out;
    EXPECT_EQ(json_field(json, "soups"), soups) << command;
    EXPECT_EQ(json_field(json, "explosive"), explosive) << command;
  }
}

TEST(BenchCommand, ChecksumIsEqualAcrossEnginesAndFollowsTheCells) {
  const CellSize size{131, 70};
  const auto checksum = [&](const EngineType* kind, std::uint64_t seed) {
    const NewBoard board{.world = {.topology = Topology::torus(size), .cells = Soup(0.37, seed)}};
    const auto engine = engine_for_board(board, {kind, Workers(1)});
    engine->advance(bench_generations, {});
    return checksum_of(*engine);
  };
  const std::uint64_t naive = time_naive_loop(size, Soup(0.37, 5), {}).checksum;
  EXPECT_EQ(checksum(&byte_engine, 5), naive);
  EXPECT_EQ(checksum(&packed_engine, 5), naive);
  EXPECT_NE(checksum(&byte_engine, 6), naive);
}

TEST(BenchCommand, BoardOptionsChooseOneCase) {
  const Outcome outcome =
      Shell().petri("bench --size 90x70 --engine byte --threads 1 --rule HighLife --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out,
              testing::HasSubstr(
                  R"("cases": [{"engine": "byte", "width": 90, "height": 70, "threads": 1, )"));
  EXPECT_THAT(outcome.out, testing::Not(testing::HasSubstr("}, {")));
  EXPECT_EQ(json_field(outcome.out, "rule"), "\"B36/S23\"");
  for (const char* field : {"updates_per_second", "share_of_limit", "memory_bytes", "paint_seconds",
                            "richest_paint_seconds", "packed_limit_updates_per_second",
                            "packed_cached_limit_updates_per_second"}) {
    EXPECT_GT(std::stod(json_field(outcome.out, field)), 0) << field;
  }
}

TEST(BenchCommand, GensChoosesHowManyGenerationsAreTimed) {
  const Outcome outcome =
      Shell().petri("bench --size 90x70 --engine byte --threads 1 --gens 3 --json");
  EXPECT_EQ(json_field(outcome.out, "generations"), "3");
  const auto engine = engine_for_board(
      {.world = {.topology = Topology::torus({90, 70}), .cells = Soup(0.37, 1)}}, {});
  engine->advance(3, {});
  EXPECT_EQ(std::stoull(json_field(outcome.out, "checksum").substr(1), nullptr, 16),
            checksum_of(*engine));
}

TEST(BenchCommand, ForcedEngineThatCannotRunTheRuleFails) {
  const Outcome outcome = Shell().petri("bench --size 64x64 --engine packed --rule Bugs");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::HasSubstr("packed"));
}

}  // namespace
}  // namespace petri
