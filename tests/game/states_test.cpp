#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "base/os/paths.h"
#include "game/player.h"
#include "life/pattern_ops.h"
#include "support/drift_rule.h"

namespace petri {
namespace {

using testing::HasSubstr;

GameOptions paused_under(std::string_view rule, const Pattern& cells = {}) {
  GameOptions options = paused_on(Topology::torus({40, 30}), cells);
  options.board->world.rule = Rule::parse(rule);
  return options;
}

TEST(States, ToolsDrawInTheChosenOne) {
  Player player(paused_under("WireWorld"));
  EXPECT_EQ(player.keys("Q").stroke({0, 0}, {3, 0}).cells(), picture("3333"));
  EXPECT_THAT(player.messages(), HasSubstr("wire"));
  EXPECT_EQ(player.keys("W").click({1, 0}).keys("W").click({0, 0}).cells(), picture("2133"));
  EXPECT_EQ(player.keys("Ctrl+Z").cells(), picture("3133"));
  EXPECT_EQ(player.hover({3, 0}).keys("J I").stroke({0, 1}, {2, 1}).cells(), picture("3133/333"));
}

TEST(States, CopyAndPasteKeepThem) {
  Player player(paused_under("WireWorld", picture("213")));
  player.select({0, 0}, {2, 0}).keys("Ctrl+X Ctrl+V").click({1, 5});
  EXPECT_EQ(player.cells(), picture_at({0, 5}, "213"));
}

TEST(States, TheChoiceFallsBackWhenTheRuleLacksIt) {
  Player player(paused_under("LifeHistory"));
  EXPECT_EQ(player.keys("Q Shift+H").click({0, 0}).cells(), picture("1"));
}

TEST(States, OneCommandAddsOrRemovesMarks) {
  Player player(paused_in_window(picture(".../111")));
  EXPECT_EQ(player.keys("Shift+H .").cells(), picture(".1/212/.1"));
  EXPECT_EQ(player.frame().population, 3);
  EXPECT_EQ(player.keys("Shift+H").cells(), picture(".1/.1/.1"));
  EXPECT_EQ(player.frame().rule, Rule());
  EXPECT_EQ(player.keys("Ctrl+Z").cells(), picture(".1/212/.1"));
}

TEST(States, InvestigatorPartsAreKeptAndComeBackWithUndo) {
  Player player(no_arguments());
  player.keys("Ctrl+N").game().board().changes.set_rule({Rule::parse("LifeInvestigator")});
  const World world = player.finish().keys("W").click({0, 0}).world();
  ASSERT_EQ(world.cells.max_state(), 2);
  player.game().board().changes.set_rule({Rule::parse("/2/3")});
  EXPECT_TRUE(player.finish().cells().empty());
  EXPECT_EQ(player.keys("Ctrl+Z").world(), world);
  EXPECT_EQ(player.restart(no_arguments()).world(), world);
}

TEST(States, AnInvestigatorBoardTakesPatternsOfItsBaseWithoutAsking) {
  Player player(no_arguments());
  player.keys("Ctrl+N").game().board().changes.set_rule({Rule::parse("LifeInvestigator")});
  player.host.clipboard = "x = 3, y = 1, rule = B3/S23\n3o!";
  EXPECT_TRUE(player.finish().keys("Ctrl+V").game().toolbox.holds_stamp());
}

TEST(RuleFiles, APastedOneRunsAndItsAutosaveOutlivesItsFile) {
  Player player(no_arguments());
  player.host.clipboard = drift_rule;
  player.keys("Ctrl+N Ctrl+V");
  ASSERT_EQ(player.frame().rule.name(), "Drift");
  const World world = player.keys("W").click({0, 0}).world();
  ASSERT_EQ(world.cells.max_state(), 2);
  ASSERT_TRUE(
      std::filesystem::remove(as_path(player.game().rules.search().user_folder + "/Drift.rule")));
  EXPECT_EQ(player.restart(no_arguments()).world(), world);
}

TEST(RuleFiles, ADroppedOneKeepsTheBoardAndAnOlderFileOfItsName) {
  Player player(paused_in_window(picture("11")));
  player.open(player.file("Drift.rule", drift_rule));
  EXPECT_EQ(player.keys(".").cells(), picture(".11"));
  player.open(player.file("Drift.rule", std::string(drift_rule) + "1 light\n"));
  EXPECT_EQ(player.frame().rule.name_of(1), "light");
  EXPECT_TRUE(std::filesystem::exists(
      as_path(player.game().rules.search().user_folder + "/Drift.rule.old")));
}

TEST(Hexagons, ThePointerHitsTheOneThatIsDrawnThere) {
  Player player(paused_under("B2/S34H"));
  const Camera& camera = player.game().board().camera();
  ASSERT_TRUE(camera.shows_hexagons());
  const PixelPoint corner = camera.pixel_of({3, -4});
  EXPECT_EQ(camera.pixel_of({3, -3}), (PixelPoint{corner.x - 5, corner.y + 10}));
  EXPECT_EQ(camera.cell_at({corner.x + 5, corner.y + 10}), (CellPoint{3, -4}));  // Its lower tip.
  EXPECT_EQ(camera.cell_at({corner.x, corner.y + 9}), (CellPoint{3, -3}));
}

TEST(Hexagons, ATurnIsASixthOfTheWayRound) {
  const Pattern cells = picture("111/1");
  Player player(paused_under("B2/S34H", cells));
  EXPECT_EQ(player.select({0, 0}, {2, 1}).keys("R").cells().moved_to({}), picture("11/..1/...1"));
  EXPECT_EQ(player.keys("R R R R R").cells().moved_to({}), cells);
}

TEST(Hexagons, FurtherTurnsLeaveOtherCellsAloneAndComeBackToTheStart) {
  const Pattern cells = picture("1111/1.../....//..1.1");
  Player player(paused_under("B2/S34H", blended(cells, picture_at({1, -1}, "1"), Blend::Or)));
  const Pattern before = player.cells();
  EXPECT_NE(player.select({0, 0}, {3, 1}).keys("R R").cells(), before);
  EXPECT_EQ(player.keys("R R R R").cells(), before);
}

TEST(Hexagons, LinesHoldTogetherAndMirrorsAndCirclesAreTrue) {
  EXPECT_EQ(Player(paused_under("B2/S34H")).stroke({0, 2}, {2, 0}).cells(), picture(".11/11/1"));
  EXPECT_EQ(Player(paused_under("B2/S34H")).keys("M").click({3, 2}).cells(),
            picture_at({-1, 2}, "1...1"));
  EXPECT_EQ(Player(paused_under("B2/S34H")).keys("Shift+B").stroke({1, 1}, {2, 1}).cells(),
            picture("11/1.1/.11"));
}

TEST(States, AFillIsInTheChosenOne) {
  Player player(paused_under("WireWorld"));
  EXPECT_EQ(player.keys("Q").select({0, 0}, {9, 9}).keys("Ctrl+F").cells().max_state(), 3);
}

TEST(Tubes, ThePresentPlanKeepsOne) {
  const Topology tube = Topology::parse("T0,20");
  Player player(paused_on(tube));
  player.game().board().changes.start(player.game().board().changes.plan());
  EXPECT_EQ(player.finish().frame().topology, tube);
  EXPECT_EQ(player.cells().bounds().size(), (CellSize{40, 20}));
}

}  // namespace
}  // namespace petri
