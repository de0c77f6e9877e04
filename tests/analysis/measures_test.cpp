#include <gtest/gtest.h>

#include <bit>
#include <bitset>
#include <memory>
#include <tuple>

#include "analysis/analysis.h"
#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/rules/hensel.h"
#include "life/rules/life_like.h"
#include "patterns/classics.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

Identity identity_under(std::string_view rule, const Pattern& cells) {
  const RuleAndBoard parsed = RuleAndBoard::parse(rule);
  return identify({parsed.rule, parsed.topology, 0, wrapped(cells, parsed.topology)});
}

TEST(Measures, AreThoseThatArePublished) {
  const Identity pulsar = identity_under("Life", classic_named("Pulsar"));
  EXPECT_NEAR(pulsar.heat.value_or(0), 42.7, 0.05);
  EXPECT_NEAR(pulsar.volatility.value_or(0), 0.73, 0.005);
  EXPECT_EQ(pulsar.bounds.size(), (CellSize{15, 15}));
  const Identity blinker = identity_under("Life", picture("###"));
  EXPECT_EQ(blinker.volatility, 0.8);
  EXPECT_EQ(blinker.bounds, (CellRect{0, -1, 3, 3}));
  const Identity ship = identity_under("Life", classic_named("Lightweight spaceship"));
  EXPECT_EQ(ship.heat, 11);
  EXPECT_EQ(ship.volatility, std::nullopt);
  EXPECT_EQ(identity_under("Life", picture("##/##")).heat, 0);
}

TEST(Measures, CountEveryChangeOfState) {
  EXPECT_EQ(identity_under("/2/3", picture("11/22")).heat, 6);
}

TEST(Measures, HoldAcrossASeamAndGiveNoRulesToWhatNeedsItsBoard) {
  const Pattern glider = picture(".#/..#/###");
  const Identity on_seam = identity_under("B3/S23:T20,20", glider.translated({8, 9}));
  EXPECT_EQ(on_seam.bounds.size(), (CellSize{3, 3}));
  EXPECT_EQ(on_seam.rules, identity_under("Life", glider).rules);
  const Identity stripe = identity_under("B3/S23:T4,2", picture("####"));
  EXPECT_EQ(stripe.heat, 0);
  EXPECT_EQ(stripe.rules, std::nullopt);
}

TEST(Measures, ARuleRangeHasJustTheRulesUnderWhichTheObjectDoesTheSame) {
  for (const auto& [rule, rows] : {std::pair("B3/S23", ".#/..#/###"),
                                   {"B3/S23", "###"},
                                   {"/2/3", "11/22"},
                                   {"0/2/4", ".21/2.2/.21"},
                                   {"B01/S126", "#.#/...#/...#/..#"}}) {
    const World world{.rule = Rule::parse(rule), .cells = picture(rows)};
    const Identity identity = identify(world);
    const auto does_the_same = [&](const Rule& other) {
      World ours = world;
      World theirs{.rule = other, .cells = world.cells};
      for (std::uint64_t done = 0; done < identity.period && ours.cells == theirs.cells; ++done) {
        ours = reference_advance(ours, 1);
        theirs = reference_advance(theirs, 1);
      }
      return ours.cells == theirs.cells;
    };
    const RuleRange range = identity.rules.value_or(RuleRange{"none", "none"});
    const Rule least = Rule::parse(range.least);
    const Rule greatest = Rule::parse(range.greatest);
    EXPECT_TRUE(does_the_same(least) && does_the_same(greatest)) << rule;

    // Each birth and survival on which those two agree matters.
    const std::bitset<512> free =
        least.as<LifeLike>()->as_spelled() ^ greatest.as<LifeLike>()->as_spelled();
    const auto kind_of = [](unsigned square) {
      return std::tuple(square & centre_bit, std::popcount(square), hensel_letter(square));
    };
    std::bitset<512> tried = free;
    for (unsigned square = 1; square < 511; ++square) {
      if (tried[square]) continue;
      std::bitset<512> alike;
      for (unsigned other = 0; other < 512; ++other)
        alike[other] = kind_of(other) == kind_of(square);
      tried |= alike;
      EXPECT_FALSE(does_the_same(Rule(std::make_shared<LifeLike>(
          least.as<LifeLike>()->as_spelled() ^ alike, least.states(), Neighbourhood::Moore))))
          << rule << " square " << square;
    }
  }
}

}  // namespace
}  // namespace petri
