#include "storage/autosave.h"

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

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

namespace petri {
namespace {

using testing::HasSubstr;
using testing::Optional;

class Autosaving : public testing::Test {
 protected:
  static SavedGame game_at(std::uint64_t generation) {
    return {.world = {Rule::parse("/2/3"), Topology::torus({31, 20}), generation, picture("12/21")},
            .info = {"Name", "Someone", {"petri-autosave 9", "two"}},
            .seed = ~std::uint64_t{0},
            .fits_window = true};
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
    for (int generation = 0; generation <= 50; ++generation) autosave.save(game_at(generation));
  }
  EXPECT_EQ(main_slot().restore(), game_at(50));
  main_slot().save({});
  EXPECT_EQ(main_slot().restore(), SavedGame());
}

TEST_F(Autosaving, AnotherGameKeepsItsOwnWorkAndLeavesTheMainBoardAlone) {
  main_slot().save(game_at(1));
  other_slot().save(game_at(2));
  other_slot().save(game_at(3));
  EXPECT_EQ(main_slot().restore(), game_at(1));
  const std::vector<std::string> others = main_slot().other_games();
  ASSERT_EQ(others.size(), 2U);
  EXPECT_EQ(load_pattern(others[0]).world, game_at(3).world);
  EXPECT_EQ(load_pattern(others[1]).world, game_at(2).world);
}

TEST_F(Autosaving, OnlyTheNewestOtherGamesAreKept) {
  for (int generation = 1; generation <= 22; ++generation) other_slot().save(game_at(generation));
  const std::vector<std::string> others = main_slot().other_games();
  ASSERT_EQ(others.size(), 20U);
  EXPECT_EQ(load_pattern(others.back()).world.generation, 3);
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
    autosave.save(game_at(1));
    EXPECT_TRUE(autosave.flush());
    const std::string problem = autosave.take_problem().value_or("");
    ASSERT_THAT(problem, HasSubstr("it is kept as "));
    EXPECT_EQ(read_file(problem.substr(problem.rfind(state_)), 99), text);
  }
}

TEST_F(Autosaving, ABoardThatIsTooLargeLeavesTheLastSave) {
  Autosave autosave = main_slot();
  EXPECT_TRUE(autosave.save(game_at(1)));
  EXPECT_FALSE(autosave.save({.world = {.cells = Soup(0.5, 1).pattern({0, 0, 11'000, 11'000})}}));
  EXPECT_TRUE(autosave.flush());
  EXPECT_EQ(autosave.restore(), game_at(1));
}

TEST_F(Autosaving, AFailureIsReportedOnceAndSavingGoesOn) {
  write_file(folder_ / "state", "in the way");
  Autosave autosave = main_slot();
  for (int attempt = 0; attempt < 2; ++attempt) {
    autosave.save(game_at(1));
    EXPECT_FALSE(autosave.flush());
  }
  EXPECT_THAT(autosave.take_problem(), Optional(HasSubstr("not a directory")));
  EXPECT_EQ(autosave.take_problem(), std::nullopt);
  std::filesystem::remove(folder_ / "state");
  autosave.save(game_at(2));
  EXPECT_TRUE(autosave.flush());
  EXPECT_EQ(autosave.restore(), game_at(2));
}

bool has_unfinished_file(const std::string& folder) {
  return std::ranges::any_of(std::filesystem::directory_iterator(folder),
                             [](const auto& file) { return file.path().extension() == ".tmp"; });
}

// Saves over and over for as long as its parent lives.
[[noreturn]] void autosave_until_killed(const std::string& folder, SavedGame game, pid_t parent) {
  Autosave autosave(folder, Autosave::Slot::Main);
  while (getppid() == parent) {
    game.world.generation = game.world.generation + 1;
    autosave.save(game);
    if (!autosave.flush()) break;
  }
  _exit(1);
}

// The suite's name has it run first, while the process has no threads to spoil a fork.
using AutosavingDeathTest = Autosaving;

TEST_F(AutosavingDeathTest, KillsAtRandomMomentsLeaveAWholeBoard) {
  SavedGame game{.world = {.cells = Soup(0.5, 1).pattern({0, 0, 200, 200})}};
  main_slot().save(game);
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
    for (int look = 0; kills % 2 == 1 && look < 5000 && !has_unfinished_file(state_); ++look) {
      std::this_thread::yield();
    }
    kill(child, SIGKILL);
    int status = 0;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    ASSERT_TRUE(testing::KilledBySignal(SIGKILL)(status));
    kills_in_mid_write += has_unfinished_file(state_) ? 1 : 0;

    Autosave next = main_slot();
    const SavedGame restored = next.restore().value_or(SavedGame{});
    ASSERT_EQ(next.take_problem(), std::nullopt);
    ASSERT_TRUE(restored.world.cells == game.world.cells);
    ASSERT_GE(restored.world.generation, game.world.generation);
    ASSERT_FALSE(has_unfinished_file(state_));
    game = restored;
  }
}

}  // namespace
}  // namespace petri
