// A board that comes back in a later run of the program, and what it needs kept for that.

#include <gmock/gmock.h>

#include "session/boards.h"
#include "simulation/replay.h"
#include "support/printing.h"

namespace petri {
namespace {

const Topology small_torus = Topology::torus({30, 30});

NewBoard drawn_glider() {
  NewBoard board = board_of(glider_rows, small_torus);
  board.world.generation = 25;
  return board;
}

// No generations lead from the glider to this.
NewBoard later_blinker() {
  NewBoard board = board_of("111", small_torus);
  board.world.generation = 9000;
  board.facts.fits_window = true;
  return board;
}

std::optional<World> at_last_edit_in(Runner& runner) {
  return runner.wait_for([](Document& document, const Checkpoint&) {
    const World* const world = document.at_last_edit();
    return world != nullptr ? std::optional(*world) : std::nullopt;
  });
}

TEST(RestoredBoard, ItsUnsavedWorkIsUnlikeAnyLaterDrawing) {
  Replay replay(drawn_glider(), {.save = {.drawing_id = 1}});
  const SaveState start = replay.next().save;
  EXPECT_TRUE(start.has_unsaved_drawing());
  replay.runner.edit({.toggled = picture("1")});
  replay.runner.step();
  EXPECT_GT(replay.next().save.drawing_id, 1);
  replay.runner.undo();
  EXPECT_EQ(replay.next().save, start);
}

TEST(RestoredBoard, RewindAndUndoReachItsLastEditAndRedoComesBack) {
  for (const bool rewinds : {true, false}) {
    Replay replay(later_blinker(), {.last_edit = drawn_glider()});
    EXPECT_EQ(at_last_edit_in(replay.runner), drawn_glider().world);
    replay.runner.step(3);
    const World present = world_in(replay.runner);
    EXPECT_EQ(replay.runner.frame().timeline.first, 9000);
    rewinds ? replay.runner.rewind() : replay.runner.undo();
    EXPECT_EQ(world_in(replay.runner), drawn_glider().world);
    EXPECT_EQ(replay.runner.frame().timeline.last, 25);
    replay.runner.redo();
    EXPECT_EQ(world_in(replay.runner), present);
  }
}

TEST(RestoredBoard, ARewindKeepsTheSizeOfTheWindow) {
  Replay replay(later_blinker(), {.last_edit = drawn_glider()});
  replay.runner.refit({50, 40});
  World expected = drawn_glider().world.in_memory();
  expected.topology.size = {50, 40};
  EXPECT_EQ(at_last_edit_in(replay.runner), expected);
  replay.runner.rewind();
  EXPECT_EQ(world_in(replay.runner), expected);
}

TEST(RestoredBoard, AStoredLastEditIsReadOnlyWhenItIsNeeded) {
  int reads = 0;
  const auto read = [&](const Workers&, const Checkpoint&, const StoredBoard::Taker& take) {
    ++reads;
    take(picture(glider_rows));
  };
  const NewBoard stored{.world = {.topology = small_torus,
                                  .generation = 25,
                                  .cells = std::make_shared<const StoredBoard>(
                                      StoredBoard{25, {0, 0, 3, 3}, 0, read})}};
  Replay replay(later_blinker(), {.last_edit = stored});
  EXPECT_EQ(at_last_edit_in(replay.runner), std::nullopt);
  EXPECT_EQ(reads, 0);
  replay.runner.rewind();
  EXPECT_EQ(world_in(replay.runner), drawn_glider().world);
}

TEST(RestoredBoard, UndoAndRedoSayWhenThereIsNoChangeLeft) {
  Replay replay(later_blinker(), {.last_edit = drawn_glider()});
  int calls = 0;
  replay.runner.refit({50, 40});
  replay.runner.step(2);
  replay.runner.edit({.toggled = picture("1")});
  replay.runner.redo([&] { ++calls; });
  replay.runner.undo([&] { calls += 100; });
  replay.runner.undo([&] { calls += 10; });
  EXPECT_EQ(replay.next().generation, 9002);
  EXPECT_EQ(replay.runner.frame().population, 3);
  EXPECT_EQ(calls, 11);
}

TEST(BoardInfo, ANewNameIsUnsavedWorkThatCanBeUndone) {
  Replay replay(drawn_glider());
  replay.runner.set_info({});
  EXPECT_EQ(replay.next().edit_count, 0);
  replay.runner.set_info({.name = "Mine"});
  EXPECT_TRUE(replay.next().save.has_unsaved_drawing());
  EXPECT_EQ(replay.runner.frame().edit_count, 1);
  replay.runner.undo();
  EXPECT_EQ(replay.next().facts.info.name, "");
  EXPECT_FALSE(replay.runner.frame().save.has_unsaved_drawing());
  replay.runner.redo();
  EXPECT_EQ(replay.next().facts.info.name, "Mine");
}

TEST(BoardInfo, ARewindPassesANewNameByAndKeepsIt) {
  Replay replay(drawn_glider());
  replay.runner.step(4);
  replay.runner.set_info({.name = "Mine"});
  replay.runner.step(4);
  const SaveState save = replay.next().save;
  replay.runner.rewind();
  EXPECT_EQ(world_in(replay.runner), drawn_glider().world);
  EXPECT_EQ(replay.runner.frame().facts.info.name, "Mine");
  EXPECT_EQ(replay.runner.frame().save, save);
}

TEST(BoardInfo, AFileThatAnotherBoardWasSavedToIsForgottenAtEveryMoment) {
  Replay replay(drawn_glider(), {.save = {.drawing_id = 1}});
  replay.runner.note_saved({"a.rle", replay.next().save});
  replay.runner.step(4);
  replay.runner.forget_path("b.rle");
  EXPECT_EQ(replay.next().facts.path, "a.rle");
  replay.runner.forget_path("a.rle");
  replay.runner.rewind();
  EXPECT_EQ(replay.next().facts.path, "");
  EXPECT_TRUE(replay.runner.frame().save.has_unsaved_drawing());
}

}  // namespace
}  // namespace petri
