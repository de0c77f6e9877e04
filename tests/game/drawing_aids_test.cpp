#include <gmock/gmock.h>

#include "game/player.h"

namespace petri {
namespace {

using testing::HasSubstr;

TEST(Cursor, TwoHeldArrowsGoDiagonallyAndEverFaster) {
  Player player(paused_on(Topology::plane()));
  const auto cell = [&] { return player.game().board().pointer.cell().value_or(CellPoint{}); };
  EXPECT_THAT(player.hover({0, 0}).keys("Right").messages(), HasSubstr("Enter draws"));
  player.hold("Right").hold("Down").wait(1);
  const CellPoint first = cell();
  EXPECT_EQ(first.x, first.y);
  EXPECT_GT(first.x, 10);
  player.wait(1).let_go("Right").let_go("Down");
  const CellPoint second = cell();
  EXPECT_GT(second.x - first.x, 2 * first.x);
  EXPECT_THAT(player.wait(12).keys("Esc Up").messages(), testing::Not(HasSubstr("Enter draws")));
  EXPECT_FALSE(player.game().board().pointer.due_seconds(0));
}

TEST(Circle, IsDrawnFromItsCentre) {
  Player player;
  player.keys("Shift+B").press({1, 2}).drag({9, 9}).drag({4, 2}).release();
  EXPECT_EQ(player.cells(),
            picture_at({-2, -1}, "..###/.#...#/#.....#/#.....#/#.....#/.#...#/..###"));
}

TEST(Eraser, StartsWideWhileTheRightButtonKeepsTheSizeOfTheToolInHand) {
  const Pattern full = Soup(1, 1).pattern({-10, -10, 20, 20});
  Player player(paused_in_window(full));
  EXPECT_EQ(player.press({0, 0}, Button::Right).release(Button::Right).frame().population, 399);
  EXPECT_EQ(player.keys("E").click({0, 0}).frame().population, 400 - 21);
  EXPECT_EQ(player.keys("D").game().toolbox.settings().brush_size, 1);
}

TEST(Ghost, ShowsWhereTheGliderWillGo) {
  Player player(paused_on(Topology::plane()));
  const auto path = [&] {
    const Overlay overlay = player.game().overlay();
    const auto found = std::ranges::find(overlay.patches, Ink::Path, &OverlayPatch::ink);
    return found == overlay.patches.end() ? PixelRect{} : found->pixels;
  };
  player.keys("G").hover({0, 0});
  EXPECT_TRUE(path().contains({340, 290}));
  EXPECT_FALSE(path().contains({100, 250}));
  player.keys("R");
  EXPECT_TRUE(path().contains({60, 290}));
}

TEST(Commands, OneThatCannotRunSaysWhyUntilItCan) {
  Player player;
  EXPECT_THAT(player.keys("Ctrl+L").messages(), HasSubstr("Select some cells"));
  EXPECT_THAT(player.select({0, 0}, {3, 3}).messages(), testing::Not(HasSubstr("Select some")));
}

TEST(Commands, WithTheControlsHiddenAToolIsNamed) {
  Player player;
  EXPECT_THAT(player.keys("A").messages(), testing::Not(HasSubstr("Spray")));
  EXPECT_THAT(player.keys("Tab A").messages(), HasSubstr("Spray"));
}

TEST(Timeline, IsWorkedByKeyboard) {
  Player player(paused_in_window(glider(Heading::SouthEast)));
  player.game().board().playback.go_to(100);
  EXPECT_EQ(player.finish().keys("Alt+Left").frame().generation, 94);
  EXPECT_EQ(player.keys("Alt+Home Alt+Right").frame().generation, 6);
  EXPECT_EQ(player.keys("Alt+End Alt+Right").frame().generation, 100);
}

}  // namespace
}  // namespace petri
