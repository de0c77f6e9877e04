#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <random>
#include <string>
#include <tuple>

#include "analysis/analysis.h"
#include "analysis/soup_search.h"
#include "engines/catalogue.h"
#include "formats/pattern_file.h"
#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "patterns/classics.h"
#include "support/printing.h"

namespace petri {
namespace {

World object_from(const std::string& text, std::string_view rule = "B3/S23") {
  return {.rule = Rule::parse(rule), .cells = read_pattern(text, "object").world.cells};
}

// One cell counts to 70, and then steps east.
World slow_ship() {
  std::string text =
      "x = 1, y = 1, rule = Slow\nA!\n@RULE Slow\n@TABLE\nn_states:71\n"
      "neighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,70,1\n";
  for (int count = 1; count <= 70; ++count)
    text += std::to_string(count) + ",0,0,0,0," + std::to_string((count + 1) % 71) + "\n";
  return read_pattern(text, "ship").world;
}

// A spark runs to and fro between two walls, and at one of them a shot leaves.
World quiet_gun() {
  const std::string text =
      "x = 42, y = 1, rule = Quiet\nD18.A21.C!\n@RULE Quiet\n@TABLE\nn_states:7\n"
      "neighborhood:vonNeumann\nsymmetries:none\n"
      "var n={0,1,2,3,4,5,6}\nvar e={n}\nvar s={n}\nvar w={n}\nvar flying={1,2,5}\nvar shot={5,6}\n"
      "1,n,3,s,w,2\n2,n,e,s,4,1\n4,n,2,s,w,6\n6,n,e,s,w,4\n"
      "0,n,e,s,1,1\n0,n,2,s,w,2\n0,n,e,shot,w,5\nflying,n,e,s,w,0\n";
  return read_pattern(text, "gun").world;
}

std::map<std::string, std::uint64_t> counts_by_code(const World& world) {
  const Census counted = census(world);
  std::map<std::string, std::uint64_t> counts{{"unsettled", counted.unsettled}};
  for (const CensusEntry& entry : counted.objects) counts[entry.code] = entry.count;
  return counts;
}

// All that does not depend on where it is, which way it faces and how far it has got.
auto lasting_facts(const Identity& identity, bool is_square) {
  const CellPoint way = is_square ? identity.displacement.value_or(CellPoint{}) : CellPoint{};
  const auto sorted = [](std::int64_t a, std::int64_t b) {
    return std::pair(std::min(std::abs(a), std::abs(b)), std::max(std::abs(a), std::abs(b)));
  };
  const CellRect bounds = identity.heat && is_square ? identity.bounds : CellRect();
  const RuleRange rules = identity.rules.value_or(RuleRange());
  return std::tuple(std::string(kind_name(identity.kind)), identity.period, sorted(way.x, way.y),
                    identity.apgcode, identity.heat, identity.volatility,
                    sorted(bounds.width, bounds.height), rules.least, rules.greatest);
}

class Invariance : public testing::Test {
 protected:
  // In some other phase and place, and turned if its rule allows.
  World disguised(const World& world, std::uint64_t period) {
    World other = advanced(world, dice_() % period, {engine_for_trials()});
    if (world.rule.grid() == Grid::Hexagonal) {
      for (auto turns = dice_() % 6; turns > 0; --turns) {
        PatternBuilder turned;
        other.cells.for_each_cell([&](CellPoint at, std::uint8_t) {
          turned.set({at.x - at.y, at.x});
        });
        other.cells = turned.build();
      }
    } else if (world.rule.file() == nullptr) {
      other.cells = reoriented(other.cells, {toss(), toss(), toss()});
    }
    const auto far = [this] { return static_cast<std::int64_t>(dice_() % 2001) - 1000; };
    other.cells = other.cells.translated({far(), far()});
    return other;
  }

  void expect_same_identity(const World& world, int tries = 6) {
    const Identity identity = identify(world);
    ASSERT_LE(identity.kind, PatternKind::Puffer) << describe(identity);
    for (int at = 0; at < tries; ++at) {
      const World other = disguised(world, identity.period.value_or(1));
      const bool is_square = world.rule.grid() == Grid::Square;
      EXPECT_EQ(lasting_facts(identify(other), is_square), lasting_facts(identity, is_square))
          << "generation " << other.generation.to_string();
    }
  }

 private:
  bool toss() { return dice_() % 2 != 0; }

  std::mt19937_64 dice_{25};
};

TEST_F(Invariance, ASlowShipIsAShip) {
  EXPECT_EQ(describe(identify(slow_ship())), "Spaceship of period 70, moving east at c/70");
  expect_same_identity(slow_ship());
}

TEST_F(Invariance, AGunIsKnownBetweenItsReactions) {
  EXPECT_EQ(describe(identify(quiet_gun())), "Gun of period 80");
  expect_same_identity(quiet_gun());
  expect_same_identity({.cells = classic_named("Gosper glider gun")}, 2);
}

TEST_F(Invariance, UnderAFlashingBackgroundEveryPeriodIsEven) {
  for (const char* rule : {"B01245/S0125", "R1,C2,S0-2,5,B0-2,4-5"}) {
    const World block = object_from("xs4_33", rule);
    EXPECT_EQ(describe(identify(block)), "Oscillator of period 2") << rule;
    EXPECT_EQ(counts_by_code(block).count("xp2_33"), 1U) << rule;
    expect_same_identity(block);
  }
}

TEST_F(Invariance, NeighboursAreOneObjectInEveryPhaseOrInNone) {
  for (const auto& [code, object, count] :
       {std::tuple("xp8_3bg2kgzy011wggzy41581qo", "xp8_3bg2kgzy011wggzy41581qo", 1),
        {"xq4_27due6ze98885", "xq4_27due6ze98885", 1},
        {"xp15_4r4y1s212sz4r4y178g87", "xp15_4r4z4r4", 2}}) {
    World world = object_from(code);
    for (int phase = 0; phase < 15; ++phase, world = advanced(world, 1)) {
      const std::map<std::string, std::uint64_t> expected{{object, count}, {"unsettled", 0}};
      EXPECT_EQ(counts_by_code(disguised(world, 1)), expected) << "phase " << phase;
      const Topology torus = Topology::torus({50, 50});
      const Pattern on_seams = wrapped(world.cells.moved_to({17, 18}), torus);
      EXPECT_EQ(counts_by_code({.topology = torus, .cells = on_seams}), expected)
          << "phase " << phase;
    }
  }
}

TEST_F(Invariance, ABystanderIsCountedApartFromThoseThatTouch) {
  const World pair = object_from("xp8_3bg2kgzy011wggzy41581qo");
  const Pattern tumbler = classic_named("Tumbler");
  const Pattern pentadecathlon = classic_named("Pentadecathlon");
  Pattern all = blended(pair.cells.moved_to({}), tumbler.moved_to({15, -3}), Blend::Or);
  all = blended(all, pentadecathlon.moved_to({-8, 15}), Blend::Or);
  ASSERT_EQ(identify({.cells = all}).period, 840U);
  for (World world{.cells = all}; world.generation < 8; world = advanced(world, 1)) {
    const Census counted = census(world);
    EXPECT_EQ(counted.total(), 3U);
    EXPECT_EQ(counted.unsettled, 0U);
  }
}

TEST_F(Invariance, WhatSoupsLeaveIsTheSameInEveryPhasePlaceAndOrientation) {
  for (const auto& [rule, symmetry] : {std::pair("B3/S23", "D8_1"),
                                       {"B2-a/S12", "C1"},
                                       {"B36/S125", "C2_4"},
                                       {"B2/S34H", "D2_x"},
                                       {"23/3/3", "D2_+1"},
                                       {"B01245/S0125", "C1"}}) {
    const SoupStyle style{SoupSymmetry::named(symmetry)};
    SoupSearch search(Rule::parse(rule), 25, Workers(), style);
    search.run_until(100, {}, 0);
    const Census counted = search.census();
    ASSERT_FALSE(counted.objects.empty()) << rule;
    for (const CensusEntry& entry : counted.objects) {
      SCOPED_TRACE(std::string(rule) + " " + entry.code);
      const World object{.rule = Rule::parse(rule), .cells = entry.example};
      EXPECT_EQ(identify(object).period, entry.period);
      expect_same_identity(object, 2);
      const World ash =
          advanced({.rule = object.rule, .cells = numbered_soup(25, entry.soup, style)},
                   entry.generation, {engine_for_single_steps(object.rule, {})});
      EXPECT_TRUE(blended(entry.example, ash.cells, Blend::Erase).empty());
      const auto counts = counts_by_code(ash);
      EXPECT_EQ(counts.count(entry.code), 1U);
      EXPECT_EQ(counts_by_code(disguised(ash, 60)), counts);
    }
  }
}

}  // namespace
}  // namespace petri
