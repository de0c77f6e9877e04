// Games that run side by side share the user's folders.

#include <gmock/gmock.h>

#include <atomic>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <thread>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "life/pattern_builder.h"
#include "storage/library.h"
#include "storage/recent_files.h"
#include "storage/settings.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

class TwoGames : public testing::Test {
 protected:
  static constexpr int rounds = 8;

  static void at_once(const std::function<void(int game)>& act) {
    std::atomic<int> ready = 0;  // MinGW's std::barrier can miss an arrival.
    const auto play = [&](int game) {
      for (++ready; ready < 2;) std::this_thread::yield();
      act(game);
    };
    const std::jthread other(play, 1);
    play(0);
  }

  std::string new_file(const std::string& name) const {
    write_file(folder_ / name, "");
    return full_path(folder_ / name);
  }

  ScratchFolder folder_;
  std::string settings_path_ = folder_ / "settings.toml";
};

TEST_F(TwoGames, PatternsThatAreGivenOneNameAtOnceAllSurvive) {
  for (int round = 0; round < rounds; ++round) {
    at_once([&](int game) {
      Library library(folder_.path(), "");
      const World line{.cells = picture(std::string(1 + 2 * round + game, '1'))};
      library.rename(library.save("new", line), "line");
    });
  }
  Library library(folder_.path(), "");
  std::set<BigCount> lengths;
  for (const LibraryEntry& entry : library.entries()) {
    if (entry.shelf == Shelf::User) lengths.insert(entry.load().world.cells.population());
  }
  EXPECT_THAT(lengths, testing::SizeIs(2 * rounds));
}

TEST_F(TwoGames, EachListsThePatternsThatTheOtherSaves) {
  Library first(folder_.path(), "");
  Library second(folder_.path(), "");
  EXPECT_THAT(first.search("zebra"), testing::IsEmpty());
  const LibraryEntry saved = second.save("zebra", {.cells = picture("111")});
  EXPECT_THAT(first.search("zebra"), testing::ElementsAre(saved));
}

TEST_F(TwoGames, SettingsThatAreChangedAtOnceAllSurvive) {
  for (int size = 11; size < 11 + rounds; ++size) {
    at_once([&](int game) {
      SettingsFile file(settings_path_);
      Settings settings = file.settings();
      (game == 0 ? settings.cell_size_px : settings.window_width_px) = size;
      file.save(settings);
    });
    EXPECT_EQ(SettingsFile(settings_path_).settings(),
              (Settings{.cell_size_px = size, .window_width_px = size}));
  }
}

TEST_F(TwoGames, NeitherWritesBackASettingThatItDidNotChange) {
  write_file(settings_path_, "speed = 8\n");
  SettingsFile first(settings_path_);
  SettingsFile(settings_path_).save({.speed = 60});
  first.save({.glow = false, .speed = 8});
  EXPECT_EQ(SettingsFile(settings_path_).settings(), (Settings{.glow = false, .speed = 60}));

  std::filesystem::remove(as_path(settings_path_));
  first.save({.glow = false, .speed = 8, .step = 2});
  EXPECT_EQ(SettingsFile(settings_path_).settings(), Settings{.step = 2});
}

TEST_F(TwoGames, FilesThatAreOpenedAtOnceAreAllRecent) {
  const RecentFiles recent(folder_ / "state");
  for (int round = 0; round < rounds; ++round)
    at_once([&](int game) { recent.add(new_file(std::to_string(2 * round + game))); });
  EXPECT_THAT(recent.paths(), testing::SizeIs(2 * rounds));
}

TEST_F(TwoGames, ARecentFileThatOneCannotSeeStaysRecentForTheOther) {
  const RecentFiles recent(folder_ / "state");
  const std::string unseen = new_file("unseen");
  recent.add(unseen);
  std::filesystem::remove(as_path(unseen));
  const std::string seen = new_file("seen");
  recent.add(seen);
  EXPECT_THAT(recent.paths(), testing::ElementsAre(seen));
  new_file("unseen");
  EXPECT_THAT(recent.paths(), testing::ElementsAre(seen, unseen));
}

}  // namespace
}  // namespace petri
