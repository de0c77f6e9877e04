#include <gmock/gmock.h>
#include <pthread.h>

#include <atomic>
#include <thread>

#include "session/boards.h"
#include "simulation/replay.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

Feeder glider_feeder() {
  return std::make_shared<const std::function<Edit(const FeedingTime&)>>(
      [](const FeedingTime&) { return Edit{.toggled = picture(glider_rows)}; });
}

// A board in a file that can be made unreadable.
NewBoard stored_glider(const std::shared_ptr<bool>& is_readable) {
  const auto read = [is_readable](const Workers&, const Checkpoint&,
                                  const StoredBoard::Taker& take) {
    if (!*is_readable) throw Error("the disk is away");
    take(picture(glider_rows));
  };
  return {.world = {.cells = std::make_shared<const StoredBoard>(
                        StoredBoard{.bounds = {0, 0, 3, 3}, .read_cells = read})}};
}

TEST(Rest, ABoardHoldsStillAndThenPlaysOnAsItDid) {
  Replay replay(board_of(glider_rows));
  replay.runner.set_pace({.speed = 10});
  replay.runner.set_playing(true);
  replay.after(1);
  replay.runner.rest();
  EXPECT_EQ(replay.after(100).generation, 10);
  EXPECT_TRUE(replay.runner.playing());
  replay.runner.resume();
  EXPECT_EQ(replay.after(1).generation, 20);
}

TEST(Rest, ABoardThatWaitsForCellsRunsOnceItHasThemAndIsResumed) {
  Replay replay(board_of(""));
  replay.runner.set_playing(true);
  replay.after(1);
  replay.runner.rest(true);
  EXPECT_TRUE(replay.next().waits_for_cells);
  replay.runner.edit({.added = picture("111")});
  EXPECT_EQ(replay.after(1).generation, 0);
  replay.runner.resume();
  EXPECT_EQ(replay.after(1).generation, 30);
}

TEST(Rest, TheLastPictureStaysUntilTheBoardIsResumed) {
  Replay replay(board_of("11"));
  replay.runner.set_view({.view = {{{0, 0}, 3, 1}}});
  replay.next();
  replay.runner.rest();
  replay.runner.edit({.added = picture("111")});
  EXPECT_THAT(replay.next().view.texels, testing::ElementsAre(1, 1, 0));
  EXPECT_EQ(replay.runner.frame().population, 3);
  replay.runner.resume();
  EXPECT_THAT(replay.next().view.texels, testing::ElementsAre(1, 1, 1));
}

TEST(Rest, FreedCellsComeBackExactlyForAQuery) {
  Replay replay(soup_board({40, 40}));
  replay.runner.set_feeder(glider_feeder());
  replay.runner.set_playing(true);
  replay.after(1);
  replay.runner.edit({.toggled = picture("111")});
  const auto log_of = [](Document& document, const Checkpoint&) { return document.edit_log(); };
  const EditLog log = replay.runner.wait_for(log_of);
  replay.after(1);
  const World before = world_in(replay.runner);
  const Frame shown = replay.runner.frame();

  replay.runner.rest(true);
  replay.runner.set_pace({.speed = 5});
  const Frame& freed = replay.next();
  EXPECT_EQ(freed.memory_bytes, 0);
  EXPECT_GT(freed.history_bytes, 0);
  EXPECT_EQ(std::tie(freed.generation, freed.population, freed.facts, freed.save, freed.revision),
            std::tie(shown.generation, shown.population, shown.facts, shown.save, shown.revision));

  EXPECT_EQ(world_in(replay.runner), before);
  EXPECT_GT(replay.runner.frame().memory_bytes, 0);
  EXPECT_TRUE(replay.runner.wait_for(log_of).since(log));
}

TEST(Rest, CellsThatHistoryCannotBringBackAreKept) {
  Replay replay(board_of(glider_rows), {.history_budget_bytes = 1});
  replay.runner.rest(true);
  EXPECT_GT(replay.next().memory_bytes, 0);
  EXPECT_EQ(world_in(replay.runner).cells, picture(glider_rows));
}

TEST(Rest, CellsThatFailToComeBackCanBeAskedForAgain) {
  const auto is_readable = std::make_shared<bool>(true);
  Replay replay(stored_glider(is_readable));
  replay.runner.set_playing(true);
  replay.runner.rest(true);
  replay.next();
  *is_readable = false;
  EXPECT_THROW(replay.runner.wait_for([](Document&, const Checkpoint&) { return 0; }), Error);
  replay.runner.resume();
  EXPECT_THAT(notices_of(replay.next()), testing::ElementsAre("the disk is away"));
  EXPECT_EQ(replay.after(1).population, 5);

  *is_readable = true;
  replay.runner.resume();
  replay.after(1);
  EXPECT_EQ(world_in(replay.runner),
            reference_advance(board_of(glider_rows).world.in_memory(), 30));
}

TEST(RestThread, ABoardHoldsAThreadOnlyWhileItIsAwakeOrHasRequests) {
  std::atomic<int> threads = 0;
  pthread_key_t mark{};  // MinGW frees a thread_local before it runs its destructor.
  pthread_key_create(&mark, [](void* count) { --*static_cast<std::atomic<int>*>(count); });
  const auto mark_thread = [&threads, mark, caller = std::this_thread::get_id()] {
    if (std::this_thread::get_id() == caller || pthread_getspecific(mark) != nullptr) return;
    ++threads;
    pthread_setspecific(mark, &threads);
  };
  Runner runner(board_of(glider_rows), {.wake = mark_thread});
  runner.finish();
  EXPECT_EQ(threads, 0);
  runner.set_playing(true);
  runner.finish();
  for (int round = 0; round < 50; ++round) {
    runner.rest(round % 2 == 0);
    runner.finish();
    ASSERT_EQ(threads, 0);
    runner.set_view({.minimap_side = round + 1});
    ASSERT_EQ(world_in(runner).cells.population(), 5);
    ASSERT_EQ(threads, 0);
    runner.resume();
  }
}

TEST(RestThread, ALongGoToEndsWhereItHasGotTo) {
  Runner runner(board_of(glider_rows), {.engine = {&byte_engine}});
  runner.go_to(BigCount::power_of_two(60));
  runner.rest(true);
  runner.finish();
  EXPECT_GT(runner.frame().generation, 0);
  EXPECT_EQ(runner.frame().population, 5);
  EXPECT_THAT(notices_of(runner.frame()), testing::IsEmpty());
}

}  // namespace
}  // namespace petri
