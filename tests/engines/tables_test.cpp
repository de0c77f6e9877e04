// Holds each way of running a rule table to the table's own answers.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "engine_suite.h"
#include "engines/kernels/fate_cache.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "life/rules/rule_file.h"
#include "support/instruction_sets.h"
#include "support/reference.h"

namespace petri {
namespace {

struct TableKind {
  std::string_view neighbourhood;
  int cells;
  int states;
  int transitions;
};

// Their trees suit shuffles, triples or neither, or are too large to make.
constexpr std::array<TableKind, 8> table_kinds{{{"oneDimensional", 3, 30, 200},
                                                {"vonNeumann", 5, 4, 9},
                                                {"vonNeumann", 5, 9, 70},
                                                {"vonNeumann", 5, 45, 22},
                                                {"vonNeumann", 5, 150, 40},
                                                {"hexagonal", 7, 6, 20},
                                                {"Moore", 9, 3, 7},
                                                {"Moore", 9, 6, 16}}};

// The start of a table in which a to i stand for any state.
std::string table_heading(std::string_view neighbourhood, int states) {
  std::string text =
      fmt::format("@RULE Trial\n@TABLE\nn_states:{}\nneighborhood:{}\nsymmetries:none\nvar a={{0",
                  states, neighbourhood);
  for (int state = 1; state < states; ++state) text += fmt::format(",{}", state);
  text += "}\n";
  for (const char name : std::string_view("bcdefghi")) text += fmt::format("var {}={{a}}\n", name);
  return text;
}

Rule table_rule(const std::string& text) {
  return parse_rule_file({.text = text, .name = "trial"}).value_or(Rule());
}

// Each transition needs a cell in state 2 or above.
Rule random_table(const TableKind& kind) {
  std::minstd_rand random(kind.states);
  std::string text = table_heading(kind.neighbourhood, kind.states);
  for (int count = 0; count < kind.transitions; ++count) {
    const auto restless = static_cast<int>(random() % kind.cells);
    for (int cell = 0; cell < kind.cells; ++cell) {
      if (cell == restless) {
        text += fmt::format("{},", 2 + random() % (kind.states - 2));
      } else if (random() % 4 == 0) {
        text += fmt::format("{},", random() % 3);
      } else {
        text += fmt::format("{},", static_cast<char>('a' + cell));
      }
    }
    text += fmt::format("{}\n", random() % kind.states);
  }
  return table_rule(text);
}

// An ant that turns left or right by the colour under it, and paints the next colour. After the
// colours come the ants, by colour and by the side that they will leave on.
Rule turmite(std::string_view turns) {
  const auto colours = static_cast<int>(turns.size());
  const auto ant = [&](int colour, int way) { return colours + 4 * colour + way % 4; };
  std::string text = table_heading("vonNeumann", 5 * colours);
  for (int colour = 0; colour < colours; ++colour) {
    for (int way = 0; way < 4; ++way) {
      text += fmt::format("{},b,c,d,e,{}\n", ant(colour, way), (colour + 1) % colours);
      for (int ahead = 0; ahead < colours; ++ahead) {
        std::array<std::string, 4> sides{"b", "c", "d", "e"};
        sides[(way + 2) % 4] = std::to_string(ant(colour, way));
        text += fmt::format("{},{},{},{},{},{}\n", ahead, sides[0], sides[1], sides[2], sides[3],
                            ant(ahead, way + (turns[ahead] == 'R' ? 1 : 3)));
      }
    }
  }
  return table_rule(text);
}

std::vector<Rule> tables_of_every_form() {
  std::vector<Rule> rules{turmite("LLR")};
  for (const TableKind& kind : table_kinds) rules.push_back(random_table(kind));
  return rules;
}

// Quiet cells, among which one in `spacing` may be in any state.
std::vector<std::uint8_t> mostly_quiet_cells(std::size_t count, int states, int spacing) {
  std::minstd_rand random(spacing);
  std::vector<std::uint8_t> cells(count);
  for (std::uint8_t& cell : cells) {
    const int choices = random() % spacing == 0 ? states : 2;
    cell = static_cast<std::uint8_t>(random() % choices);
  }
  return cells;
}

std::string best_form_of(const FateCache& cache) {
  if (cache.tree() == nullptr) return "list";
  const auto has_kinds = [](const ShuffleStep& step) { return step.kinds.size != 0; };
  if (std::ranges::any_of(cache.shuffles(), has_kinds)) return "shuffles by kind";
  if (!cache.shuffles().empty()) return "shuffles";
  return cache.triples().steps.empty() ? "tree" : "triples";
}

TEST(Tables, TheQuietStatesAreThoseThatNeverChangeAmongThemselves) {
  const auto quiet_states = [](const Rule& rule) {
    const ByteLookup restless = restless_states(rule);
    std::vector<int> quiet;
    for (int state = 0; state < rule.states(); ++state) {
      if (restless.bytes[state] == 0) quiet.push_back(state);
    }
    return quiet;
  };
  EXPECT_THAT(quiet_states(Rule::parse("WireWorld")), testing::ElementsAre(0, 3));
  EXPECT_THAT(quiet_states(turmite("LLR")), testing::ElementsAre(0, 1, 2));
  EXPECT_THAT(quiet_states(Rule::parse("LifeSuper")), testing::ElementsAre(0));
}

TEST(Tables, ARowOfAnyLengthGetsTheTablesFatesHoweverManyCellsAreRestless) {
  constexpr int stride = 640;
  std::vector<std::string> forms;
  for (const Rule& rule : tables_of_every_form()) {
    const FateCache cache(rule, false);
    forms.push_back(best_form_of(cache));
    for (const int spacing : {1, 8, 100}) {
      const std::vector<std::uint8_t> cells =
          mostly_quiet_cells(3 * stride, rule.states(), spacing);
      const std::uint8_t* const row = &cells[stride + 1];
      for (const int count : {1, 63, 64, 65, 256, 257, 600}) {
        std::vector<std::uint8_t> expected(stride, 0);
        for (int x = 0; x < count; ++x) expected[x] = rule.next({row + x, stride}, false);
        for_each_instruction_set([&](const std::string& instruction_set) {
          std::vector<std::uint8_t> next(stride, 0);
          EXPECT_EQ(cache.step_row(row, stride, count, next.data()),
                    stride - std::ranges::count(expected, 0));
          EXPECT_TRUE(next == expected) << rule.states() << " states on " << instruction_set;
        });
      }
    }
  }
  EXPECT_THAT(forms,
              testing::IsSupersetOf({"shuffles", "shuffles by kind", "triples", "tree", "list"}));
}

TEST(Tables, HashLifeRunsThemFromASoupAndFromAFewCellsOnTheCornersOfItsSquares) {
  for (const Rule& rule : tables_of_every_form()) {
    for (const CellRect& area : {CellRect{-9, -9, 20, 20}, CellRect{62, -66, 4, 4}}) {
      const World start{.rule = rule, .cells = soup_of_all_states(rule, area, 1)};
      const World expected = expected_after(start, 27);
      for_each_instruction_set([&](const std::string& instruction_set) {
        const auto engine = make_engine(start, {&hashlife_engine});
        for (const int step : {1, 2, 8, 16}) engine->advance(step, {});
        EXPECT_EQ(engine->snapshot(), expected)
            << rule.states() << " states on " << instruction_set;
      });
    }
  }
}

TEST(Ants, OneOrSeveralLeaveTheSameTrailsInHashLifeAsWhenSteppedDirectly) {
  for (const int ants : {1, 2, 12}) {
    PatternBuilder cells;
    for (int ant = 0; ant < ants; ++ant)
      cells.set_run({61 + ant * ant % 37, 5 * ant - 2}, 1, 3 + ant);
    const World start{.rule = turmite("RLR"), .cells = cells.build()};
    const World expected = advanced(start, 5001, {&byte_engine});
    // The small budget has room for few tiles, so the recursion must take over.
    for (const std::uint64_t budget_bytes : {0, 1 << 20, 128 << 10})
      EXPECT_EQ(advanced(start, 5001, {&hashlife_engine, Workers(1), budget_bytes}), expected);
  }
}

TEST(Ants, AWanderingOneTakesLittleMemory) {
  const auto engine =
      make_engine({.rule = turmite("RLR"), .cells = picture("3")}, {&hashlife_engine});
  engine->advance(500'000, {});
  EXPECT_GT(engine->stats().population, 1000);
  EXPECT_LT(engine->stats().memory_bytes, 1U << 20);
}

TEST(Ants, OneThatBuildsARoadIsFollowedForATrillionPeriods) {
  const auto engine =
      make_engine({.rule = turmite("RL"), .cells = picture("2")}, {&hashlife_engine});
  engine->advance(11'000, {});
  const BigCount population = engine->stats().population;
  constexpr std::uint64_t periods = 1'000'000'000'000;
  engine->advance(104 * periods, {});
  EXPECT_EQ(engine->stats().population, population + 12 * periods);
}

TEST(Ants, HashLifeStopsAtTheGenerationInWhichTheLastOneDies) {
  const Rule fading = table_rule(table_heading("vonNeumann", 6) +
                                 "5,b,c,d,e,4\n4,b,c,d,e,3\n3,b,c,d,e,2\n2,b,c,d,e,0\n");
  const auto engine = make_engine({.rule = fading, .cells = picture("503")}, {&hashlife_engine});
  engine->advance(1 << 20, {});
  EXPECT_EQ(engine->generation(), 4);
  EXPECT_TRUE(engine->bounds().empty());
}

}  // namespace
}  // namespace petri
