#include <gmock/gmock.h>

#include "game/board/editing/stamp_forecast.h"
#include "game/player.h"
#include "life/pattern_ops.h"
#include "support/reference.h"

namespace petri {
namespace {

using testing::HasSubstr;

GameOptions playing_at(double speed, const Pattern& cells = {},
                       const Topology& topology = Topology::torus({40, 30})) {
  GameOptions options = paused_on(topology, cells);
  options.paused = false;
  options.speed = speed;
  return options;
}

Pattern far_blinker() {
  return picture_at({-18, -13}, "###");
}

// How many generations pass in that time.
BigCount played_in(Player& player, double seconds) {
  const BigCount before = player.frame().generation;
  return player.wait(seconds).frame().generation - before;
}

TEST(SlowDown, AStrokeAtTopSpeedCanBeFollowedAndThenPlayClimbsBack) {
  for (const Pattern& cells : {Pattern(), far_blinker()}) {
    Player player(playing_at(uncapped_speed, cells));
    player.wait(4).keys("G").click({0, 0});
    EXPECT_TRUE(player.frame().is_slowed);
    EXPECT_THAT(played_in(player, 1), testing::AllOf(testing::Ge(25), testing::Le(45)));
    EXPECT_THAT(played_in(player, 1), testing::AllOf(testing::Ge(60), testing::Le(400)));
    EXPECT_FALSE(player.wait(1.2).frame().is_slowed);
    EXPECT_TRUE(player.game().board().playback.is_top_speed());
  }
}

TEST(SlowDown, EndsAtTheSpeedThatWasChosen) {
  Player player(playing_at(1000, {}, Topology::torus({41, 30})));
  player.keys("G").click({0, 0}).wait(3.2);
  EXPECT_NEAR(played_in(player, 0.5).to_double(), 500, 10);
}

TEST(SlowDown, IsLeftOutWhereItIsOfNoUseOrNotWanted) {
  Player slow(playing_at(120));
  EXPECT_FALSE(slow.keys("G").click({0, 0}).frame().is_slowed);
  Player fast(playing_at(1000, far_blinker()));
  EXPECT_FALSE(fast.keys("Space G").click({0, 0}).keys("Space").frame().is_slowed);
  EXPECT_FALSE(fast.click({9, 0}).keys("+").frame().is_slowed);
  EXPECT_FALSE(fast.keys("Ctrl+Z").frame().is_slowed);
  fast.game().commands.run("play.slow_after_drawing");
  EXPECT_FALSE(fast.click({9, 0}).frame().is_slowed);
}

TEST(SettledBoard, StopsCountingAndSaysHowLongAfterTheLastEditItSettled) {
  GameOptions options =
      playing_at(uncapped_speed, picture_at({40, 40}, "###"), Topology::dead_edges({90, 90}));
  options.cell_size_px = 3;
  Player player(options);
  player.game().board().playback.go_to(BigCount::power_of_two(70));
  player.finish().keys("Space");
  // The pi-heptomino settles in 173 generations.
  player.game().board().changes.edit({.added = picture("###/#.#/#.#")});
  EXPECT_THAT(player.finish().wait(4).messages(),
              HasSubstr("Settled 173 generations after the last edit"));
  EXPECT_EQ(player.frame().settling.value_or(Settling()).generation,
            BigCount::power_of_two(70) + 173);
  EXPECT_EQ(played_in(player, 2), 0);
  EXPECT_TRUE(player.frame().playing);

  // Its blinkers can still be watched, and no time is made up for.
  player.keys("T");
  player.game().board().playback.set_speed(10);
  EXPECT_EQ(played_in(player.finish(), 5), 50);
  const BigCount here = player.frame().generation;
  EXPECT_EQ(player.keys("T").wait(1).keys(".").frame().generation, here + 1);
  player.game().board().playback.go_to(here + 1'000'000);
  EXPECT_EQ(player.finish().frame().generation, here + 1'000'000);
}

TEST(SettledBoard, StopsSoonAfterHoweverFewFramesThereAre) {
  Player player(playing_at(uncapped_speed, picture("####"), Topology::plane()));
  player.move_clock(100);
  EXPECT_THAT(player.finish().messages(), HasSubstr("Settled at generation 2\n"));
  EXPECT_LT(player.frame().generation, 2000);
}

TEST(SettledBoard, AtAnOrdinarySpeedStopsOnlyIfNoCellChanges) {
  Player still(playing_at(10, picture("##/##")));
  EXPECT_EQ(played_in(still.wait(4), 1), 0);
  EXPECT_EQ(played_in(still.stroke({9, 0}, {11, 0}), 6), 60);

  // At this speed every frame shows the blinker in one phase.
  Player blinker(playing_at(20, picture("###")));
  EXPECT_EQ(played_in(blinker.wait(4), 1), 20);
}

TEST(SettledBoard, WaitsForAGliderThatIsOnItsWayOutOfSight) {
  // The first row takes a moment to settle. The glider meets the block after some 7,000
  // generations.
  const Pattern ash = blended(picture("####"), picture_at({1800, 1801}, "##/##"), Blend::Or);
  const Pattern cells = blended(ash, glider(Heading::SouthEast).translated({40, 40}), Blend::Or);
  Player player(playing_at(400, cells, Topology::plane()));
  player.game().board().navigator.jump_to({0, 0});
  EXPECT_TRUE(player.wait(14).frame().settling);
  EXPECT_GT(player.wait(6).frame().generation, 7500);
}

TEST(History, NamesAVastGenerationInAFewDigits) {
  GameOptions options = paused_in_window(picture("###"));
  options.board.value().world.generation = BigCount::parse("1e100").value_or(0);
  EXPECT_THAT(Player(options).keys(",").messages(),
              HasSubstr("History begins at generation 1.0000e100\n"));
}

TEST(Pour, OneHoldIsOneUndoAndSteppingBackThroughItIsExact) {
  for (const double speed : {10.0, uncapped_speed}) {
    Player player(playing_at(speed, far_blinker()));
    const World before = player.wait(0.2).keys("Shift+D").world();
    std::vector<World> seen;
    player.press({-10, 0});
    for (int x = -10; x < 2; x += 2) seen.push_back(player.drag({x, x / 2}).wait(0.1).world());
    EXPECT_GT(seen[0].cells.population(), 3) << "before the release";
    EXPECT_NE(seen[4],
              reference_advance(seen[3], (seen[4].generation - seen[3].generation).saturated()));
    const World after = player.wait(0.1).release().keys("Space").world();

    EXPECT_EQ(player.keys("Ctrl+Z").world(), before);
    EXPECT_FALSE(player.frame().save.has_unsaved_drawing());
    EXPECT_EQ(player.keys("Ctrl+Y").world(), after);
    for (const int index : {5, 2, 0, 4}) {
      player.game().board().playback.go_to(seen[index].generation);
      EXPECT_EQ(player.finish().world(), seen[index]) << index;
    }
    EXPECT_EQ(player.keys("Ctrl+Z").world(), before);
  }
}

TEST(Pour, QuittingInTheMiddleKeepsWhatIsOnTheBoard) {
  Player player(no_arguments());
  player.keys("Ctrl+N Shift+D").press({0, 0}).wait(1);
  EXPECT_TRUE(player.restart(plain_and_paused()).game().board().has_work());
  EXPECT_FALSE(player.cells().empty());
}

TEST(Settling, AGliderThatCirclesATorusIsNotStopped) {
  Player player(playing_at(uncapped_speed, glider(Heading::SouthEast)));
  while (!player.wait(0.1).frame().settling) ASSERT_LT(player.frame().generation, 200'000);
  const BigCount settled_by = player.wait(2).frame().generation;
  EXPECT_GT(player.wait(1).frame().generation, settled_by);
}

TEST(Soup, OnThePlaneOneThatWouldBeASpeckBringsTheViewToIt) {
  Player player(paused_on(Topology::plane()));
  player.game().board().navigator.zoom_by(-20, {200, 150});
  const CellRect soup = player.keys("Ctrl+Shift+N").cells().bounds();
  EXPECT_GT(4 * soup.height, player.game().board().camera().visible_cells().height);
}

TEST(Pour, WakesAnEmptyBoardAndKeepsItFromSettling) {
  Player player(playing_at(30));
  player.wait(0.2).keys("Shift+D").press({0, 0}).wait(5);
  EXPECT_NEAR(player.frame().generation.to_double(), 150, 1);
  EXPECT_FALSE(player.frame().settling);
  EXPECT_FALSE(cropped(player.cells(), CellRect::centred({7, 7})).empty());
}

TEST(Pour, OnAPausedBoardItShowsAndJoinsOnReleaseWithTheBrushAndSymmetry) {
  Player player;
  player.keys("Shift+D M } }").press({10, -5}).drag({10, 5});
  EXPECT_EQ(player.frame().population, 0);
  const Overlay overlay = player.game().overlay();
  EXPECT_GT(std::ranges::count(overlay.patches, Ink::Add, &OverlayPatch::ink), 0);
  const Pattern cells = player.release().cells();
  EXPECT_EQ(cells, flipped_left_right(cells));
  EXPECT_EQ(cells.bounds().right(), 16);
  EXPECT_GT(cells.bounds().height, 17);
  EXPECT_TRUE(player.keys("Ctrl+Z").cells().empty());
}

TEST(Pour, TheRightButtonClearsAsItGoesAndLeavesNoCellBehind) {
  GameOptions options = playing_at(10, blended(picture("#"), picture_at({12, 0}, "#"), Blend::Or));
  options.board.value().world.rule = Rule::parse("B3/S012345678");
  Player player(options);
  const World before = player.keys("Shift+D").world();
  EXPECT_EQ(player.press({1, 1}, Button::Right).wait(0.2).frame().population, 1);
  const World empty = player.drag({12, 0}).wait(0.5).release(Button::Right).world();
  EXPECT_TRUE(empty.cells.empty());
  EXPECT_EQ(player.keys(",").frame().population, 1);
  EXPECT_EQ(player.keys("Ctrl+Z").world(), before);
}

TEST(Pour, WorksWithTheCursorAndBesideKeepAlive) {
  Player player(playing_at(30, far_blinker()));
  const World before = player.keys("K Shift+D Right").wait(0.5).world();
  const World during = player.hold("Enter").wait(0.3).keys("Shift+Right").wait(0.3).world();
  EXPECT_TRUE(player.frame().save.has_unsaved_drawing());
  player.wait(0.2).let_go("Enter").wait(0.2).game().board().playback.go_to(during.generation);
  EXPECT_EQ(player.finish().world(), during);
  EXPECT_EQ(player.keys("Ctrl+Z").world(), before);
}

TEST(Pour, EscTakesItBackAndAnUndoMeanwhileBeginsAnotherStep) {
  Player player(playing_at(30, far_blinker()));
  const World before = player.keys("Shift+D").wait(0.2).world();
  EXPECT_EQ(player.press({0, 0}).wait(0.5).keys("Esc").release().world(), before);
  EXPECT_FALSE(player.frame().can_redo);
  EXPECT_EQ(player.press({0, 0}).wait(0.5).keys("Ctrl+Z").world(), before);
  EXPECT_NE(player.wait(0.5).release().world(), reference_advance(before, 15));
  EXPECT_EQ(player.keys("Ctrl+Z").world(), before);
}

TEST(Pour, EndsWhenItsTabIsLeftAndARestartRewindsToItsEnd) {
  Player player(plain_and_paused());
  player.keys("Ctrl+N Space Shift+D").press({0, 0}).wait(2).drag({9, 9}).wait(0.5);
  const World poured = player.release().world();
  const World later = player.wait(2).keys("Space").wait(6).world();
  EXPECT_EQ(player.kill_and_restart(plain_and_paused()).world(), later);
  EXPECT_EQ(player.keys("Ctrl+R").world(), poured);

  player.keys("Space Shift+D").press({0, 0}).wait(0.3).keys("Shift+T").release();
  const World left = player.keys("Ctrl+Tab").world();
  EXPECT_EQ(player.wait(1).world(), reference_advance(left, 30));
}

TEST(Hand, PansWithEitherButtonAndDrawsNothing) {
  Player player(paused_on(Topology::plane(), picture("###")));
  const Camera& camera = player.game().board().camera();
  const CellPoint centre = camera.centre();
  player.keys("Shift+P").stroke({0, 0}, {5, 2});
  EXPECT_EQ(camera.centre(), centre - (CellPoint{5, 2}));
  player.press({1, 0}, Button::Right).drag({0, 0}).release(Button::Right).keys("Left Enter");
  EXPECT_EQ(camera.centre(), centre - (CellPoint{4, 2}));
  EXPECT_EQ(player.frame().edit_count, 0);
  // As when a second finger lands.
  EXPECT_TRUE(player.press({0, 0}).game().board().pointer.discard_gesture());
  EXPECT_FALSE(player.game().board().pointer.is_dragging());
}

TEST(Hand, IsLentToAFileThatOpensFarOutUntilAToolIsChosen) {
  Player player;
  const Toolbox& toolbox = player.game().toolbox;
  player.keys("A").click({0, 0}).open(player.file("wide.rle", "x = 0, y = 0\n3o9000b3o!"));
  EXPECT_EQ(toolbox.tool(), Tool::Hand);
  EXPECT_EQ(player.click({4000, 0}).frame().population, 6);
  player.keys("Ctrl+Tab");
  EXPECT_EQ(toolbox.tool(), Tool::Spray);
  player.keys("Ctrl+Tab");
  EXPECT_EQ(toolbox.tool(), Tool::Hand);
  player.keys("D Ctrl+Tab Ctrl+Tab");
  EXPECT_EQ(toolbox.tool(), Tool::Pencil);
  player.open(player.file("small.rle", "x = 3, y = 1\n3o!"));
  EXPECT_EQ(toolbox.tool(), Tool::Pencil);
}

StampForecast forecast_on(const World& world, const Edit& stamp, bool is_running = false) {
  return forecast_of(stamp, site_of(stamp, Document(NewBoard{world}).engine()), is_running);
}

TEST(StampPath, ShowsHowEachCollisionWithABlockEnds) {
  const Edit stamp{.added = glider(Heading::SouthEast)};
  int ends_with_cells = 0;
  for (const Topology& topology : {Topology::plane(), Topology::torus({100, 100})}) {
    for (const int lane : {-1, 1, 4}) {
      const World world{.topology = topology, .cells = picture_at({12, 12 + lane}, "##/##")};
      const StampForecast forecast = forecast_on(world, stamp);
      World both = world;
      both.cells = blended(world.cells, stamp.added, Blend::Or);
      EXPECT_EQ(
          blended(blended(world.cells, forecast.destroyed, Blend::Erase), forecast.made, Blend::Or),
          advanced(both, 360).cells)
          << lane;
      EXPECT_EQ(forecast.path.state_at({60, 60}), 0) << lane;
      ends_with_cells += forecast.made.empty() ? 0 : 1;
    }
  }
  EXPECT_GT(ends_with_cells, 0);
}

TEST(StampPath, OnARunningBoardEndsAtWhateverIsNotAsh) {
  const World world{.cells = Soup(0.4, 1).pattern({20, 20, 40, 40})};
  const Edit stamp{.added = glider(Heading::SouthEast)};
  EXPECT_LT(forecast_on(world, stamp, true).path.bounds().width, 30);
  EXPECT_GT(forecast_on(world, stamp, false).path.bounds().width, 40);
}

TEST(StampPath, FollowsThePointerAndTheBoard) {
  Player player(paused_on(Topology::plane(), picture_at({8, 9}, "##/##")));
  const auto count_of = [&](Ink ink) {
    const Overlay overlay = player.game().overlay();
    return std::ranges::count(overlay.patches, ink, &OverlayPatch::ink);
  };
  player.keys("G").hover({0, 0});
  EXPECT_EQ(count_of(Ink::Doomed), 1);
  player.hover({12, 0});
  EXPECT_EQ(count_of(Ink::Doomed), 0);
  player.hover({0, 0}).game().board().changes.edit({.cleared = {8, 9, 2, 2}});
  player.finish();
  EXPECT_EQ(count_of(Ink::Doomed), 0);
  EXPECT_EQ(count_of(Ink::Path), 1);
}

}  // namespace
}  // namespace petri
