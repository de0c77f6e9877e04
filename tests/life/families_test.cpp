#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "life/rules/marked_rule.h"
#include "life/rules/range_rule.h"
#include "life/rules/rule_file.h"
#include "life/soup.h"
#include "support/errors.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Pattern soup_after(std::string_view rule, int generations) {
  const Topology torus = Topology::torus({24, 18});
  return reference_advance({.rule = Rule::parse(rule),
                            .topology = torus,
                            .cells = Soup(0.4, 3).pattern(torus.rect())},
                           generations)
      .cells;
}

// The fate of the middle of a 3x3 picture.
int fate(const Rule& rule, std::string_view rows) {
  std::array<std::uint8_t, 9> cells{};
  picture(rows).for_each_cell(
      [&](CellPoint cell, std::uint8_t state) { cells[3 * cell.y + cell.x] = state; });
  return rule.next({&cells[4], 3}, false);
}

Rule table(std::string_view shape, std::string_view symmetry, std::string_view body,
           int states = 4) {
  return parse_rule_file(
             {fmt::format("@RULE T\n@TABLE\nn_states:{}\nneighborhood:{}\nsymmetries:{}\n{}",
                          states, shape, symmetry, body),
              "T.rule"})
      .value();
}

TEST(RuleFamilies, EachNotationForLifeGivesLife) {
  const char* const map =
      "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==";
  for (const char* rule : {"R1,C0,M0,S2..3,B3..3,NM", "R1,C2,M1,S3..4,B3..3,NM", "r1, c0, s2-3, b3",
                           "1,3,3,3,4", "R1,C0,S2,3,B3,N@ff", "R1,C0,S4-6,B6,NW222202222", map}) {
    EXPECT_EQ(soup_after(rule, 5), soup_after("Life", 5)) << rule;
    EXPECT_EQ(Rule::parse(Rule::parse(rule).name()), Rule::parse(rule));
  }
  EXPECT_EQ(soup_after("R1,C0,M1,S3..4,B0..3,NM", 5), soup_after("B0123/S23", 5));
  EXPECT_EQ(soup_after("R1,C4,S3-5,B2", 5), soup_after("345/2/4", 5));
  EXPECT_EQ(soup_after("R1,C0,S3-4,B2,NH", 5), soup_after("B2/S34H", 5));
}

TEST(RuleFamilies, NeighbourhoodsOfRangeThreeHaveTheirSizes) {
  for (const auto& [letter, size] : {std::pair{'m', 49},
                                     {'n', 25},
                                     {'c', 37},
                                     {'2', 29},
                                     {'b', 25},
                                     {'d', 25},
                                     {'+', 13},
                                     {'x', 13},
                                     {'*', 25},
                                     {'#', 25},
                                     {'h', 37},
                                     {'a', 19},
                                     {'3', 10},
                                     {'l', 73},
                                     {'g', 256}}) {
    EXPECT_EQ(RangeShape::named(letter, 3).value().sums().last, size) << letter;
  }
}

TEST(RuleFamilies, AGaussianShapeCountsItsMiddle) {
  EXPECT_EQ(fate(Rule::parse("R1,C0,S4,B9,NG"), ".../.1./..."), 1);
  EXPECT_EQ(fate(Rule::parse("R1,C0,M1,S5..5,B9..9,NG"), ".../.1./..."), 1);
}

TEST(RuleFamilies, AHexagonalMapOfTwoStatesStartsFromItsBottomRow) {
  const std::string last_cell = "MAP" + std::string(21, 'V') + "Q";
  EXPECT_EQ(fate(Rule::parse(last_cell), ".1./.../..."), 1);
  EXPECT_EQ(fate(Rule::parse(last_cell + "/3"), ".../.../..1"), 1);
}

TEST(RuleFamilies, NamesThatPeopleUseAreKnown) {
  for (const auto& [name, rule] : {std::pair{"leaplife", "B2n3/S23-q"},
                                   {"TLife", "B3/S2-i34q"},
                                   {"Honey Life", "B38/S238"},
                                   {"EightLife", "B3/S238"},
                                   {"Move", "B368/S245"},
                                   {"Faders", "2/2/25"},
                                   {"Bugs", "R5,C0,M1,S34..58,B34..45,NM"},
                                   {"Majority", "R4,C0,M1,S41..81,B41..81,NM"},
                                   {"B3/S23History", "LifeHistory"},
                                   {"HighLifeSuper", "B36/S23Super"}}) {
    EXPECT_EQ(Rule::parse(name).name(), rule);
  }
}

TEST(Marks, OnlyBoundariesChangeWhatLives) {
  const Rule history = Rule::parse("LifeHistory");
  EXPECT_EQ(counted_cells(soup_after("LifeHistory", 9), history), soup_after("Life", 9));
  EXPECT_EQ(fate(history, ".../.1./..."), 2);
  EXPECT_EQ(fate(history, ".../.5./..."), 4);
  EXPECT_EQ(fate(history, "135/.4./..."), 3);
  EXPECT_EQ(fate(history, "111/.6./..."), 6);
  EXPECT_EQ(fate(history, "11./.1./..6"), 2);
  EXPECT_EQ(fate(history, "111/.../..6"), 1);
  EXPECT_THAT(error_from([] { with_marks(Rule::parse("/2/3"), Marks::History); }),
              HasSubstr("3 states"));
}

TEST(Marks, UnderSuperANewbornTakesAfterParentsThatAgree) {
  const Rule super = Rule::parse("LifeSuper");
  EXPECT_EQ(fate(super, "999/.../..."), 9);
  EXPECT_EQ(fate(super, "979/.../..."), 9);
  EXPECT_EQ(fate(super, "919/.../..."), 1);
  EXPECT_EQ(fate(super, "6../.8./..."), 0);
}

TEST(Marks, AChangeOfRuleKeepsWhatIsAlive) {
  const Rule history = Rule::parse("LifeHistory");
  EXPECT_EQ(carried_over(picture("123456"), history, Rule()), picture("10101"));
  EXPECT_EQ(carried_over(picture("3789"), Rule::parse("LifeSuper"), history), picture("3341"));
  EXPECT_EQ(carried_over(picture("16"), Rule::parse("/2/9"), history), picture("1"));
}

TEST(RuleTable, TheFirstMatchWinsAndWithNoneACellStays) {
  const Rule rule =
      table("vonNeumann", "none", "var a={1,2}\n0,1,0,0,0,3\n0,a,0,0,0,2 # a remark\n100002");
  EXPECT_EQ(fate(rule, ".1./.../..."), 3);
  EXPECT_EQ(fate(rule, "32./.../..."), 2);
  EXPECT_EQ(fate(rule, ".../.1./..."), 2);
  EXPECT_EQ(fate(rule, ".../.3./..."), 3);
}

TEST(RuleTable, AVariableThatComesTwiceHasOneValue) {
  const Rule rule = table("oneDimensional", "none", "var a={1,2}\n0,a,a,a");
  EXPECT_EQ(fate(rule, ".../2.2/..."), 2);
  EXPECT_EQ(fate(rule, ".../1.2/..."), 0);
}

TEST(RuleTable, AVariableMayHaveAnyBrackets) {
  for (const std::string_view list : {"{1,2]", "[1,2}", "( 1, 2 )", "{1,2};", "{b[1],2)"}) {
    const Rule rule =
        table("oneDimensional", "none", fmt::format("var b[1]={{1}}\nvar a={}\n0,a,0,3", list));
    EXPECT_EQ(fate(rule, ".../1../..."), 3) << list;
    EXPECT_EQ(fate(rule, ".../2../..."), 3) << list;
    EXPECT_EQ(fate(rule, ".../3../..."), 0) << list;
  }
}

TEST(RuleTable, EachSymmetryGivesItsImages) {
  const auto images = [](const Rule& rule) {
    int count = 0;
    for (int at = 0; at < 81; ++at) {
      std::array<std::uint8_t, 9> cells{};
      cells[at / 9] = 1;
      cells[at % 9] = 2;
      count += rule.next({&cells[4], 3}, false) == 3 ? 1 : 0;
    }
    return count;
  };
  for (const auto& [symmetry, count] : {std::pair{"none", 1},
                                        {"rotate4", 4},
                                        {"rotate8", 8},
                                        {"reflect_horizontal", 2},
                                        {"rotate4reflect", 8},
                                        {"rotate8reflect", 16},
                                        {"permute", 56}}) {
    EXPECT_EQ(images(table("Moore", symmetry, "0,1,2,0,0,0,0,0,0,3")), count) << symmetry;
  }
  for (const auto& [symmetry, count] :
       {std::pair{"rotate2", 2}, {"rotate3", 3}, {"rotate6reflect", 12}})
    EXPECT_EQ(images(table("hexagonal", symmetry, "0,1,2,0,0,0,0,3")), count) << symmetry;
  EXPECT_EQ(fate(table("Moore", "reflect_horizontal", "0,1,2,0,0,0,0,0,0,3"), "21./.../..."), 3);
}

TEST(RuleTable, OneTooLargeToMakeATreeOfStillRuns) {
  const Rule rule = table("Moore", "permute", "0,1,2,3,4,5,6,7,8,9", 10);
  EXPECT_EQ(rule.tree(), nullptr);
  EXPECT_EQ(fate(rule, "813/5.2/746"), 9);
  EXPECT_EQ(fate(rule, "813/5.2/747"), 0);
}

TEST(RuleTable, AFaultIsGivenWithItsLineAndCause) {
  for (const auto& [body, message] :
       {std::pair{"0,1,0,0", "T.rule:6: a transition needs 6 entries"},
        {"\n0,b,0,0,0,1", "T.rule:7: 'b' is neither a state nor a variable"},
        {"0,4,0,0,0,1", "T.rule:6: there is no state 4"},
        {"var a={1,2}\n0,1,0,0,0,a", "T.rule:7: the result 'a'"},
        {"var a={]", "T.rule:6: expected a variable"},
        {"var a={1]2}", "T.rule:6: '1]2' needs a comma"},
        {"0,0,0,0,0,1", "T.rule:2: empty space"}}) {
    const std::string_view text = body;
    EXPECT_THAT(error_from([&] { table("vonNeumann", "none", text); }), StartsWith(message));
  }
  EXPECT_THAT(error_from([] { table("Moore", "rotate6", ""); }), StartsWith("T.rule:5: 'rotate6'"));
}

TEST(RuleTable, OneThatWouldExpandWithoutEndIsRefused) {
  std::string body =
      "var a={1,2,3,4,5,6,7,8,9,10,11,12,13,14,15}\nvar b={a}\nvar c={a}\nvar d={a}\n";
  body += "0,a,a,b,b,c,c,d,d,1";
  EXPECT_THAT(error_from([&] { table("Moore", "permute", body, 256); }),
              HasSubstr("passes the limit"));
}

TEST(RuleTree, AsksForItsCellsInOrderAndHasColoursAndNames) {
  // A cell takes the state of the one to its west.
  const std::string nodes = "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n";
  const std::string head = "@RULE East\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n";
  const Rule rule =
      parse_rule_file({head + nodes + "5 6 6\n@COLORS\n1 1 2 3\n@NAMES\n1 a spark\n", "f"}).value();
  EXPECT_EQ(fate(rule, ".../1../..."), 1);
  EXPECT_EQ(fate(rule, "111/.11/111"), 0);
  EXPECT_EQ(rule.colour_of(1), 0x010203);
  EXPECT_EQ(rule.name_of(1), "a spark");
  EXPECT_THAT(error_from([&] {
                parse_rule_file({head + nodes, "f"});
              }),
              HasSubstr("f:12: the tree has 7 nodes"));
  EXPECT_THAT(error_from([&] {
                parse_rule_file({head + nodes + "5 6 7", "f"});
              }),
              HasSubstr("f:13: '7'"));
}

}  // namespace
}  // namespace petri
