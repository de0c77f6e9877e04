#include <gmock/gmock.h>

#include <filesystem>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/paths.h"
#include "game/player.h"

namespace petri {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// A line on an otherwise empty board, which dissolves if it runs.
Pattern draw_line(Player& player, std::int64_t length = 6) {
  return player.keys("Ctrl+N D").stroke({0, 0}, {length - 1, 0}).cells();
}

KeptBoard first_kept(Player& player) {
  return player.game().boards.list().at(0);
}

TEST(YourBoards, KeepADrawingWhateverTookItsPlace) {
  for (const char* keys : {"Shift+F4", "F8", "Ctrl+N", "Ctrl+Shift+N", "Ctrl+W", "Shift+T",
                           "Shift+F1 Ctrl+Enter Ctrl+Enter Ctrl+Enter Ctrl+Enter Ctrl+Enter"}) {
    Player player(plain_and_paused());
    const Pattern drawn = draw_line(player);
    player.keys(keys).wait(6).open(player.file("gun.rle", "3o!"));
    EXPECT_THAT(player.restart(no_arguments()).kept_cells(), Contains(drawn)) << keys;
  }
}

TEST(YourBoards, KeepADrawingThroughAnyNumberOfLaunchesWithOtherFiles) {
  Player player(paused_in_window());
  const Pattern drawn = draw_line(player);
  const World plain = player.restart(plain_and_paused()).keys(".").world();
  for (int launch = 0; launch < 25; ++launch)
    player.restart(paused_in_window(picture("###"))).keys(".");
  EXPECT_EQ(player.restart(plain_and_paused()).wait(1).world(), plain);
  EXPECT_EQ(player.game().boards.list().size(), 22);
  player.game().boards.open(first_kept(player));
  EXPECT_EQ(player.finish().cells(), drawn);
}

TEST(YourBoards, OpeningOneNeverOverwritesAnotherNorOpensItTwice) {
  Player player(paused_in_window());
  const Pattern first = draw_line(player, 6);
  const Pattern second = draw_line(player.restart(plain_and_paused()), 7);
  const KeptBoard kept = first_kept(player);
  for (int time = 0; time < 2; ++time) {
    player.game().boards.open(kept);
    EXPECT_EQ(player.finish().cells(), first);
    EXPECT_EQ(player.keys("Ctrl+Tab").cells(), second);
  }
  EXPECT_EQ(player.tab_names().size(), 2);
  EXPECT_THAT(player.restart(no_arguments()).kept_cells(), testing::IsSupersetOf({first, second}));
}

TEST(YourBoards, ADrawingThatWasPausedComesBackPausedAtAnyGeneration) {
  Player player(no_arguments());
  player.wait(1).keys("Space").stroke({0, 0}, {5, 0});
  const World drawn = player.world();
  EXPECT_EQ(player.restart(no_arguments()).wait(1).world(), drawn);
  EXPECT_TRUE(player.keys("Space").restart(no_arguments()).frame().playing);
}

TEST(YourBoards, APlainStartBringsBackTheTabsAsTheyWereLeft) {
  Player player(no_arguments());
  player.keys("Space").open(
      player.file("far.rle", "#CXRLE Pos=9000,-9000\n#N Far\nx = 3, y = 1\n3o!"));
  player.click({9001, -9003}).keys("[ Ctrl+Left + > Ctrl+T");
  player.send(ButtonPressed{Button::Middle, {10, 10}})
      .send(PointerMoved{{13, 5}})
      .send(FocusLost{});
  const auto state = [&] { return std::pair(player.game().board().setup(), player.world()); };
  const auto file = state();
  const PixelPoint pixel = player.game().board().camera().pixel_of({9000, -9000});
  player.game().scenes.start(*find_scene("comets"));
  player.finish().wait(1);
  const auto scene = state();
  player.keys("Shift+T Ctrl+Shift+Tab");

  EXPECT_THAT(player.restart(no_arguments()).tab_names(), ElementsAre("Far", "Comets", "Untitled"));
  EXPECT_TRUE(state() == scene);
  EXPECT_TRUE(player.frame().is_fed);
  player.restart(no_arguments()).keys("Ctrl+Shift+Tab");
  EXPECT_TRUE(state() == file);
  EXPECT_EQ(player.game().board().camera().pixel_of({9000, -9000}), pixel);
  EXPECT_TRUE(player.game().board().has_work());
}

TEST(YourBoards, RewindStillReachesTheLastEditAfterRestartsOrAKill) {
  Player player(no_arguments());
  player.wait(1).keys("K").stroke({0, 0}, {5, 0});
  const World drawn = player.world();
  player.wait(2).kill_and_restart(no_arguments()).wait(7).restart(no_arguments()).wait(1);
  EXPECT_EQ(player.restart(no_arguments()).keys("Ctrl+R").world(), drawn);
}

TEST(YourBoards, ADrawingThatHasDiedIsStillThereToRewindTo) {
  Player player(plain_and_paused());
  const Pattern drawn = draw_line(player);
  EXPECT_EQ(player.keys("Space").wait(7).frame().population, 0);
  EXPECT_EQ(player.restart(no_arguments()).wait(7).restart(no_arguments()).keys("Ctrl+R").cells(),
            drawn);
}

TEST(YourBoards, ANewRuleEdgeOrNameLeavesTheDrawingAsItWasMadeToRewindTo) {
  for (const bool restarts_first : {false, true}) {
    Player player(plain_and_paused());
    const Pattern drawn = draw_line(player);
    player.keys("Space").wait(0.6);
    if (restarts_first) player.restart(no_arguments());
    player.keys("Ctrl+P").wait(2).game().board().changes.set_rule({Rule::parse("HighLife")});
    player.finish().game().board().changes.set_info({"Mine"});
    player.finish().wait(7).restart(no_arguments());
    EXPECT_TRUE(player.game().board().has_work());
    EXPECT_EQ(player.keys("Ctrl+R").cells(), drawn);
  }
}

TEST(YourBoards, ARuleThatWasChosenBeforeTheDrawingRanIsRewoundToWithIt) {
  Player player(plain_and_paused());
  draw_line(player);
  player.wait(2).game().board().changes.set_rule({Rule::parse("HighLife")});
  const World start = player.finish().world();
  EXPECT_EQ(player.keys(". .").restart(no_arguments()).keys("Ctrl+R").world(), start);
}

TEST(YourBoards, SavingWhatIsLeftOfADrawingThatDiedLeavesItWork) {
  Player player(plain_and_paused());
  draw_line(player);
  player.keys("Space").wait(2).game().board().files.save(player.folder / "nothing.rle");
  EXPECT_TRUE(player.finish().game().board().has_work());
}

TEST(YourBoards, ADownloadLeavesABoardWorkSinceItMayBeCancelled) {
  Player player;
  player.host.own_traits.download_folder = player.folder.path();
  draw_line(player);
  player.game().board().files.save(player.folder / "line.rle");
  EXPECT_TRUE(player.finish().game().board().has_work());
}

TEST(YourBoards, SteppingBackPastADrawingDoesNotDeleteItButUndoDoes) {
  for (const bool undoes : {false, true}) {
    Player player(plain_and_paused());
    const Pattern drawn = player.keys(". .").stroke({0, 0}, {20, 0}).cells();
    player.keys(undoes ? "Ctrl+Z" : ",").wait(7);
    EXPECT_NE(player.game().board().has_work(), undoes);
    EXPECT_NE(testing::Value(player.restart(no_arguments()).kept_cells(), Contains(drawn)), undoes);
  }
}

TEST(YourBoards, ADrawingThatWasSteppedBackPastStaysWhateverTheBoardDoesNext) {
  for (const char* keys : {"Space", "Ctrl+Z Ctrl+Y", "Ctrl+A Delete", "Ctrl+P", "Ctrl+N"}) {
    Player player(plain_and_paused());
    const Pattern drawn = player.keys(". .").stroke({0, 0}, {20, 0}).cells();
    player.keys(",").keys(keys).wait(7);
    EXPECT_THAT(player.restart(no_arguments()).kept_cells(), Contains(drawn)) << keys;
  }
}

TEST(YourBoards, SteppingBackNoFurtherThanTheLastDrawingMakesNoSecondBoard) {
  Player player(paused_in_window());
  player.stroke({0, 0}, {9, 0}).keys(". . ,").click({0, 9}).keys(". , Space").wait(7);
  EXPECT_EQ(player.game().boards.list().size(), 1);
}

TEST(YourBoards, ASavedBoardIsWorkAgainOnceItsFileHasChanged) {
  Player player(plain_and_paused());
  const std::string path = player.folder / "line.rle";
  draw_line(player);
  player.game().board().files.save(path);
  player.finish().keys("Shift+T").restart(plain_and_paused()).click({0, 0});
  player.game().board().files.save(path);
  EXPECT_TRUE(player.finish().keys("Ctrl+Tab").game().board().has_work());
  EXPECT_FALSE(player.game().board().files.save_again());
}

TEST(YourBoards, ASavedBoardIsNoLongerWorkUnlessTheFormatLeftSomethingOut) {
  Player player(plain_and_paused());
  draw_line(player);
  player.game().board().files.save(player.folder / "line.cells");
  EXPECT_TRUE(player.finish().game().board().has_work());
  player.game().board().files.save(player.folder / "line.rle");
  EXPECT_FALSE(first_kept(player.finish().restart(no_arguments())).has_work);
  player.click({0, 5}).keys("Ctrl+S");
  EXPECT_EQ(load_pattern(player.folder / "line.rle").world, player.world());
}

TEST(YourBoards, EmptyBoardsAreNotListed) {
  Player player(plain_and_paused());
  player.keys("Ctrl+N").wait(2).keys("Shift+T").click({0, 0}).click({0, 0}).wait(2);
  EXPECT_THAT(player.restart(paused_in_window()).kept_cells(), testing::IsEmpty());
}

TEST(YourBoards, ANewNameIsWorkIsSavedAndCanBeUndone) {
  Player player;
  player.open(player.file("gun.rle", "#N Gun\n#O Bill\n3o!"));
  const PatternInfo mine{"Mine", "Me", {"One", "Two"}};
  player.game().board().changes.set_info(mine);
  EXPECT_EQ(player.finish().keys("Ctrl+Z").frame().facts.info.name, "Gun");
  EXPECT_TRUE(player.keys("Ctrl+Y").game().board().has_work());
  player.restart(paused_in_window()).game().boards.open(first_kept(player));
  player.finish().game().board().files.save(player.folder / "mine.rle");
  EXPECT_EQ(load_pattern(player.finish().folder / "mine.rle").info, mine);
}

// The first board is in no tab, the second in one that has not been read, and the third in front.
class ThreeBoards : public testing::Test {
 protected:
  ThreeBoards() {
    for (std::int64_t length = 6; length < 9; ++length) {
      drawn_.push_back(draw_line(length == 8 ? player_.keys("Shift+T") : player_, length));
      player_.wait(2);
    }
    player_.restart(plain_and_paused());
  }
  BoardList& boards() { return player_.game().boards; }

  Player player_{plain_and_paused()};
  std::vector<Pattern> drawn_;
};

TEST_F(ThreeBoards, EachCanBeRenamed) {
  for (const KeptBoard& board : boards().list())
    boards().rename(board,
                    read_autosave(board.path).world.cells.in_memory().population().to_string());
  EXPECT_THAT(player_.finish().tab_names(), ElementsAre("7", "8"));
  player_.restart(plain_and_paused());
  ASSERT_EQ(boards().list().size(), 3);
  for (const KeptBoard& board : boards().list()) {
    boards().open(board);
    EXPECT_EQ(player_.finish().frame().facts.info.name, player_.frame().population.to_string());
  }
}

TEST_F(ThreeBoards, EachCanBeDeletedForGood) {
  const std::uint64_t changes = boards().changes();
  for (const KeptBoard& board : boards().list()) boards().remove(board);
  EXPECT_GT(player_.finish().game().boards.changes(), changes);
  EXPECT_EQ(player_.keys("Ctrl+Z Ctrl+Shift+T").wait(7).frame().population, 0);
  EXPECT_THAT(player_.restart(paused_in_window()).kept_cells(), testing::IsEmpty());
}

TEST_F(ThreeBoards, ASecondGameLeavesTheTabsAloneAndKeepsItsOwnWork) {
  {
    Player second(player_, plain_and_paused());
    EXPECT_THAT(second.messages(), HasSubstr("another Petri"));
    const KeptBoard open =
        find_kept_board(player_.game().board().autosave.stem()).value_or(KeptBoard{});
    EXPECT_THROW(second.game().boards.remove(open), Error);
    EXPECT_THROW(second.game().boards.rename(open, "Mine"), Error);
    second.game().boards.open(open);
    EXPECT_THAT(second.finish().messages(), HasSubstr("a copy"));
    drawn_.push_back(second.click({0, 5}).cells());
    second.game().close();
  }
  EXPECT_THAT(player_.restart(plain_and_paused()).kept_cells(),
              testing::UnorderedElementsAreArray(drawn_));
  EXPECT_EQ(player_.tab_names().size(), 2);
}

TEST_F(ThreeBoards, ATabThatCannotBeReadIsNamedAndTheOthersComeBack) {
  const std::string path = player_.game().board().autosave.stem() + ".mc.gz";
  player_.restart(paused_in_window());
  write_file(path, "\x1F\x8B cut");
  EXPECT_THAT(player_.restart(plain_and_paused()).messages(), HasSubstr(path));
  EXPECT_EQ(player_.cells(), drawn_[1]);
  EXPECT_EQ(read_file(player_.wait(7).restart(plain_and_paused()).state_folder() +
                          path.substr(path.rfind('/')),
                      99),
            "\x1F\x8B cut");
}

TEST(YourBoards, WhenWorkAloneFillsTheBudgetPetriAsksOnceAndRemovesNone) {
  GameOptions options = plain_and_paused();
  options.kept_budget_bytes = 10;
  Player player(options);
  const Pattern first = draw_line(player.wait(7), 6);
  ASSERT_TRUE(player.wait(7).game().messages.question());
  player.game().messages.answer(0);
  EXPECT_TRUE(player.host.is_open(Panel::Boards));
  const Pattern second = draw_line(player, 7);
  EXPECT_FALSE(player.wait(7).game().messages.question());
  EXPECT_THAT(player.restart(options).wait(1).kept_cells(),
              testing::UnorderedElementsAre(first, second));
}

TEST(YourBoards, TheAutosaveOfAnEarlierReleaseComesBackPausedAndStays) {
  Player player;
  const World old{
      .topology = Topology::torus({30, 20}), .generation = 25, .cells = picture("######")};
  make_folders(player.state_folder());
  save_pattern(player.state_folder() + "/autosave.mc.gz", old, marked_as_autosave({}));
  EXPECT_EQ(player.restart(no_arguments()).wait(1).world(), old);
  EXPECT_THAT(player.messages(), Not(HasSubstr("another Petri")));
  EXPECT_EQ(player.keys("Shift+F4").restart(no_arguments()).keys("Ctrl+Tab").world(), old);
}

}  // namespace
}  // namespace petri
