#include <cstdint>
#include <string>
#include <tuple>

#include "base/text.h"
#include "cli/bench/probes.h"
#include "cli/json.h"
#include "formats/pattern_file.h"
#include "life/pattern_ops.h"
#include "session/board_loading.h"
#include "shell.h"

namespace petri {
namespace {

TEST(IdentifyCommand, JsonHasNullForWhatDoesNotApply) {
  const Shell shell;
  EXPECT_EQ(shell.petri("identify @glider.rle --json").out,
            R"({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "generation": null, )"
            R"("apgcode": "xq4_153", "name": "Glider", "population": 5, "file": )" +
                Json(shell.path("glider.rle")).text() +
                R"(, "heat": 4, "volatility": null, "bounds": {"x": 0, "y": 0, "width": 3, )"
                R"("height": 3}, "min_rule": "B3aijn/S2ae3jnr", )"
                R"("max_rule": "B2ikn34-r5-n678/S0234-k5678", "min_totalistic_rule": "B3/S23", )"
                R"("max_totalistic_rule": "B3678/S0235678"})"
                "\n");
  shell.write("pair.rle", "x = 2, y = 1\n2o!");
  const std::string dying = shell.petri("identify @pair.rle --json").out;
  EXPECT_THAT(dying,
              testing::StartsWith(
                  R"({"kind": "dies", "period": null, "dx": null, "dy": null, "generation": 1, )"
                  R"("apgcode": null, "name": null, "population": 2, )"));
  for (const char* field : {"heat", "volatility", "min_rule", "max_rule"})
    EXPECT_EQ(json_field(dying, field), "null") << field;
  EXPECT_EQ(json_field(shell.petri("identify @pair.rle --rule B3/S1 --json").out, "apgcode"),
            "\"xs2_3\"");
}

TEST(IdentifyCommand, AnswersForManyFilesInTheirOrderAndGoesOnPastABadOne) {
  const Shell shell;
  shell.write("slow.rle", "x = 3, y = 3\nb2o$2o$bo!");
  shell.write("bad.rle", "x = 3, y = 3\nb2o$2?$bo!");
  const Outcome outcome =
      shell.petri("identify @slow.rle @bad.rle @glider.rle @none.rle --json --threads 3");
  const std::vector<std::string_view> lines = split(outcome.out, "\n");
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_THAT(lines[0], testing::AllOf(testing::HasSubstr("slow.rle"), testing::HasSubstr("1103")));
  EXPECT_THAT(lines[1], testing::HasSubstr("xq4_153"));
  EXPECT_THAT(split(outcome.err, "\n"),
              testing::ElementsAre(testing::HasSubstr("bad.rle:2:"), testing::HasSubstr("none.rle"),
                                   testing::HasSubstr("2 of 4 files could not be identified")));
  EXPECT_EQ(outcome.status, 1);

  const Outcome plain = shell.petri("identify @glider.rle @slow.rle");
  EXPECT_THAT(plain.out, testing::HasSubstr("slow.rle: Stabilises at generation 1,103"));
  EXPECT_EQ(plain.status, 0);
}

TEST(BoardFlags, LabelsMoveWithTheirCellsAndAScriptThatAddsCellsIsWarnedOf) {
  const Shell shell;
  shell.write("far.rle",
              "#CXRLE Pos=500,500\n#C [[ LABEL 502 500 8 \"here\" PASTE 2o! 5 5 ]]\n"
              "x = 3, y = 3\nbo$2bo$3o!");
  const Outcome moved = shell.petri("run @far.rle --size 20x20 --gens 0 -o -");
  EXPECT_THAT(moved.out, testing::HasSubstr("Pos=-1,-1\n#C [[ LABEL 1 -1 8"));
  EXPECT_THAT(moved.err, testing::HasSubstr("PASTE"));
}

TEST(BoardFlags, ASymmetryShapesTheSoupThatFillsTheBoard) {
  const Shell shell;
  const auto cells_of_run = [&](const std::string& flags) {
    const std::string soup = "run --size 100x70 --random 0.4 --seed 3 --gens 0 -o -";
    return read_pattern(shell.petri(soup + flags).out, "output").world.cells;
  };
  const Pattern cells = cells_of_run(" --symmetry c4_1");
  EXPECT_EQ(cells.bounds(), CellRect::centred({69, 69}));
  EXPECT_TRUE(turned_clockwise(cells) == cells);
  EXPECT_TRUE(cells_of_run(" --symmetry C1") == cells_of_run(""));
}

TEST(CensusCommand, SaysWhereAFilesObjectsLie) {
  const Shell shell;
  shell.write("two.rle", "#CXRLE Pos=5,7\nx = 2, y = 8\n2o$2o6$o!");
  EXPECT_THAT(shell.petri("census @two.rle --json").out,
              testing::EndsWith(
                  R"("unsettled": 1, "unsettled_samples": null, )"
                  R"("objects": [{"apgcode": "xs4_33", "name": "Block", )"
                  R"("count": 1, "period": 1, "dx": 0, "dy": 0, "sample": {"x": 5, "y": 7}}]})"
                  "\n"));
  EXPECT_EQ(shell.petri("census @two.rle").out,
            "count    share  object  one at  apgcode\n"
            "    1  100.00%  Block      5,7  xs4_33\n"
            "Still changing: 1 group\n");
}

TEST(CensusCommand, ASampleSoupOpensAgainAndLeavesItsObject) {
  const Shell shell;
  for (const auto& [style, symmetry] :
       {std::pair<std::string, std::string>("", "C1"),
        {" --symmetry D4_+2 --soup-size 21x20 --density 0.4", "D4_+2"}}) {
    const std::string all = shell.petri("census --soups 30 --seed 5 --json" + style).out;
    EXPECT_EQ(json_field(all, "soups"), "30");
    EXPECT_EQ(json_field(all, "symmetry"), Json(symmetry).text());
    const std::string rarest = all.substr(all.rfind("{\"apgcode"));
    const std::string soup = style + " --soup " + json_field(rarest, "sample");
    EXPECT_EQ(shell.petri("run --seed 5 --gens 20000 -o @ash.rle" + soup).status, 0);
    EXPECT_THAT(shell.petri("census @ash.rle --json").out,
                testing::HasSubstr(json_field(rarest, "apgcode")));
  }
}

TEST(CensusCommand, GivesUpOnAnExplosiveRuleUnlessToldToKeepGoing) {
  const Shell shell;
  const std::string seeds = "census --soups 12 --seed 1 --rule Seeds";
  const Outcome outcome = shell.petri(seeds);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out,
              testing::HasSubstr("B2/S is explosive: 8 of the first 8 soups grew too large to "
                                 "follow, so the search gave up. Add --keep-going"));
  EXPECT_THAT(outcome.out, testing::HasSubstr("Never settled: soups 1, 2, 3, 4, 5, 6, 7, 8.\n"));
  EXPECT_THAT(shell.petri("census --soups 2 --seed 1 --rule Seeds --json").out,
              testing::HasSubstr(R"("unsettled_samples": [1, 2])"));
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
