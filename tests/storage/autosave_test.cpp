#include "storage/autosave.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <random>
#include <thread>

#include "base/os/files.h"
#include "formats/pattern_file.h"
#include "life/pattern_builder.h"
#include "life/soup.h"
#include "support/printing.h"
#include "support/scratch_folder.h"

#ifdef __linux__
#include <sys/wait.h>
#include <unistd.h>
#include "base/os/paths.h"
#include "support/unfinished_files.h"
#endif

namespace petri {
namespace {

using testing::HasSubstr;
using testing::Optional;

void save(Autosave& autosave, NewBoard game) {
  autosave.save(std::move(game), autosave.next_ticket());
}

void save(Autosave&& autosave, NewBoard game) {
  save(autosave, std::move(game));
}

class Autosaving : public testing::Test {
 protected:
  static NewBoard game_at(std::uint64_t generation) {
    return {.world = {Rule::parse("/2/3"), Topology::torus({31, 20}), generation, picture("12/21")},
            .facts = {.info = {"Name", "Someone", {"petri-autosave 9", "two"}},
                      .seed = ~std::uint64_t{0},
                      .fits_window = true}};
  }
  Autosave main_slot() const { return {state_, Autosave::Slot::Main}; }
  Autosave other_slot() const { return {state_, Autosave::Slot::Other}; }

  ScratchFolder folder_;
  std::string state_ = folder_ / "state/petri";
};

TEST_F(Autosaving, AFirstGameHasNothingToRestore) {
  Autosave autosave = main_slot();
  EXPECT_EQ(autosave.restore(), std::nullopt);
  EXPECT_EQ(autosave.take_problem(), std::nullopt);
}

TEST_F(Autosaving, TheNextGameComesBackToTheLastSave) {
  {
    Autosave autosave = main_slot();
    for (int generation = 0; generation <= 50; ++generation) save(autosave, game_at(generation));
  }
  EXPECT_EQ(main_slot().restore(), game_at(50));
  save(main_slot(), {});
  EXPECT_EQ(main_slot().restore(), NewBoard());
}

TEST_F(Autosaving, AnotherGameKeepsItsOwnWorkAndLeavesTheMainBoardAlone) {
  save(main_slot(), game_at(1));
  save(other_slot(), game_at(2));
  save(other_slot(), game_at(3));
  EXPECT_EQ(main_slot().restore(), game_at(1));
  const std::vector<AutosavedGame> others = main_slot().other_games();
  ASSERT_EQ(others.size(), 2U);
  EXPECT_EQ(load_pattern(others[0].path).world, game_at(3).world);
  EXPECT_EQ(read_autosave(others[1].path), game_at(2));
}

TEST_F(Autosaving, OnlyTheNewestOtherGamesAreKept) {
  for (int generation = 1; generation <= 22; ++generation) save(other_slot(), game_at(generation));
  const std::vector<AutosavedGame> others = main_slot().other_games();
  ASSERT_EQ(others.size(), 20U);
  EXPECT_EQ(load_pattern(others.back().path).world.generation, 3);
}

TEST_F(Autosaving, TheBudgetRemovesTheOldestButNeverAnOpenGames) {
  Autosave open = other_slot();
  save(open, game_at(1));
  ASSERT_TRUE(open.flush());
  const auto budget = static_cast<double>(std::filesystem::file_size(as_path(open.path()))) * 3.5;
  for (int generation = 2; generation <= 9; ++generation)
    save(Autosave(state_, Autosave::Slot::Other, {}, budget), game_at(generation));

  std::vector<BigCount> kept;
  for (const AutosavedGame& game : main_slot().other_games())
    kept.push_back(read_autosave(game.path).world.generation);
  EXPECT_THAT(kept, testing::ElementsAre(9, 8, 1));
}

TEST_F(Autosaving, AHugeSaveReplacesASmallOneAndAnOlderSaveNeverANewer) {
  Autosave autosave = main_slot();
  save(autosave, game_at(1));
  const std::uint64_t late = autosave.next_ticket();
  autosave.save_huge(game_at(3).world, game_at(3).facts, std::nullopt, autosave.next_ticket(), {});
  autosave.save(game_at(2), late);
  EXPECT_TRUE(autosave.flush());
  EXPECT_EQ(autosave.restore(), game_at(3));
  EXPECT_FALSE(std::filesystem::exists(as_path(autosave.path())));
}

TEST_F(Autosaving, OneThatMemoryIsShortForKeepsItsNameAndIsNotSavedOver) {
  save(main_slot(), game_at(1));
  {
    Autosave autosave = main_slot();
    autosave.restore();
    autosave.give_up_restoring({Failure::Kind::OutOfMemory, "no room"});
    EXPECT_THAT(autosave.take_problem(),
                Optional(HasSubstr("no room; it is kept for the next start")));
    save(autosave, game_at(2));
  }
  EXPECT_EQ(main_slot().restore(), game_at(1));
}

TEST_F(Autosaving, TwoGamesAtOnceDoNotOverwriteEachOther) {
  Autosave first = main_slot();
  Autosave second = main_slot();
  EXPECT_NE(first.path(), second.path());
  EXPECT_THAT(second.take_problem(), Optional(HasSubstr(second.path())));
}

TEST_F(Autosaving, AnUnreadableOrNewerAutosaveIsSetAside) {
  for (const std::string text : {"\x1F\x8B cut", "[M2]\n#C petri-autosave 2\n", "3o!"}) {
    Autosave autosave = main_slot();
    write_file(autosave.path(), text);
    EXPECT_EQ(autosave.restore(), std::nullopt);
    save(autosave, game_at(1));
    EXPECT_TRUE(autosave.flush());
    const std::string problem = autosave.take_problem().value_or("");
    ASSERT_THAT(problem, HasSubstr("it is kept as "));
    EXPECT_EQ(read_file(problem.substr(problem.rfind(state_)), 99), text);
  }
}

TEST_F(Autosaving, SparseCellsMayTakeMoreMemoryThanASoup) {
  EXPECT_TRUE(Autosave::is_small(3e6, 6'000'000));
  EXPECT_FALSE(Autosave::is_small(15e6, 30'000'000));
  EXPECT_TRUE(Autosave::is_small(15e6, 160'000));
  EXPECT_FALSE(Autosave::is_small(4e9, 160'000));
}

TEST_F(Autosaving, AFailureIsReportedOnceAndSavingGoesOn) {
  write_file(folder_ / "state", "in the way");
  Autosave autosave = main_slot();
  for (int attempt = 0; attempt < 2; ++attempt) {
    save(autosave, game_at(1));
    EXPECT_FALSE(autosave.flush());
  }
  EXPECT_THAT(autosave.take_problem(), Optional(HasSubstr("not a directory")));
  EXPECT_EQ(autosave.take_problem(), std::nullopt);
  std::filesystem::remove(as_path(folder_ / "state"));
  save(autosave, game_at(2));
  EXPECT_TRUE(autosave.flush());
  EXPECT_EQ(autosave.restore(), game_at(2));
}

#ifdef __linux__
bool has_unfinished_file(const std::string& folder) {
  return std::ranges::any_of(std::filesystem::directory_iterator(as_path(folder)),
                             [](const auto& file) { return file.path().extension() == ".tmp"; });
}

// Saves over and over for as long as its parent lives.
[[noreturn]] void autosave_until_killed(const std::string& folder, NewBoard game, pid_t parent) {
  Autosave autosave(folder, Autosave::Slot::Main);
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
  save(main_slot(), game);
  std::mt19937 chance(1);
  int kills_in_mid_write = 0;
  for (int kills = 0; kills < 50 || kills_in_mid_write < 5; ++kills) {
    ASSERT_LT(kills, 2000) << "no file was being written when the kills came";
    const pid_t parent = getpid();
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) autosave_until_killed(state_, game, parent);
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

    Autosave next = main_slot();
    const NewBoard restored = next.restore().value_or(NewBoard{});
    ASSERT_EQ(next.take_problem(), std::nullopt);
    ASSERT_TRUE(restored.world.cells == game.world.cells);
    ASSERT_GE(restored.world.generation, game.world.generation);
    ASSERT_FALSE(has_unfinished_file(state_));
    game = restored;
  }
}
#endif

}  // namespace
}  // namespace petri
