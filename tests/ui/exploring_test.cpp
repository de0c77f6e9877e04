#include <gmock/gmock.h>

#include "base/os/folders.h"
#include "patterns/glossary.h"
#include "support/drift_rule.h"
#include "ui/touch_screen.h"

namespace petri {
namespace {

using testing::HasSubstr;

constexpr std::string_view letters_button = "Switch between the list and the editor";

class Explorer : public SurveyedWindow {
 protected:
  void open_rules_on(std::string_view name) {
    if (!window_) open();
    game_->board().changes.set_rule({Rule::parse(name)});
    settle();
    game_->messages.clear();
    game_->host.set_open(Panel::Rule, true);
    settle();
  }
  void click_on(std::string_view name) {
    const std::optional<Box> place = place_of(name);
    ASSERT_TRUE(place) << name;
    click(pixel_of(place.value_or(Box{}).centre()));
  }
  void search(Panel panel, std::string_view text) {
    game_->host.set_open(panel, true);
    settle();
    type(text);
    settle();
  }
  const Rule& rule() const { return game_->board().frame().rule; }
};

TEST_F(Explorer, TheRulePanelStartsFromThePresentRuleAndStillListsTheOthers) {
  open_rules_on("B2-a/S12");
  EXPECT_THAT(all_text(), HasSubstr("HighLife"));
  key(SDLK_END);
  type("5\n");
  EXPECT_EQ(rule().name(), "B2-a/S125");
  type("uhigh\n");
  EXPECT_EQ(rule().name(), "B36/S23");
}

TEST_F(Explorer, TheRulePanelFollowsAnUndoOnTheBoard) {
  open_rules_on("B2-a/S12");
  game_->workspace.undo();
  settle();
  click_on("B6");
  type("\n");
  EXPECT_EQ(rule().name(), "B36/S23");
}

TEST_F(Explorer, ACountsSwitchKeepsTheLettersAndMarks) {
  open_rules_on("B3/S23-qHistory");
  click_on("B6");
  type("\n");
  EXPECT_EQ(rule(), Rule::parse("B36/S23-qHistory"));
}

TEST_F(Explorer, ALetterIsChangedByMouseAndUndone) {
  open_rules_on("B2-a/S345/C4");
  click_on(letters_button);
  click_on("B2k");
  click_on("S2i");
  click_on("S2e");
  press(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(rule(), Rule::parse("B2-a/S345/C4"));
  click_on("Use this rule");
  EXPECT_EQ(rule(), Rule::parse("B2-ak/S2i345/C4"));
  press(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(rule(), Rule::parse("B2-a/S345/C4"));
}

TEST_F(Explorer, ALetterIsChangedByKeyboard) {
  open_rules_on("Life");
  type("\t\t\t\n\t");
  key(SDLK_RIGHT);
  type("\t");
  key(SDLK_RIGHT);
  key(SDLK_RIGHT);
  type(" \n");
  EXPECT_EQ(rule().name(), "B34c/S23");
}

TEST_F(Explorer, AMutationCanBeTakenBackOrUsed) {
  open_rules_on("Life");
  click_on("Mutate");
  EXPECT_THAT(all_text(), HasSubstr("Mutated: now with"));
  click_on("Take back the last change");
  EXPECT_THAT(all_text(), HasSubstr("Conway's rule"));
  click_on("Mutate");
  click_on("rules 0");
  EXPECT_NE(rule(), Rule());
}

TEST_F(Explorer, ARuleWithoutLettersSaysSo) {
  for (const char* const name : {"Bugs", "B2/S34H", "WireWorld"}) {
    open_rules_on(name);
    click_on(letters_button);
    EXPECT_THAT(all_text(), HasSubstr("no letters to edit")) << name;
    press(SDLK_ESCAPE);
  }
}

TEST_F(Explorer, ThePlayersOwnRulesAreListedAndABrokenOneSaysWhy) {
  make_folders(folders_.rules());
  write_file(folders_.rules() + "/Broken.rule", "@RULE Broken\n@TABLE\nn_states:many\n");
  write_file(folders_.rules() + "/Drift.rule", drift_rule);
  open_rules_on("Life");
  click_on("rules 1");
  EXPECT_THAT(game_->messages.visible().at(0).text, HasSubstr("Broken.rule:3"));
  game_->messages.clear();
  settle();
  click_on("rules 2");
  EXPECT_EQ(rule().name(), "Drift");
}

TEST_F(Explorer, ThePaletteExplainsAWordAndOpensItsExampleBesideADrawing) {
  open();
  click({400, 300});
  search(Panel::Palette, "eater");
  EXPECT_THAT(all_text(), HasSubstr("A still life that destroys"));
  type("\n");
  EXPECT_EQ(game_->workspace.tabs().size(), 2U);
  EXPECT_TRUE(game_->board().playback.is_playing());
  EXPECT_THAT(game_->board().caption(), HasSubstr("swallows the glider"));
}

TEST_F(Explorer, TabReachesTheButtonsOfAWordInThePalette) {
  open();
  search(Panel::Palette, "eater\t\t\t\n");
  EXPECT_TRUE(game_->toolbox.holds_stamp());
}

TEST_F(Explorer, TheLibraryExplainsAWordAndStampsItsExample) {
  open();
  search(Panel::Library, "eater");
  EXPECT_THAT(all_text(), testing::AllOf(HasSubstr("A still life that"), HasSubstr("Eater 2")));
  click_on("Stamp");
  EXPECT_EQ(game_->toolbox.settings().stamp.cells.population(), 7 + 5);
}

TEST_F(Explorer, TheLibrarysShelfShowsEveryWordWholeInASmallWindow) {
  open({400, 520});
  game_->messages.clear();
  search(Panel::Library, "");
  click_on("Words");
  for (const GlossaryEntry& entry : glossary()) {
    EXPECT_THAT(all_text(), HasSubstr(std::string(entry.caption))) << entry.word;
    expect_readable();
    key(SDLK_RIGHT);
  }
}

TEST_F(TouchScreen, AWordsExampleRunsAndStartsAgain) {
  switch_on_empty();
  game_->host.set_open(Panel::Palette, true);
  type("eater");
  EXPECT_THAT(all_text(), HasSubstr("Generation 0 "));
  const std::vector<std::uint32_t> first = screen();
  wait(7.5);
  EXPECT_THAT(all_text(), HasSubstr("Generation 20 "));
  wait(2);
  EXPECT_TRUE(screen() == first);
}

class ExplorersPhone : public Explorer,
                       public testing::WithParamInterface<std::tuple<PixelPoint, double>> {};

INSTANTIATE_TEST_SUITE_P(Sizes, ExplorersPhone,
                         testing::Values(std::tuple(PixelPoint{320, 490}, 1.5),
                                         std::tuple(PixelPoint{390, 720}, 1.0),
                                         std::tuple(PixelPoint{667, 331}, 1.0)));

TEST_P(ExplorersPhone, HasRoomForTheLettersAndForAWord) {
  traits_.is_for_thumbs = true;
  preferences_.settings().ui_scale = std::get<1>(GetParam());
  open(std::get<0>(GetParam()));
  open_rules_on("tlife");
  leave_screenshot("rules");
  tap_on(letters_button);
  if (place_of("4")) tap_on("4");
  expect_usable("letters");
  search(Panel::Palette, "methuselah");
  expect_usable("word in the palette");
  search(Panel::Library, "methuselah");
  expect_usable("word in the library");
}

TEST_F(TouchScreen, ALetterIsChangedByAFinger) {
  switch_on_empty();
  game_->host.set_open(Panel::Rule, true);
  settle();
  for (const std::string_view name : {letters_button, {"S3q"}, {"Use this rule"}}) {
    tap_on(name);
    wait(1);
  }
  EXPECT_EQ(game_->board().frame().rule.name(), "B3/S23-q");
}

}  // namespace
}  // namespace petri
