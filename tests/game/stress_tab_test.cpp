#include <gmock/gmock.h>

#include <thread>

#include "formats/pattern_file.h"
#include "game/player.h"

namespace petri {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Without threads the whole test runs inside one update.
GameOptions with_quick_stress(GameOptions options = paused_in_window()) {
  options.stress = {.size = CellSize{200, 100}, .seconds = 0.01};
  return options;
}

StressTab& open_stress_tab(Player& player) {
  player.game().commands.run("study.stress");
  player.finish().finish();
  return player.game().stress;
}

TEST(StressTab, RunsInATabOfItsOwnAndItsResultCanBeCopied) {
  Player player(with_quick_stress(paused_in_window(picture("##/##"))));
  const StressTab& test = open_stress_tab(player);
  EXPECT_THAT(player.tab_names(), ElementsAre("Untitled", "Stress test"));
  ASSERT_EQ(test.scene().stage, StressScene::Stage::Over);
  EXPECT_THAT(test.scene().close_up.texels, testing::Contains(1));
  EXPECT_TRUE(test.scene().whole.viewport.cells().contains(CellRect::centred({200, 100})));
  player.game().commands.run("study.stress_copy");
  EXPECT_THAT(player.host.clipboard, HasSubstr("cell updates a second\nNo errors"));

  EXPECT_EQ(player.keys("Ctrl+Tab").cells(), picture("##/##"));
  open_stress_tab(player);
  EXPECT_TRUE(test.is_in_front());
  EXPECT_EQ(player.tab_names().size(), 2);
}

TEST(StressTab, NoCommandChangesTheBoardThatHoldsItsPlace) {
  Player player(with_quick_stress());
  player.host.clipboard = "x = 1, y = 1\no!";
  const StressTab& test = open_stress_tab(player);
  const World before = player.world();
  for (const Command& command : all_commands()) {
    if (!test.is_in_front()) open_stress_tab(player);
    if (command.name == "study.stress") continue;
    const std::uint64_t id = player.game().board().id();
    player.game().commands.run(command);
    if (player.finish().game().board().id() != id) continue;
    EXPECT_EQ(player.world(), before) << command.name;
    EXPECT_FALSE(player.game().board().has_work()) << command.name;
    EXPECT_TRUE(test.is_in_front()) << command.name;
  }
  open_stress_tab(player);
  EXPECT_THAT(player.keys("Ctrl+Z").messages(), HasSubstr("needs a board"));
}

TEST(StressTab, AFileOrASceneDoesNotTakeItsTab) {
  Player player(with_quick_stress());
  player.click({1, 1});
  open_stress_tab(player);
  player.open(player.file("a.rle", "#N Dot\nx = 1, y = 1\no!"));
  EXPECT_THAT(player.tab_names(), ElementsAre("Untitled", "Stress test", "Dot"));
  open_stress_tab(player);
  EXPECT_EQ(player.start_scene("guns").tab_names().at(1), "Stress test");
}

TEST(StressTab, IsNeverKeptAndTheOtherTabsAreAsTheyWereLeft) {
  Player player(with_quick_stress(plain_and_paused()));
  player.keys("Ctrl+N").click({1, 1}).keys("Shift+T").click({2, 2}).keys("Shift+T").click({3, 3});
  player.keys("Ctrl+Shift+Tab");
  open_stress_tab(player);
  player.game().workspace.close(0);
  player.wait(30).kill_and_restart(plain_and_paused());
  EXPECT_EQ(player.tab_names().size(), 2);
  EXPECT_EQ(player.cells(), picture_at({2, 2}, "#"));
  for (const KeptBoard& board : player.game().boards.list()) EXPECT_NE(board.name, "Stress test");
}

TEST(StressTab, AsTheLastTabItGivesWayToAnOrdinaryBoardAndCanBeReopened) {
  Player player(with_quick_stress());
  const StressTab& test = open_stress_tab(player);
  player.game().workspace.close(0);
  EXPECT_THAT(player.keys("Ctrl+W").tab_names(), ElementsAre("Untitled"));
  EXPECT_FALSE(test.is_in_front());
  player.keys("Ctrl+Shift+T");
  EXPECT_TRUE(test.is_in_front());
  EXPECT_TRUE(test.scene().result);
}

TEST(StressTab, ThereIsOnlyEverOneAndReopeningFromItTakesNoOtherTab) {
  Player player(with_quick_stress());
  player.open(player.file("a.rle", "#N A\nx = 1, y = 1\no!")).keys("Shift+T Ctrl+W");
  open_stress_tab(player);
  player.keys("Ctrl+W");
  open_stress_tab(player);
  EXPECT_THAT(player.keys("Ctrl+Shift+T").tab_names(), ElementsAre("A", "Stress test", "Untitled"));
}

TEST(StressTab, WhatIsSavedOnExitIsThePlayersBoard) {
  Player player(with_quick_stress(paused_in_window(picture("##/##"))));
  player.keys("Shift+T");
  open_stress_tab(player);
  player.keys("Ctrl+Tab Ctrl+Shift+Tab");
  player.game().close();
  player.game().write_output(player.folder / "out.rle");
  EXPECT_EQ(load_pattern(player.folder / "out.rle").world.cells, picture("##/##"));
}

TEST(StressTab, SaysWhyItCannotStartAndKeepsTheLastResult) {
  Player player(with_quick_stress());
  StressTab& test = open_stress_tab(player);
  test.plan().size = {Topology::max_side, Topology::max_side};
  test.start();
  player.finish();
  EXPECT_THAT(test.problem(), HasSubstr("is free"));
  EXPECT_EQ(test.scene().result.value().size, (CellSize{200, 100}));
}

TEST(StressTab, TakesTheSizeOfALargeBoard) {
  Player player(with_quick_stress(paused_on(Topology::torus({5000, 4000}))));
  player.game().commands.run("study.stress");
  EXPECT_EQ(player.game().stress.plan().size, (CellSize{5000, 4000}));
}

class RunningStressTab : public testing::Test {
 protected:
  static GameOptions endless() {
    GameOptions options = with_quick_stress();
    options.stress = {.size = CellSize{200, 100}, .seconds = 1e5};
    options.threaded = true;
    return options;
  }
  void wait_until(const std::function<bool()>& holds) {
    const Stopwatch waited;
    for (player_.finish(); !holds(); player_.finish()) {
      ASSERT_LT(waited.seconds(), 120) << "it never happened";
      std::this_thread::yield();
    }
  }
  void SetUp() override {
    wait_until([this] { return test_.scene().result && test_.scene().result->generations > 0; });
  }

  Player player_{endless()};
  StressTab& test_ = open_stress_tab(player_);
};

TEST_F(RunningStressTab, EscEndsItWithALastCheck) {
  player_.keys("Esc");
  wait_until([this] { return !test_.is_running(); });
  EXPECT_GT(test_.scene().result.value().checks, 0);
  EXPECT_EQ(player_.messages(), "");
}

TEST_F(RunningStressTab, GoesOnBehindAnotherTabAndSaysHowItEnded) {
  player_.keys("Ctrl+Tab Esc").click({1, 1});
  EXPECT_TRUE(test_.is_running());
  test_.end_early();
  wait_until([this] { return !test_.is_running(); });
  EXPECT_THAT(player_.messages(), HasSubstr("cell updates a second, no errors"));
}

TEST_F(RunningStressTab, ClosingItsTabEndsItAndTheMenuBringsBackTheResult) {
  player_.keys("Ctrl+W");
  wait_until([this] { return !test_.is_running(); });
  EXPECT_EQ(player_.tab_names().size(), 1);
  open_stress_tab(player_);
  EXPECT_FALSE(test_.is_running());
  EXPECT_GT(test_.scene().result.value().checks, 0);
}

}  // namespace
}  // namespace petri
