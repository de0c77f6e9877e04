#include "storage/autosave.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <random>
#include <thread>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "formats/pattern_file.h"
#include "life/pattern_builder.h"
#include "life/small_board.h"
#include "life/soup.h"
#include "support/printing.h"
#include "support/scratch_folder.h"

#ifdef __linux__
#include <sys/wait.h>
#include <unistd.h>
#include "support/unfinished_files.h"
#endif

namespace petri {
namespace {

using testing::HasSubstr;
using testing::Optional;

void save(Autosave& autosave, NewBoard game, std::uint64_t edit_count = 0) {
  autosave.save(std::move(game), std::nullopt, autosave.next_ticket(edit_count));
}

KeptBoard kept_at(const std::string& stem) {
  return find_kept_board(stem).value_or(KeptBoard{});
}

NewBoard board_of(const Autosave& autosave) {
  return read_kept_board(kept_at(autosave.stem())).board;
}

class Autosaving : public testing::Test {
 protected:
  static NewBoard game_at(std::uint64_t generation) {
    return {.world = {Rule::parse("/2/3"), Topology::torus({31, 20}), generation, picture("12/21")},
            .facts = {.info = {"Name", "Someone", {"petri-autosave 9", "two"}},
                      .seed = ~std::uint64_t{0},
                      .fits_window = true}};
  }

  // Keeps a board as a game does that then quits. Returns its stem.
  std::string keep(std::uint64_t generation, bool has_work) const {
    Autosave autosave(state_);
    save(autosave, game_at(generation));
    autosave.save_record({.has_work = has_work});
    return autosave.stem();
  }
  std::vector<BigCount> kept_generations() const {
    std::vector<BigCount> generations;
    for (const KeptBoard& board : kept_boards(state_))
      generations.push_back(read_autosave(board.path).world.generation);
    return generations;
  }

  ScratchFolder folder_;
  std::string state_ = folder_ / "state/petri";
};

TEST_F(Autosaving, TheLastSaveComesBackAndIsAnOrdinaryPatternFile) {
  Autosave autosave(state_);
  EXPECT_THAT(kept_boards(state_), testing::IsEmpty());
  for (int generation = 0; generation <= 50; ++generation) save(autosave, game_at(generation));
  ASSERT_TRUE(autosave.flush());
  EXPECT_EQ(board_of(autosave), game_at(50));
  EXPECT_EQ(load_pattern(kept_at(autosave.stem()).path).world, game_at(50).world);
}

TEST_F(Autosaving, ARecordKeepsEveryValueAndUsersTextStaysText) {
  const BoardRecord record{
      .info = {"\"Gé\" = 1 # \\", "[setup]", {"", "'''", "has_work = false\t"}},
      .path = full_path(folder_ / "a b.rle"),
      .owns_path = true,
      .setup = {{.is_playing = true,
                 .speed = 0x1p200,
                 .is_top_speed = true,
                 .step = (std::uint64_t{1} << 62) - 1,
                 .is_fed = true,
                 .theme = "ember",
                 .scene = "comets",
                 .cell_size_px = 64,
                 .is_following = true,
                 .view = {{{max_coordinate - 1, -max_coordinate}, -3, 4, 1, 40, 7}}}}};
  write_board_record(folder_ / "record.toml", record);
  EXPECT_TRUE(read_board_record(folder_ / "record.toml") == record);
}

TEST_F(Autosaving, ABoardWhoseRecordIsDamagedCountsAsWork) {
  const std::string stem = keep(1, false);
  for (const char* text : {"", "has_work = fa", "has_work = 7\n[setup]\ncell_size = 0"}) {
    write_file(board_record_path(stem), text);
    EXPECT_TRUE(kept_at(stem).has_work) << text;
    const KeptContents contents = read_kept_board(kept_at(stem));
    EXPECT_EQ(contents.board.world, game_at(1).world);
    EXPECT_EQ(contents.record.setup.value_or(BoardSetup()).cell_size_px, 4);
  }
}

TEST_F(Autosaving, OnlyTheNewestBoardsThatWereLookedAtAreKeptButAllWork) {
  for (int generation = 1; generation <= 50; ++generation) keep(generation, generation <= 25);
  prune_kept_boards(state_, 1e9, {});
  const std::vector<BigCount> kept = kept_generations();
  ASSERT_EQ(kept.size(), 45U);
  EXPECT_EQ(kept[24], 1);
  EXPECT_EQ(kept.back(), 31);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(as_path(state_)), {}), 90);
}

TEST_F(Autosaving, TheBudgetNeverRemovesWorkAnOpenBoardOrATab) {
  const double work_bytes = static_cast<double>(kept_at(keep(1, true)).bytes);
  const Autosave open(kept_at(keep(2, false)));
  const std::string tab = keep(3, false);
  keep(4, false);
  EXPECT_EQ(prune_kept_boards(state_, 1, {tab}), work_bytes);
  EXPECT_THAT(kept_generations(), testing::ElementsAre(1, 3, 2));
  EXPECT_TRUE(Autosave(kept_at(open.stem())).is_held_elsewhere());
}

TEST_F(Autosaving, AHugeSaveReplacesASmallOneAndAnOlderSaveNeverANewer) {
  Autosave autosave(state_);
  save(autosave, game_at(1));
  const Autosave::Ticket late = autosave.next_ticket(0);
  autosave.save_huge(game_at(3).world.in_memory(), game_at(3).facts, std::nullopt,
                     autosave.next_ticket(0), {});
  autosave.save(game_at(2), std::nullopt, late);
  EXPECT_TRUE(autosave.flush());
  EXPECT_EQ(board_of(autosave), game_at(3));
  EXPECT_FALSE(std::filesystem::exists(as_path(autosave.stem() + ".mc.gz")));
}

TEST_F(Autosaving, TheCellsAfterTheLastEditStayUntilThereIsAnother) {
  Autosave autosave(state_);
  const auto last_edit_after = [&](std::uint64_t generation, std::uint64_t edit_count) {
    save(autosave, game_at(generation), edit_count);
    autosave.flush();
    return read_kept_board(kept_at(autosave.stem())).last_edit;
  };
  EXPECT_EQ(last_edit_after(5, 1), std::nullopt);
  EXPECT_EQ(last_edit_after(6, 1), game_at(5));
  EXPECT_EQ(last_edit_after(7, 1), game_at(5));
  EXPECT_EQ(last_edit_after(8, 2), std::nullopt);
  EXPECT_EQ(last_edit_after(9, 2), game_at(8));
  // As a kill leaves it, between setting the old cells aside and writing the new.
  remove_cells_files(autosave.stem());
  EXPECT_EQ(board_of(autosave), game_at(8));
}

TEST_F(Autosaving, AnUnreadableOrNewerAutosaveIsRefusedByNameAndStays) {
  const KeptBoard board = kept_at(keep(1, true));
  for (const std::string text : {"\x1F\x8B cut", "[M2]\n#C petri-autosave 2\n", "3o!"}) {
    write_file(board.path, text);
    EXPECT_THAT(failure_of([&] { read_kept_board(board); }).value_or(Failure()).message,
                HasSubstr(board.path));
    prune_kept_boards(state_, 0, {});
    EXPECT_EQ(read_file(board.path, 99), text);
  }
}

TEST_F(Autosaving, SparseCellsMayTakeMoreMemoryThanASoup) {
  EXPECT_TRUE(is_small_board(3e6, 6'000'000));
  EXPECT_FALSE(is_small_board(15e6, 30'000'000));
  EXPECT_TRUE(is_small_board(15e6, 160'000));
  EXPECT_FALSE(is_small_board(4e9, 160'000));
}

TEST_F(Autosaving, AFailureIsReportedOnceAndSavingGoesOn) {
  write_file(folder_ / "state", "in the way");
  Autosave autosave(state_);
  for (int attempt = 0; attempt < 2; ++attempt) {
    save(autosave, game_at(1));
    EXPECT_FALSE(autosave.flush());
  }
  EXPECT_THAT(autosave.take_problem(), Optional(HasSubstr("not a directory")));
  EXPECT_EQ(autosave.take_problem(), std::nullopt);
  std::filesystem::remove(as_path(folder_ / "state"));
  save(autosave, game_at(2));
  EXPECT_TRUE(autosave.flush());
  EXPECT_EQ(board_of(autosave), game_at(2));
}

#ifdef __linux__
bool has_unfinished_file(const std::string& folder) {
  return std::ranges::any_of(std::filesystem::directory_iterator(as_path(folder)),
                             [](const auto& file) { return file.path().extension() == ".tmp"; });
}

// Saves over and over for as long as its parent lives.
[[noreturn]] void autosave_until_killed(const std::string& stem, NewBoard game, pid_t parent) {
  Autosave autosave(kept_at(stem));
  while (getppid() == parent) {
    game.world.generation = game.world.generation + 1;
    save(autosave, game);
    if (!autosave.flush()) break;
  }
  _exit(1);
}

// The suite's name has it run first, while the process has no threads to spoil a fork.
using AutosavingDeathTest = Autosaving;

TEST_F(AutosavingDeathTest, KillsAtRandomMomentsLeaveAWholeBoard) {
  NewBoard game{.world = {.cells = Soup(0.5, 1).pattern({0, 0, 200, 200})}};
  const std::string stem = [&] {
    Autosave autosave(state_);
    save(autosave, game);
    return autosave.stem();
  }();
  std::mt19937 chance(1);
  int kills_in_mid_write = 0;
  for (int kills = 0; kills < 50 || kills_in_mid_write < 5; ++kills) {
    ASSERT_LT(kills, 2000) << "no file was being written when the kills came";
    const pid_t parent = getpid();
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) autosave_until_killed(stem, game, parent);
    std::this_thread::sleep_for(std::chrono::microseconds(chance() % 20'000));
    // Every other kill lies in wait for a write, which on a quick disk is a small part of the time.
    for (int look = 0; kills % 2 == 1 && look < 5000 && !is_writing_in(child, state_); ++look) {
      std::this_thread::yield();
    }
    kill(child, SIGSTOP);
    ASSERT_EQ(waitpid(child, nullptr, WUNTRACED), child);
    kills_in_mid_write += is_writing_in(child, state_) ? 1 : 0;
    kill(child, SIGKILL);
    int status = 0;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    ASSERT_TRUE(testing::KilledBySignal(SIGKILL)(status));

    remove_abandoned_temporaries(state_);
    const NewBoard restored = read_autosave(kept_at(stem).path);
    ASSERT_TRUE(restored.world.cells == game.world.cells);
    ASSERT_GE(restored.world.generation, game.world.generation);
    ASSERT_FALSE(has_unfinished_file(state_));
    game = restored;
  }
}
#endif

}  // namespace
}  // namespace petri
