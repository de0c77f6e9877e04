#include <gmock/gmock.h>

#include "game/player.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

constexpr PixelRect sideways{0, 0, 400, 300};
constexpr PixelRect upright{0, 0, 300, 400};

// They leave no room to make the board narrower.
Pattern blocks_all_across() {
  Pattern blocks;
  for (std::int64_t x = -20; x < 20; x += 4)
    blocks = blended(blocks, picture_at({x, -10}, "##/##"), Blend::Or);
  return blocks;
}

class PhoneTurning : public testing::Test {
 protected:
  void start(const Pattern& cells) {
    player_.host.own_traits.is_for_thumbs = true;
    player_.restart(paused_in_window(cells));
  }
  Player& turn(PixelRect area) { return player_.send(Resized{area}); }
  PixelRect shown() { return player_.game().board().camera().board_pixels(); }

  Player player_;
};

TEST_F(PhoneTurning, TheBoardFillsTheScreenEitherWayAndKeepsItsCells) {
  start(blocks_all_across());
  turn(upright);
  EXPECT_EQ(shown(), upright);
  EXPECT_EQ(player_.game().board().camera().zoom(), Zoom{10});
  EXPECT_EQ(turn(sideways).cells(), blocks_all_across());
  EXPECT_EQ(shown(), sideways);
}

TEST_F(PhoneTurning, ItStillFillsTheScreenOnceCellsHaveSpreadOverAllOfIt) {
  start(blocks_all_across());
  turn(upright).game().board().changes.edit({.added = Soup(0.5, 1).pattern({-20, -20, 40, 40})});
  const Pattern cells = player_.finish().cells();
  EXPECT_EQ(turn(sideways).cells(), cells);
  EXPECT_EQ(shown(), sideways);
  EXPECT_TRUE(player_.keys("[ [ [").game().board().camera().shows_whole_board());
}

TEST_F(PhoneTurning, UndoTakesBackTheStrokeAndNotTheTurns) {
  start(blocks_all_across());
  const Pattern drawn = player_.stroke({0, 5}, {4, 5}).cells();
  turn(upright).wait(2);
  turn(sideways).wait(2);
  EXPECT_EQ(player_.keys("Ctrl+Z").cells(), blocks_all_across());
  EXPECT_EQ(shown(), sideways);
  EXPECT_EQ(player_.keys("Ctrl+Y").cells(), drawn);
  EXPECT_EQ(shown(), sideways);
}

TEST_F(PhoneTurning, UndoAfterOneTurnLeavesTheScreenFilledAndCanBeRedone) {
  start({});
  const Pattern drawn = player_.stroke({0, 5}, {4, 5}).cells();
  EXPECT_EQ(turn(upright).keys("Ctrl+Z").cells(), Pattern());
  EXPECT_EQ(shown(), upright);
  EXPECT_EQ(player_.keys("Ctrl+Y").cells(), drawn);
  EXPECT_EQ(shown(), upright);
}

TEST_F(PhoneTurning, AStrokeLeavesTheViewAloneThoughUndoHasLeftTheBoardTooSmall) {
  start({});
  player_.stroke({0, 5}, {4, 5});
  const Zoom zoom = turn(upright).keys("Ctrl+Z").game().board().camera().zoom();
  EXPECT_EQ(player_.stroke({0, 0}, {2, 0}).cells(), picture("###"));
  EXPECT_EQ(player_.game().board().camera().zoom(), zoom);
  EXPECT_EQ(shown(), upright);
  EXPECT_EQ(player_.keys("Ctrl+Z").cells(), Pattern());
}

TEST_F(PhoneTurning, WhatWasUndoneCanStillBeRedoneAfterIt) {
  start({});
  const Pattern drawn = player_.stroke({0, 5}, {4, 5}).cells();
  player_.keys("Ctrl+Z");
  turn(upright).wait(2);
  EXPECT_EQ(shown(), upright);
  EXPECT_EQ(player_.keys("Ctrl+Y").cells(), drawn);
  EXPECT_EQ(shown(), upright);
}

TEST_F(PhoneTurning, ItOffersNoCropWhereTheFingerWouldDraw) {
  start(blocks_all_across());
  EXPECT_THAT(turn(upright).messages(), testing::Not(testing::HasSubstr("kept its size")));
}

TEST_F(PhoneTurning, ALessonStaysClearOfItsCardThoughTheBoardIsRefittedLate) {
  start({});
  Game& game = player_.game();
  game.commands.run("help.tour");
  player_.finish();
  const PixelRect above_card{0, 0, upright.width, upright.height / 3};
  game.handle(Resized{upright});
  game.tour.keep_cells_in(above_card);
  player_.finish();
  game.tour.keep_cells_in(above_card);
  EXPECT_TRUE(above_card.contains(game.overlay().stamp.at(0).centre()));
}

TEST_F(PhoneTurning, ATurnAloneIsNothingToUndo) {
  start({});
  EXPECT_FALSE(turn(upright).frame().can_undo);
}

TEST(Refit, AResizeEndsAStrokeWhereItWasAndLosesNoneOfIt) {
  for (const Topology& topology : {Topology::torus({40, 30}), Topology::plane()}) {
    Player player(topology.is_plane() ? paused_on(topology) : paused_in_window());
    player.press({15, 3}).drag({19, 3}).resize(200, 600).send(PointerMoved{{20, 20}});
    const Pattern cells = player.send(ButtonReleased{Button::Left, {20, 20}}).cells();
    EXPECT_EQ(cells, picture_at({15, 3}, "#####"));
  }
}

TEST(Ambient, EndsWhenTheWindowLeavesFullscreen) {
  for (const bool was_fullscreen : {false, true}) {
    Player player;
    player.host.fullscreen = was_fullscreen;
    const World mine = player.stroke({0, 0}, {4, 0}).world();
    ASSERT_TRUE(player.keys("F8").wait(1).game().ambient.is_on());
    player.host.fullscreen = false;
    EXPECT_FALSE(player.wait(0.1).game().ambient.is_on());
    EXPECT_FALSE(player.host.fullscreen);
    EXPECT_FALSE(player.host.hidden);
    EXPECT_EQ(player.world(), mine);
  }
}

TEST(Ambient, RunsWhereFullscreenComesLateOrNever) {
  Player player;
  player.host.grants_fullscreen = false;
  EXPECT_TRUE(player.keys("F8").wait(2).game().ambient.is_on());
  player.host.fullscreen = true;
  EXPECT_TRUE(player.wait(1).game().ambient.is_on());
  player.host.fullscreen = false;
  EXPECT_FALSE(player.wait(0.1).game().ambient.is_on());
}

TEST(Scenes, LookTheSameOnADenseScreen) {
  for (const Scene& scene : scenes()) {
    const auto cells_in_view = [&](int density) {
      Player player(no_arguments());
      player.host.density = density;
      player.resize(780 * density, 720 * density).start_scene(scene.name);
      const Camera& camera = player.game().board().camera();
      return camera.area().width / camera.zoom().cell_pixels();
    };
    EXPECT_NEAR(cells_in_view(3), cells_in_view(1), 1) << scene.name;
  }
}

}  // namespace
}  // namespace petri
