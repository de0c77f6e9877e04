#include "game/rule_mutation.h"

#include <gmock/gmock.h>

#include <bit>
#include <set>

#include "engines/catalogue.h"
#include "game/player.h"
#include "life/rules/hensel.h"

namespace petri {
namespace {

using testing::HasSubstr;

RuleTerms terms_in(std::string_view rule) {
  const std::optional<RuleTerms> terms = RuleTerms::of(Rule::parse(rule));
  if (!terms) throw Error("no terms");
  return *terms;
}

TEST(RuleTerms, ASwitchChangesOneTermAndKeepsTheRest) {
  struct Case {
    const char* before;
    RuleTerm term;
    const char* after;
  };
  for (const Case& each : {Case{"B3/S23", {true, 3, 'q'}, "B3/S23-q"},
                           {"B2-a/S12", {false, 2, 'a'}, "B2/S12"},
                           {"B2-a/S12", {false, 2}, "B2/S12"},
                           {"B2/S345/C4", {false, 2, 'c'}, "B2-c/S345/C4"},
                           {"LifeHistory", {false, 6, 'i'}, "B36i/S23History"},
                           {"B36/S23Super", {false, 6}, "LifeSuper"},
                           {"LifeInvestigator", {false, 6}, "B36/S23Investigator"},
                           {"B2/S34H", {true, 6}, "B2/S346H"},
                           {"B03/S23", {true, 2, 'n'}, "B03/S2-n3"},
                           {"B013/S238", {true, 4, 'z'}, "B013/S234z8"},
                           {"B0123478/S34678", {false, 0}, "B123478/S34678"}})
    EXPECT_EQ(terms_in(each.before).switched(each.term), Rule::parse(each.after)) << each.before;
  EXPECT_THROW(terms_in("/2/3").switched({false, 0}), Error);
}

TEST(RuleTerms, OtherKindsOfRuleHaveNone) {
  for (const char* const rule : {"Bugs", "WireWorld", "W22", "MAPAAD//w"})
    EXPECT_FALSE(RuleTerms::of(Rule::parse(rule))) << rule;
}

TEST(RuleTerms, EachLettersDiagramIsThatLetter) {
  for (int neighbours = 0; neighbours <= 8; ++neighbours) {
    for (const char letter : hensel_letters(neighbours)) {
      EXPECT_EQ(hensel_letter(hensel_square(neighbours, letter)), letter);
      EXPECT_EQ(std::popcount(hensel_square(neighbours, letter)), neighbours);
    }
  }
  EXPECT_EQ(hensel_square(8, 0), neighbour_bits(Neighbourhood::Moore));
}

TEST(Mutation, IsOneTermAndNeverB0) {
  for (const char* const name : {"LifeHistory", "345/2/4", "B2/S34H", "B/S"}) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
      const Mutation child = mutated(Rule::parse(name), seed);
      EXPECT_EQ(terms_in(child.rule.name()).switched(child.term), Rule::parse(name));
      EXPECT_NE(child.term, RuleTerm{});
    }
  }
}

TEST(Mutation, OfLifeNeitherExplodesNorDiesNorGoesUnseen) {
  const Topology torus = Topology::torus({128, 128});
  const auto soup_under = [&](const Rule& rule) {
    return advanced({rule, torus, 0, Soup(0.4, 99).pattern(torus.rect())}, 200).cells;
  };
  const Pattern life = soup_under(Rule());
  std::set<std::string> names;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Rule rule = mutated(Rule(), seed).rule;
    const Pattern cells = soup_under(rule);
    EXPECT_NE(cells, life) << rule.name();
    EXPECT_THAT(cells.population().to_double() / life.population().to_double(),
                testing::AllOf(testing::Gt(0.4), testing::Lt(2.2)))
        << rule.name();
    names.insert(rule.name());
  }
  EXPECT_GE(names.size(), 8U);
}

TEST(Mutation, IsACommandThatKeepsTheCellsAndCanBeUndone) {
  Player player(paused_in_window(picture("###")));
  const Rule child = player.keys("Ctrl+U").frame().rule;
  EXPECT_NE(child, Rule());
  EXPECT_THAT(player.messages(), HasSubstr(child.name()));
  EXPECT_EQ(player.cells(), picture("###"));
  EXPECT_EQ(player.keys("Ctrl+Z").frame().rule, Rule());
  EXPECT_THAT(player.messages(), testing::Not(HasSubstr(child.name())));
  EXPECT_EQ(player.keys("Ctrl+Y").frame().rule, child);
}

TEST(Mutation, OfATableIsRefusedWithTheReason) {
  Player player;
  player.game().board().changes.set_rule({Rule::parse("WireWorld")});
  EXPECT_EQ(player.finish().keys("Ctrl+U").frame().rule.name(), "WireWorld");
  EXPECT_THAT(player.messages(), HasSubstr("births and survivals"));
}

}  // namespace
}  // namespace petri
