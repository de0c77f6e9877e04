#include <gmock/gmock.h>

#include "game/player.h"
#include "life/pattern_ops.h"
#include "support/reference.h"

namespace petri {
namespace {

using testing::HasSubstr;

TEST(Drawing, StrokeJoinsTheBoardOnlyOnRelease) {
  Player player;
  player.press({2, 3}).drag({6, 3});
  EXPECT_EQ(player.cells(), Pattern());
  EXPECT_EQ(player.game().overlay().patches.at(0).pixels, (PixelRect{220, 180, 50, 10}));
  player.release();
  EXPECT_EQ(player.cells(), picture_at({2, 3}, "#####"));
  EXPECT_TRUE(player.game().overlay().patches.empty());
}

TEST(Drawing, OverlayStaysUntilAFrameShowsTheEdit) {
  Player player;
  player.press({0, 0}).drag({3, 0});
  player.game().handle(
      ButtonReleased{Button::Left, player.game().board().camera().pixel_of({3, 0})});
  EXPECT_EQ(player.frame().population, 0);
  EXPECT_EQ(player.game().overlay().patches.size(), 1);
  player.game().update();
  EXPECT_EQ(player.frame().population, 4);
  EXPECT_TRUE(player.game().overlay().patches.empty());
}

TEST(Drawing, GameRunsOnUnderTheStroke) {
  Player player(paused_in_window(picture_at({-15, -10}, "###")));
  player.keys("Space").press({5, 5}).wait(1).drag({6, 5}).drag({6, 6}).drag({5, 6}).wait(1);
  EXPECT_NEAR(player.frame().generation.to_double(), 60, 1);
  EXPECT_EQ(player.frame().population, 3);
  player.release().wait(1);
  EXPECT_TRUE(player.frame().playing);
  EXPECT_EQ(player.frame().population, 7);
}

TEST(Drawing, ClickOnALiveCellErasesItOnlyWhilePaused) {
  const Pattern block = picture("##/##");
  Player player(paused_in_window(block));
  EXPECT_EQ(player.click({1, 1}).cells(), picture("##/#"));
  EXPECT_EQ(player.click({1, 1}).cells(), block);
  EXPECT_EQ(player.stroke({0, 0}, {1, 0}).cells(), block);
  EXPECT_EQ(player.keys("Space").click({1, 1}).cells(), block);
}

TEST(Drawing, EraserAndRightButtonRemoveCells) {
  Player player(paused_in_window(picture("#####")));
  EXPECT_EQ(
      player.keys("G").press({0, 0}, Button::Right).drag({1, 0}).release(Button::Right).cells(),
      picture("..###"));
  EXPECT_EQ(player.keys("E { { { {").click({3, 0}).cells(), picture("..#.#"));
}

TEST(Drawing, ReleaseOutsideTheWindowMergesWhatWasDrawnInsideIt) {
  Player player;
  player.press({17, 0}).drag({60, 0}).drag({60, 9}).release();
  EXPECT_EQ(player.cells(), picture_at({17, 0}, "###"));
}

TEST(Drawing, PressBesideATorusDrawsNothing) {
  Player player(paused_on(Topology::torus({10, 10})));
  EXPECT_EQ(player.click({8, 0}).cells(), Pattern());
}

TEST(Drawing, EscDiscardsTheGestureAndTheRestOfItsDrag) {
  Player player;
  player.press({0, 0}).drag({4, 0}).keys("Esc").drag({8, 0}).release();
  EXPECT_EQ(player.cells(), Pattern());
  EXPECT_FALSE(player.frame().can_undo);
}

TEST(Drawing, LosingFocusMergesTheStrokeAndLeavesNothingHeld) {
  Player player;
  player.press({0, 0}).drag({2, 0}).press({2, 0}, Button::Middle).send(FocusLost{}).hover({9, 9});
  EXPECT_EQ(player.cells(), picture("###"));
  EXPECT_EQ(player.game().board().camera().centre(), (CellPoint{0, 0}));
  player.keys("Down").hold("Enter").send(FocusLost{}).keys("Down Down");
  EXPECT_EQ(player.cells().population(), 4);
  EXPECT_FALSE(player.game().board().gestures.is_open());
}

TEST(Drawing, ShiftBrushSizeAndSymmetryShapeTheStroke) {
  Player player;
  player.keys("} M").press({3, 1}).drag({4, 5}).drag({6, 2}, true).release();
  EXPECT_EQ(player.cells(), picture_at({-6, 0}, "#####...#####/#####...#####"));
}

TEST(Drawing, GliderHasAGhostTurnsWithRAndWrapsAcrossTheSeam) {
  Player player;
  player.keys("G").hover({0, 0});
  EXPECT_EQ(player.game().overlay().patches.back().ink, Ink::Ghost);
  EXPECT_EQ(player.click({1, 1}).cells(), picture("100/011/110"));
  EXPECT_EQ(player.keys("Ctrl+N R").click({1, 1}).cells(), picture("001/110/011"));
  EXPECT_EQ(player.keys("Ctrl+N R").click({1, 1}).cells(), picture("011/110/001"));
  EXPECT_EQ(player.keys("Ctrl+N Shift+R Shift+R Shift+R").click({19, 1}).cells(),
            blended(picture_at({18, 0}, "11/01/10"), picture_at({-20, 1}, "1"), Blend::Or));
}

TEST(Drawing, WorksZoomedFarOutAndTheEraserTakesItAllAway) {
  for (const auto& [board, notches] :
       {std::pair{Topology::torus({65536, 65536}), -20}, {Topology::plane(), -45}}) {
    Player player(paused_on(board));
    player.send(WheelTurned{static_cast<double>(notches), {200, 150}});
    const CellPoint from = player.game().board().camera().cell_at({190, 150});
    const CellPoint to = player.game().board().camera().cell_at({209, 150});
    player.stroke(from, to);
    const int shrink = player.frame().view.viewport.shrink;
    EXPECT_EQ(player.frame().view.texels.size() - std::ranges::count(player.frame().view.texels, 0),
              ((to.x - from.x) >> shrink) + 1);
    EXPECT_EQ(player.keys("E").stroke(from, to).frame().population, 0);
  }
}

TEST(Cursor, ArrowsShowAndMoveItAndEnterDrawsUntilItIsReleased) {
  Player player;
  player.keys("Right");
  EXPECT_EQ(player.game().board().pointer.cell(), (CellPoint{0, 0}));
  player.keys("Down").hold("Enter").keys("Shift+Right");
  player.send(KeyPressed{{"Enter"}, true}).hover({-5, -5}).keys("Down");
  EXPECT_EQ(player.cells(), Pattern());
  EXPECT_EQ(player.let_go("Enter").cells(), picture("/###########/..........#"));
  EXPECT_FALSE(player.frame().playing);
  player.hover({1, 1}).keys("Enter");
  EXPECT_TRUE(player.frame().playing);
}

TEST(Cursor, EveryToolDoesWhatItDoesWithTheMouse) {
  for (const char* tool : {"D", "E", "G", "A", "I", "B", "Ctrl+V", "S"}) {
    Player mouse(paused_in_window(picture("####/####")));
    Player keyboard(paused_in_window(picture("####/####")));
    mouse.host.clipboard = keyboard.host.clipboard = "bo$2bo$3o!";
    mouse.keys(tool).press({0, 0}).drag({10, 0}).drag({10, 10}).release().keys("Delete");
    keyboard.keys(tool).keys("Up").hold("Enter").keys("Shift+Right Shift+Down").let_go("Enter");
    EXPECT_EQ(keyboard.keys("Delete").cells(), mouse.cells()) << tool;
    EXPECT_NE(mouse.cells(), picture("####/####")) << tool;
  }
}

TEST(Cursor, WrapsRoundATorusStopsAtAnEdgeAndTakesTheViewAlongOnThePlane) {
  const auto after_30_right = [](const Topology& board) {
    Player player(paused_on(board));
    player.keys("Up Shift+Right Shift+Right Shift+Right");
    EXPECT_EQ(player.game().overlay().cursor.size(), 1);
    return player.game().board().pointer.cell().value_or(CellPoint{}).x;
  };
  EXPECT_EQ(after_30_right(Topology::torus({40, 30})), -10);
  EXPECT_EQ(after_30_right(Topology::dead_edges({40, 30})), 19);
  EXPECT_EQ(after_30_right(Topology::plane()), 30);
}

TEST(Selecting, DragFromInsideMovesTheCellsInOneUndoableEdit) {
  const Pattern start = picture("##..#/#");
  Player player(paused_in_window(start));
  player.select({0, 0}, {2, 2}).press({1, 1}).drag({1, 4});
  EXPECT_EQ(player.game().overlay().cleared.size(), 1);
  EXPECT_EQ(player.release().cells(), picture("....#///##/#"));
  EXPECT_EQ(player.game().board().selector.selection().area(), (CellRect{0, 3, 3, 3}));
  EXPECT_EQ(player.keys("Ctrl+Z").cells(), start);
}

TEST(Selecting, MoveWrapsOnATorusAndStopsAtADeadEdge) {
  Player torus(paused_in_window(picture("####")));
  torus.select({0, 0}, {3, 1}).stroke({0, 0}, {18, 0});
  EXPECT_EQ(torus.cells(), wrapped(picture_at({18, 0}, "####"), Topology::torus({40, 30})));
  EXPECT_EQ(torus.stroke({-20, 0}, {2, 0}).cells(), picture("####"));

  Player walled(paused_on(Topology::dead_edges({40, 30}), picture("####")));
  EXPECT_EQ(walled.select({0, 0}, {3, 1}).stroke({0, 0}, {18, 0}).cells(),
            picture_at({16, 0}, "####"));
}

TEST(Selecting, TurnFlipFillAndDeleteTouchOnlyTheSelection) {
  Player player(paused_in_window(picture("###.#/#")));
  player.select({0, 0}, {2, 2});
  EXPECT_EQ(player.keys("R").cells(), picture(".##.#/..#/..#"));
  EXPECT_EQ(player.keys("X").cells(), picture("##..#/#/#"));
  EXPECT_EQ(player.keys("Y").cells(), picture("#...#/#/##"));
  EXPECT_EQ(player.keys("Delete").cells(), picture("....#"));
  player.select({-15, -10}, {-1, 9}).keys("Ctrl+F");
  EXPECT_NEAR(cropped(player.cells(), {-15, -10, 15, 20}).population().to_double(), 90, 30);
  EXPECT_EQ(player.keys("Delete").cells(), picture("....#"));
}

TEST(Selecting, TurnThatWouldLoseCellsIsRefused) {
  Player player(paused_in_window(picture_at({-20, 0}, "#")));
  EXPECT_EQ(player.keys("Ctrl+A R").cells(), picture_at({-20, 0}, "#"));
  EXPECT_THAT(player.messages(), HasSubstr("would not fit"));
}

TEST(Selecting, AllOfThePlaneIsThePatternsBounds) {
  Player player(paused_on({}, picture_at({1LL << 40, 5}, "#/..#")));
  EXPECT_EQ(player.keys("Ctrl+A").game().board().selector.selection().area(),
            (CellRect{1LL << 40, 5, 3, 2}));
}

TEST(Clipboard, CutCarriesRleOutAndPastesBackManyTimes) {
  Player player(paused_in_window(picture(".#/..#/###")));
  player.select({-2, -2}, {5, 5}).keys("Ctrl+X");
  EXPECT_THAT(player.host.clipboard, HasSubstr("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"));
  EXPECT_EQ(player.cells(), Pattern());
  player.keys("Ctrl+V").click({1, 1}).click({5, 1});
  EXPECT_EQ(player.cells(), picture(".#...#/..#...#/###.###"));
  EXPECT_EQ(player.keys("Esc").game().toolbox.tool(), Tool::Select);
}

TEST(Clipboard, PasteRightAfterACopyGetsThatCopy) {
  Player player(paused_in_window(picture("##")));
  player.host.clipboard = "5o!";
  player.keys("Ctrl+A");
  player.game().commands.run("edit.copy");
  player.game().commands.run("edit.paste");
  EXPECT_EQ(player.finish().game().toolbox.settings().stamp.cells.population(), 2);
}

TEST(Clipboard, GhostFromAForumPostTurnsAndAdvances) {
  Player player;
  player.host.clipboard = "Try this:\n```\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n```\nCheers";
  player.keys("Ctrl+V R N N").click({0, 0});
  const Pattern turned = turned_clockwise(picture_at({-1, -1}, ".#/..#/###"));
  EXPECT_EQ(player.cells(), reference_advance({.cells = turned}, 2).cells);
}

TEST(Clipboard, ModesAddReplaceOrToggle) {
  Player player(paused_in_window(picture("##")));
  player.host.clipboard = "obo!";
  EXPECT_EQ(player.keys("Ctrl+V").click({1, 0}).cells(), picture("###"));
  EXPECT_EQ(player.keys("Ctrl+Z O").click({1, 0}).cells(), picture("#.#"));
  EXPECT_EQ(player.keys("Ctrl+Z O").click({1, 0}).cells(), picture(".##"));
}

TEST(Clipboard, PasteUnderAnotherRuleOrTooLargeOffersToOpenIt) {
  Player player;
  Messages& messages = player.game().messages;
  player.host.clipboard = "x = 3, y = 1, rule = B36/S23\n3o!";
  player.keys("Ctrl+V");
  EXPECT_THAT(messages.question().value_or(Question{}).text, HasSubstr("B36/S23"));
  messages.answer(1);
  EXPECT_EQ(player.click({1, 0}).world(),
            (World{{}, Topology::torus({40, 30}), 0, picture("###")}));

  player.host.clipboard = "x = 41, y = 1\n41o!";
  player.keys("Ctrl+V");
  EXPECT_THAT(messages.question().value_or(Question{}).text, HasSubstr("41x1"));
  messages.answer(0);
  EXPECT_EQ(player.finish().frame().population, 41);
  EXPECT_FALSE(player.frame().topology.is_bounded());
}

TEST(Clipboard, LargeCopyStaysInsidePetriAndStillPastes) {
  const Pattern soup = Soup(0.5, 1).pattern(CellRect::centred({1400, 1400}));
  Player player(paused_on(Topology::torus({1400, 1400}), soup));
  player.keys("Ctrl+A Ctrl+X");
  EXPECT_LT(player.host.clipboard.size(), 200);
  EXPECT_THAT(player.messages(), HasSubstr("too large for other programs"));
  EXPECT_TRUE(player.keys("Ctrl+V").click({0, 0}).cells() == soup);
}

TEST(Clipboard, CutOfAPatternAsWideAsThePlaneKeepsItsCellsAndALaterSave) {
  const Pattern cells = blended(picture_at({-max_coordinate + 9, 0}, "##"),
                                picture_at({max_coordinate - 9, 0}, "#"), Blend::Or);
  Player player(paused_on({}, cells));
  player.keys("Ctrl+A").game().commands.run("edit.cut");
  player.game().board().files.save(player.folder / "after.rle");
  EXPECT_EQ(player.finish().frame().facts.path, player.folder / "after.rle");
  const Pattern& held = player.keys("Ctrl+V").game().toolbox.settings().stamp.cells;
  EXPECT_EQ(held.bounds().size(), cells.bounds().size());
}

TEST(Clipboard, EmptyOrBrokenTextSaysWhy) {
  Player player;
  EXPECT_THAT(player.keys("Ctrl+V").messages(), HasSubstr("1 MB"));
  player.host.clipboard = "x = 3, y = 3\nbo$2?o!";
  EXPECT_THAT(player.keys("Ctrl+V").messages(), HasSubstr("clipboard:2"));
  EXPECT_EQ(player.game().toolbox.tool(), Tool::Pencil);
}

TEST(Library, SavedSelectionBecomesAStamp) {
  Player player(paused_in_window(picture("##/#")));
  player.keys("Ctrl+A").game().board().files.save_selection_to_library("My corner");
  player.keys("Ctrl+N");
  Library library(player.game().board().files.library_folder(), "");
  player.game().board().cut_and_paste.pick_up(library.search("my corner").at(0));
  EXPECT_EQ(player.finish().click({1, 1}).cells(), picture("##/#"));
}

TEST(Esc, UndoesOneThingAtATimeInOrder) {
  Player player(paused_in_window(picture("###")));
  Game& game = player.game();
  player.host.clipboard = "o!";
  player.keys("Space F11 Ctrl+A Ctrl+V F1 Left").hold("Enter");
  const auto held = [&] {
    return std::vector{game.board().gestures.is_open(),
                       player.host.is_open(Panel::Help),
                       game.toolbox.holds_stamp(),
                       game.board().selector.has_selection(),
                       game.board().pointer.is_cursor_shown(),
                       player.host.fullscreen,
                       game.board().playback.is_playing()};
  };
  std::vector<bool> expected(7, true);
  for (std::size_t at = 0; at < expected.size(); ++at) {
    EXPECT_EQ(held(), expected);
    player.keys("Esc");
    expected[at] = false;
  }
  EXPECT_EQ(held(), expected);
}

}  // namespace
}  // namespace petri
