#include <gmock/gmock.h>

#include "game/commands/command.h"
#include "life/pattern_builder.h"
#include "support/faulty_engine.h"
#include "ui/layout_survey.h"

namespace petri {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string copied_text() {
  return SdlText(SDL_GetClipboardText()).get();
}

class StressWindow : public SurveyedWindow {
 protected:
  void SetUp() override {
    open({1000, 760});
    game_->commands.run("study.stress");
    settle();
    settle();
  }
};

TEST_F(StressWindow, ShowsTheResultAndKeepsThePointerFromTheBoard) {
  EXPECT_THAT(all_text(), testing::AllOf(HasSubstr("cell updates a second"), HasSubstr("No errors"),
                                         HasSubstr("Whole board"), HasSubstr("Close-up")));
  click({500, 400});
  click({3, 755});
  EXPECT_FALSE(game_->board().has_work());
  press(SDLK_c, KMOD_CTRL);
  EXPECT_THAT(copied_text(), HasSubstr("Board    200x100"));
}

TEST_F(StressWindow, APanelThatNeedsABoardDoesNotFollowIntoItsTab) {
  for (const Panel panel : {Panel::SaveAs, Panel::Board, Panel::Rule, Panel::Info, Panel::Help}) {
    game_->workspace.show(0);
    game_->host.set_open(panel, true);
    settle();
    game_->workspace.show(1);
    settle();
    EXPECT_EQ(game_->host.is_open(panel), panel == Panel::Help);
  }
}

TEST_F(StressWindow, ItsChoicesHoldForTheNextRun) {
  tap_on("10 min");
  tap_on("50% memory");
  EXPECT_EQ(game_->stress.plan().seconds, 600);
  EXPECT_EQ(game_->stress.plan().fill_percent, 50);
  EXPECT_FALSE(game_->stress.plan().size);
}

TEST_F(StressWindow, SavesAPictureAsAPngWhateverItIsCalled) {
  tap_on("Save a picture");
  press(SDLK_a, KMOD_CTRL);
  type(folder_ / "result.gif\n");
  const std::string png = read_file(folder_ / "result.gif.png", 1 << 24);
  EXPECT_THAT(png, testing::StartsWith("\x89PNG"));
  EXPECT_GT(png.size(), 10'000);
}

TEST_F(StressWindow, ShowsWhereAFaultWas) {
  const Tampering tampering([](Engine& engine) { engine.clear({0, 0, 9, 9}); });
  EXPECT_TRUE(bounds_of(skin().error).empty());
  game_->stress.plan().engine.type = &faulty_engine;
  press(SDLK_RETURN);
  settle();
  EXPECT_THAT(all_text(), HasSubstr("wrong cells near"));
  EXPECT_FALSE(bounds_of(skin().error, 400).empty());
}

using SideCards = SurveyedWindow;

TEST_F(SideCards, ThePerformanceFiguresCanBeCopied) {
  open();
  press(SDLK_F3);
  tap_on(command_named("study.performance_copy").help);
  EXPECT_THAT(copied_text(), testing::AllOf(HasSubstr("80×60 torus, B3/S23"),
                                            HasSubstr("\nEngine: "), HasSubstr("\nThreads: 1\n")));
}

TEST_F(SideCards, TheCloseUpFollowsThePointerWhileTheCellsAreTooSmallToSee) {
  open({800, 600}, 1, picture("##/##").translated({-200, 100}));
  press(SDLK_z, KMOD_SHIFT);
  send({.motion = {.type = SDL_MOUSEMOTION, .x = 200, .y = 400}});
  settle();
  settle();
  EXPECT_THAT(all_text(), HasSubstr("Close-up"));
  EXPECT_EQ(std::ranges::count(game_->board().frame().lens.texels, 1), 4);
  const PixelRect live = bounds_of(theme().plain.pixel());
  EXPECT_GT(live.x + live.width, 600);

  game_->board().navigator.set_cell_size(8);
  settle();
  settle();
  EXPECT_THAT(all_text(), Not(HasSubstr("Close-up")));
  EXPECT_THAT(game_->board().frame().lens.texels, testing::IsEmpty());
}

}  // namespace
}  // namespace petri
