#include <gmock/gmock.h>

#include <atomic>
#include <filesystem>
#include <thread>

#include "base/os/files.h"
#include "formats/pattern_file.h"
#include "game/player.h"
#include "support/printing.h"

#ifdef __linux__
#include "base/os/paths.h"
#include "support/file_size_limit.h"
#endif

namespace petri {
namespace {

namespace fs = std::filesystem;

// Plain `petri`, on a soup just too large for a small autosave.
class HugeGame : public testing::Test {
 protected:
  HugeGame() {
    player_.game().board().changes.start({.size = {5600, 5000}, .density = 0.37, .seed = 1});
    player_.finish();
  }

  std::string autosave_path() { return player_.game().board().autosave.stem() + ".petri"; }
  std::uintmax_t autosave_bytes() { return fs::file_size(as_path(autosave_path())); }
  // What a kill would leave.
  World on_disk() { return Document(read_autosave(autosave_path())).snapshot(); }

  Player player_{plain_and_paused()};
};

TEST_F(HugeGame, ADrawingReachesTheDiskAtOnceAndCostsItOnlyItsOwnBytes) {
  player_.keys(". .").stroke({0, 0}, {500, 0}).wait(0.5);
  EXPECT_LT(autosave_bytes(), 50'000);
  EXPECT_TRUE(on_disk() == player_.world());

  const World left = player_.keys(".").world();
  EXPECT_TRUE(player_.restart(plain_and_paused()).world() == left);
  const std::uintmax_t whole_bytes = autosave_bytes();
  EXPECT_GT(whole_bytes, 1'000'000);

  player_.keys(".")
      .stroke({0, 90}, {500, 90})
      .wait(0.5)
      .stroke({0, 900}, {500, 900})
      .keys("Ctrl+Z")
      .wait(0.5);
  EXPECT_EQ(read_autosave(autosave_path()).world.cells.stored()->drawings.size(), 3);
  EXPECT_LT(autosave_bytes(), whole_bytes + 50'000);
  EXPECT_TRUE(on_disk() == player_.world());
}

TEST_F(HugeGame, WhatIsPouredReachesTheDiskAsDrawingsDo) {
  player_.game().board().playback.set_speed(10);
  player_.keys("Shift+D Space").press({0, 0}).wait(0.1).drag({500, 0}).wait(0.2);
  player_.release().keys("Space").wait(0.5);
  EXPECT_LT(autosave_bytes(), 100'000);
  EXPECT_TRUE(on_disk() == player_.world());
}

TEST_F(HugeGame, ADrawingOnAnEarlierGenerationLeavesTheLaterOnesToAnotherBoard) {
  player_.keys(". .")
      .stroke({0, 0}, {500, 0})
      .wait(0.5)
      .keys(",")
      .stroke({0, 90}, {500, 90})
      .wait(0.5);
  EXPECT_TRUE(on_disk() == player_.world());
  const std::vector<KeptBoard> boards = player_.game().boards.list();
  ASSERT_TRUE(boards.at(1).has_work);
  EXPECT_EQ(read_autosave(boards[1].path).world.generation, 2);
}

TEST_F(HugeGame, ADrawingWhoseAutosaveWasStoppedIsSavedSoonAfter) {
  player_.stroke({0, 0}, {500, 0}).game().board().autosave.save_edits();
  player_.game().board().runner.cancel();
  player_.finish().wait(4);
  EXPECT_TRUE(on_disk() == player_.world());
}

TEST_F(HugeGame, RunningAloneIsSavedSeldom) {
  player_.wait(0.5).keys(".").wait(6);
  EXPECT_EQ(read_autosave(autosave_path()).world.generation, 0);
  player_.move_clock(600);
  player_.finish().finish();
  EXPECT_EQ(read_autosave(autosave_path()).world.cells.stored()->generation, 1);
}

#ifdef __linux__
TEST_F(HugeGame, TheDrawingIsKeptEvenIfTheWholeBoardWillNotFitOnTheDisk) {
  const World drawn = player_.keys(".").stroke({0, 0}, {500, 0}).world();
  const FileSizeLimit limit(100'000);
  const Game::Closing closing = player_.game().close();
  EXPECT_FALSE(closing.has_lost_drawing);
  EXPECT_THAT(closing.warnings, testing::Contains(testing::HasSubstr("the autosave failed")));
  EXPECT_TRUE(on_disk() == drawn);
}
#endif

TEST_F(HugeGame, ADamagedAutosaveStaysAsItIsAndTheGameStarts) {
  const std::string path = autosave_path();
  player_.keys(".").restart(paused_in_window());
  std::string bytes = read_file(path, 1 << 24);
  bytes[bytes.size() / 2] ^= 1;
  write_file(path, bytes);
  EXPECT_THAT(player_.restart(plain_and_paused()).messages(), testing::HasSubstr("damaged"));
  EXPECT_EQ(player_.frame().topology.size, (CellSize{100, 75}));
  player_.stroke({0, 0}, {5, 0}).restart(plain_and_paused());
  EXPECT_TRUE(read_file(path, 1 << 24) == bytes);
}

TEST_F(HugeGame, DamageAmidTheDrawingsIsNamedAndTheFileIsNeverSavedOver) {
  const std::string path = autosave_path();
  player_.stroke({0, 0}, {500, 0}).wait(0.5);
  const std::uintmax_t first_bytes = autosave_bytes();
  const Pattern first = player_.cells();
  player_.stroke({0, 90}, {500, 90}).wait(0.5).stroke({0, 900}, {500, 900}).wait(0.5);
  player_.kill_and_restart(paused_in_window());
  std::string bytes = read_file(path, 1 << 24);
  bytes[first_bytes + 20] ^= 1;
  write_file(path, bytes);

  EXPECT_THAT(player_.restart(plain_and_paused()).messages(), testing::HasSubstr("damaged"));
  EXPECT_GE(player_.frame().population, first.population());
  player_.stroke({0, -900}, {500, -900}).restart(plain_and_paused());
  EXPECT_TRUE(read_file(path, 1 << 24) == bytes);
}

TEST_F(HugeGame, RewindReachesTheLastEditAfterARestart) {
  const World drawn = player_.keys(".").stroke({0, 0}, {500, 0}).world();
  player_.keys(". .").restart(plain_and_paused()).keys(".").restart(plain_and_paused());
  EXPECT_EQ(player_.frame().generation, 4);
  EXPECT_TRUE(player_.keys("Ctrl+R").world() == drawn);
}

TEST_F(HugeGame, AClearLetsTheCellsGoAndUndoBringsThemBack) {
  player_.game().board().changes.start({.size = {9000, 9000}, .density = 0.37, .seed = 2});
  const World drawn = player_.finish().keys(".").stroke({0, 0}, {500, 0}).world();
  const std::shared_ptr<Board> board = player_.game().workspace.shared_current();
  ASSERT_GT(board->frame().memory_bytes, 16 << 20);
  player_.game().commands.run("play.step");  // No frame has shown it yet.
  player_.keys("Ctrl+N").wait(2).move_clock(600);
  EXPECT_FALSE(board->autosave.is_pending());
  player_.wait(1);
  EXPECT_EQ(board->frame().memory_bytes, 0);
  EXPECT_TRUE(player_.keys("Ctrl+Z ,").world() == drawn);
}

TEST_F(HugeGame, FillsTheWindowAndZMagnifiesTheCellsAtThePointer) {
  EXPECT_EQ(player_.game().board().camera().board_pixels().height, 300);
  const Sample& lens = player_.hover({800, -400}).hold("Z").frame().lens;
  ASSERT_EQ(lens.viewport.shrink, 0);
  EXPECT_EQ(lens.viewport.cells().centre(), player_.game().board().pointer.cell());
  std::vector<std::uint8_t> expected(lens.texels.size());
  const Viewport viewport = lens.viewport;
  sample(player_.cells(), viewport, expected);
  EXPECT_EQ(player_.frame().lens.texels, expected);
  EXPECT_TRUE(player_.let_go("Z").frame().lens.texels.empty());
}

TEST(LargestBoard, FitsTheMemoryThatIsFree) {
  Player player;
  const BoardChanges& changes = player.game().board().changes;
  for (const double free_bytes : {2e5, 3e8, 5e10}) {
    const std::int64_t side = changes.largest_side({}, free_bytes);
    EXPECT_LE(changes.memory_needed_bytes({.size = {side, side}}), free_bytes);
    EXPECT_GT(changes.memory_needed_bytes({.size = {2 * side, 2 * side}}), free_bytes);
  }
}

TEST(Quitting, DuringALongSaveOffersToWaitForIt) {
  for (const bool waits : {true, false}) {
    GameOptions options = paused_in_window(picture("##"));
    options.threaded = true;
    Player player(options);
    Game& game = player.game();
    std::atomic<bool> is_held = true;
    game.board().runner.query("Slow",
                              [&](Document&, const Checkpoint& checkpoint) {
                                while (is_held) checkpoint.throw_if_stopped(0);
                              },
                              {});
    game.board().files.save(player.folder / "saved.rle");
    while (!game.progress()) game.update();

    game.request_quit();
    ASSERT_TRUE(game.messages.question());
    game.messages.answer(waits ? 0 : 1);
    game.update();
    EXPECT_FALSE(waits && player.host.has_quit);
    is_held = !waits;
    EXPECT_TRUE(player.finish().host.has_quit);
    EXPECT_TRUE(!waits || fs::exists(as_path(player.folder / "saved.rle")));
  }
}

TEST(Quitting, CompletesAnUndoHoweverSlow) {
  GameOptions options = paused_in_window(picture("##"));
  options.threaded = true;
  Player player(options);
  Game& game = player.keys("Ctrl+A Delete").game();
  std::atomic<int> waits = 0;
  game.board().runner.query("Slow",
                            [&](Document&, const Checkpoint& checkpoint) {
                              while (waits < 3) checkpoint.throw_if_stopped(0);
                            },
                            {});
  game.commands.run("edit.undo");
  game.close(Checkpoint([&](double) { return ++waits > 0; }));
  EXPECT_EQ(player.cells(), picture("##"));
}

TEST(Benchmark, PausesTheBoardAndThenShowsItsTable) {
  GameOptions options = no_arguments();
  options.benchmark = [](const Checkpoint&) { return BenchmarkTable{.text = "table"}; };
  Player player(options);
  player.game().commands.run("study.benchmark");
  EXPECT_FALSE(player.finish().frame().playing);
  EXPECT_TRUE(player.host.is_open(Panel::Benchmark));
  EXPECT_EQ(player.game().benchmark.table().text, "table");
  EXPECT_FALSE(player.game().benchmark.is_running());
}

}  // namespace
}  // namespace petri
