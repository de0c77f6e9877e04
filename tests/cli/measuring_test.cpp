#include <cstdint>

#include "cli/bench/probes.h"
#include "shell.h"

namespace petri {
namespace {

TEST(IdentifyCommand, JsonHasNullForWhatDoesNotApply) {
  const Shell shell;
  EXPECT_EQ(shell.petri("identify @glider.rle --json").out,
            R"({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "generation": null})"
            "\n");
  shell.write("pair.rle", "x = 2, y = 1\n2o!");
  EXPECT_EQ(shell.petri("identify @pair.rle --json").out,
            R"({"kind": "dies", "period": null, "dx": null, "dy": null, "generation": 1})"
            "\n");
}

TEST(BenchCommand, ChecksumIsEqualAcrossEnginesAndFollowsTheCells) {
  const CellSize size{131, 70};
  const auto checksum = [&](const EngineType* kind, std::uint64_t seed) {
    const NewBoard board{.world = {.topology = Topology::torus(size)}, .soup = Soup(0.37, seed)};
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
              testing::ContainsRegex(R"("cases": \[\{"engine": "byte", "width": 90, "height": 70, )"
                                     R"("threads": 1, [^{]*\}\])"));
  EXPECT_EQ(json_field(outcome.out, "rule"), "\"B36/S23\"");
  for (const char* field :
       {"updates_per_second", "share_of_limit", "memory_bytes", "paint_seconds",
        "packed_limit_updates_per_second", "packed_cached_limit_updates_per_second"}) {
    EXPECT_GT(std::stod(json_field(outcome.out, field)), 0) << field;
  }
}

TEST(BenchCommand, ForcedEngineThatCannotRunTheRuleFails) {
  const Outcome outcome = Shell().petri("bench --size 64x64 --engine packed --rule /2/3");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::HasSubstr("packed"));
}

}  // namespace
}  // namespace petri
