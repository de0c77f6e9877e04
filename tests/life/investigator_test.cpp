#include "life/rules/investigator.h"

#include <cstdint>
#include <string_view>
#include <utility>

#include <gmock/gmock.h>

#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/rules/rule_file.h"
#include "support/errors.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

// As picture(), with RLE's letters: A is state 1. It is placed as a 21x7 board is.
Pattern lettered(std::string_view rows) {
  constexpr CellPoint corner{-10, -3};
  PatternBuilder builder;
  CellPoint cell = corner;
  for (const char letter : rows) {
    if (letter >= 'A') builder.set(cell, static_cast<std::uint8_t>(letter - 'A' + 1));
    cell = letter == '/' ? CellPoint{corner.x, cell.y + 1} : CellPoint{cell.x + 1, cell.y};
  }
  return builder.build();
}

// The expected cells are from Golly 5.
TEST(InvestigatorRules, ASoupOfEveryStateRunsAsInGolly) {
  const Pattern soup = lettered(
      "...A.....SNA..KJA..../"
      "...E....I.TA..A.AMA../"
      ".L..A...AA.G...A...../"
      "Q.....A.AAACA..A...RA/"
      "A.....AABAA....A..AA./"
      "...H...FA..AA......AP/"
      "AA..A......A.OA.....D");
  const auto after = [&](std::string_view rule) {
    return reference_advance(
               {.rule = Rule::parse(rule), .topology = Topology::torus({21, 7}), .cells = soup}, 9)
        .cells;
  };
  EXPECT_EQ(after("LifeInvestigator"), lettered("........ATN...JK.A..A/"
                                                "AAAE..AAIAS.A..AALA.A/"
                                                "AMAA..AAAA.F.....AAA./"
                                                "QAAAA...A..C...A...RA/"
                                                "..AAAAA.B.....AAA..A./"
                                                "A.AHA..G....AA.AA..AP/"
                                                "A.AAA.AA.AA..O...A..D"));
  EXPECT_EQ(after("B2/S34HInvestigator"), lettered("A...AA.A.TN...JKA..../"
                                                   "AAAE.A.AIAS....AALA../"
                                                   "AMA.AA....AFA....AA../"
                                                   "Q.AA.......C.......R./"
                                                   "..AA.A..BA..AAAA.AAA./"
                                                   "..AHA..G...AA.A..A..P/"
                                                   ".A.AA....AA..O.A....D"));
  EXPECT_EQ(after("B13/S012VInvestigator"), lettered(".A.A.A.AATN.A.JK.AA.A/"
                                                     "...EA.AAIASAAAA.ALAA./"
                                                     "AM.A.A..AAAF.A..AA.AA/"
                                                     "QAA.A..A.A.C.A..AAARA/"
                                                     "AAAA.AA.B.AAAA.AAA..A/"
                                                     ".AAH...G.AAA.AAAA.AAP/"
                                                     "AA...A...AA..O.A.A.AD"));
  EXPECT_EQ(after("B0123478/S34678Investigator"), lettered("AA.....AATN..AJKAAA../"
                                                           "AAAEA.AAIAS.....ALA../"
                                                           "AMAAA....A.F....AAA../"
                                                           "QAA.A......C..A....RA/"
                                                           "..AAAA..B.A...A.AA.../"
                                                           "..AHA.AG..AAAAAAAA..P/"
                                                           ".AAAA...AAA.AO..A.A.D"));
}

TEST(InvestigatorRules, AreSpelledAsInGolly) {
  for (const auto& [text, name] : {std::pair{"B3/S23Investigator", "LifeInvestigator"},
                                   {"highlife investigator", "B36/S23Investigator"},
                                   {"LifeHInvestigator", "B3/S23HInvestigator"},
                                   {"b2-as12INVESTIGATOR", "B2-a/S12Investigator"},
                                   {"MAPAAD//w==Investigator", "MAPAAD//wInvestigator"}}) {
    EXPECT_EQ(Rule::parse(text).name(), name);
    EXPECT_EQ(Rule::parse(name), Rule::parse(text));
  }
  EXPECT_EQ(Rule::parse("LifeInvestigator").states(), 21);
  EXPECT_EQ(Rule::parse("LifeInvestigator").name_of(14), "inverter");
}

TEST(InvestigatorRules, SayWhyTheyRefuseABase) {
  for (const auto& [text, cause] :
       {std::pair{"/2/3Investigator", "has 3 states"},
        {"BugsInvestigator", "is a range rule"},
        {"W22Investigator", "is a Wolfram rule"},
        {"WireWorldInvestigator", "is a rule table"},
        {"LifeHistoryInvestigator", "already has further states"},
        {"LifeInvestigatorHistory", "only a rule of two can have marks"},
        {"B0/S2HInvestigator", "along with S6"}}) {
    EXPECT_THAT(error_from([text = text] { Rule::parse(text); }), testing::HasSubstr(cause));
  }
  // It may be the name of a file.
  EXPECT_THROW(Rule::parse("StateInvestigator"), UnknownRule);
}

TEST(InvestigatorRules, PartsOutlastOnlyAChangeToARuleThatHasThem) {
  const Rule rule = Rule::parse("LifeInvestigator");
  const Rule table = *parse_rule_file(
      {"@RULE Parts\n@TABLE\nn_states:21\nneighborhood:Moore\nsymmetries:none\n", "Parts.rule"});
  const Pattern cells = picture("1234");
  for (const Rule& other : {Rule::parse("B2/S34HInvestigator"), table}) {
    EXPECT_EQ(carried_over(cells, rule, other), cells);
    EXPECT_EQ(carried_over(cells, other, rule), cells);
  }
  for (const char* other : {"Life", "Fireworks", "WireWorld", "LifeSuper"})
    EXPECT_EQ(carried_over(cells, rule, Rule::parse(other)), picture("1")) << other;
  EXPECT_EQ(carried_over(cells, Rule::parse("Fireworks"), rule), picture("1"));
  EXPECT_EQ(carried_over(cells, Rule::parse("LifeHistory"), rule), picture("101"));
}

}  // namespace
}  // namespace petri
