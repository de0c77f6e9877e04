#include "patterns/classics.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/analysis.h"
#include "analysis/census.h"
#include "engines/catalogue.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "patterns/rule_examples.h"
#include "patterns/running.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

// Calls prove(classic, its cells) for each pattern of these kinds.
template <typename Prove>
void for_each_classic(const std::set<ClassicKind>& kinds, Prove prove) {
  int count = 0;
  for (const ClassicPattern& classic : classic_patterns()) {
    if (!kinds.contains(classic.kind)) continue;
    SCOPED_TRACE(classic.name);
    prove(classic, classic_named(classic.name));
    ++count;
  }
  EXPECT_GE(count, 4);
}

// The first generation, up to `limit`, at which a window holds what it held at the start. The
// window moves by `travel` in `limit` generations.
int first_repeat_in(const Pattern& cells, const CellRect& window, CellPoint travel, int limit) {
  const auto engine = make_engine({.cells = cells}, {.workers = Workers(1)});
  const Pattern start = engine->copy(window);
  for (int generation = 1; generation <= limit && !start.empty(); ++generation) {
    engine->advance(1, {});
    const CellPoint moved{travel.x * generation / limit, travel.y * generation / limit};
    if (engine->copy(window.translated(moved)) == start.translated(moved)) return generation;
  }
  return 0;
}

// The eight ways in which something may travel so far.
std::vector<CellPoint> every_heading(CellPoint travel) {
  std::vector<CellPoint> headings;
  for (int turn = 0; turn < 4; ++turn, travel = {-travel.y, travel.x}) {
    headings.insert(headings.end(), {travel, {travel.y, travel.x}});
  }
  return headings;
}

bool eats_some_glider(const Pattern& eater) {
  Pattern turned = eater;
  for (int turn = 0; turn < 4; ++turn, turned = turned_clockwise(turned)) {
    for (int lane = -14; lane <= 14; ++lane) {
      const Pattern glider =
          picture("010/001/111").moved_to(turned.bounds().corner() + CellPoint{lane - 8, -8});
      if (cells_after(blended(turned, glider, Blend::Or), 150) == turned) return true;
    }
  }
  return false;
}

TEST(Classics, AreAtLeastSixtyWithDistinctNamesInOrderOfKind) {
  std::set<std::string_view> names;
  for (const ClassicPattern& classic : classic_patterns()) names.insert(classic.name);
  EXPECT_GE(names.size(), 60U);
  EXPECT_EQ(names.size(), classic_patterns().size());
  EXPECT_TRUE(std::ranges::is_sorted(classic_patterns(), {}, &ClassicPattern::kind));
}

TEST(Classics, StillLifesOscillatorsAndSpaceshipsHaveTheirPeriodAndSpeed) {
  using enum ClassicKind;
  for_each_classic({StillLife, Oscillator, Spaceship, Eater}, [](const ClassicPattern& classic,
                                                                 const Pattern& cells) {
    EXPECT_EQ(cells.bounds().corner(), CellPoint{});
    const CellPoint moved = cells_after(cells, classic.generations).bounds().corner();
    const auto [shorter, longer] = std::minmax({std::abs(moved.x), std::abs(moved.y)});
    EXPECT_EQ((CellPoint{longer, shorter}), classic.travel);
    EXPECT_EQ(first_repeat_in(cells, cells.bounds().grown(200), moved, classic.generations),
              classic.generations);
  });
}

TEST(Classics, GunsFireGlidersAtTheirPeriod) {
  for_each_classic({ClassicKind::Gun}, [](const ClassicPattern& classic, const Pattern& cells) {
    const Pattern firing = cells_after(cells, 4 * classic.generations);
    EXPECT_EQ(first_repeat_in(firing, cells.bounds().grown(5), {}, classic.generations),
              classic.generations);
    const BigCount gain =
        cells_after(firing, classic.generations).population() - firing.population();
    EXPECT_TRUE(gain == 5U || gain == 10U) << gain;
  });
}

TEST(Classics, PuffersTravelAtTheirPeriodAndLeaveATrail) {
  for_each_classic({ClassicKind::Puffer}, [](const ClassicPattern& classic, const Pattern& cells) {
    const int periods = 6000 / classic.generations + 1;
    const Pattern running = cells_after(cells, periods * classic.generations);
    int period = 0;
    for (const CellPoint travel : every_heading(classic.travel)) {
      const CellRect window =
          cells.bounds().grown(90).translated({travel.x * periods, travel.y * periods});
      if (period == 0) period = first_repeat_in(running, window, travel, classic.generations);
    }
    EXPECT_EQ(period, classic.generations);
    EXPECT_GT(cells_after(running, 2 * classic.generations).population(), running.population());
  });
}

TEST(Classics, MethuselahsSettleAtExactlyTheirLifespan) {
  for_each_classic({ClassicKind::Methuselah},
                   [](const ClassicPattern& classic, const Pattern& cells) {
                     const Pattern last_struggle = cells_after(cells, classic.generations - 1);
                     EXPECT_FALSE(is_settled(last_struggle));
                     EXPECT_TRUE(is_settled(cells_after(last_struggle, 1)));
                   });
}

TEST(Classics, EatersSwallowAGliderAndHeal) {
  for_each_classic({ClassicKind::Eater}, [](const ClassicPattern&, const Pattern& cells) {
    EXPECT_TRUE(eats_some_glider(cells));
  });
  EXPECT_FALSE(eats_some_glider(picture("11/11")));
}

TEST(Classics, TheSnarkTurnsGlidersThatFollowAtItsRecoveryTime) {
  const Pattern snark = classic_named("Snark");
  const Pattern still = only_in_first(snark, only_in_first(snark, cells_after(snark, 200)));
  const Pattern glider = only_in_first(snark, still);
  const auto heading = [](const Pattern& cells) { return identify({.cells = cells}).displacement; };
  EXPECT_EQ(heading(glider), (CellPoint{1, -1}));
  EXPECT_EQ(heading(only_in_first(cells_after(snark, 200), still)), (CellPoint{1, 1}));
  const auto turns_both = [&](int gap) {
    const Pattern second = cells_after(glider, 48 - gap).translated({-12, 12});
    const Pattern after = cells_after(blended(snark, second, Blend::Or), 300);
    return only_in_first(still, after).empty() && after.population() == still.population() + 10;
  };
  EXPECT_TRUE(turns_both(43));
  EXPECT_FALSE(turns_both(42));
}

TEST(Classics, ConduitsPassAHerschelOnAndAreLeftAsTheyWere) {
  const auto herschel_in = [](const Pattern& cells) -> Pattern {
    Pattern found;
    cells.for_each_cell([&](CellPoint at, std::uint8_t) {
      for (int way = 0; way < 8; ++way) {
        const Pattern herschel =
            reoriented(picture("1/101/111/001"), {(way & 1) != 0, (way & 2) != 0, (way & 4) != 0})
                .translated(at);
        if (cropped(cells, herschel.bounds().grown(1)) == herschel) found = herschel;
      }
    });
    return found;
  };
  for_each_classic(
      {ClassicKind::Conduit}, [&](const ClassicPattern& classic, const Pattern& cells) {
        const Pattern track = only_in_first(cells, herschel_in(cells));
        EXPECT_EQ(track.population() + 7, cells.population());
        EXPECT_EQ(cells_after(track, 1), track);
        const Pattern arrived = cells_after(cells, classic.generations);
        ASSERT_FALSE(herschel_in(arrived).empty());
        // Once the next conduit has taken it, only gliders leave.
        const Pattern cleared = cells_after(only_in_first(arrived, herschel_in(arrived)), 200);
        EXPECT_EQ(cropped(cleared, track.bounds().grown(5)), track);
      });
}

TEST(Classics, SynthesesMakeWhatTheyAreNamedForOutOfGlidersAlone) {
  for_each_classic(
      {ClassicKind::Synthesis}, [](const ClassicPattern& classic, const Pattern& cells) {
        const Census start = census({.cells = cells});
        std::string product(classic.name.substr(0, classic.name.find(" from ")));
        if (product.ends_with("weight")) product += " spaceship";
        EXPECT_EQ(cells.population(), classic.name.ends_with("two gliders") ? 10U : 15U);
        EXPECT_EQ(start.total() * 5, cells.population());
        EXPECT_EQ(start.objects.at(0).name, "Glider");
        EXPECT_EQ(identify({.cells = cells_after(cells, classic.generations)}).name, product);
        EXPECT_NE(identify({.cells = cells_after(cells, classic.generations - 1)}).name, product);
      });
}

TEST(RuleExamples, DoWhatTheyClaim) {
  const auto example_after = [](std::string_view name, int generations) {
    const Rule rule = Rule::parse(name);
    return reference_advance({.rule = rule, .cells = example_under(rule.name())}, generations)
        .cells;
  };
  ASSERT_FALSE(example_after("Bugs", 0).empty());
  EXPECT_EQ(example_after("Bugs", 6), example_after("Bugs", 0).translated({5, 0}));

  const Pattern circuit = example_after("WireWorld", 100);
  EXPECT_EQ(example_after("WireWorld", 112), circuit);
  EXPECT_NE(cropped(circuit, {19, 1, 15, 1}).moved_to({}), picture("333333333333333"));
  EXPECT_EQ(cropped(circuit, {19, 7, 15, 1}).moved_to({}), picture("333333333333333"));
}

}  // namespace
}  // namespace petri
