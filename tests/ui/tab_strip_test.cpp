#include "ui/unseen_window.h"

namespace petri {
namespace {

// In a window 800 wide, the first few tabs are 190 wide, from x = 4.
class TabStripUse : public UnseenWindow {
 protected:
  static constexpr int y = 17;

  void open_with_tabs(int count) {
    open();
    game_->board().changes.set_info({.name = "0"});
    for (int tab = 1; tab < count; ++tab) add_tab(std::to_string(tab));
    settle();
  }

  std::string names() const {
    std::string all;
    for (const TabInfo& tab : game_->workspace.tabs()) all += tab.name + ' ';
    return all;
  }
};

TEST_F(TabStripUse, ClicksShowCloseAddAndReopenTabs) {
  open_with_tabs(3);
  click({60, y});
  EXPECT_EQ(info().name, "0");
  click({260, y}, SDL_BUTTON_MIDDLE);
  EXPECT_EQ(names(), "0 2 ");
  click({782, y});
  EXPECT_EQ(info().name, "1");
  click({181, y});
  EXPECT_THAT(names(), testing::AnyOf("1 2 ", "2 1 "));
  click({398, y});
  EXPECT_EQ(game_->workspace.tabs().size(), 3);
  EXPECT_EQ(info().name, "");
  EXPECT_EQ(game_->board().frame().population, 0);
}

TEST_F(TabStripUse, FingersDoTheSame) {
  open_with_tabs(3);
  tap({260, y});
  EXPECT_EQ(info().name, "1");
  tap({181, y});
  EXPECT_EQ(names(), "1 2 ");
}

TEST_F(TabStripUse, ItIsNotThereWithOneTabOrWithTheInterfaceHidden) {
  open_with_tabs(2);
  const auto is_there = [&] { return screen()[1] != theme().background.pixel(); };
  EXPECT_TRUE(is_there());
  press(SDLK_TAB);
  EXPECT_FALSE(is_there());
  press(SDLK_TAB);
  press(SDLK_w, KMOD_LCTRL);
  EXPECT_FALSE(is_there());
}

TEST_F(TabStripUse, TheMenuReopensATabWhenOnlyOneIsLeft) {
  open_with_tabs(2);
  press(SDLK_w, KMOD_LCTRL);
  press(SDLK_F10);
  for (int row = 0; row < 8; ++row) key(SDLK_DOWN);
  type("\n");
  EXPECT_EQ(names(), "0 1 ");
}

TEST_F(TabStripUse, EachOfFortyTabsIsInReachAndTheCurrentOneComesIntoView) {
  open_with_tabs(40);
  click({660, y});
  EXPECT_EQ(info().name, "39");
  for (int page = 0; page < 8; ++page) click({20, y});
  click({80, y});
  EXPECT_EQ(info().name, "0");
  send({.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = -3}});
  click({80, y});
  EXPECT_EQ(info().name, "3");
  game_->workspace.show(30);
  settle();
  EXPECT_GT(bounds_of(skin().chosen, 0).right(), 650);
}

TEST_F(TabStripUse, CtrlTabLeavesEvenAFieldThatIsBeingTypedIn) {
  open_with_tabs(2);
  key(SDLK_F2);
  type("typed");
  press(SDLK_TAB, KMOD_LCTRL);
  EXPECT_EQ(info().name, "0");
  EXPECT_EQ(names(), "0 typed ");
}

TEST_F(TabStripUse, ABoardLooksTheSameWhateverWasShownBeforeIt) {
  open({800, 600}, 10, Soup(0.4, 1));
  preferences_.settings().plain_look = false;
  const auto board_pixels = [&] {
    game_->messages.clear();
    settle();
    const std::vector<std::uint32_t> pixels = screen();
    return std::vector(pixels.begin() + 150 * 800, pixels.begin() + 500 * 800);
  };
  game_->board().changes.set_info({.name = "Old"});
  game_->board().playback.go_to(200);
  settle();
  add_tab("Empty");
  const std::vector<std::uint32_t> empty = board_pixels();
  EXPECT_THAT(empty, testing::Each(
                         testing::AnyOf(theme().background.pixel(), theme().cell_border.pixel())));
  game_->board().changes.edit({.added = Soup(0.5, 2).pattern({-20, -10, 40, 20})});
  game_->finish();
  press(SDLK_TAB, KMOD_LCTRL);
  game_->workspace.show(1);
  const std::vector<std::uint32_t> after_the_old = board_pixels();
  add_tab("Another");
  settle();
  game_->workspace.show(1);
  EXPECT_TRUE(board_pixels() == after_the_old);
}

}  // namespace
}  // namespace petri
