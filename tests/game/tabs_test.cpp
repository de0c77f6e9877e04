#include <gmock/gmock.h>

#include <chrono>
#include <functional>
#include <thread>

#include "game/player.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

using testing::ElementsAre;

// Draws a line on the board, and returns the board.
World draw_on(Player& player) {
  return player.keys("D").stroke({0, 0}, {9, 0}).world();
}

TEST(Tabs, NothingThatIsOpenedChangesABoardWithWorkAndUndoGoesBackToTheSameView) {
  const std::vector<std::function<void(Player&)>> ways{
      [](Player& player) { player.open(player.file("gun.rle", "3o!")); },
      [](Player& player) { player.keys("Shift+F4"); },
      [](Player& player) {
        player.keys("Shift+F1 Ctrl+Enter Ctrl+Enter Ctrl+Enter Ctrl+Enter Ctrl+Enter");
      },
      [](Player& player) { player.keys("F8"); },
      [](Player& player) {
        player.keys("F6 F6").game().hunt.stop();
        player.game().hunt.open_find({.soup = 1});
      }};
  for (const auto& open : ways) {
    Player player;
    const World mine = draw_on(player);
    const BoardSetup setup = player.keys("] Ctrl+Left >").game().board().setup();
    open(player);
    EXPECT_EQ(player.finish().wait(1).tab_names().size(), 2);
    EXPECT_NE(player.world(), mine);
    EXPECT_EQ(player.keys("Ctrl+Z").wait(2).world(), mine);
    EXPECT_TRUE(player.game().board().setup() == setup);
    EXPECT_EQ(player.tab_names().size(), 1);
  }
}

TEST(Tabs, OneWithNoWorkIsReusedSoTheyDoNotPileUp) {
  Player player;
  const std::string file = player.file("gun.rle", "3o!");
  EXPECT_THAT(player.keys("Shift+F4").open(file).tab_names(), ElementsAre("gun.rle"));
  draw_on(player);
  player.start_scene("maze");
  player.keys("Shift+F4 Ctrl+Tab");
  player.start_scene("acorn");
  EXPECT_THAT(player.tab_names(), ElementsAre("gun.rle", "Acorn"));

  player.keys("Ctrl+Tab").game().board().files.save(player.folder / "mine.rle");
  EXPECT_THAT(player.finish().open(file).tab_names(), ElementsAre("gun.rle", "Acorn"));
  EXPECT_THAT(player.keys("Ctrl+Z").tab_names(), ElementsAre("mine.rle", "Acorn"));
}

TEST(Tabs, EachHasItsOwnHistoryViewPaceThemeFeedingAndSelection) {
  Player player;
  const World first = draw_on(player);
  const BoardSetup setup = player.select({0, 0}, {3, 3}).game().board().setup();
  player.keys("Shift+T");
  EXPECT_FALSE(player.game().board().selector.has_selection());
  const World second = player.keys("D").click({5, 5}).keys("+ > K Ctrl+T ]").world();
  const BoardSetup second_setup = player.game().board().setup();

  EXPECT_EQ(player.keys("Ctrl+Tab").world(), first);
  EXPECT_TRUE(player.game().board().setup() == setup);
  EXPECT_TRUE(player.game().board().selector.has_selection());
  EXPECT_EQ(player.keys("Ctrl+Z Ctrl+Z").frame().population, 0);
  EXPECT_EQ(player.keys("Ctrl+Shift+Tab").world(), second);
  EXPECT_TRUE(player.game().board().setup() == second_setup);
  EXPECT_EQ(player.keys("Ctrl+Z Ctrl+Z").tab_names().size(), 2);
}

TEST(Tabs, EachHasItsOwnCentreOfSymmetry) {
  Player player(paused_on(Topology::plane()));
  player.game().board().navigator.jump_to({500, 500});
  const CellRect first = player.keys("M").click({503, 500}).cells().bounds();
  EXPECT_LT(first.width, 10);
  EXPECT_EQ(player.keys("Shift+T").click({3, 0}).cells().bounds().size(), first.size());
  player.keys("Ctrl+Tab Ctrl+Left Ctrl+Tab Ctrl+Tab").click({503, 500}).click({503, 500});
  EXPECT_EQ(player.cells().bounds(), first);
}

TEST(Tabs, AHiddenOneRestsAndGoesOnWhereItWas) {
  Player player(paused_in_window(glider(Heading::SouthEast)));
  const BigCount left_at = player.keys("Space").wait(1).frame().generation;
  player.keys("Shift+T").wait(10).keys("Ctrl+Tab");
  EXPECT_EQ(player.frame().generation, left_at);
  EXPECT_NEAR(player.wait(1).frame().generation.to_double(), left_at.to_double() + 30, 1);
}

TEST(Tabs, CloseAndReopenInOrderWithTheirHistory) {
  Player player;
  const World first = draw_on(player);
  const World second = player.keys("Shift+T").click({5, 5}).world();
  EXPECT_EQ(player.keys("Ctrl+W").world(), first);
  EXPECT_EQ(player.keys("Ctrl+W").frame().population, 0);
  EXPECT_EQ(player.keys("Ctrl+Shift+T").world(), first);
  EXPECT_EQ(player.keys("Ctrl+Shift+T").world(), second);
  EXPECT_EQ(player.tab_names().size(), 2);
  EXPECT_EQ(player.keys("Ctrl+Z").frame().population, 0);
}

TEST(Tabs, AClosedOneComesBackFromItsFileOnceUndoHasLetItGo) {
  Player player;
  const World mine = draw_on(player);
  const std::weak_ptr<Board> board = player.game().workspace.shared_current();
  player.keys("Ctrl+W").wait(2);
  for (int clear = 0; clear < 70; ++clear) player.keys("Ctrl+N");
  ASSERT_TRUE(board.expired());
  EXPECT_EQ(player.keys("Ctrl+Shift+T").world(), mine);
}

TEST(Tabs, CopyAndPasteWorkBetweenThem) {
  Player player(paused_in_window(picture("##/#.")));
  player.keys("Ctrl+A Ctrl+C Shift+T Ctrl+V").click({4, 4});
  EXPECT_EQ(player.cells().moved_to({0, 0}), picture("##/#."));
  EXPECT_EQ(player.keys("Ctrl+Tab").cells(), picture("##/#."));
}

TEST(Tabs, AStrokeUnderWayStaysWithItsBoard) {
  Player player;
  player.press({0, 0}).drag({4, 0}).keys("Shift+F4").drag({9, 0}).release();
  EXPECT_FALSE(player.game().board().has_work());
  EXPECT_EQ(player.keys("Ctrl+Tab").cells(), picture("#####"));
}

TEST(Tabs, SeveralFilesGetOneEach) {
  GameOptions options = paused_in_window(picture("#"));
  options.more_boards = {{.world = {.cells = picture("##")}}};
  Player player(options);
  EXPECT_EQ(player.cells(), picture("#"));
  EXPECT_EQ(player.keys("Ctrl+Tab").cells(), picture("##"));
  for (const char* name : {"a.rle", "b.rle"})
    player.game().board().files.open(player.file(name, "3o!"));
  EXPECT_THAT(player.finish().tab_names(), ElementsAre("Untitled", "a.rle", "b.rle"));
}

TEST(Tabs, TheMemoryBudgetIsForAllOfThem) {
  GameOptions options = paused_in_window();
  options.engine.memory_budget_bytes = 12 << 20;
  Player player(options);
  const BoardPlan large{.size = {4000, 4000}};
  player.game().board().changes.start(large);
  player.finish().game().board().changes.start(large);
  ASSERT_THAT(player.finish().messages(), testing::Not(testing::HasSubstr("budget")));
  player.keys("Shift+T").game().board().changes.start(large);
  EXPECT_THAT(player.finish().messages(), testing::HasSubstr("other tabs hold"));
  EXPECT_EQ(player.frame().population, 0);
}

TEST(Tabs, OneLosesItsFileWhenAnotherIsSavedOverIt) {
  Player player;
  const std::string path = player.folder / "one.rle";
  draw_on(player);
  player.game().board().files.save(path);
  player.finish().keys("Shift+T").click({5, 5}).game().board().files.save(path);
  EXPECT_TRUE(player.finish().keys("Ctrl+Tab").game().board().has_work());
  EXPECT_FALSE(player.game().board().files.save_again());
}

TEST(Tabs, TheOutputFileGetsItsOwnBoardWhateverIsInFront) {
  for (const bool draws : {true, false}) {
    Player player;
    GameOptions options = paused_in_window();
    options.output_path = player.file("mine.rle", "o!");
    player.restart(options).open(options.output_path);
    const World mine = draws ? draw_on(player) : player.world();
    player.keys("Shift+F4").game().close();
    player.game().write_output(options.output_path);
    EXPECT_EQ(load_pattern(options.output_path).world, mine);
  }
}

TEST(Tabs, TheWayBackNeverLeadsRoundInARing) {
  Player player;
  draw_on(player.keys("Shift+F1"));
  const World cleared = player.keys("Ctrl+N").world();
  player.game().boards.open(player.game().boards.list().at(0));
  EXPECT_GT(player.finish().frame().population, 3);
  EXPECT_EQ(player.keys("Ctrl+Z").world(), cleared);
  EXPECT_FALSE(player.game().workspace.can_undo());
  EXPECT_TRUE(player.game().tour.leave());
}

TEST(Tabs, AClearThatHadToWaitNeverClearsAnotherTab) {
  Player player;
  const World mine = draw_on(player);
  player.keys("Shift+T").game().board().changes.edit({.added = picture("#")});
  player.game().commands.run("board.clear");
  EXPECT_EQ(player.keys("Ctrl+Tab").world(), mine);
}

TEST(Tabs, RedoBringsBackASceneWithItsThemeAndFeedingAfterTheBoardsOwnChanges) {
  Player player;
  const World mine = draw_on(player);
  player.click({0, 5}).keys("Ctrl+Z");
  player.start_scene("comets");
  const BoardSetup scene = player.game().board().setup();
  EXPECT_EQ(player.keys("Ctrl+Z Ctrl+Z Ctrl+Y").world(), mine);
  EXPECT_TRUE(player.keys("Ctrl+Y").game().board().setup() == scene);
  EXPECT_TRUE(player.wait(1).frame().is_fed);

  player.keys("Ctrl+Z").click({0, 7});
  EXPECT_FALSE(player.game().workspace.can_redo());
}

TEST(Tabs, TheTourTakesNeitherTheStepNorTheSelection) {
  Player player;
  player.select({0, 0}, {3, 3}).keys("> > Shift+F1");
  EXPECT_FALSE(player.game().board().selector.has_selection());
  EXPECT_EQ(player.keys(".").frame().generation, 1);
  player.game().tour.leave();
  EXPECT_TRUE(player.finish().game().board().selector.has_selection());
  EXPECT_EQ(player.game().board().playback.step(), 3);
}

TEST(Tabs, AmbientModeRunsACopyAndTheBoardIsNeverRefittedForIt) {
  Player player;
  const World mine = draw_on(player);
  const std::uint64_t revision = player.frame().revision;
  EXPECT_TRUE(player.keys("F8").resize(800, 600).wait(2).frame().is_fed);
  EXPECT_TRUE(player.host.fullscreen);
  EXPECT_EQ(player.keys("Esc").wait(0.2).resize(400, 300).wait(2).world(), mine);
  EXPECT_EQ(player.frame().revision, revision);
  EXPECT_FALSE(player.host.fullscreen);

  player.keys("F8").wait(1).keys("Ctrl+Tab").wait(1);
  EXPECT_FALSE(player.game().ambient.is_on());
  EXPECT_EQ(player.world(), mine);
}

TEST(Tabs, AHiddenOneIsRefittedOnceItIsShownInAnotherWindow) {
  Player player;
  player.keys("Shift+T").resize(600, 400).keys("Ctrl+Tab").wait(2);
  EXPECT_EQ(player.frame().topology.size, (CellSize{60, 40}));
}

Pattern fifteen_blocks() {
  Pattern cells;
  for (std::int64_t block = 0; block < 15; ++block)
    cells = blended(cells, picture_at({block % 5 * 6 - 15, block / 5 * 6 - 8}, "##/##"), Blend::Or);
  return cells;
}

// Lets the real threads play, as a window would, until the board in front has run for a while.
void play_on(Player& player) {
  const BigCount until = player.finish().frame().generation + 10;
  while (player.frame().playing && player.frame().generation < until) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    player.game().update();
  }
}

TEST(Tabs, AScenesFeederAndSpeedNeverActOnTheNextBoardEvenWithThreads) {
  GameOptions options = paused_in_window(fifteen_blocks());
  options.paused = false;
  options.threaded = true;
  Player player(options);
  player.game().board().playback.set_speed(120);
  const auto after_comets = [&](const std::function<void()>& leave) {
    player.start_scene("comets");
    play_on(player);
    leave();
    play_on(player);
    EXPECT_FALSE(player.frame().is_fed);
    return player.cells();
  };
  EXPECT_EQ(after_comets([&] { player.keys("Ctrl+Z"); }), fifteen_blocks());
  EXPECT_EQ(after_comets([&] { player.keys("Ctrl+N"); }), Pattern());
  EXPECT_EQ(player.game().board().playback.speed(), 120);
  EXPECT_EQ(after_comets([&] { player.open(player.file("block.rle", "2o$2o!")); }),
            picture("##/##"));
  const Pattern acorn = after_comets([&] {
    player.start_scene("acorn");
    play_on(player);
    player.keys("Space");
  });
  EXPECT_EQ(acorn, advanced(find_scene("acorn")->board({}, 0).world.in_memory(),
                            static_cast<std::uint64_t>(player.frame().generation.to_double()))
                       .cells);
}

}  // namespace
}  // namespace petri
