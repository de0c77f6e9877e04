#include "simulation/runner/runner.h"

#include <gmock/gmock.h>

#include <atomic>
#include <chrono>
#include <future>
#include <thread>

#include "session/boards.h"
#include "simulation/replay.h"
#include "support/errors.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Runner, PlaysAtItsSpeedWhateverTheFrameRate) {
  for (const int frames : {1, 7, 60, 1000}) {
    Replay replay(board_of(glider_rows));
    replay.runner.set_pace({.speed = 30});
    replay.runner.set_playing(true);
    for (int frame = 0; frame < frames; ++frame) replay.after(2.0 / frames);
    EXPECT_EQ(replay.runner.frame().generation, 60) << frames;
    EXPECT_NEAR(replay.runner.frame().generations_per_second, 30, 2);
  }
}

TEST(Runner, AStepShowsOnlyEveryNthGeneration) {
  Replay replay(board_of("111"));
  replay.runner.set_pace({.speed = 100, .step = 6});
  replay.runner.set_playing(true);
  for (int frame = 0; frame < 50; ++frame) ASSERT_EQ(replay.after(0.02).generation % 6, 0);
  EXPECT_EQ(replay.runner.frame().generation, 96);
}

TEST(Runner, StopsAtTheFirstEmptyGenerationAndSaysSoOnce) {
  for (const double seconds : {2.0, 50.0}) {
    Replay replay(board_of("100/010/001"));
    replay.runner.set_pace({.speed = 1});
    replay.runner.set_playing(true);
    EXPECT_THAT(notices_of(replay.after(seconds)),
                ElementsAre("Stopped at generation 2: the board is empty"));
    EXPECT_FALSE(replay.runner.playing());
    EXPECT_TRUE(replay.next().notices.empty());
  }
}

TEST(Runner, AFrameEchoesTheRequestsThatItShows) {
  Replay replay(board_of("", Topology::torus({8, 8})));
  replay.runner.set_view({.view = {{{-1, 0}, 4, 1}}, .minimap_side = 4, .wants_bounds = true});
  const Sequence edit = replay.runner.edit({.added = picture("11")});
  EXPECT_LT(replay.runner.frame().sequence, edit);
  const Frame& frame = replay.next();
  EXPECT_EQ(frame.sequence, edit);
  EXPECT_THAT(frame.view.texels, ElementsAre(0, 1, 1, 0));
  EXPECT_EQ(frame.bounds, (CellRect{0, 0, 2, 1}));
  EXPECT_EQ(frame.minimap.viewport, (Viewport{{-4, -4}, 4, 4, 1}));
  EXPECT_EQ(frame.edit_count, 1);
  EXPECT_TRUE(frame.can_undo);
  EXPECT_FALSE(replay.runner.poll());
}

TEST(Runner, GoesToAnyGenerationForwardAndBack) {
  Replay replay(soup_board({20, 20}));
  const World start = world_in(replay.runner);
  for (const int generation : {37, 5, 36, 50, 0}) {
    replay.runner.go_to(generation);
    EXPECT_EQ(world_in(replay.runner), reference_advance(start, generation));
  }
  replay.runner.step(3);
  replay.runner.step_back();
  EXPECT_EQ(world_in(replay.runner), reference_advance(start, 2));
}

TEST(Runner, GenerationsAreExactPastSixtyFourBits) {
  Replay replay(board_of("111"));
  const BigCount far = BigCount::power_of_two(80) + 1;
  replay.runner.go_to(far);
  replay.runner.step_back();
  EXPECT_EQ(world_in(replay.runner), (World{.generation = far - 1, .cells = picture("111")}));
}

TEST(Runner, SaysWhereHistoryBegins) {
  NewBoard board = board_of("111");
  board.world.generation = 1000;
  Replay replay(board);
  replay.runner.step_back();
  EXPECT_THAT(notices_of(replay.next()), ElementsAre("History begins at generation 1,000"));
}

TEST(Runner, ABoardTooLargeForMemoryIsRefusedWithTheFigures) {
  EXPECT_THAT(error_from([] {
                const Runner runner(soup_board({1 << 25, 1 << 25}), {});
              }),
              HasSubstr("TiB"));
}

TEST(Runner, AChangeThatFailsIsReportedAndKeepsTheBoard) {
  Replay replay(board_of(glider_rows), {.engine = {&packed_engine}});
  const Sequence change = replay.runner.set_rule(Rule::parse("Bugs"));
  const Frame& frame = replay.next();
  ASSERT_THAT(notices_of(frame), ElementsAre(HasSubstr("packed")));
  EXPECT_EQ(frame.notices[0].kind, Notice::Kind::Error);
  EXPECT_EQ(frame.notices[0].sequence, change);
  EXPECT_EQ(frame.population, 5);
}

TEST(Runner, ASoupShowsItsSeedAsItRuns) {
  Replay replay(soup_board({10, 10}, 42));
  replay.runner.step();
  EXPECT_EQ(replay.next().facts.seed, 42);
}

TEST(Runner, AnAnswerThatThrowsIsReportedAndLaterOnesStillCome) {
  Replay replay(board_of(glider_rows));
  CellRect bounds;
  replay.runner.bounds([](CellRect) { throw Error("no use for it"); });
  replay.runner.bounds([&](CellRect found) { bounds = found; });
  EXPECT_THAT(notices_of(replay.next()), ElementsAre("no use for it"));
  EXPECT_EQ(bounds, (CellRect{0, 0, 3, 3}));
}

TEST(Runner, ARuleWithABoardIsOneThingToUndo) {
  Replay replay(board_of(glider_rows));
  replay.runner.edit({.toggled = picture("1")});
  const World before = world_in(replay.runner);
  replay.runner.set_rule(Rule::parse("HighLife"), Topology::torus({20, 10}));
  const World after{Rule::parse("HighLife"), Topology::torus({20, 10}), 0, before.cells};
  EXPECT_EQ(world_in(replay.runner), after);
  replay.runner.undo();
  EXPECT_EQ(world_in(replay.runner), before);
  replay.runner.redo();
  EXPECT_EQ(world_in(replay.runner), after);
}

TEST(Runner, AFailedJobAnswersThroughItsOwnCallback) {
  Replay replay(board_of(""));
  std::string outcome;
  replay.runner.query(
      "Thinking", [](Document&, const Checkpoint&) { throw Error("no idea"); },
      [&] { outcome = "done"; }, [&](const Failure& failure) { outcome = failure.message; });
  EXPECT_TRUE(replay.next().notices.empty());
  EXPECT_EQ(outcome, "no idea");
}

TEST(Runner, KnowsWhenABoardHasSettled) {
  Replay replay(board_of("011/110/010"));  // The R-pentomino, which settles at 1,103.
  replay.runner.set_pace({.speed = 1});
  replay.runner.set_playing(true);
  while (!replay.after(1).settling) ASSERT_LT(replay.runner.frame().generation, 1400);
  EXPECT_GT(replay.runner.frame().generation, 1103);
  EXPECT_EQ(replay.runner.frame().populations.back().population, 116);
  replay.runner.edit({.added = picture("11/11").moved_to({5000, 0})});
  EXPECT_FALSE(replay.next().settling);
}

TEST(Runner, AWorkingCircuitHasNotSettledHoweverFarOffItIsSeen) {
  // An electron on a wire that goes round the torus.
  Replay replay({{.rule = Rule::parse("WireWorld"),
                  .topology = Topology::torus({400, 8}),
                  .cells = picture("21" + std::string(398, '3')).translated({-200, 0})}});
  replay.runner.set_view({.view = {{{-200, -4}, 100, 2, 2}}});
  replay.runner.set_pace({.speed = 1});
  replay.runner.set_playing(true);
  for (int frame = 0; frame < 200; ++frame) ASSERT_FALSE(replay.after(1).settling) << frame;
  EXPECT_EQ(replay.runner.frame().population, 400);
}

// A runner on its thread, and a caller that sleeps until it is woken.
struct Threaded {
  explicit Threaded(const NewBoard& board, Clock clock = steady_seconds,
                    const EngineType* engine = &auto_engine)
      : runner(board, {.engine = {engine, Workers(1)}, .clock = std::move(clock), .wake = [this] {
                         woken = true;
                       }}) {}

  template <typename Condition>
  void poll_until(Condition is_met) {
    while (!(runner.poll() && is_met(runner.frame()))) {
      while (!woken.exchange(false)) std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }

  std::atomic<bool> woken = false;  // libstdc++'s semaphore can miss a release (GCC bug 104928).
  Runner runner;
};

NewBoard endless_chaos() {
  NewBoard board = soup_board({512, 512});
  board.world.rule = Rule::parse("B2/S");
  return board;
}

TEST(RunnerThread, EditsMadeWhilePlayingAreAllOnTheTimeline) {
  Threaded game(soup_board({64, 64}));
  const World start = world_in(game.runner);
  game.runner.set_pace({.speed = uncapped_speed});
  game.runner.set_playing(true);
  for (int stroke = 0; stroke < 20; ++stroke) {
    game.runner.set_view({.view = {{{stroke, 0}, 64, 64}, true, true}});
    const Sequence edit = game.runner.edit({.added = picture(glider_rows).moved_to({stroke, 0})});
    game.poll_until([&](const Frame& frame) { return frame.sequence >= edit; });
    EXPECT_EQ(game.runner.frame().view.viewport.corner.x, stroke);
  }
  game.runner.set_playing(false);
  const World result = world_in(game.runner);
  for (int undo = 0; undo < 21; ++undo) game.runner.undo();
  EXPECT_EQ(world_in(game.runner), start);
  for (int redo = 0; redo < 21; ++redo) game.runner.redo();
  EXPECT_EQ(world_in(game.runner), result);
}

TEST(RunnerThread, PlayGetsOnWhileTheViewNeverRests) {
  // On this clock, every look at the time finds that the batch has been going on for a while.
  Threaded game(soup_board({2048, 2048}),
                [now = std::make_shared<double>()] { return *now += 0.01; });
  game.runner.set_pace({.speed = uncapped_speed});
  game.runner.set_playing(true);
  for (int x = 0; game.runner.frame().generation < 50; ++x) {
    game.runner.set_view({.view = {{{x % 100, 0}, 16, 16}}});
    game.runner.poll();
    std::this_thread::yield();
  }
  EXPECT_TRUE(game.runner.playing());
}

TEST(RunnerThread, ALongGoToShowsProgressAndCanBeCancelled) {
  Threaded game(endless_chaos());
  const Sequence go_to = game.runner.go_to(BigCount::power_of_two(40));
  game.poll_until([](const Frame& frame) { return frame.progress.has_value(); });
  EXPECT_LT(game.runner.frame().sequence, go_to);
  EXPECT_EQ(game.runner.frame().progress.value_or(Progress{}).label,
            "Going to generation 1,099,511,627,776");
  game.runner.cancel();
  game.runner.finish();
  EXPECT_FALSE(game.runner.frame().progress);
  EXPECT_THAT(notices_of(game.runner.frame()), ElementsAre(HasSubstr("cancelled")));
}

TEST(RunnerThread, ALongGoToGivesWayToTheNext) {
  Threaded game(endless_chaos());
  game.runner.go_to(BigCount::power_of_two(40));
  game.poll_until([](const Frame& frame) { return frame.progress.has_value(); });
  game.runner.go_to(3);
  game.runner.finish();
  EXPECT_EQ(game.runner.frame().generation, 3);
  EXPECT_TRUE(game.runner.frame().notices.empty());
}

TEST(RunnerThread, ALongGoToTakesInEditsAndQueriesAndGivesWayToAnUndo) {
  Threaded game(board_of(glider_rows), steady_seconds, &byte_engine);
  game.runner.go_to(BigCount::power_of_two(60));
  game.poll_until([](const Frame& frame) { return frame.progress.has_value(); });
  game.runner.edit({.cleared = CellRect::everything(), .added = picture("11/11")});
  const World passed = world_in(game.runner);
  EXPECT_EQ(passed.cells, picture("11/11"));
  game.poll_until([&](const Frame& frame) { return frame.generation > passed.generation; });
  EXPECT_TRUE(game.runner.frame().progress);

  game.runner.undo();
  EXPECT_EQ(world_in(game.runner).cells.population(), 5);
  EXPECT_FALSE(game.runner.frame().progress);
}

TEST(RunnerThread, QuittingStopsAJobThatWouldNeverEnd) {
  std::promise<void> started;
  const std::future<void> has_started = started.get_future();
  bool was_stopped = false;
  {
    Runner runner(board_of(""), {});
    const auto job = [&](Document&, const Checkpoint& checkpoint) {
      started.set_value();
      while (checkpoint.keep_going(0)) std::this_thread::yield();
      was_stopped = true;
    };
    runner.query("Waiting", job, {});
    has_started.wait();
  }
  EXPECT_TRUE(was_stopped);
}

}  // namespace
}  // namespace petri
