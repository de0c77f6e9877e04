#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <filesystem>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/paths.h"
#include "life/pattern_ops.h"
#include "patterns/classics.h"
#include "player.h"

namespace petri {
namespace {

HuntResults hunted(Player& player, std::uint64_t soups) {
  Hunt& hunt = player.game().hunt;
  while (hunt.is_on() && hunt.results().value().soups < soups) player.finish();
  hunt.stop();
  return player.finish().game().hunt.results().value();
}

HuntResults hunted_under(Player& player, std::string_view rule, std::uint64_t soups) {
  player.game().board().changes.set_rule(RuleAndBoard::parse(rule));
  return hunted(player.finish().keys("F6 F6"), soups);
}

Census census_in_one_go(const HuntResults& results) {
  SoupSearch search(results.rule, results.seed, Workers(), results.style);
  search.run_until(results.soups, {}, 0);
  return search.census();
}

TEST(Hunting, OpeningAFindShowsWhereItIsAndRewindShowsItsSoup) {
  Player player;
  const HuntResults results = hunted_under(player, "Life", 8);
  EXPECT_TRUE(results.census == census_in_one_go(results));
  const CensusEntry ship = results.finds(FindKind::Ship).at(0).entry;
  player.game().hunt.open_find(ship);
  const CellRect selected = player.wait(1).game().board().selector.selection().area();
  EXPECT_EQ(cropped(player.cells(), selected), ship.example);
  EXPECT_TRUE(player.game().board().camera().visible_cells().contains(selected));
  player.game().board().playback.rewind();
  EXPECT_EQ(player.wait(1).world(), results.soup(ship.soup));
  EXPECT_FALSE(player.game().board().selector.has_selection());
  EXPECT_TRUE(player.game().board().camera().visible_cells().contains(player.cells().bounds()));
}

TEST(Hunting, FindsSurviveARestartAndGoOnAsIfThereHadBeenNone) {
  Player player;
  hunted_under(player, "23/3/3", 1);
  // Some systems date a file only to the second.
  const std::filesystem::path older = as_path(player.game().hunt.kept().at(0).path);
  std::filesystem::last_write_time(older,
                                   std::filesystem::last_write_time(older) - std::chrono::hours(1));
  player.game().hunt.start({SoupSymmetry::named("D2_+1"), {9, 11}, 0.37});
  const HuntResults before = hunted(player, 45);
  player.restart(paused_in_window());
  player.game().hunt.bring_back(player.game().hunt.kept().at(0));
  EXPECT_TRUE(player.game().hunt.results() == before);

  const HuntResults after = hunted_under(player.restart(paused_in_window()), "23/3/3", 0);
  EXPECT_EQ(after.seed, before.seed);
  EXPECT_GT(after.soups, before.soups);
  EXPECT_TRUE(after.census == census_in_one_go(after));
}

TEST(Hunting, FindsSurviveAChangeOfRuleAndADamagedFile) {
  Player player;
  const HuntResults life = hunted_under(player, "Life", 41);
  EXPECT_EQ(hunted_under(player, "HighLife", 4).rule.name(), "B36/S23");
  EXPECT_GT(hunted_under(player, "Life", 0).soups, life.soups);
  const std::vector<KeptHunt> kept = player.game().hunt.kept();
  ASSERT_EQ(kept.size(), 2U);

  write_file(kept[0].path, "version = 1\nrule = \"B3/");
  EXPECT_EQ(player.game().hunt.kept().size(), 1U);
  EXPECT_THAT(player.messages(), testing::HasSubstr("this hunt cannot be read"));
}

TEST(Hunting, FindsThatCouldNotBeKeptAreTriedAgain) {
  Player player;
  const std::string in_the_way = player.state_folder() + "/hunts";
  make_folders(player.state_folder());
  write_file(in_the_way, "");
  const HuntResults results = hunted_under(player, "Life", 4);
  EXPECT_THAT(player.wait(1).messages(), testing::HasSubstr("finds cannot be kept"));
  player.wait(11);  // Until its last round has failed too.
  std::filesystem::remove(as_path(in_the_way));
  EXPECT_EQ(player.restart(paused_in_window()).game().hunt.kept().at(0).soups, results.soups);
}

TEST(Hunting, AGameThatIsBehindDoesNotOverwriteTheFindsOfAnother) {
  const ScratchFolder folder;
  const KeptHunts files(folder.path());
  files.write({.soups = 90});
  files.write({.soups = 50});
  std::vector<std::string> warnings;
  EXPECT_EQ(files.list(Rule(), warnings).at(0).soups, 90U);
}

TEST(Hunting, SoupsThatNeverSettleComeFirstThenShipsAndOscillators) {
  HuntResults results{
      .census = {.objects = {{.description = "still", .count = 1},
                             {.description = "common", .count = 9, .period = 2},
                             {.description = "rare", .count = 2, .period = 3},
                             {.description = "ship", .count = 20, .displacement = {1, 1}}}}};
  const Pattern puffer = classic_named("Blinker puffer");
  results.add_identity(4, identify({.cells = puffer}));
  results.add_identity(9, identify({.cells = turned_clockwise(puffer)}));
  std::vector<std::string> labels;
  for (const Find& find : results.finds()) labels.push_back(find.entry.label());
  EXPECT_THAT(labels, testing::ElementsAre("Puffer, p8, c/2", "ship", "rare", "common", "still"));
  EXPECT_EQ(results.finds(FindKind::Oscillator).size(), 2U);

  const CensusEntry find = results.identified.at(0);
  EXPECT_EQ(find.count, 2U);
  const Pattern then = advanced({.cells = puffer}, find.generation).cells;
  EXPECT_EQ(cropped(then, find.example.bounds()), find.example);
  EXPECT_EQ(find.example.bounds().x, then.bounds().x);  // It flies west.
}

TEST(Hunting, NamesPuffersThatComeInPairsAndPointsOutALongPeriod) {
  const Pattern puffer = classic_named("Blinker puffer");
  const Pattern pair = blended(puffer, flipped_left_right(puffer).translated({100, 60}), Blend::Or);
  HuntResults results;
  results.add_identity(1, identify_unsettled_soup({.cells = pair}));
  EXPECT_EQ(results.identified.at(0).label(), "Puffers, p8, c/2");

  const Rule rule = Rule::parse("B2-a/S12");
  SoupSearch search(rule, 1, Workers());
  search.run_until(500, {}, 0);
  const World soup{.rule = rule, .cells = numbered_soup(1, search.census().unsettled_soups.at(0))};
  results.add_identity(2, identify_unsettled_soup(soup));
  EXPECT_EQ(results.identified.at(1).label(), "Ends with period 236");
  EXPECT_EQ(identify({.rule = rule, .cells = results.identified.at(1).example}).period, 236U);
}

TEST(Hunting, GivesUpOnAnExplosiveRuleIdentifiesItsSoupsAndCanGoOnAllTheSame) {
  Player player;
  player.game().board().changes.set_rule(RuleAndBoard::parse("Seeds"));
  Hunt& hunt = player.finish().keys("F6").game().hunt;
  while (hunt.is_on() && hunt.results().value().soups < 50) player.finish();
  EXPECT_FALSE(hunt.is_on());
  EXPECT_EQ(hunt.results().value().soups, 8U);
  EXPECT_THAT(player.messages(), testing::HasSubstr("B2/S is explosive"));
  const std::uint64_t identified = hunt.results().value().last_identified;
  EXPECT_GT(player.finish().game().hunt.results().value().last_identified, identified);
  EXPECT_EQ(hunt.results().value().finds().at(0).entry.label(), "Stays restless");
  EXPECT_EQ(hunt.results().value().unidentified(), 8 - hunt.results().value().last_identified);
  hunt.go_on();
  while (hunt.is_on() && hunt.results().value().soups == 8) player.finish();
  EXPECT_TRUE(hunt.is_on());
  hunt.stop();
}

TEST(BoardPanelSoups, KeepTheirSymmetryAndSizeForTheNextSoup) {
  Player player;
  BoardPlan plan = player.game().board().changes.plan();
  plan.density = 0.5;
  plan.shape = {SoupSymmetry::named("D8_1"), 16};
  player.game().board().changes.start(plan);
  const Pattern first = player.finish().cells();
  player.game().board().changes.randomise();
  EXPECT_NE(player.finish().cells(), first);
  for (const Pattern& cells : {first, player.cells()}) {
    EXPECT_EQ(cells.bounds(), CellRect::centred({15, 15}));
    EXPECT_EQ(turned_clockwise(cells), cells);
  }

  plan = {.edges = Edges::None, .size = {9, 7}, .density = 1};
  player.game().board().changes.start(plan);
  player.finish().game().board().changes.randomise();
  EXPECT_EQ(player.finish().cells().bounds().size(), plan.size);
  EXPECT_EQ(player.game().board().changes.plan().size, plan.size);
}

}  // namespace
}  // namespace petri
