#include <gmock/gmock.h>

#include "game/board/editing/lively_rule.h"
#include "game/player.h"
#include "life/pattern_ops.h"
#include "support/reference.h"

namespace petri {
namespace {

using testing::HasSubstr;
using testing::Not;

GameOptions running(GameOptions options, double speed) {
  options.paused = false;
  options.speed = speed;
  return options;
}

// Presses the button with this label on a message.
void accept_offer(Player& player, std::string_view label) {
  for (const Message& message : player.game().messages.visible()) {
    for (const Message::Offer& offer : message.offers) {
      if (offer.label != label) continue;
      player.game().commands.run(offer.command);
      player.finish();
      return;
    }
  }
  ADD_FAILURE() << "nothing offers " << label << " in " << player.messages();
}

TEST(Settling, IsAnnouncedWithItsVeryGenerationAtAnySpeed) {
  for (const double speed : {30.0, uncapped_speed}) {
    // The pi-heptomino settles at generation 173.
    Player player(
        running(paused_on(Topology::dead_edges({90, 90}), picture("###/#.#/#.#")), speed));
    while (!player.wait(0.1).frame().settling) ASSERT_LT(player.frame().generation, 100'000);
    EXPECT_THAT(player.messages(), HasSubstr("Settled at generation 173\n"));
    accept_offer(player, "More life");
    EXPECT_FALSE(player.wait(1).frame().settling);
    EXPECT_THAT(player.messages(), Not(HasSubstr("Settled")));
  }
}

TEST(Settling, AnOscillatorIsNoNewsAndAGliderHasNotSettled) {
  Player blinker(running(paused_in_window(picture("###")), 10));
  EXPECT_TRUE(blinker.wait(5).frame().settling);
  EXPECT_FALSE(blinker.frame().is_idle);
  EXPECT_THAT(blinker.messages(), Not(HasSubstr("Settled")));
  EXPECT_TRUE(blinker.keys("T").wait(1).frame().is_idle);
  Player ship(running(paused_in_window(glider(Heading::SouthEast)), 10));
  EXPECT_FALSE(ship.wait(15).frame().settling);
}

TEST(EmptyBoard, RunsAgainWhenItIsDrawnOnUnlessItWasPaused) {
  Player player(running(paused_in_window(picture("#")), 30));
  EXPECT_THAT(player.wait(1).messages(), HasSubstr("the board is empty"));
  EXPECT_TRUE(player.stroke({0, 0}, {2, 0}).wait(1).frame().playing);
  EXPECT_GT(player.frame().generation, 20);
  EXPECT_THAT(player.messages(), Not(HasSubstr("is empty")));
  EXPECT_FALSE(player.keys("Ctrl+N Space").stroke({0, 0}, {2, 0}).wait(1).frame().playing);
}

TEST(KeepAlive, FeedsAnyBoardAndIsNothingToUndoOrSave) {
  for (const Topology& board :
       {Topology::torus({40, 30}), Topology::dead_edges({1, 1}), Topology::plane()}) {
    for (const double speed : {10.0, uncapped_speed}) {
      Player player(running(paused_on(board), speed));
      EXPECT_FALSE(player.wait(1).frame().playing);
      const Frame& frame = player.keys("K").wait(2).frame();
      EXPECT_TRUE(frame.playing);
      EXPECT_GE(frame.generation, 19);
      EXPECT_EQ(frame.edit_count, 0);
      EXPECT_FALSE(frame.save.has_unsaved_drawing());
      EXPECT_EQ(player.keys("K Ctrl+R").world(), World{.topology = board});
    }
  }
}

TEST(KeepAlive, SteppingBackAndOnIsExactAndPlayingOnUnfedTakesItsOwnCourse) {
  Player player(running(paused_in_window(picture("###")), 60));
  std::vector<World> seen(20);
  player.keys("K");
  for (World& world : seen) world = player.wait(0.1).world();
  ASSERT_NE(seen[12], reference_advance(seen[2], 60));
  player.keys("K");
  for (const int index : {3, 17, 0, 19, 2}) {
    player.game().board().playback.go_to(seen[index].generation);
    EXPECT_EQ(player.finish().world(), seen[index]) << index;
  }
  EXPECT_EQ(player.keys("Space").wait(1).world(), reference_advance(seen[2], 60));
}

TEST(KeepAlive, OneUndoTakesBackAStrokeAndRedoStillWorks) {
  Player player(running(paused_in_window(picture("###")), 30));
  const World before = player.keys("K").wait(1).world();
  const World after = player.stroke({0, 5}, {9, 5}).wait(1).world();
  EXPECT_EQ(player.keys("Ctrl+Z").world(), before);
  EXPECT_EQ(player.wait(1).keys("Ctrl+Y").world(), after);
}

TEST(Scenes, EachStartsInAnyWindowWithItsOwnRuleSpeedAndTheme) {
  EXPECT_GE(scenes().size(), 12);
  for (const Scene& scene : scenes()) {
    SCOPED_TRACE(scene.name);
    EXPECT_EQ(find_scene(scene.title), &scene);
    const World tiny = scene.board({3, 2}, 1).world.in_memory();
    EXPECT_TRUE(tiny.topology.rect().contains(tiny.cells.bounds()));
    Player player;
    const Settings settings = player.game().preferences.settings();
    player.game().scenes.start(scene);
    player.finish().wait(0.5);
    EXPECT_EQ(player.frame().rule, Rule::parse(scene.rule));
    EXPECT_EQ(player.game().board().appearance.theme().name, scene.theme);
    EXPECT_EQ(player.game().board().playback.speed(), scene.speed);
    EXPECT_GT(player.frame().generation, 0);
    EXPECT_EQ(player.game().board().feeding.is_on(), scene.feeding.has_value());
    EXPECT_EQ(player.game().preferences.settings(), settings);
    EXPECT_FALSE(player.keys("Ctrl+N").game().board().feeding.is_on());
  }
}

TEST(Scenes, NoShipOrOscillatorMeetsAnother) {
  for (const char* name : {"armada", "garden"}) {
    const World start = find_scene(name)->board({200, 230}, 1).world.in_memory();
    const auto engine = make_engine(start, EngineOptions());
    engine->advance(1680, {});  // A multiple of every period.
    EXPECT_EQ(engine->stats().population, start.cells.population()) << name;
  }
}

TEST(Scenes, FlagsOverrideTheSpeedAndThemeAndLeaveTheAutosaveAlone) {
  Player player(no_arguments());
  const World left = player.wait(1).keys("Space").world();
  GameOptions options = running(no_arguments(), 7);
  options.scene = find_scene("maze");
  options.theme = find_theme("paper");
  player.restart(options).keys("Shift+F4").wait(6);
  EXPECT_NE(player.game().scenes.current(), options.scene);
  EXPECT_EQ(player.game().board().playback.speed(), 7);
  EXPECT_EQ(player.game().board().appearance.theme().name, "paper");
  EXPECT_EQ(player.restart(no_arguments()).world(), left);
  EXPECT_EQ(&player.game().board().appearance.theme(), &themes().front());
}

TEST(Ambient, KeepsABoardOfItsOwnAndFeedsIt) {
  GameOptions options = paused_in_window(picture("#"));
  options.ambient = true;
  Player player(options);
  EXPECT_TRUE(player.host.fullscreen && player.host.hidden);
  EXPECT_GE(player.wait(60).frame().generation, 1790);
  EXPECT_EQ(player.frame().edit_count, 0);
  player.keys("Esc");
  EXPECT_FALSE(player.host.fullscreen || player.host.hidden ||
               player.game().board().feeding.is_on());
}

TEST(Ambient, WithNoBoardFadesFromOneLivelySceneToTheNext) {
  GameOptions options = running(no_arguments(), 10);
  options.ambient = true;
  Player player(options);
  const SceneShow& show = player.game().scenes;
  const Scene* const first = show.current();
  while (show.current() == first) ASSERT_LT(player.wait(1).frame().generation, 460);
  ASSERT_NE(show.fading(), nullptr);
  EXPECT_EQ(show.fading()->frame->rule, Rule::parse(first->rule));
  EXPECT_GT(show.fading()->frame->generation, 100);
  EXPECT_NE(show.current(), first);
  EXPECT_TRUE(show.current()->is_lively());
  const Frame* const faded = show.fading()->frame;
  player.wait(17);
  EXPECT_TRUE(show.fading() == nullptr || show.fading()->frame != faded);
}

TEST(Tour, IsOfferedOnceShowsTheRulesInAboutAMinuteAndGivesTheBoardBack) {
  Player player(no_arguments());
  const World mine = player.keys("Space").stroke({0, 0}, {9, 0}).world();
  accept_offer(player, "Take the tour");
  EXPECT_THAT(player.messages(), HasSubstr("Birth"));
  EXPECT_EQ(player.frame().population, 3);
  EXPECT_EQ(player.wait(10).frame().population, 4);
  EXPECT_THAT(player.wait(50).messages(), HasSubstr("draw your own"));
  EXPECT_TRUE(player.stroke({0, 0}, {9, 0}).wait(1).frame().playing);
  accept_offer(player, "Back to my board");
  EXPECT_EQ(player.world(), mine);
  EXPECT_EQ(player.game().board().playback.speed(), 30);

  player.keys("Shift+F1").wait(8);
  EXPECT_EQ(player.restart(no_arguments()).world(), mine);
  EXPECT_THAT(player.game().messages.visible().front().offers, testing::IsEmpty());
}

TEST(Tour, StepsAsideForABoardOfThePlayers) {
  Player player;
  player.keys("Shift+F1").open(player.file("mine.rle", "3o!"));
  EXPECT_FALSE(player.game().tour.is_on());
  EXPECT_THAT(player.wait(20).messages(), Not(HasSubstr("Survival")));
}

TEST(Tour, OutlastsAClearAndIsOneThingToUndo) {
  Player player;
  const World mine = player.stroke({0, 0}, {9, 0}).world();
  EXPECT_TRUE(player.keys("Shift+F1 Ctrl+N").game().tour.is_on());
  EXPECT_EQ(player.keys("Esc").world(), mine);

  player.keys("Shift+F1").hover({3, 3});
  EXPECT_EQ(player.game().overlay().selection.size(), 1);
  player.keys("Ctrl+Enter Ctrl+Enter Ctrl+Enter Ctrl+Enter Ctrl+Enter");
  EXPECT_FALSE(player.game().tour.is_on());
  EXPECT_TRUE(player.game().board().navigator.fits_window());
  EXPECT_EQ(player.keys("Ctrl+Z").world(), mine);
}

TEST(Tour, ALessonNeverTakesThePlaceOfTheBoardEvenAfterAKill) {
  Player player(no_arguments());
  const World mine = player.wait(1).keys("Space").stroke({0, 0}, {9, 0}).world();
  EXPECT_TRUE(player.keys("Shift+F1").wait(20).game().tour.is_on());
  EXPECT_EQ(player.kill_and_restart(no_arguments()).world(), mine);
  EXPECT_EQ(player.tab_names().size(), 1);
  EXPECT_EQ(player.game().boards.list().size(), 1);
}

TEST(Scenes, UndoBringsBackTheBoardAsItWasShown) {
  Player player(paused_in_window(picture("###")));
  const World mine = player.world();
  player.game().scenes.start(*find_scene("acorn"));
  player.finish().wait(1).keys("Ctrl+Z").wait(1);
  EXPECT_EQ(player.world(), mine);
  EXPECT_EQ(&player.game().board().appearance.theme(), &themes().front());
  EXPECT_EQ(player.game().board().playback.speed(), 30);
  EXPECT_EQ(player.game().board().camera().zoom(), Zoom{10});
  EXPECT_FALSE(player.game().board().navigator.is_following());
}

TEST(Settling, AShipOutOfViewHasNotSettledAndASecondRunIsAnnouncedAgain) {
  Player ship(running(paused_on(Topology::plane(), glider(Heading::SouthEast)), 100));
  EXPECT_FALSE(ship.wait(20).frame().settling);

  Player player(running(paused_on(Topology::dead_edges({30, 30}), picture("####")), 30));
  EXPECT_THAT(player.wait(8).messages(), HasSubstr("Settled"));
  EXPECT_THAT(player.keys("Ctrl+R").wait(1).keys("Space").wait(8).messages(), HasSubstr("Settled"));
}

World soup_with_rule(const char* rule) {
  const Topology torus = Topology::torus({96, 96});
  return {Rule::parse(rule), torus, 0, Soup(0.3, 1).pattern(torus.rect())};
}

TEST(RandomRule, IsLivelyUnlikeThoseThatDieFreezeOrBoil) {
  for (const char* rule : {"B37/S238", "03/2468/5"})
    EXPECT_TRUE(stays_lively(soup_with_rule(rule))) << rule;
  // The last two are a wall with a few sparks, and thin noise.
  for (const char* rule : {"B8/S", "Maze", "Replicator", "Seeds", "B345/S013567", "B2/S0"})
    EXPECT_FALSE(stays_lively(soup_with_rule(rule))) << rule;
}

TEST(RandomRule, IsLivelyOnTheBoardThatIsThenSeenAndOneUndoGoesBack) {
  for (const Pattern& cells : {Pattern(), picture("#"), soup_with_rule("Life").cells}) {
    Player player(paused_on(Topology::torus({96, 96}), cells));
    const World before = player.world();
    const World after = player.keys("Shift+U").world();
    EXPECT_TRUE(stays_lively(after)) << after.rule.name();
    EXPECT_EQ(after.cells == cells, cells.population() > 1);
    EXPECT_THAT(player.messages(), HasSubstr("Rule " + after.rule.name()));
    EXPECT_EQ(player.keys("Ctrl+Z").world(), before);
  }
}

}  // namespace
}  // namespace petri
