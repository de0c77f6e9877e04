#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/paths.h"
#include "formats/zip_reader.h"
#include "game/player.h"
#include "game/unseen_folders.h"
#include "storage/board_archive.h"

namespace petri {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Key;
using testing::Not;
using testing::UnorderedElementsAre;

using Unzipped = std::map<std::string, std::string>;

Unzipped unzipped(const std::string& path) {
  constexpr std::uint64_t max_bytes = 1 << 30;
  ZipReader zip(read_file(path, max_bytes), path, max_bytes);
  Unzipped files;
  for (const std::string& name : zip.paths()) files[name] = zip.unpack(name, max_bytes).value();
  return files;
}

class InABrowser : public testing::Test {
 protected:
  InABrowser() {
    player_.host.own_traits = {.download_folder = player_.folder / "Downloads",
                               .upload_folder = player_.folder / "Opened",
                               .unseen_folders = folders_};
    make_folders(player_.folder / "Downloads");
    make_folders(player_.folder / "Opened");
    player_.restart(plain_and_paused()).keys("Ctrl+N");
  }

  void draw_and_name(std::int64_t length, const std::string& name) {
    player_.keys("D").stroke({0, 0}, {length - 1, 0});
    player_.game().board().changes.set_info({.name = name});
    player_.finish();
  }

  Unzipped download() {
    player_.game().commands.run("file.download_all");
    player_.finish();
    return unzipped(zip_path_);
  }

  Player player_;
  UserFolders folders_ = UserFolders::under(player_.folder.path());
  std::string zip_path_ = player_.folder / "Downloads/petri-boards.zip";
};

TEST_F(InABrowser, TheDownloadHasEveryBoardPatternAndRuleUnderAReadableName) {
  draw_and_name(2, "../Größe: 1/2");
  const World closed = player_.world();
  player_.keys("Shift+T");
  draw_and_name(4, "line");
  const World unread = player_.world();
  player_.game().workspace.close(0);
  player_.keys("Shift+T").restart(plain_and_paused());
  draw_and_name(6, "Line");
  const World drawn = player_.world();
  const World died = player_.keys(". . . . . . . . . . . . . .").world();
  ASSERT_TRUE(died.cells.empty());
  player_.keys("Shift+T Ctrl+Shift+N");
  const World soup = player_.world();
  Library(folders_.patterns(), "").save("Mine", {.cells = picture("##")});
  make_folders(folders_.rules());
  write_file(folders_.rules() + "/Own.rule", "@RULE Own\n");

  Unzipped files = download();
  const auto world_in = [&](const std::string& name) {
    return read_pattern(files[name], name, {.is_strict = true}).world;
  };
  EXPECT_EQ(world_in("Boards/Größe- 1-2.rle"), closed);
  EXPECT_EQ(world_in("Boards/Line.rle"), died);
  EXPECT_EQ(world_in("Boards/Line (last edit).rle"), drawn);
  EXPECT_EQ(world_in("Boards/line 2.rle"), unread);
  EXPECT_EQ(world_in("Boards/Untitled.rle"), soup);
  EXPECT_EQ(world_in("Patterns/Mine.rle").cells, picture("##"));
  EXPECT_EQ(files["Rules/Own.rule"], "@RULE Own\n");
  EXPECT_EQ(files.size(), 7);
  EXPECT_THAT(player_.messages(),
              HasSubstr("Saved petri-boards.zip, with 4 boards, 1 pattern and 1 rule"));
}

TEST_F(InABrowser, TheDownloadHasTheLastEditOfAClosedBoardAndADamagedOneAsItIs) {
  draw_and_name(6, "Ran");
  const World drawn = player_.world();
  player_.keys(". . Shift+T");
  draw_and_name(4, "Damaged");
  const std::string damaged = player_.game().board().autosave.stem() + ".mc.gz";
  player_.restart(paused_in_window());
  write_file(damaged, "not a pattern");

  Unzipped files = download();
  EXPECT_EQ(read_pattern(files["Boards/Ran (last edit).rle"], "").world, drawn);
  EXPECT_EQ(files["Boards/Damaged.mc.gz"], "not a pattern");
  EXPECT_THAT(player_.messages(), HasSubstr("Damaged could not be read"));
}

TEST_F(InABrowser, TheDownloadHasAHugeBoardAsASnapshotWhetherOpenOrKept) {
  GameOptions options = paused_on(Topology::torus({6000, 6000}));
  options.board.value().world.cells = Soup(0.5, 1);
  player_.restart(options);
  draw_and_name(9, "Huge");
  const World huge = player_.world();
  EXPECT_TRUE(read_pattern(download()["Boards/Huge.petri"], "").world == huge);
  player_.restart(paused_in_window());
  EXPECT_TRUE(player_.open(player_.file("Huge.petri", download()["Boards/Huge.petri"])).world() ==
              huge);
}

TEST_F(InABrowser, TheDownloadWaitsForBoardsOnTheirOwnThreads) {
  GameOptions options = paused_in_window();
  options.threaded = true;
  player_.restart(options);
  draw_and_name(3, "Hidden");
  const World hidden = player_.world();
  player_.keys("Shift+T");
  draw_and_name(3, "Running");
  player_.keys("T Space");

  Unzipped files = download();
  EXPECT_EQ(read_pattern(files["Boards/Hidden.rle"], "").world, hidden);
  EXPECT_EQ(read_pattern(files["Boards/Running.rle"], "").world.cells.population(), 3);
}

TEST_F(InABrowser, ADownloadThatIsStoppedOrWouldBeEmptyLeavesNoFile) {
  const ArchiveContents contents{.open = {{.cells = {".rle", std::string(1 << 20, 'o')}}},
                                 .folders = folders_};
  EXPECT_THROW(
      write_board_archive(zip_path_, contents, Checkpoint([](double done) { return done < 0.5; })),
      Cancelled);
  EXPECT_THROW(write_board_archive(zip_path_, {.folders = folders_}), Error);
  EXPECT_TRUE(std::filesystem::is_empty(as_path(player_.folder / "Downloads")));
  write_board_archive(zip_path_, contents);
  EXPECT_THAT(unzipped(zip_path_), UnorderedElementsAre(Key("Boards/Untitled.rle")));
}

TEST_F(InABrowser, NoMessageOrQuestionShowsAnInnerPath) {
  const auto expect_plain = [&](const std::string& wanted) {
    EXPECT_THAT(player_.messages(),
                AllOf(HasSubstr(wanted), Not(HasSubstr(player_.folder.path()))));
    player_.game().messages.clear();
  };
  player_.open(player_.file("Opened/cut.rle", "x = 3, y = 1\n3o?!"));
  expect_plain("cut.rle:2");
  player_.open(player_.file("Opened/odd.rle", "x = 3, y = 1, rule = Odd\n3o!"));
  expect_plain("in the files that you opened");
  player_.game().board().files.save(player_.folder / "Downloads/a.rle");
  player_.finish();
  expect_plain("Saved a.rle");

#ifndef _WIN32  // There a folder that is in use cannot be removed.
  // Files stand where the folders should be.
  for (const std::string& folder : {folders_.state, folders_.config, folders_.data}) {
    std::filesystem::remove_all(as_path(folder));
    write_file(folder, "");
  }
  player_.keys("+").wait(2);
  expect_plain("the browser's storage");
  player_.keys("D").stroke({0, 0}, {3, 0}).select({0, 0}, {3, 0});
  player_.game().board().files.save_selection_to_library("Mine");
  player_.wait(2);
  expect_plain("your patterns");
#endif

  player_.game().messages.ask({"Replace " + folders_.patterns() + "/a.rle?"});
  EXPECT_EQ(player_.game().messages.question().value().text, "Replace a.rle?");
}

TEST(UnseenFolders, GoByWhatTheyAreAndOtherTextIsLeftAlone) {
  const HostTraits browser{
      .download_folder = "/Downloads",
      .upload_folder = "/Opened",
      .unseen_folders = UserFolders{"/home/config/petri", "/home/state/petri", "/home/data/petri"}};
  for (const auto& [text, shown] : std::map<std::string, std::string>{
           {"cannot write /home/state/petri/board-2026-01-02-ab.edit.mc.gz: no space",
            "cannot write a kept board: no space"},
           {"cannot lock /home/state/petri/tabs.lock", "cannot lock the browser's storage"},
           {"cannot make /home/state: no space", "cannot make the browser's storage: no space"},
           {"/home/config/petri/settings.toml:3: bad", "your settings:3: bad"},
           {"/home/data/petri/patterns/my gun.rle:1: bad", "my gun.rle:1: bad"},
           {"no A.rule in /Opened or /home/data/petri/rules",
            "no A.rule in the files that you opened or your rules"},
           {"cannot write /Downloads/é.rle", "cannot write é.rle"},
           {"Opened see.org/Downloads/a and /Downloadsx",
            "Opened see.org/Downloads/a and /Downloadsx"}}) {
    EXPECT_EQ(without_unseen_folders(text, browser), shown);
    EXPECT_EQ(without_unseen_folders(text, {}), text);
  }
}

}  // namespace
}  // namespace petri
