#include <gmock/gmock.h>

#include <functional>
#include <set>

#include "game/player.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

const Camera& camera_of(Player& player) {
  return player.game().board().camera();
}

TEST(Scenes, EveryNameThatWasEverReleasedStillStartsOne) {
  for (const char* name : {"comets", "kaleidoscope", "maze", "tides", "fireworks", "reef",
                           "star-wars", "meadow", "swarm", "snowflake", "guns", "armada", "garden",
                           "ink", "bugs", "circuit", "ants", "acorn", "puffer"}) {
    EXPECT_NE(find_scene(name), nullptr) << name;
  }
}

TEST(Scenes, OneThatEndsFadesIntoANewStartWhichUndoPassesBy) {
  Player player(paused_in_window(picture("###")));
  const World mine = player.world();
  player.start_scene("maze");
  player.keys("Ctrl+T Shift+I");
  const Look chosen = player.game().board().appearance.look();
  EXPECT_FALSE(chosen.inherited_colours);
  const SceneShow& show = player.game().scenes;
  player.wait(show.current()->lasts_seconds.value_or(0) + 1);

  ASSERT_NE(show.fading(), nullptr);
  EXPECT_GT(show.fading()->opacity, 0.9);
  EXPECT_GT(show.fading()->frame->generation, 100);
  EXPECT_LT(player.frame().generation, 12);
  EXPECT_EQ(show.current(), find_scene("maze"));
  EXPECT_EQ(player.game().board().appearance.look(), chosen);
  EXPECT_EQ(player.tab_names().size(), 1);
  EXPECT_EQ(player.keys("Ctrl+Z").world(), mine);
  EXPECT_EQ(show.fading(), nullptr);
}

// Into the first seconds of a fade.
Player& watch_maze_end(Player& player) {
  return player.start_scene("maze").wait(find_scene("maze")->lasts_seconds.value_or(0) + 2);
}

TEST(Scenes, OneThatHasEndedIsNotKeptInYourBoards) {
  Player player(no_arguments());
  const std::string stem = player.start_scene("maze").wait(14).game().board().autosave.stem();
  const std::size_t kept = player.game().boards.list().size();
  EXPECT_NE(player.wait(16).game().board().autosave.stem(), stem);
  EXPECT_EQ(player.restart(no_arguments()).game().boards.list().size(), kept);
}

TEST(Scenes, APauseHoldsAFadeAndAStrokeOrAStepEndsIt) {
  for (const bool draws : {true, false}) {
    Player player;
    const SceneShow& show = watch_maze_end(player).keys("Space").wait(0.2).game().scenes;
    ASSERT_NE(show.fading(), nullptr);
    const auto picture = [&] {
      return std::pair(show.fading()->opacity, show.fading()->frame->generation);
    };
    const auto paused = picture();
    ASSERT_NE(player.wait(20).game().scenes.fading(), nullptr);
    EXPECT_EQ(picture(), paused);
    draws ? player.press({0, 0}) : player.keys(".");
    EXPECT_EQ(player.wait(0.5).game().scenes.fading(), nullptr);
  }
}

TEST(Scenes, OneWithAnotherRuleComesBackAsThePlayersOwn) {
  Player player(no_arguments());
  const Rule rule = Rule::parse("B3/S1234");
  player.start_scene("maze").game().board().changes.set_rule({rule});
  const std::uint64_t id = player.wait(17).restart(no_arguments()).game().board().id();
  EXPECT_EQ(player.wait(2).game().board().id(), id);
  EXPECT_EQ(player.frame().rule, rule);
}

TEST(Scenes, OnThePlaneTopSpeedNeverLeavesTheCameraInEmptySpace) {
  Player player;
  const auto cells_in_view = [&] {
    return cropped(player.cells(), camera_of(player).visible_cells()).population();
  };
  player.start_scene("acorn").game().board().playback.go_to(100'000);
  player.finish().wait(0.2);
  EXPECT_GT(cells_in_view(), 50);
  player.start_scene("puffer").keys("T").wait(0.5);
  EXPECT_TRUE(player.game().board().navigator.is_following());
  EXPECT_GT(cells_in_view(), 50);
}

TEST(Scenes, OneThatThePlayerIsUsingDoesNotStartAgain) {
  const std::vector<std::function<void(Player&)>> uses{
      [](Player& player) {
        player.stroke({0, 0}, {5, 0});
      },
      [](Player& player) {
        player.press({0, 0});
      },
      [](Player& player) { player.keys("]"); },
      [](Player& player) { player.keys("Ctrl+Left"); },
      [](Player& player) { player.keys("Ctrl+A"); },
      [](Player& player) { player.keys("Ctrl+Shift+S"); },
      [](Player& player) { player.keys("Space"); }};
  for (std::size_t use = 0; use < uses.size(); ++use) {
    Player player;
    player.start_scene("maze");
    const std::uint64_t id = player.game().board().id();
    uses[use](player.wait(1));
    EXPECT_EQ(player.wait(17).game().board().id(), id) << use;
  }
}

TEST(Scenes, TheCameraGlidesInPlayUntilThePlayerTakesIt) {
  Player player;
  player.start_scene("maze");
  const auto zoom = [&] { return camera_of(player).glide().value_or(Glide()).cell_pixels; };
  for (int frame = 0; frame < 20; ++frame) {
    const double before = zoom();
    player.wait(0.1);
    ASSERT_LT(zoom(), before);
    ASSERT_GT(zoom(), 0.99 * before);
  }
  player.keys("Space");
  const double paused = zoom();
  player.wait(1);
  EXPECT_EQ(zoom(), paused);
  player.resize(500, 360).wait(0.1);
  EXPECT_TRUE(camera_of(player).glide());
  EXPECT_EQ(camera_of(player).board_pixels(), (PixelRect{0, 0, 500, 360}));
  player.keys("Space [ [ [").wait(1);
  EXPECT_FALSE(camera_of(player).glide());
  EXPECT_TRUE(camera_of(player).shows_whole_board());
}

TEST(Scenes, TheCameraStillAsksForFramesOnceTheBoardHasSettled) {
  Player player;
  player.start_scene("maze");
  player.keys("T");
  while (!player.wait(0.1).frame().is_idle) ASSERT_LT(player.frame().generation, 20'000);
  const SceneCamera& camera = player.game().board().scene_camera;
  EXPECT_EQ(camera.due_seconds(5), 5);
  player.keys("Space");
  EXPECT_EQ(camera.due_seconds(5), std::nullopt);
}

TEST(Scenes, ThePuffersEngineStaysInViewAtAnySpeed) {
  Player player;
  player.start_scene("puffer");
  for (const double speed : {60.0, 4.0, 500.0}) {
    player.game().board().playback.set_speed(speed);
    const CellRect bounds = player.wait(3).cells().bounds();
    EXPECT_TRUE(camera_of(player).visible_cells().contains(CellPoint{bounds.right(), 9})) << speed;
  }
  player.keys("Ctrl+R").wait(0.2);
  EXPECT_TRUE(camera_of(player).visible_cells().contains(player.cells().bounds()));
}

TEST(Scenes, InkAndAntsAreStillAtWorkWhenTheyEnd) {
  for (const char* name : {"ink", "ants"}) {
    const Scene& scene = *find_scene(name);
    const auto engine = make_engine(scene.board({224, 200}, 3).world.in_memory(), EngineOptions());
    engine->advance(BigCount::from_double(scene.speed * scene.lasts_seconds.value_or(1e3)), {});
    const Pattern at_the_end = engine->snapshot().cells;
    engine->advance(BigCount::from_double(scene.speed), {});
    EXPECT_GT(blended(at_the_end, engine->snapshot().cells, Blend::Xor).population(), 200) << name;
  }
}

TEST(Scenes, AntsShowTheirStatesOnceThePlayerDraws) {
  Player player;
  player.start_scene("ants");
  const Appearance& appearance = player.game().board().appearance;
  EXPECT_TRUE(appearance.look().hides_states);
  EXPECT_FALSE(appearance.usual_look().hides_states);
  player.stroke({3, 3}, {5, 3}).wait(0.1);
  EXPECT_FALSE(appearance.look().hides_states);
}

// The rows of the view in which some cell was seen since the frame before.
int rows_passed(const Sample& view) {
  std::set<std::size_t> rows;
  for (std::size_t at = 0; at < view.passed.size(); ++at) {
    if (view.passed[at] != 0) rows.insert(at / view.viewport.width);
  }
  return static_cast<int>(rows.size());
}

TEST(Streaks, AFastGliderIsSeenInEveryRowThatItCrossesUnlessTheLookOrStepForbids) {
  Player player(paused_on(Topology::torus({40, 30}), glider(Heading::SouthEast)));
  player.game().board().playback.set_speed(800);
  player.keys("Space").wait(0.3);
  EXPECT_NEAR(rows_passed(player.frame().view), 22, 2);  // 80 generations, and its own height.
  EXPECT_EQ(rows_passed(player.keys("C").wait(0.3).frame().view), 0);
  EXPECT_EQ(rows_passed(player.keys("C >").wait(0.3).frame().view), 0);
}

TEST(InheritedColours, FramesTellEachStrokeAndEachSourceApart) {
  Player player;
  EXPECT_THAT(player.stroke({0, 9}, {3, 9}).frame().view.additions, testing::IsEmpty());
  player.keys("Shift+I").stroke({0, 0}, {2, 0}).stroke({0, 5}, {0, 6});
  const std::vector<Addition> strokes = player.frame().view.additions;
  ASSERT_EQ(strokes.size(), 2);
  EXPECT_EQ(strokes[0].cells, picture("###"));
  EXPECT_NE(strokes[0].origin, strokes[1].origin);

  std::set<std::uint64_t> sources;
  for (const Addition& addition : player.keys("K Space").wait(10).frame().view.additions) {
    if (addition.is_fed) sources.insert(addition.origin);
  }
  EXPECT_EQ(sources.size(), FeedingStyle().sources);
}

}  // namespace
}  // namespace petri
