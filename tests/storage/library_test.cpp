#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/library.h"

#include <gmock/gmock.h>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/paths.h"
#include "life/pattern_builder.h"
#include "support/errors.h"
#include "support/printing.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

class LibraryOnDisk : public testing::Test {
 protected:
  void put(const std::string& name, std::string_view text = "x = 3, y = 1\n3o!") const {
    make_folders(folder / name.substr(0, name.rfind('/')));
    write_file(folder / name, text);
  }

  std::vector<std::string> listed(Shelf shelf) {
    std::vector<std::string> lines;
    for (const LibraryEntry& entry : library.entries()) {
      if (entry.shelf == shelf) lines.push_back(entry.group + " | " + entry.name);
    }
    return lines;
  }

  LibraryEntry own(std::string_view name) {
    const auto is_it = [&](const LibraryEntry& entry) {
      return entry.shelf == Shelf::User && entry.name == name;
    };
    std::vector<LibraryEntry> found = library.entries();
    std::erase_if(found, std::not_fn(is_it));
    return found.at(0);
  }

  ScratchFolder folder;
  Library library{folder / "mine", folder / "golly"};
  World glider{.rule = Rule::parse("B36/S23"), .cells = picture("010/001/111")};
};

TEST_F(LibraryOnDisk, BuiltInPatternsSayWhatTheyDoAndWhoFoundThem) {
  const auto described = [&](std::string_view name) {
    const LibraryEntry entry = library.search(name).at(0);
    return entry.group + "; " + entry.behaviour + "; " + entry.credit;
  };
  EXPECT_EQ(described("gosper glider gun"), "Guns; period 30; Bill Gosper, 1970");
  EXPECT_EQ(described("lwss"), "Spaceships; c/2 orthogonal, period 4; John Conway, 1970");
  EXPECT_THAT(described("weekender"), testing::HasSubstr("2c/7 orthogonal"));
  EXPECT_THAT(described("sir robin"), testing::HasSubstr("(2,1)c/6"));
  EXPECT_EQ(described("acorn"),
            "Methuselahs; lasts 5,206 generations; Charles Corderman, year unknown");
  EXPECT_EQ(library.search("blinker").at(0).load().info.author, "John Conway, 1970");
}

TEST_F(LibraryOnDisk, SearchNeedsEveryWordAndPutsNamesFirst) {
  EXPECT_EQ(library.search("  "), library.entries());
  EXPECT_EQ(library.search("GLIDER").at(0).name, "Glider");
  EXPECT_EQ(library.search("glider").at(1).name, "Gosper glider gun");
  EXPECT_THAT(library.search("2015  guns"),
              testing::ElementsAre(testing::Field(&LibraryEntry::name, "Simkin glider gun")));
  EXPECT_TRUE(library.search("glider zebra").empty());
}

TEST_F(LibraryOnDisk, ListsPatternFilesByFolderWithoutReadingThem) {
  for (const char* name :
       {"mine/b.rle", "mine/A.cells", "mine/ships/c.mc.gz", "mine/photo.png", "mine/.hidden.rle",
        "golly/Life/Guns/d.rle", "golly/Self-Rep/JvN/e.rle"}) {
    put(name, "what is this?");
  }
  EXPECT_THAT(listed(Shelf::User),
              testing::ElementsAre("My patterns | A", "My patterns | b", "My patterns: ships | c"));
  EXPECT_THAT(listed(Shelf::Golly), testing::ElementsAre("Golly: Life/Guns | d"));
  EXPECT_THAT(error_from([&] { library.entries().back().load(); }), testing::HasSubstr("d.rle"));
}

TEST_F(LibraryOnDisk, ASavedSelectionIsListedAndLoadsAsItWas) {
  library.entries();
  const LibraryEntry saved = library.save("My flyer", glider);
  EXPECT_THAT(library.search("flyer"), testing::ElementsAre(saved));
  EXPECT_EQ(saved.load().world, glider);
  EXPECT_EQ(saved.load().info.name, "My flyer");
}

TEST_F(LibraryOnDisk, SavingNeverOverwrites) {
  put("mine/flyer.rle");
  EXPECT_EQ(library.save("flyer", glider).name, "flyer 2");
  EXPECT_EQ(library.save("flyer", glider).name, "flyer 3");
  EXPECT_EQ(library.search("flyer").at(0).load().world.cells, picture("111"));
}

TEST_F(LibraryOnDisk, AnyNameGivesAVisibleFileInTheUsersFolder) {
  const auto file_for = [&](const std::string& name) { return library.save(name, glider).path; };
  EXPECT_EQ(file_for("../c/4 ship?\n"), folder / "mine/c-4 ship--.rle");
  EXPECT_EQ(file_for(" .. "), folder / "mine/pattern.rle");
  EXPECT_EQ(file_for("Gleiter für 1.5"), folder / "mine/Gleiter für 1.5.rle");
  EXPECT_EQ(file_for(std::string(99, 'a') + "üü"),
            folder / ("mine/" + std::string(99, 'a') + ".rle"));
  EXPECT_EQ(listed(Shelf::User).size(), 4U);
}

TEST_F(LibraryOnDisk, AnEmptySelectionIsNotSaved) {
  EXPECT_THAT(error_from([&] { library.save("nothing", {}); }), testing::HasSubstr("no cells"));
}

TEST_F(LibraryOnDisk, ARenamedPatternIsListedAndLoadsUnderItsNewName) {
  const LibraryEntry renamed = library.rename(library.save("flyer", glider), "c/4 ship");
  EXPECT_THAT(listed(Shelf::User), testing::ElementsAre("My patterns | c-4 ship"));
  EXPECT_EQ(own("c-4 ship"), renamed);
  EXPECT_EQ(renamed.load().info.name, "c-4 ship");
  EXPECT_EQ(renamed.load().world, glider);
}

TEST_F(LibraryOnDisk, RenamingNeverOverwrites) {
  put("mine/line.rle");
  const LibraryEntry renamed = library.rename(library.save("flyer", glider), "line");
  EXPECT_EQ(renamed.name, "line 2");
  EXPECT_EQ(own("line").load().world.cells, picture("111"));
  EXPECT_EQ(library.rename(renamed, "line 2"), renamed);
  EXPECT_EQ(library.rename(renamed, "Line 2").name, "Line 2");
}

TEST_F(LibraryOnDisk, RenamingChangesOnlyTheNameInThePlayersOwnText) {
  struct Case {
    std::string extension, before, after;
  };
  for (const auto& [extension, before, after] :
       std::vector<Case>{{".rle", "\xEF\xBB\xBF#C old\r\n#N  ",
                          "\r\nx = 1, y = 1, rule = Lost\r\no!\r\n#N b\r\n"},
                         {".rle", "x = 3, y = 1\n#n ", "\n3o!\nx = 1, y = 1\no!"},
                         {".cells", "! Name: ", "\n!Author: me\nOOO\n"},
                         {".lif", "#Life 1.05\n#N\n#D Name: ", "\n#P 0 0\n***\n"}}) {
    put("mine/ships/a" + extension, std::string(before).append("old").append(after));
    const LibraryEntry renamed = library.rename(own("a"), "new");
    EXPECT_EQ(renamed.path, folder / ("mine/ships/new" + extension));
    EXPECT_EQ(read_file(renamed.path, 999), std::string(before).append("new").append(after));
    library.remove(renamed);
  }
  const std::string nameless = "x = 3, y = 1\n3o!\n#N second\nx = 1, y = 1\no!";
  put("mine/a.rle", nameless);
  EXPECT_EQ(read_file(library.rename(own("a"), "new").path, 999), nameless);
}

TEST_F(LibraryOnDisk, TheNameFollowsInPackedFilesToo) {
  make_folders(folder / "mine");
  for (const std::string extension : {".mc.gz", ".petri"}) {
    save_pattern(folder / ("mine/a" + extension), glider, {"old", "me", {"a note"}});
    const LibraryEntry renamed = library.rename(own("a"), "new");
    EXPECT_EQ(renamed.path, folder / ("mine/new" + extension));
    EXPECT_EQ(renamed.load().info, (PatternInfo{"new", "me", {"a note"}}));
    EXPECT_EQ(renamed.load().world, glider);
  }
}

TEST_F(LibraryOnDisk, RemovingTakesOnlyThatPattern) {
  put("mine/line.rle");
  library.remove(library.save("flyer", glider));
  EXPECT_THAT(listed(Shelf::User), testing::ElementsAre("My patterns | line"));
}

TEST_F(LibraryOnDisk, OnlyThePlayersOwnPatternsChangeAndOnlyToAName) {
  put("golly/d.rle");
  for (const LibraryEntry& entry : {library.entries().front(), library.entries().back()}) {
    EXPECT_THAT(error_from([&] { library.remove(entry); }), testing::HasSubstr("My patterns"));
    EXPECT_THAT(error_from([&] { library.rename(entry, "x"); }), testing::HasSubstr("My patterns"));
  }
  EXPECT_THAT(error_from([&] { library.rename(library.save("flyer", glider), " "); }),
              testing::HasSubstr("name is empty"));
}

TEST_F(LibraryOnDisk, AnOldListDoesNotTouchAPatternThatHasTakenTheName) {
  put("mine/flyer.rle");
  std::filesystem::last_write_time(
      as_path(folder / "mine/flyer.rle"),
      std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
  const LibraryEntry old = own("flyer");
  Library other(folder / "mine", "");
  other.remove(old);
  other.save("flyer", glider);
  EXPECT_THAT(error_from([&] { library.remove(old); }), testing::HasSubstr("since it was listed"));
  EXPECT_THAT(error_from([&] { library.rename(old, "x"); }), testing::HasSubstr("since it was"));
  EXPECT_EQ(own("flyer").load().world, glider);
}

}  // namespace
}  // namespace petri
