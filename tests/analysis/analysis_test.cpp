#include "analysis/analysis.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "engines/catalogue.h"
#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "support/errors.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

class Analysis : public testing::Test {
 protected:
  using Counts = std::map<std::string, std::uint64_t>;

  static World world_of(const Pattern& cells, std::string_view rule = "B3/S23") {
    const RuleAndBoard parsed = RuleAndBoard::parse(rule);
    return {parsed.rule, parsed.topology, 0, wrapped(cells, parsed.topology)};
  }
  static std::string fate(const Pattern& cells, std::string_view rule = "B3/S23") {
    return describe(identify(world_of(cells, rule)));
  }
  static Pattern both(const Pattern& first, const Pattern& second, CellPoint offset) {
    return blended(first, second.translated(offset), Blend::Or);
  }
  static Counts counts_in(const World& world) {
    Counts counts;
    for (const CensusEntry& entry : census(world)) counts[entry.name] = entry.count;
    return counts;
  }
  static World later(const World& world, int generations) {
    const auto engine = make_engine(world, {&auto_engine, Workers()});
    engine->advance(generations, {});
    return engine->snapshot();
  }

  const Pattern block = picture("##/##");
  const Pattern glider = picture(".#/..#/###");
  const Pattern lightweight = picture(".#..#/#/#...#/####");
  const Pattern pentadecathlon = picture("..#....#/##.####.##/..#....#");
  const Pattern r_pentomino = picture(".##/##/.#");
  const Pattern acorn = picture(".#/...#/##..###");
  const Pattern diehard = picture("......#/##/.#...###");
};

TEST_F(Analysis, IdentifiesWhatRepeats) {
  EXPECT_EQ(fate(block), "Still life");
  EXPECT_EQ(fate(pentadecathlon), "Oscillator of period 15");
  EXPECT_EQ(fate(both(pentadecathlon, picture("###"), {0, 20})), "Oscillator of period 30");
  EXPECT_EQ(fate(glider), "Spaceship of period 4, moving south-east at c/4");
  EXPECT_EQ(fate(lightweight), "Spaceship of period 4, moving west at c/2");
  EXPECT_EQ(identify(world_of(lightweight)).displacement, (CellPoint{-2, 0}));
}

TEST_F(Analysis, MethuselahsHaveTheirKnownLifespans) {
  EXPECT_EQ(fate(r_pentomino), "Stabilises at generation 1,103 with period 2 and 6 escaping ships");
  EXPECT_EQ(fate(acorn), "Stabilises at generation 5,206 with period 2 and 13 escaping ships");
  EXPECT_EQ(fate(diehard), "Dies at generation 130");
  EXPECT_EQ(fate(picture("##/#")), "Stabilises at generation 1 with period 1");
}

TEST_F(Analysis, GenerationsCountOnFromTheWorldsOwn) {
  EXPECT_EQ(identify(later(world_of(diehard), 100)).generation, BigCount(130));
  EXPECT_EQ(identify(later(world_of(r_pentomino), 1000)).generation, BigCount(1103));
  EXPECT_EQ(fate({}), "Empty");
}

TEST_F(Analysis, AShipHasEscapedOnlyWhenNothingIsInItsWay) {
  EXPECT_EQ(fate(both(glider, block, {-300, -300})),
            "Stabilises at generation 0 with period 1 and 1 escaping ship");
  EXPECT_EQ(fate(both(glider, block, {300, 280})),
            "Stabilises at generation 0 with period 1 and 1 escaping ship");
  EXPECT_GT(identify(world_of(both(glider, block, {300, 300}))).generation, BigCount(1100));
  const Pattern oncoming = flipped_left_right(glider);
  EXPECT_GT(identify(world_of(both(glider, oncoming, {500, 0}))).generation, BigCount(900));
  EXPECT_EQ(fate(both(glider, oncoming, {-50, 0})),
            "Stabilises at generation 0 with period 4 and 2 escaping ships");
}

TEST_F(Analysis, AGunNeverStabilises) {
  const Pattern gun = picture(
      "........................#/......................#.#/............##......##............##/"
      "...........#...#....##............##/##........#.....#...##/##........#...#.##....#.#/"
      "..........#.....#.......#/...........#...#/............##");
  const Identity identity = identify(world_of(gun));
  EXPECT_EQ(identity.kind, PatternKind::Unknown);
  EXPECT_GT(identity.generations_run, 1000U);
}

TEST_F(Analysis, TheBoardDecidesAGlidersFate) {
  for (const CellPoint corner : {CellPoint{0, 0}, CellPoint{8, 8}, CellPoint{7, 0}}) {
    EXPECT_EQ(fate(glider.translated(corner), "B3/S23:T20,20"),
              "Spaceship of period 4, moving south-east at c/4");
  }
  EXPECT_EQ(fate(both(glider, block, {-10, 0}), "B3/S23:T20,20"), "Oscillator of period 80");
  EXPECT_EQ(identify(world_of(glider, "B3/S23:P20,20")).kind, PatternKind::Stabilises);
}

TEST_F(Analysis, AgreesWithAListOfEveryGenerationOnSmallBoards) {
  for (const char* rule : {"B3/S23:P9,8", "B36/S23:K8*,8", "345/2/4:P8,8", "B017/S1:P8,8"}) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
      std::vector<World> history{world_of(Soup(0.4, seed).pattern({-4, -4, 8, 8}), rule)};
      const auto is_as_now = [&](const World& then) {
        const World& now = history.back();
        return then.cells == now.cells &&
               (!now.rule.alternates() || then.generation.is_odd() == now.generation.is_odd());
      };
      while (&*std::ranges::find_if(history, is_as_now) == &history.back()) {
        history.push_back(reference_advance(history.back(), 1));
      }
      const World& first = *std::ranges::find_if(history, is_as_now);
      const Identity identity = identify(history.front());
      EXPECT_EQ(identity.generation, first.generation) << rule << " seed " << seed;
      EXPECT_EQ(identity.kind, first.cells.empty() ? PatternKind::Dies : PatternKind::Stabilises);
      if (first.cells.empty()) continue;
      EXPECT_EQ(identity.period, (history.back().generation - first.generation).saturated());
    }
  }
}

TEST_F(Analysis, IdentifiesUnderOtherRulesOnThePlane) {
  EXPECT_EQ(fate(picture("11/22"), "/2/3"), "Spaceship of period 1, moving north at c");
  EXPECT_EQ(fate(picture("22//////////////////////11/22"), "/2/3"),
            "Stabilises at generation 1 with period 1 and 1 escaping ship");
  EXPECT_EQ(fate(picture("#.#"), "B2-a/S12"), "Stabilises at generation 1 with period 1");
}

TEST_F(Analysis, WhatIsTooLargeIsTurnedDownAtOnce) {
  NodePtr node = block.root();
  while (node->level() < 40)
    node = PatternNode::branch(node->level() + 1, {node, node, node, node});
  const World vast = world_of({node, {}});
  EXPECT_EQ(identify(vast), Identity{});
  EXPECT_THAT(error_from([&] { census(vast); }), testing::HasSubstr("select a part"));
}

TEST_F(Analysis, CanBeCancelled) {
  const Checkpoint stop([](double) { return false; });
  EXPECT_THROW(identify(world_of(acorn), stop), Cancelled);
  EXPECT_THROW(census(world_of(acorn), stop), Cancelled);
}

TEST_F(Analysis, DescribesSpeedsAsPlayersWriteThem) {
  const auto ship = [](std::uint64_t period, CellPoint way) {
    return describe({.kind = PatternKind::Spaceship, .period = period, .displacement = way});
  };
  EXPECT_EQ(ship(10, {0, 4}), "Spaceship of period 10, moving south at 2c/5");
  EXPECT_EQ(ship(6, {-1, -2}), "Spaceship of period 6, moving north-west at (2,1)c/6");
}

TEST_F(Analysis, CensusFindsTheKnownAshOfTheRPentominoAndTheAcorn) {
  const World ash = later(world_of(r_pentomino), 1103);
  EXPECT_EQ(counts_in(ash), (Counts{{"block", 8},
                                    {"glider", 6},
                                    {"beehive", 4},
                                    {"blinker", 4},
                                    {"boat", 1},
                                    {"loaf", 1},
                                    {"ship", 1}}));
  EXPECT_EQ(census(ash).front().name, "block");
  EXPECT_EQ(counts_in(later(world_of(acorn), 5206)), (Counts{{"blinker", 41},
                                                             {"block", 34},
                                                             {"beehive", 30},
                                                             {"glider", 13},
                                                             {"boat", 8},
                                                             {"loaf", 5},
                                                             {"ship", 3},
                                                             {"barge", 2},
                                                             {"pond", 2},
                                                             {"mango", 1}}));
}

TEST_F(Analysis, CensusKnowsEveryPhaseAndOrientationAcrossTheSeams) {
  const std::map<std::string, Pattern> objects = {
      {"pentadecathlon", pentadecathlon},
      {"lightweight spaceship", lightweight},
      {"heavyweight spaceship", picture("...##/.#....#/#/#.....#/######")},
      {"beacon", picture("##/##/..##/..##")},
      {"toad", picture(".###/###")},
      {"figure eight", picture("###/###/###/...###/...###/...###")},
      {"aircraft carrier", picture("##/#..#/..##")},
      {"pulsar", later(world_of(picture("#.#.#/#...#/#...#/#...#/#.#.#")), 40).cells}};
  for (auto [name, cells] : objects) {
    for (int phase = 0; phase < 15; ++phase) {
      cells = turned_clockwise(reference_advance(world_of(cells), 1).cells);
      EXPECT_EQ(counts_in(world_of(cells.moved_to({18, 18}), "B3/S23:T40,40")), (Counts{{name, 1}}))
          << "phase " << phase;
    }
  }
}

TEST_F(Analysis, CensusPartsOnlyWhatStandsAlone) {
  EXPECT_EQ(counts_in(world_of(picture("##.##/##.##"))), (Counts{{"block", 2}}));
  EXPECT_EQ(counts_in(later(world_of(picture("###/.#")), 20)), (Counts{{"blinker", 4}}));
  EXPECT_EQ(counts_in(world_of(picture("##/##//####/#..#"))), (Counts{{"10-cell still life", 1}}));
}

TEST_F(Analysis, CensusListsWhatIsStillChangingLast) {
  const World world = world_of(both(both(r_pentomino, acorn, {50, 0}), block, {0, 50}));
  EXPECT_EQ(census(world), (std::vector<CensusEntry>{{"block", 1}, {"unsettled", 2}}));
}

}  // namespace
}  // namespace petri
