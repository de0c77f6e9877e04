#include <fmt/format.h>

#include "base/os/folders.h"
#include "life/pattern_builder.h"
#include "ui/unseen_window.h"

namespace petri {
namespace {

using testing::UnorderedElementsAre;

class BoardsPanelUse : public UnseenWindow {
 protected:
  // As 2.0 left it, with the name only in the file.
  void keep(const std::string& name, std::string_view cells = "##/##") {
    make_folders(folders_.state);
    save_pattern(fmt::format("{}/game-{}.mc.gz", folders_.state, ++kept_),
                 World{.cells = picture(cells)}, marked_as_autosave({.info = {name}}));
  }

  void keep_named(const std::string& name, std::string_view cells = "##/##") {
    keep(name, cells);
    write_board_record(board_record_path(fmt::format("{}/game-{}", folders_.state, kept_)),
                       {.info = {name}});
  }

  void open_panel() {
    open();
    game_->messages.clear();
    press(SDLK_o, KMOD_LCTRL | KMOD_LSHIFT);
  }

  std::vector<std::string> names() const {
    std::vector<std::string> all;
    for (const KeptBoard& board : game_->boards.list()) all.push_back(board.name);
    return all;
  }

  int kept_ = 0;
};

TEST_F(BoardsPanelUse, OneOfFiveHundredIsFoundAndOpenedByKeyboard) {
  for (int board = 0; board < 499; ++board) keep_named(fmt::format("board {}", board));
  keep_named("The Line", "#####");
  open_panel();
  type("line\n");
  EXPECT_FALSE(game_->host.is_open(Panel::Boards));
  EXPECT_EQ(info().name, "The Line");
  EXPECT_EQ(game_->board().frame().population, 5);
}

TEST_F(BoardsPanelUse, RenamingComesBackToTheListAndEscKeepsTheOldName) {
  keep_named("one");
  keep_named("two");
  open_panel();
  type("one");
  key(SDLK_F2);
  type("never");
  key(SDLK_ESCAPE);
  key(SDLK_F2);
  key(SDLK_BACKSPACE);
  type("\nfirst\n");
  EXPECT_THAT(names(), UnorderedElementsAre("first", "two"));
  EXPECT_TRUE(game_->host.is_open(Panel::Boards));
}

TEST_F(BoardsPanelUse, DeletingAsksFirst) {
  keep_named("one");
  keep_named("two");
  open_panel();
  type("one");
  press(SDLK_DELETE);
  ASSERT_TRUE(game_->messages.question());
  press(SDLK_ESCAPE);
  EXPECT_THAT(names(), UnorderedElementsAre("one", "two"));
  key(SDLK_END);
  press(SDLK_DELETE);
  type("\n");
  EXPECT_THAT(names(), UnorderedElementsAre("two"));
}

TEST_F(BoardsPanelUse, ARowAndItsButtonsAnswerTheMouseAndFingers) {
  keep_named("one");
  open_panel();
  const PixelRect row = bounds_of(skin().chosen);
  const int y = row.centre().y;
  tap({row.right() - 54, y});
  type("renamed\n");
  EXPECT_THAT(names(), UnorderedElementsAre("renamed"));
  click({row.right() - 22, y});
  EXPECT_TRUE(game_->messages.dismiss_question());
  tap(row.centre());
  EXPECT_EQ(info().name, "renamed");
  press(SDLK_o, KMOD_LCTRL | KMOD_LSHIFT);
  tap({row.right() - 22, y});
  type("\n");
  EXPECT_THAT(names(), testing::IsEmpty());
  EXPECT_EQ(game_->board().frame().population, 0);
}

using BoardPreviews = BoardsPanelUse;

TEST_F(BoardPreviews, GiveAnOlderReleasesBoardItsPictureAndName) {
  keep("From before");
  open_panel();
  while (bounds_of(theme().plain.pixel()).empty()) settle();
  type("before\n");
  EXPECT_EQ(info().name, "From before");
}

using StampSources = UnseenWindow;

TEST_F(StampSources, TheOpenPanelTakesAFileAsAStampAndLeavesTheBoard) {
  open();
  write_file(folder_ / "line.cells", "OOOOO\n");
  key(SDLK_o, KMOD_LCTRL);
  type(folder_ / "line");
  press(SDLK_RETURN, KMOD_LSHIFT);
  EXPECT_TRUE(game_->toolbox.holds_stamp());
  EXPECT_EQ(game_->toolbox.settings().stamp.cells.population(), 5);
  EXPECT_EQ(game_->board().frame().population, 0);
}

TEST_F(StampSources, SoDoesTheLibrarysButton) {
  open();
  write_file(folder_ / "line.cells", "OOOO\n");
  type("l");
  key(SDLK_TAB, KMOD_LSHIFT);
  type(" ");
  type(folder_ / "line\n");
  EXPECT_EQ(game_->toolbox.settings().stamp.cells.population(), 4);
}

TEST_F(StampSources, ThePlayersPatternsAreRenamedAndDeletedButNoOthers) {
  open();
  Library library(folders_.patterns(), "");
  library.save("zzz", {.cells = picture("###")});
  type("lzzz");
  key(SDLK_F2);
  type("yyy\n");
  EXPECT_THAT(library.search("zzz"), testing::IsEmpty());
  press(SDLK_DELETE);
  EXPECT_EQ(library.search("yyy").size(), 1);
  type("\n");
  EXPECT_THAT(library.search("yyy"), testing::IsEmpty());
  type("glider");
  press(SDLK_DELETE);
  EXPECT_FALSE(game_->messages.question());
}

}  // namespace
}  // namespace petri
