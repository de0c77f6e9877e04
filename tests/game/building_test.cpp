#include <gmock/gmock.h>

#include <string_view>

#include "game/film/film_loop.h"
#include "game/player.h"
#include "life/pattern_ops.h"
#include "storage/library.h"
#include "support/reference.h"

namespace petri {
namespace {

class Building : public testing::Test {
 protected:
  static Pattern plus(const Pattern& first, const Pattern& second) {
    return blended(first, second, Blend::Or);
  }
  static Pattern stepped(const Pattern& cells, int generations) {
    return reference_advance({.cells = cells}, generations).cells;
  }
  const Selector& selector() { return player.game().board().selector; }
  const Stamp& stamp() { return player.game().toolbox.settings().stamp; }

  const Pattern ship = picture(".#/..#/###");
  const Pattern blinker = picture_at({-10, -10}, "###");
  Player player{paused_in_window(plus(ship, blinker))};
};

TEST_F(Building, AdvancesASelectionAloneAndKeepsHoldOfIt) {
  player.select({0, 0}, {2, 2}).keys("N N N N N");
  EXPECT_EQ(player.cells(), plus(stepped(ship, 5), blinker));
  EXPECT_EQ(player.frame().generation, 0U);
  EXPECT_EQ(player.keys("Shift+S").game().board().selector.shown_area(), stepped(ship, 5).bounds());
  EXPECT_EQ(player.keys("Ctrl+Z").cells(), plus(stepped(ship, 4), blinker));
}

TEST_F(Building, AdvancesAndClearsWhatIsOutside) {
  player.select({0, 0}, {2, 2}).keys("Shift+O");
  EXPECT_EQ(player.cells(), plus(ship, stepped(blinker, 1)));
  EXPECT_EQ(player.keys("Shift+Delete").cells(), ship);
  EXPECT_EQ(player.keys("Ctrl+Z").cells(), plus(ship, stepped(blinker, 1)));
}

TEST_F(Building, ANudgedSelectionPassesOverOtherCellsAndRoundTheTorus) {
  player.select({0, 0}, {2, 2});
  for (int step = 0; step < 11; ++step) player.keys("Ctrl+Shift+Up");
  for (int step = 0; step < 40; ++step) player.keys("Ctrl+Shift+Left");
  EXPECT_EQ(player.cells(), plus(ship.translated({0, -11}), blinker));
  EXPECT_EQ(selector().shown_area(), (CellRect{0, -11, 3, 3}));
}

TEST_F(Building, ANudgedSelectionKeepsItsOwnCellsThroughUndoShrinkingAndFlips) {
  player.select({-1, -1}, {3, 3}).keys("Ctrl+Shift+Right Ctrl+Shift+Right Ctrl+Z Ctrl+Z Ctrl+Y");
  EXPECT_EQ(selector().shown_area(), (CellRect{0, -1, 5, 5}));
  for (int step = 0; step < 10; ++step) player.keys("Ctrl+Shift+Up Ctrl+Shift+Left");
  player.keys("Shift+S X X");
  for (int step = 0; step < 10; ++step) player.keys("Ctrl+Shift+Down");
  EXPECT_EQ(player.cells(), plus(ship.translated({-9, 0}), blinker));
}

TEST_F(Building, CountsTheCellsWhileSelecting) {
  player.keys("S").press({-12, -12}).drag({1, 1});
  EXPECT_EQ(selector().shown_area().size(), (CellSize{14, 14}));
  EXPECT_EQ(selector().population(), BigCount(4));
  player.drag({5, 5}).release();
  EXPECT_EQ(selector().population(), BigCount(8));
}

TEST_F(Building, TakesAShipBackForEverAndAnythingElseToWhereItBegan) {
  player.game().toolbox.pick_up({"Glider", ship});
  player.keys("Shift+N Shift+N Shift+N Shift+N Shift+N");
  EXPECT_EQ(stepped(stamp().cells, 5), ship);
  const Pattern pentomino = picture(".##/##/.#");
  player.game().toolbox.pick_up({"R", pentomino});
  player.keys("N N N X Shift+N");
  EXPECT_EQ(stamp().cells, flipped_left_right(stepped(pentomino, 2)));
  player.keys("Shift+N Shift+N Shift+N");
  EXPECT_EQ(stamp().cells, flipped_left_right(pentomino));
  EXPECT_THAT(player.messages(), testing::HasSubstr("only a spaceship or an oscillator"));
}

TEST(FilmLoop, SkipsAGunsStartUpButNotAMethuselahsLife) {
  const auto loop_of = [](std::string_view name) {
    return find_loop(*make_engine({.cells = classic_named(name)}, {}), {-20, -20, 120, 90}, 1, {});
  };
  const FilmLoop gun = loop_of("Gosper glider gun").value_or(FilmLoop{});
  EXPECT_EQ(gun.length, 30);
  EXPECT_GT(gun.start_up, 200);
  EXPECT_EQ(loop_of("Pulsar").value_or(FilmLoop{}).length, 3);
  EXPECT_FALSE(loop_of("R-pentomino"));
}

}  // namespace
}  // namespace petri
