#include "life/rule.h"

#include <gmock/gmock.h>

#include <array>
#include <bit>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "life/pattern_builder.h"
#include "life/rules/hensel.h"
#include "life/rules/life_like.h"
#include "life/rules/named_rules.h"
#include "life/soup.h"
#include "support/bgolly.h"
#include "support/errors.h"
#include "support/printing.h"
#include "support/reference.h"
#include "support/wide_rule.h"

namespace petri {
namespace {

using testing::HasSubstr;

// Each of the 512 squares of 3x3 cells, far enough apart not to meet in one generation.
Pattern every_square() {
  PatternBuilder builder;
  for (int square = 0; square < 512; ++square) {
    for (int bit = 0; bit < 9; ++bit) {
      if ((square >> bit & 1) != 0)
        builder.set({square % 23 * 5 + bit % 3, square / 23 * 5 + bit / 3});
    }
  }
  return builder.build();
}

void expect_golly_agrees(const std::string& name, const Pattern& cells, int generations) {
  const World world{.rule = Rule::parse(name), .cells = cells};
  const BgollyResult golly = bgolly_advance(world, generations);
  EXPECT_EQ(golly.rule, world.rule.name());
  EXPECT_EQ(golly.cells, reference_advance(world, generations).cells.moved_to({0, 0})) << name;
}

TEST(Rule, EverySpellingGivesTheCanonicalName) {
  const std::map<std::string, std::vector<std::string>> spellings{
      {"B3/S23",
       {"b3s23", "23/3", "S23/B3", " B3 / S32 ", "B33/S23", "Life", "Conway's Life", "23/3/2",
        "B3_S23", "B3aceijknqry/S23"}},
      {"B36/S23", {"HighLife", "high life", "23/36", "s23b63"}},
      {"B3678/S34678", {"Day & Night", "DayAndNight", "Day_&_Night", "day-and-night"}},
      {"R3,C0,M1,S14..23,B14..19,NM", {"r3b14t19s14t23", "R3B14T19S14T23"}},
      {"R3,C4,M1,S14..23,B14..19,NM", {"g4r3b14t19s14t23"}},
      {"R2,C0,S6-9,B7-8", {"r2b0000c0s0001e0"}},
      {"R2,C3,S0,24,B1-2,4", {"g3r2b00000bs800000z"}},
      {"B2/S", {"B2", "/2", "Seeds"}},
      {"B/S23", {"S23", "23/"}},
      {"B2/S34H", {"b2s34h", "34/2H"}},
      {"B2/S3V", {"b2s3v"}},
      {"B03/S23", {"23/30"}},
      {"/2/3", {"B2/S/C3", "B2/S/3", "B2/S/G3", "g3b2s", "Brian's Brain"}},
      {"345/2/256H", {"B2/S345/C256H"}},
      {"B2-a/S12", {"B2ceikn/S12", "12/2-a", "b2-as12"}},
      {"B2ain/S1e", {"B2-cek/S1-c"}},
      {"B2ac/S4aceijkn", {"B2a2c/S4-qrtwyz"}},
      {"W22", {"w22"}},
      {"12/2-a/4", {"B2-a/S12/C4"}},
  };
  for (const auto& [name, others] : spellings) {
    EXPECT_EQ(Rule::parse(name).name(), name);
    for (const std::string& other : others) EXPECT_EQ(Rule::parse(other).name(), name) << other;
  }
  EXPECT_EQ(Rule().name(), "B3/S23");
}

TEST(Rule, WellKnownRulesAreCanonicalAndKnownByName) {
  for (const NamedRule& named : named_rules()) {
    EXPECT_EQ(Rule::parse(named.name).name(), named.rule);
    EXPECT_EQ(Rule::parse(named.rule).name(), named.rule);
  }
}

TEST(Rule, WhatCannotBeRunIsRefusedByNameWithTheCause) {
  const std::map<std::string, std::string> causes{
      {"", "not a spelling or a name"},
      {"23", "not a spelling or a name"},
      {"Conway--", "not a spelling or a name"},
      {"Life-", "not a spelling or a name"},
      {"_Seeds", "not a spelling or a name"},
      {"Life'", "not a spelling or a name"},
      {"High--Life", "not a spelling or a name"},
      {"r3b14t19s14", "or limits as in"},
      {"r3b14t19s14t50", "has only 49"},
      {"r2bc0s1e0", "needs 6 hexadecimal digits"},
      {"Banks-I", "not a spelling or a name"},
      {"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAW", "86, 22 or 6"},
      {"R501,C0,M1,S1..2,B1..2,NM", "from 1 to 500"},
      {"R1,C0,M1,S1..10,B1..2,NM", "has only 9"},
      {"R2,C0,S5-3,B2", "give the lower first"},
      {"R2,C257,S3,B2", "at most 256 states"},
      {"R2,C0,B2", "lacks ',S'"},
      {"R2,C0,S3,B2,NQ", "no such neighbourhood"},
      {"R1,C0,S3,B2,NW123", "has 3 digits"},
      {"R1,C3,S3,B0", "births in empty space"},
      {"W31", "even number"},
      {"W256", "0 to 254"},
      {"B3/S23/B4", "not a spelling or a name"},
      {"B39/S23", "counts 9 neighbours, but a cell has only 8"},
      {"B7/S2H", "only 6"},
      {"B2/S5V", "only 4"},
      {"B2z/S23", "'z', which is no arrangement of 2"},
      {"B2-a2-c/S", "give each count once"},
      {"B2a/S2H", "not H or V"},
      {"23/3/1", "2 to 256 states"},
      {"23/3/257", "2 to 256 states"},
      {"23/3/99999999999999999999", "2 to 256 states"},
      {"23/03/3", "B0 works only with two states"},
  };
  for (const auto& refusal : causes) {
    const std::string message = error_from([&] { Rule::parse(refusal.first); });
    EXPECT_THAT(message, HasSubstr("'" + refusal.first + "'"));
    EXPECT_THAT(message, HasSubstr(refusal.second));
  }
}

TEST(Rule, UnderB0TheStoredBackgroundStaysEmpty) {
  for (const char* name : {"B0/S", "B03/S23", "B0123478/S34678", "B02/S6H", "B01/S3V", "B02a/S8"}) {
    const Rule rule = Rule::parse(name);
    EXPECT_FALSE(rule.as<LifeLike>()->transitions(false).alive_next[0]) << name;
    EXPECT_FALSE(rule.as<LifeLike>()->transitions(true).alive_next[0]) << name;
  }
  EXPECT_TRUE(Rule::parse("B03/S23").alternates());
  // Life, with live and dead swapped.
  EXPECT_FALSE(Rule::parse("B0123478/S01234678").alternates());
  EXPECT_EQ(Rule::parse("B0123478/S01234678").as<LifeLike>()->transitions(false),
            Rule().as<LifeLike>()->transitions(false));
}

TEST(Rule, IsEqualByFamilyAndContent) {
  EXPECT_EQ(Rule::parse("23/3"), Rule());
  EXPECT_EQ(WideRule::of_reach(2), WideRule::of_reach(2));
  EXPECT_NE(WideRule::of_reach(2), WideRule::of_reach(3));
  EXPECT_NE(WideRule::of_reach(1), Rule());
}

TEST(Rule, NamesItsStates) {
  const Rule brain = Rule::parse("Brian's Brain");
  EXPECT_EQ(brain.name_of(0) + " " + brain.name_of(1) + " " + brain.name_of(2), "dead alive dying");
  EXPECT_EQ(WideRule::of_reach(2).name_of(2), "alive");
}

TEST(Rule, EveryArrangementOfNeighboursHasOneOfItsCountsLetters) {
  std::array<std::set<char>, 9> seen;
  for (unsigned square = 0; square < 512; ++square) {
    seen[std::popcount(square & ~centre_bit)].insert(hensel_letter(square));
  }
  for (int count = 1; count < 8; ++count) {
    EXPECT_EQ(std::string(seen[count].begin(), seen[count].end()), hensel_letters(count));
  }
}

// Rule n takes the letters whose place in their list has bit n set, which tells all of them apart.
TEST(Rule, EveryHenselLetterMeansWhatItDoesInGolly) {
  if (!bgolly_is_installed()) GTEST_SKIP() << "bgolly is not installed";
  for (int bit = 0; bit < 4; ++bit) {
    std::string terms;
    for (int count = 1; count < 8; ++count) {
      const std::string_view letters = hensel_letters(count);
      for (std::size_t at = 0; at < letters.size(); ++at) {
        if (((at + 1) >> bit & 1) != 0) terms += std::to_string(count) + letters[at];
      }
    }
    expect_golly_agrees("B" + terms + "/S", every_square(), 1);
    expect_golly_agrees("B/S" + terms, every_square(), 1);
  }
}

TEST(Rule, EveryFamilyRunsAndIsSpelledAsInGolly) {
  if (!bgolly_is_installed()) GTEST_SKIP() << "bgolly is not installed";
  const Pattern soup = Soup(0.4, 5).pattern({0, 0, 24, 20});
  for (const char* name : {"B36/S23",
                           "B2/S34H",
                           "B13/S012V",
                           "B03/S23",
                           "B0123478/S34678",
                           "B02/S3H",
                           "B01245/S0356H",
                           "B01/S3V",
                           "B013/S24V",
                           "B02ak3/S1e4",
                           "B012-a3/S1e48",
                           "/2/3",
                           "345/2/4",
                           "34/2/5H",
                           "12/1/4V",
                           "12/2-a/4",
                           "B3-jqry4aceikn/S2ain4-twz",
                           "B3aceik/S2cek4aceijknq",
                           "W30",
                           "W110"}) {
    expect_golly_agrees(name, soup, 5);
    expect_golly_agrees(name, soup, 6);
  }
}

}  // namespace
}  // namespace petri
