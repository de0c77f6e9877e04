#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "base/os/shared_data.h"
#include "game/player.h"
#include "support/drift_rule.h"

namespace petri {
namespace {

using testing::HasSubstr;

// Cells drift to the east under it. With `goes_west`, they drift the other way.
std::string drift_called(const std::string& name, bool goes_west = false) {
  std::string text = std::string(drift_rule).replace(6, 5, name);
  return goes_west ? text.replace(text.find("a,b,c,b"), 7, "a,b,c,c") : text;
}

Player& paste_rule(Player& player, const std::string& text) {
  player.host.clipboard = text;
  return player.keys("Ctrl+V");
}

// Of a pattern that names its rule and brings no table.
Rule rule_opened_as(Player& player, const std::string& name) {
  return player.open(player.file(name + ".rle", "x = 1, y = 1, rule = " + name + "\nA!"))
      .frame()
      .rule;
}

TEST(KnownRules, APastedOneNeverReplacesABuiltInOne) {
  Player player;
  const Rule pasted = paste_rule(player, drift_called("WireWorld")).frame().rule;
  EXPECT_EQ(pasted.name(), "WireWorld-2");
  EXPECT_EQ(pasted.states(), 3);
  EXPECT_THAT(player.messages(), HasSubstr("another rule is called WireWorld"));
  EXPECT_EQ(rule_opened_as(player, "WireWorld"), Rule::parse("WireWorld"));

  player.restart(paused_in_window());
  EXPECT_EQ(rule_opened_as(player, "WireWorld"), Rule::parse("WireWorld"));
  EXPECT_EQ(rule_opened_as(player, "WireWorld-2"), pasted);
}

TEST(KnownRules, ADroppedOneNeverReplacesOneOfThePlayersOwn) {
  Player player;
  const Rule east = paste_rule(player, drift_called("Drift")).frame().rule;
  for (int drop = 0; drop < 2; ++drop) {
    player.open(player.file("west.rule", drift_called("Drift", true)));
    EXPECT_EQ(player.frame().rule.name(), "Drift-2");
  }
  EXPECT_EQ(rule_opened_as(player.restart(paused_in_window()), "Drift"), east);
}

TEST(KnownRules, APastedOneNeverReplacesOneOfGollys) {
  if (find_shared_data("golly/Rules").empty()) GTEST_SKIP() << "Golly is not installed";
  Player player;
  EXPECT_EQ(paste_rule(player, drift_called("Langtons-Loops")).frame().rule.name(),
            "Langtons-Loops-2");
  EXPECT_EQ(rule_opened_as(player, "Langtons-Loops").states(), 8);
}

TEST(KnownRules, OneThatCameWithAPatternServesOnlyThatPattern) {
  Player player;
  const std::string path =
      player.file("own.rle", "x = 1, y = 1, rule = WireWorld\nA!\n" + drift_called("WireWorld"));
  EXPECT_EQ(player.open(path).frame().rule.states(), 3);
  EXPECT_EQ(rule_opened_as(player, "WireWorld"), Rule::parse("WireWorld"));
  EXPECT_EQ(player.open(path).frame().rule.states(), 3);
}

}  // namespace
}  // namespace petri
