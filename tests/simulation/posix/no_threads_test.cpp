#include "support/no_threads.h"

#include <gmock/gmock.h>

#include "session/boards.h"
#include "simulation/replay.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

// Each look at the clock takes a millisecond, so a turn is a few batches on any machine.
class WithNoThread : public testing::Test {
 protected:
  RunnerOptions ticking() {
    return {.clock = [this] { return now_seconds_ += 0.001; }};
  }
  // As the window does: only while a turn is due. Returns how many there were.
  int poll_until_at_rest(Runner& runner) {
    int turns = 0;
    for (; runner.due_seconds() && turns < 100'000; ++turns) runner.poll();
    return turns;
  }

  NoThreads no_threads_;
  double now_seconds_ = 0;
};

TEST_F(WithNoThread, AJumpTakesManyTurnsAndEndsOnTheRightCells) {
  const NewBoard board = soup_board({48, 40});
  Runner runner(board, ticking());
  const World start = world_in(runner);
  runner.go_to(300);
  EXPECT_GT(poll_until_at_rest(runner), 10);
  EXPECT_FALSE(runner.has_requests());
  EXPECT_EQ(runner.frame().generation, 300);
  EXPECT_EQ(world_in(runner).cells, reference_advance(start, 300).cells);
}

TEST_F(WithNoThread, ALongJumpShowsProgressTakesInAStrokeAndCanBeCancelled) {
  Runner runner(soup_board({256, 256}), ticking());
  runner.go_to(BigCount(1) << 60);
  for (int turn = 0; turn < 40; ++turn) runner.poll();
  ASSERT_TRUE(runner.frame().progress);

  runner.edit({.added = picture("11111111/11111111")});
  for (int turn = 0; turn < 5; ++turn) runner.poll();
  EXPECT_EQ(runner.frame().edit_count, 1);
  EXPECT_TRUE(runner.frame().progress);

  runner.cancel();
  runner.poll();
  EXPECT_THAT(notices_of(runner.frame()), testing::ElementsAre(testing::HasSubstr("cancelled")));
  EXPECT_FALSE(runner.frame().progress);
  EXPECT_LT(poll_until_at_rest(runner), 3);
}

TEST_F(WithNoThread, AFarJumpOnThePlaneEndsOnTheSameCellsAsWithNoTurns) {
  const NewBoard board{.world = {.cells = Soup(0.37, 1).pattern({0, 0, 96, 96})}};
  const BigCount far = BigCount(1) << 40;
  Runner runner(board, {});
  runner.go_to(far);
  runner.finish();
  Document whole(board, {});
  whole.advance(far);
  EXPECT_EQ(world_in(runner), whole.snapshot());
}

TEST_F(WithNoThread, RequestsWaitBehindAStepThatOutlastsItsTurn) {
  Runner runner(soup_board({48, 40}), ticking());
  BigCount seen;
  runner.step(50);
  runner.step(20);
  runner.snapshot([&](const World& world) { seen = world.generation; });
  poll_until_at_rest(runner);
  EXPECT_EQ(seen, 70);
}

TEST_F(WithNoThread, PlayAsksForTurnsUntilItIsPaused) {
  Runner runner(soup_board({256, 256}), ticking());
  runner.set_pace({.speed = uncapped_speed});
  runner.set_playing(true);
  for (int turn = 0; turn < 50; ++turn) {
    ASSERT_TRUE(runner.due_seconds());
    runner.poll();
  }
  runner.set_playing(false);
  EXPECT_LT(poll_until_at_rest(runner), 4);
  EXPECT_GT(runner.frame().generation, 0);
  const BigCount shown = runner.frame().generation;
  EXPECT_EQ(world_in(runner).generation, shown);
}

}  // namespace
}  // namespace petri
