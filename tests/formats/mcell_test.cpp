#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <functional>
#include <random>
#include <string>

#include "formats/pattern_file.h"
#include "life/pattern_builder.h"
#include "support/errors.h"
#include "support/printing.h"

namespace petri {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

Rule rule_of_game(const std::string& game, const std::string& rule) {
  return read_pattern(fmt::format("#MCell 4\n#GAME {}\n#RULE {}\n#L A\n", game, rule), "f")
      .world.rule;
}

// Row by row from the north-west, so that the cell itself is number 4.
using NineCells = std::array<std::uint8_t, 9>;

// `lives` says whether an empty cell is born, or a live one stays. Any other grows older.
void expect_lives_when(const Rule& rule, int states,
                       const std::function<bool(const NineCells&)>& lives) {
  ASSERT_EQ(rule.states(), states);
  std::mt19937 random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    NineCells cells{};
    for (std::uint8_t& cell : cells) cell = random() % (random() % 2 == 0 ? 2 : states);
    const int aged = cells[4] == 0 ? 0 : (cells[4] + 1) % states;
    ASSERT_EQ(rule.next({&cells[4], 3}, false), cells[4] <= 1 && lives(cells) ? 1 : aged)
        << rule.name() << " on " << testing::PrintToString(cells);
  }
}

TEST(MCellGames, ARuleGetsItsPlainestSpelling) {
  EXPECT_EQ(rule_of_game("Vote for Life", "46789").name(), "B4678/S35678");
  EXPECT_EQ(rule_of_game("Weighted Life", "ME9,HI4,RS11,RS12,RB3").name(), "23/3/4");
  EXPECT_EQ(rule_of_game("Weighted Life", "NE0,SW0,RS3,RS4,RB2").name(), "B2/S34H");
  EXPECT_EQ(rule_of_game("Weighted Life", "NW9,NE9,SW9,SE9,RS9,RB2").name(), "B2ei/S1c");
  EXPECT_EQ(rule_of_game("General binary", "C0,NN,S16a,Babbab3ab7a").name(), "B1/SV");
}

TEST(MCellGames, WeightedLifeSumsTheWeightsOfLiveCells) {
  // The last two have the neighbours of a hexagon, and the one before them has no corners.
  using Weights = std::array<int, 9>;
  for (const auto& [weights, states] : {std::pair{Weights{-1, -1, 5, 5, 0, 4, 5, -3, 2}, 2},
                                        {Weights{2, 3, 1, 4, -5, 3, 2, 1, 6}, 5},
                                        {Weights{0, 1, 0, 2, 0, 3, 0, 4, 0}, 2},
                                        {Weights{1, 2, 0, 3, 0, 4, 0, 5, 1}, 2},
                                        {Weights{1, 2, 0, 3, 0, 4, 0, 5, 1}, 3}}) {
    const Weights w = weights;
    const Rule rule = rule_of_game(
        "Weighted Life",
        fmt::format(
            "NW{},NN{},NE{},WW{},ME{},EE{},SW{},SS{},SE{},HI{},RS0,RS4,R\n#RULE S7,RB0,RB3,RB9",
            w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], states));
    expect_lives_when(rule, states, [&](const NineCells& cells) {
      int sum = 0;
      for (int at = 0; at < 9; ++at) sum += cells[at] == 1 ? w[at] : 0;
      return cells[4] == 1 ? sum <= 0 || sum == 4 || sum == 7 : sum == 3 || sum == 9;
    });
  }
}

TEST(MCellGames, GeneralBinaryNumbersTheNeighboursClockwiseFromTheNorth) {
  const auto live_neighbours = [](NineCells cells) {
    std::string live;
    for (int at = 0; at < 9; ++at) live += at == 4 ? '.' : cells[at] == 1 ? '1' : '0';
    return live;
  };
  expect_lives_when(
      rule_of_game("General binary", "C3,NM,S134ab,B3ab44ab"), 3, [&](const NineCells& cells) {
        const std::string live = live_neighbours(cells);
        return cells[4] == 1 ? live == "1010.1000" : live == "0110.0000" || live == "0000.0110";
      });
  expect_lives_when(rule_of_game("General binary", "C0,NN,S6ab9a,Bab14a"), 2,
                    [](const NineCells& cells) {
                      const std::array sides{cells[1], cells[5], cells[7], cells[3]};
                      using Sides = std::array<std::uint8_t, 4>;
                      return sides == (cells[4] == 1 ? Sides{0, 1, 1, 0} : Sides{1, 0, 0, 0});
                    });
}

TEST(MCellGames, WeightedGenerationsWeighsBothPlacesAndStates) {
  for (const int last : {7, 10}) {
    const Rule rule = rule_of_game(
        "Weighted Generations",
        fmt::format("WeightedGen,C4,SW0;2;0;10,PW1;2;3;4;1;0;2;{},RS4;6;1\n#RULE 4;9999,RB6;22",
                    last));
    expect_lives_when(rule, 4, [&](const NineCells& cells) {
      const std::array places{1, 2, 3, 4, 0, 1, 0, 2, last};
      int sum = 0;
      for (int at = 0; at < 9; ++at) sum += places[at] * std::array{0, 2, 0, 10}[cells[at]];
      return cells[4] == 1 ? sum == 4 || sum == 6 || sum == 14 : sum == 6 || sum == 22;
    });
  }
}

TEST(MCellGames, ABoardKeepsItsRuleWhenSaved) {
  for (const Rule& rule : {rule_of_game("Weighted Life", "NW2,NE0,SW0,HI5,RS3,RB2"),
                           rule_of_game("Weighted Generations", "C3,SW0;2;1,RS,RB4")}) {
    const World world{.rule = rule, .cells = picture("12")};
    for (const PatternFormat* const format : {&rle_format, &macrocell_format})
      EXPECT_EQ(read_pattern(write_pattern(*format, world).text, "f").world, world);
  }
}

TEST(MCellGames, WhatCannotBeRunIsRefusedByNameWithTheCause) {
  for (const auto& refusal : std::to_array<std::array<std::string, 3>>({
           {"Margolus", "MS,D0;8;4", "is not supported"},
           {"Vote for Life", "4x", "is no part of such a rule"},
           {"Weighted Life", "", "there is no #RULE"},
           {"Weighted Life", "NW1,QQ2", "'qq2' is no part"},
           {"Weighted Life", "NWx", "a weight must be a number"},
           {"Weighted Life", "HI257", "from 0 to 256"},
           {"General binary", "C3,NM,S256a,Bb255a", "B0 works only with two states"},
           {"General binary", "C0,NM,S256ab", "only 256 answers"},
           {"General binary", "C0,NM,S25", "'25' is no part"},
           {"Weighted Generations", "C3,SW0;16;1", "from 0 to 15"},
           {"Weighted Generations", "C3,SW0;1", "each of the 3 states"},
           {"Weighted Generations", "C2,SW0;1,PW1;1", "each of the 8 neighbours"},
           {"Weighted Generations", "C3,SW0;1;1,RB0", "births in empty space"},
       })) {
    EXPECT_THAT(error_from([&] { rule_of_game(refusal[0], refusal[1]); }),
                AllOf(StartsWith(fmt::format("f:2:7: MCell's game '{}' (rule '{}')", refusal[0],
                                             refusal[1])),
                      HasSubstr(refusal[2])));
  }
}

TEST(MCellGames, AChosenRuleReplacesAnyGame) {
  const std::string text = "#MCell 4\n#GAME Margolus\n#RULE MS,D0\n#L 2A\n";
  EXPECT_EQ(read_pattern(text, "f", {.rule = Rule()}).world, World{.cells = picture("11")});
}

TEST(FoldedMCell, NotesAndCellsGoOnWithoutTheirTag) {
  const LoadedPattern loaded = read_pattern(
      "#MCell 4\n#D A note that was\nfolded, and\n\n3 times at that\n#L .A$.\n.A$\n#L\n3A\n", "f");
  EXPECT_EQ(loaded.world.cells, picture("010/001/111"));
  EXPECT_THAT(loaded.info.comments,
              ElementsAre("A note that was", "folded, and", "3 times at that"));
  EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST(FoldedMCell, AWebPageMayHaveMadeEverySpaceUnbreakable) {
  const LoadedPattern loaded = read_pattern(
      "#MCell\u00A04\n#GAME\u00A0Vote\u00A0for\u00A0Life\n#RULE\u00A09\n#D 5\u00A0km\n#L\u00A03A\n",
      "f");
  EXPECT_EQ(loaded.world, (World{.rule = Rule::parse("B/S8"), .cells = picture("111")}));
  EXPECT_THAT(loaded.info.comments, ElementsAre("5\u00A0km"));
}

TEST(FoldedMCell, OtherLinesWithoutATagAreNotTakenForNotes) {
  const auto refusal = [](const std::string& text) {
    return error_from([&] { read_pattern(text, "f"); });
  };
  EXPECT_THAT(refusal("#MCell 4\n#D A note\n.A$2.A$\n#L 3A\n"), StartsWith("f:3:1: expected #L"));
  EXPECT_THAT(refusal("#MCell 4\n#D A note\n#RULE 23\n/36\n#L 3A\n"),
              StartsWith("f:4:1: expected"));
  EXPECT_THAT(read_pattern("#MCell 4\n#L 3A\n#D A note\nBest wishes\n", "f").warnings,
              ElementsAre(StartsWith("f:4:1: the text from here on")));
}

}  // namespace
}  // namespace petri
