#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engines/catalogue.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "support/errors.h"
#include "support/instruction_sets.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

using testing::HasSubstr;

class HashLife : public testing::Test {
 protected:
  static std::unique_ptr<Engine> holding(const Pattern& cells, std::uint64_t budget_bytes = 0) {
    return holding(World{.cells = cells}, budget_bytes);
  }

  static std::unique_ptr<Engine> holding(const World& world, std::uint64_t budget_bytes = 0,
                                         int threads = 1) {
    auto engine = hashlife_engine.make(
        {world.rule, world.topology, world.generation, Workers(threads), budget_bytes});
    engine->paste(world.cells, Blend::Or);
    return engine;
  }

  static Pattern after(const Pattern& cells, const BigCount& generations) {
    const auto engine = holding(cells);
    engine->advance(generations, {});
    return engine->snapshot().cells;
  }

  // A square of 2^level cells a side with the tile in every 64x64 block.
  static Pattern tiling(const Pattern& tile, int level, CellPoint corner) {
    NodePtr node = tile.root();
    while (node->level() < level) {
      node = PatternNode::branch(node->level() + 1, {node, node, node, node});
    }
    return {node, corner};
  }

  const Pattern glider = picture("010/001/111");
  const Pattern blinker = picture("000/111");
  const Pattern acorn = picture("0100000/0001000/1100111");
  const Pattern soup = Soup(0.4, 5).pattern({-100, -100, 200, 200});
};

TEST_F(HashLife, EveryKindOfLeafAgreesWithTheReferenceAtEveryStepSize) {
  for (const char* name : {"B3/S23", "B36/S23", "B34678/S03678", "B01356/S012345", "B2-a/S12",
                           "B2/S34H", "B13/S012V", "B0245/S25H"}) {
    const World start{.rule = Rule::parse(name),
                      .generation = 1,
                      .cells = Soup(0.5, 1).pattern({-5, -7, 11, 12})};
    const World expected = reference_advance(start, 67);
    for_each_instruction_set([&](const std::string& instruction_set) {
      const auto engine = holding(start);
      for (const int step : {1, 2, 1, 4, 3, 8, 16, 32}) engine->advance(step, {});
      EXPECT_EQ(engine->snapshot(), expected) << name << " on " << instruction_set;
    });
  }
}

TEST_F(HashLife, TheSameCellsHaveAnotherFutureInAnOddGenerationOfAnAlternatingRule) {
  const auto engine = holding(World{.rule = Rule::parse("B017/S1"), .cells = acorn});
  engine->advance(1, {});
  engine->clear(CellRect::everything());
  engine->paste(acorn, Blend::Or);
  const World expected = reference_advance(engine->snapshot(), 1);
  engine->advance(1, {});
  EXPECT_EQ(engine->snapshot(), expected);
}

TEST_F(HashLife, AcornLeavesItsKnownAshATrillionGenerationsOn) {
  EXPECT_EQ(after(acorn, 1'000'000'000'000).population(), 633);
}

TEST_F(HashLife, GenerationsPassTwoToThe64) {
  const auto engine = holding(blinker);
  const BigCount generations = *BigCount::parse("1e100") + 1;
  engine->advance(generations, {});
  EXPECT_EQ(engine->generation(), generations);
  EXPECT_EQ(engine->snapshot().cells, picture("01/01/01"));
}

TEST_F(HashLife, AVastTilingIsPastedRunCountedCutAndCopiedWithoutExpanding) {
  const CellPoint corner{-123'456'789, 987'654'321};
  const auto engine = holding(tiling(glider, 50, corner));
  engine->advance(400'000, {});
  EXPECT_EQ(engine->stats().population, BigCount(5) << 88);
  const Pattern moved = tiling(glider, 50, corner + CellPoint{100'000, 100'000});
  EXPECT_EQ(engine->snapshot().cells, moved);
  EXPECT_EQ(engine->bounds(), moved.bounds());

  const CellRect strip{moved.origin().x, moved.origin().y + 64, std::int64_t{1} << 50, 1};
  EXPECT_EQ(engine->copy(strip).population(), BigCount(1) << 44);
  engine->clear(strip);
  EXPECT_EQ(engine->stats().population, (BigCount(5) << 88) - (BigCount(1) << 44));
  EXPECT_LT(engine->stats().memory_bytes, 4U << 20);
}

TEST_F(HashLife, AVastTilingIsSampledAtAnyZoom) {
  const auto engine = holding(tiling(picture("11/11"), 50, {}));
  for (const int shrink : {6, 20, 40}) {
    std::vector<std::uint8_t> texels(100 * 100);
    engine->sample({{}, 100, 100, shrink}, texels);
    EXPECT_THAT(texels, testing::Each(density_shade(4, 6))) << shrink;
  }
}

TEST_F(HashLife, SamplesEqualThoseOfThePatternAtEveryZoom) {
  const Pattern cells = blended(tiling(acorn, 10, {-512, -512}), soup, Blend::Or);
  const auto engine = holding(cells);
  for (int shrink = 0; shrink <= 10; ++shrink) {
    const Viewport viewport{{-(75 << shrink), -(37 << shrink)}, 211, 133, shrink};
    std::vector<std::uint8_t> texels(viewport.texel_count(), 9);
    std::vector<std::uint8_t> expected = texels;
    engine->sample(viewport, texels);
    sample(cells, viewport, expected);
    EXPECT_TRUE(texels == expected) << shrink;
  }
}

TEST_F(HashLife, CellsAtOppositeEndsOfTheRangeRunTogether) {
  const CellPoint near = CellRect::everything().corner();
  const CellPoint far{max_coordinate - 2, max_coordinate - 2};
  const auto both = [&](const Pattern& cells) {
    return blended(cells.translated(near), cells.translated(far), Blend::Or);
  };
  EXPECT_EQ(after(both(blinker), 1001), both(picture("01/01/01")));
}

TEST_F(HashLife, StopsWholeAtTheLastGenerationInRange) {
  const auto engine = holding(glider);
  EXPECT_THAT(error_from([&] { engine->advance(BigCount::power_of_two(80), {}); }),
              HasSubstr("coordinate range"));
  const std::int64_t distance = max_coordinate - 2;
  EXPECT_EQ(engine->generation(), BigCount(distance) * 4);
  EXPECT_EQ(engine->snapshot().cells, glider.translated({distance, distance}));
}

TEST_F(HashLife, StopsAtTheFirstEmptyGeneration) {
  const auto engine = holding(picture("00000010/11000000/01000111"));
  engine->advance(BigCount::power_of_two(70), {});
  EXPECT_EQ(engine->generation(), 130);
  EXPECT_TRUE(engine->bounds().empty());
}

TEST_F(HashLife, ASmallBudgetGivesTheSameCells) {
  const auto roomy = holding(soup);
  roomy->advance(3000, {});
  for (const std::uint64_t budget_bytes : {64U << 10, 128U << 10, 512U << 10}) {
    ASSERT_GT(roomy->stats().memory_bytes, budget_bytes);
    const auto engine = holding(soup, budget_bytes);
    engine->advance(3000, {});
    EXPECT_EQ(engine->snapshot(), roomy->snapshot());
    EXPECT_LE(engine->stats().memory_bytes, budget_bytes);
  }
}

TEST_F(HashLife, CollectingGarbageShowsProgressAndCanBeStoppedWithTheCellsWhole) {
  const World start{.cells = Soup(0.4, 1).pattern({0, 0, 768, 768})};
  const auto engine = holding(start, 8 << 20);
  std::string label;
  engine->advance(4096, Checkpoint([&](double) {
                    if (const std::optional<Progress> chore = engine->background_work())
                      label = chore->label;
                    return label.empty();
                  }));
  EXPECT_EQ(label, "Collecting garbage");
  ASSERT_LT(engine->generation(), 4096);

  engine->advance(8, {});
  const auto direct = make_engine(start, {&packed_engine});
  direct->advance(engine->generation(), {});
  EXPECT_EQ(engine->snapshot(), direct->snapshot());
}

TEST_F(HashLife, APasteThatOutgrowsTheFirstMemoryIsHeldAndCountedWhole) {
  for (const auto& [rule, side] : {std::pair("B3/S23", 3000), {"/2/3", 800}}) {
    const Pattern cells = Soup(0.3, 2).pattern({-77, 13, side, side});
    const auto engine = holding(World{.rule = Rule::parse(rule), .cells = cells});
    EXPECT_GT(engine->stats().memory_bytes, 1U << 20) << rule;
    EXPECT_EQ(engine->stats().population, cells.population()) << rule;
    EXPECT_TRUE(engine->snapshot().cells == cells) << rule;
    // A cut makes it add up squares of every level.
    engine->clear({-77, 13, side, side - 399});
    EXPECT_EQ(engine->stats().population, cropped(cells, {-77, side - 386, side, 399}).population())
        << rule;
  }
}

TEST_F(HashLife, APasteThatDoesNotFitChangesNothing) {
  const auto engine = holding(glider, 64 << 10);
  EXPECT_THROW(engine->paste(Soup(0.5, 1).pattern({0, 0, 1024, 1024}), Blend::Or), MemoryError);
  engine->advance(4, {});
  EXPECT_EQ(engine->snapshot().cells, glider.translated({1, 1}));
}

TEST_F(HashLife, APatternThatOutgrowsTheBudgetStopsWhole) {
  const World start{.rule = Rule::parse("B2/S"), .cells = Soup(0.3, 1).pattern({0, 0, 16, 16})};
  const auto engine = holding(start, 64 << 10);
  EXPECT_THAT(error_from([&] { engine->advance(100'000, {}); }),
              HasSubstr("that hashlife may use"));
  const auto roomy = holding(start);
  roomy->advance(engine->generation(), {});
  EXPECT_GT(engine->generation(), 50);
  EXPECT_EQ(engine->snapshot(), roomy->snapshot());
}

TEST_F(HashLife, WorkSurvivesInterruptionAtEveryCheckpoint) {
  int checks_in_one_run = 0;
  const auto undisturbed = holding(soup);
  undisturbed->advance(2048, Checkpoint([&](double) { return ++checks_in_one_run > 0; }));

  const auto engine = holding(soup);
  int calls = 0;
  for (; engine->generation() < 2048; ++calls) {
    ASSERT_LT(calls, 2 * checks_in_one_run);
    int checks = 0;
    engine->advance(BigCount(2048) - engine->generation(),
                    Checkpoint([&](double) { return ++checks < 2; }));
  }
  EXPECT_GT(calls, 5);
  EXPECT_EQ(engine->snapshot(), undisturbed->snapshot());
}

TEST_F(HashLife, ThreadsGiveTheSameCellsThroughGrowthCollectionsAndInterruptions) {
  const World start{.cells = Soup(0.4, 1).pattern({0, 0, 600, 600})};
  const auto direct = make_engine(start, {&packed_engine});
  direct->advance(333, {});
  for (const auto& [threads, budget_bytes] :
       {std::pair{2, 0}, {2, 9 << 20}, {5, 16 << 20}, {3, 3 << 20}}) {
    const auto engine = holding(start, budget_bytes, threads);
    // A shorter step comes after one that was left half done.
    engine->advance(256, Checkpoint([calls = 0](double) mutable { return ++calls < 12; }));
    engine->advance(BigCount(333) - engine->generation(), {});
    EXPECT_EQ(engine->snapshot(), direct->snapshot()) << threads;
  }
}

// A store goes over to tasks at an eighth of its budget.
TEST_F(HashLife, TasksRunEveryKindOfLeafInLongAndShortSteps) {
  for (const char* rule : {"B3/S23", "B03/S23", "B2-a/S12", "345/2/4", "B03/S23History"}) {
    const World start{.rule = Rule::parse(rule), .cells = Soup(0.4, 1).pattern({0, 0, 200, 200})};
    const auto direct = make_engine(start, {&byte_engine});
    const auto engine = holding(start, 2 << 20, 2);
    for (const int step : {32, 1, 6}) {
      direct->advance(step, {});
      engine->advance(step, {});
    }
    EXPECT_EQ(engine->snapshot(), direct->snapshot()) << rule;
  }
}

TEST_F(HashLife, ALargeTreeAsksForLongSteps) {
  EXPECT_EQ(holding(soup)->pacing().burst_generations, 1);
  PatternBuilder dust;
  for (std::int64_t at = 0; at < 3000; ++at) dust.set_run({at << 12 | at * at % 4001, at % 997}, 3);
  EXPECT_GE(holding(dust.build())->pacing().burst_generations, 512);
}

TEST_F(HashLife, AStepThatKeepsFillingATinyStoreCanBeStopped) {
  const auto engine =
      make_engine({.cells = picture("111")}, {&hashlife_engine, Workers(1), 64 << 10});
  engine->advance(BigCount::power_of_two(1000),
                  Checkpoint([calls = 0](double) mutable { return ++calls < 3000; }));
  EXPECT_LT(engine->generation(), BigCount::power_of_two(1000));
  EXPECT_EQ(engine->stats().population, 3);
}

}  // namespace
}  // namespace petri
