#include "analysis/analysis.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <tuple>

#include "analysis/escaped_ships.h"
#include "analysis/soup_search.h"
#include "base/text.h"
#include "engines/catalogue.h"
#include "formats/pattern_file.h"
#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "patterns/classics.h"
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
    for (const CensusEntry& entry : census(world).objects)
      counts[lower_case(entry.label())] += entry.count;
    return counts;
  }
  static World later(const World& world, int generations) { return advanced(world, generations); }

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

TEST_F(Analysis, KnowsEveryPatternOfTheLibraryInAnyOrientation) {
  for (const ClassicPattern& classic : classic_patterns()) {
    if (classic.kind > ClassicKind::Eater ||
        (classic.kind == ClassicKind::Methuselah && classic.generations > 6000))
      continue;
    SCOPED_TRACE(classic.name);
    const Identity identity = identify(world_of(turned_clockwise(classic_named(classic.name))));
    EXPECT_EQ(identity.name, classic.name);
    EXPECT_EQ(identity.kind == PatternKind::Gun, classic.kind == ClassicKind::Gun);
    EXPECT_EQ(identity.kind == PatternKind::Puffer, classic.kind == ClassicKind::Puffer);
    EXPECT_EQ(identity.is_rake, classic.name == "Space rake");
    if (classic.kind == ClassicKind::Methuselah) continue;
    EXPECT_EQ(identity.period, classic.generations);
    const CellPoint way = identity.displacement.value_or(CellPoint{});
    EXPECT_EQ((CellPoint{std::max(std::abs(way.x), std::abs(way.y)),
                         std::min(std::abs(way.x), std::abs(way.y))}),
              classic.travel);
  }
  EXPECT_EQ(fate(classic_named("Space rake")), "Rake of period 20, moving east at c/2");
}

TEST_F(Analysis, AGunThatFiresIntoAnEaterIsNoGunHoweverFarOffThatIs) {
  const Pattern gun = classic_named("Gosper glider gun");
  EXPECT_EQ(fate(gun), "Gun of period 30");
  const Identity eaten = identify(world_of(both(gun, picture("##/#.#/..#/..##"), {1029, 1015})));
  EXPECT_EQ(eaten.kind, PatternKind::Stabilises);
  EXPECT_EQ(eaten.period, 30U);
  EXPECT_EQ(fate(both(gun, classic_named("Blinker puffer"), {-200, -200})),
            "Grows steadily, but is no single gun or puffer");
}

TEST_F(Analysis, FollowsALifespanPastAHundredThousandGenerations) {
  const Pattern ash = later(world_of(acorn), 5206).cells;
  const auto lifespan = [&](std::int64_t distance) {
    const Pattern collision = both(glider.translated({-distance, -distance}), block, {10, 10});
    return identify(world_of(both(collision, ash, {-40'000, 20'000}))).generation.value_or(0);
  };
  EXPECT_EQ(lifespan(26'000), lifespan(0) + 104'000);
}

TEST_F(Analysis, GivesCataloguesApgcodesInEveryPhaseAndOrientation) {
  for (const std::string code :
       {"xs4_33", "xs6_696", "xs7_2596", "xs14_g88m952z121", "xp2_7", "xp2_318c", "xp15_4r4z4r4",
        "xq4_153", "xq4_6frc", "xq4_27deee6", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "xq7_3nw17862z6952", "xp30_w33z8kqrqk8zzzx33"}) {
    Pattern cells = read_pattern(code, "code").world.cells;
    for (int phase = 0; phase < 5; ++phase) {
      cells = turned_clockwise(later(world_of(cells), 1).cells);
      if (phase == 3) cells = flipped_left_right(cells);
      EXPECT_EQ(identify(world_of(cells)).apgcode, code);
    }
  }
  EXPECT_EQ(identify(world_of(r_pentomino)).apgcode, std::nullopt);
  EXPECT_EQ(identify(world_of(picture("##.##/##.##").translated({3, 4}), "B3/S23:T10,10")).apgcode,
            "xs8_rr");
  EXPECT_EQ(identify(world_of(block.translated({9, 9}), "B3/S23:T20,20")).apgcode, "xs4_33");
}

TEST_F(Analysis, AnApgcodeWithLongGapsReadsBackAsTheSameCells) {
  for (const int gap : {3, 4, 5, 6, 41, 42, 43, 130}) {
    const Pattern cells = both(both(block, block, {gap + 1, 0}), block, {0, gap + 2});
    const Identity identity = identify(world_of(cells));
    const Pattern read = read_pattern(identity.apgcode.value_or(""), "code").world.cells;
    EXPECT_EQ(read.population(), 12U);
    EXPECT_EQ(identify(world_of(read)).apgcode, identity.apgcode);
  }
}

TEST_F(Analysis, TakesAShipBackAGenerationExactly) {
  for (const Pattern& cells : {glider, lightweight, pentadecathlon, block})
    EXPECT_EQ(previous_phase(later(world_of(cells), 1)), cells);
  EXPECT_EQ(previous_phase(world_of(r_pentomino)), std::nullopt);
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
  EXPECT_EQ(describe(identify(vast)), "Too large to identify; select a part");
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
  EXPECT_EQ(census(ash).objects.front().apgcode, "xs4_33");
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

TEST_F(Analysis, CensusComesToAnEndOnAnyRestlessSmallTorus) {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const World soup = world_of(Soup(0.3, seed).pattern({-27, -16, 55, 32}), "B3/S23:T55,32");
    EXPECT_GT(census(later(soup, 10)).unsettled, 0U);
  }
}

TEST_F(Analysis, CensusPartsOnlyWhatStandsAlone) {
  EXPECT_EQ(counts_in(world_of(picture("##.##/##.##"))), (Counts{{"block", 2}}));
  EXPECT_EQ(counts_in(later(world_of(picture("###/.#")), 20)), (Counts{{"blinker", 4}}));
  EXPECT_EQ(counts_in(world_of(picture("##/##//####/#..#"))), (Counts{{"10-cell still life", 1}}));
}

TEST_F(Analysis, CensusCountsWhatIsStillChangingApart) {
  const World world = world_of(both(both(r_pentomino, acorn, {50, 0}), block, {0, 50}));
  EXPECT_EQ(counts_in(world), (Counts{{"block", 1}}));
  EXPECT_EQ(census(world).unsettled, 2U);
  EXPECT_EQ(census(world).objects.front().example, block.translated({0, 50}));
}

TEST_F(Analysis, CensusTellsTheLibrarysOscillatorsAndShipsApart) {
  Pattern all;
  Counts expected;
  for (const ClassicPattern& classic : classic_patterns()) {
    if (classic.kind != ClassicKind::Oscillator && classic.kind != ClassicKind::Spaceship) continue;
    all = both(all, classic_named(classic.name), {200 * std::ssize(expected), 0});
    expected[lower_case(classic.name)] = 1;
  }
  for (const int generations : {0, 7, 22})
    EXPECT_EQ(counts_in(later(world_of(all), generations)), expected);
}

TEST_F(Analysis, AShipIsOffTheSoupPlaneOnlyWhileNothingCanTouchIt) {
  constexpr int stride = 48;
  const Pattern far_glider = glider.translated({200, 200});
  const Pattern oncoming = flipped_left_right(glider);
  for (const auto& [start, is_ever_off] :
       {std::pair(both(block, far_glider, {}), true),
        {both(block, glider, {-200, -200}), true},  // It flies into the block.
        {both(both(block, far_glider, {}), oncoming, {400, 200}), false},  // They meet.
        {both(block, lightweight, {300, 0}), true},
        {both(block, pentadecathlon, {200, 0}), false}}) {
    SoupPlane plane{Rule()};
    analysis::ObjectFinder finder(Rule(), false);
    analysis::EscapedShips ships;
    plane.begin(start);
    World world = world_of(start);
    bool was_off = false;
    for (int now = 0; now < 30 * stride; now += stride) {
      ships.update(plane, finder, now, stride);
      was_off = was_off || ships.population(now) > 0;
      plane.advance(stride);
      world = later(world, stride);
      ASSERT_EQ(world.cells.population(), plane.population() + ships.population(now + stride));
    }
    ships.put_back(plane, 30 * stride);
    world.cells.for_each_cell(
        [&](CellPoint at, std::uint8_t state) { EXPECT_EQ(plane.state_at(at), state); });
    EXPECT_EQ(was_off, is_ever_off);
  }
}

Census searched(std::string_view rule, std::uint64_t soups, int threads) {
  SoupSearch search(Rule::parse(rule), 7, Workers(threads));
  search.run_until(soups / 3, {}, 0);
  search.run_until(soups, {}, 0);
  EXPECT_EQ(search.soups(), soups);
  return search.census();
}

TEST(SoupSearch, CountsWhatEachSoupHasLeftLongAfterwards) {
  for (const char* rule : {"B3/S23", "B38/S23", "B3/S2-i34q"}) {
    std::map<std::string, std::uint64_t> counts;
    for (std::uint64_t number = 1; number <= 12; ++number) {
      const World soup{.rule = Rule::parse(rule), .cells = numbered_soup(7, number)};
      for (const CensusEntry& entry : census(advanced(soup, 1 << 15, {&hashlife_engine})).objects)
        counts[entry.apgcode.value_or("")] += entry.count;
    }
    std::map<std::string, std::uint64_t> found;
    for (const CensusEntry& entry : searched(rule, 12, 1).objects)
      found[entry.apgcode.value_or("")] = entry.count;
    EXPECT_EQ(found, counts) << rule;
  }
}

TEST(SoupSearch, AgreesWithThePublishedCensusOnAnyNumberOfThreads) {
  const Census counted = searched("B3/S23", 600, 3);
  EXPECT_TRUE(counted == searched("B3/S23", 600, 1));
  const auto total = static_cast<double>(counted.total());
  EXPECT_NEAR(total / 600, 21.7, 3);
  EXPECT_EQ(counted.objects.front().name, "Block");
  EXPECT_NEAR(static_cast<double>(counted.objects.front().count) / total, 0.309, 0.015);
}

// The figures are those of release 2.0, but for the flashing rule, whose periods it halved.
TEST(SoupSearch, ASeedKeepsItsCounts) {
  // Kinds, objects, the sum over the objects of their kind's first soup, and soups given up.
  using Digest = std::array<std::uint64_t, 4>;
  for (const auto& [rule, soups, expected] :
       {std::tuple("B3/S23", 300, Digest{19, 6637, 14'758, 0}),
        {"B36/S23", 60, {8, 371, 840, 0}},
        {"B01245/S0125", 20, {3, 5, 40, 0}},
        {"B3/S2-i34q", 200, {22, 829, 3228, 0}},
        {"B2-a/S12", 100, {41, 568, 3459, 1}},
        {"B2/S34H", 300, {13, 1418, 3699, 0}},
        {"23/3/3", 300, {11, 871, 2652, 0}},
        {"Bugs", 5, {1, 2, 2, 0}}}) {
    const Census counted = searched(rule, soups, 2);
    Digest digest{counted.objects.size(), counted.total(), 0, counted.unsettled};
    for (const CensusEntry& entry : counted.objects) digest[2] += entry.count * entry.soup;
    EXPECT_EQ(digest, expected) << rule;
  }
}

TEST(SoupSearch, GivesUpOnAnExplosiveRuleAtTheSameSoupOnAnyNumberOfThreads) {
  std::vector<Census> counted;
  for (const int threads : {1, 5}) {
    SoupSearch search(Rule::parse("345/2/4"), 2, Workers(threads));
    search.run_until(threads, {}, 0);
    EXPECT_EQ(search.explosion(), std::nullopt);
    search.run_until(1'000'000, {}, 0);
    EXPECT_EQ(search.soups(), 14U);
    EXPECT_EQ(search.explosion(),
              "345/2/4 is explosive: 8 of the first 14 soups grew too large to follow");
    counted.push_back(search.census());
  }
  EXPECT_TRUE(counted.front() == counted.back());
}

TEST(SoupSearch, GoesOnUnderARuleWhoseSoupsOnlySometimesGrow) {
  SoupSearch search(Rule::parse("B34/S35"), 1, Workers(2));
  search.run_until(1000, {}, 0);
  EXPECT_EQ(search.soups(), 1000U);
  EXPECT_GE(search.census().unsettled, SoupSearch::overgrown_if_explosive);
  EXPECT_EQ(search.explosion(), std::nullopt);
}

TEST(SoupSearch, ANumberedSoupNeverChanges) {
  EXPECT_EQ(numbered_soup(7, 1),
            read_pattern("#CXRLE Pos=-8,-8\nx = 16, y = "
                         "16\nob2o3b2o3bo2bo$bob2o3b2o3bobo$bo3b3o2bob3o$3obo5b6o$2o2bob4o$"
                         "o2b3obob4o2bo$2b6o2b2ob3o$ob4o3b2o4bo$bo2bo2bo2b2o2bo$b2obob5obo2bo$"
                         "2b2ob2ob3o2bo$4b5o2bo3bo$7bob3ob3o$2bo5bo2b3obo$4o3bo4b2o$3b4o2bo2b2o!",
                         "soup")
                .world.cells);
}

TEST(SoupSearch, SkipsSoupsThatNeverSettleAndKeepsItsCountsWhenStopped) {
  EXPECT_EQ(searched("B2/S", 3, 2).unsettled, 3U);
  SoupSearch search(Rule(), 7, Workers());
  search.run_until(1000, Checkpoint([](double done) { return done < 0.005; }), 60);
  EXPECT_EQ(search.soups(), 6U);
  EXPECT_TRUE(search.census() == searched("B3/S23", 6, 1));
}

}  // namespace
}  // namespace petri
