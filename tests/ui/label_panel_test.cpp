#include "ui/unseen_window.h"

namespace petri {
namespace {

using testing::ElementsAre;

class LabelEditing : public UnseenWindow {
 protected:
  void SetUp() override {
    open();
    press(SDLK_l, KMOD_LSHIFT);
    game_->messages.clear();
  }

  static constexpr PixelPoint spot{125, 455};  // The cell at -28,15.
};

TEST_F(LabelEditing, WhatIsTypedIsDrawnOnTheCellThatWasClicked) {
  click(spot);
  click(spot);  // A double click does no harm.
  type("gun");
  key(SDLK_RETURN, KMOD_LSHIFT);
  type("é\n");
  EXPECT_FALSE(game_->host.is_open(Panel::Label));
  EXPECT_THAT(info().comments, ElementsAre(R"([[ LABEL -28 15 10 "gun\né" ]])"));
  const auto letters = [&] {
    settle();
    const std::vector<std::uint32_t> pixels = screen();
    return std::count_if(pixels.begin() + 445 * 800, pixels.begin() + 465 * 800,
                         [&](Argb pixel) { return pixel == theme().text.pixel(); });
  };
  EXPECT_GT(letters(), 0);
  game_->commands.run("view.labels");
  EXPECT_EQ(letters(), 0);
}

TEST_F(LabelEditing, AFingerPlacesOneAndEveryWayOfLeavingKeepsTheTyping) {
  const std::function<void()> ways[] = {[&] { key(SDLK_ESCAPE); },
                                        [&] {
                                          click({700, 500});
                                        },
                                        [&] { game_->workspace.open_empty_tab(); }};
  std::string text = "a";
  for (const auto& leave : ways) {
    tap(spot);
    ++text[0];
    type(text);
    leave();
    settle();
    EXPECT_FALSE(game_->host.is_open(Panel::Label));
    game_->workspace.show(std::size_t{0});
    settle();
    EXPECT_THAT(info().comments, ElementsAre("[[ LABEL -28 15 10 \"" + text + "\" ]]"));
  }
}

TEST_F(LabelEditing, TheDeleteButtonOrAnEmptyTextDeletesIt) {
  for (const bool uses_button : {true, false}) {
    click(spot);
    type("gun\n");
    ASSERT_EQ(info().comments.size(), 1);
    click(spot);
    uses_button ? type("\t\t\n") : press(SDLK_BACKSPACE);
    if (!uses_button) type("\n");
    EXPECT_THAT(info().comments, ElementsAre());
  }
}

TEST_F(UnseenWindow, AnArrowIsDrawnFromCellToCellEvenIfItStartsFarAway) {
  open();
  open_file("arrow.rle", "#C [[ ZOOM 10 X 0 Y 0 ARROW -90000000 5 10 5 10 ]]\nx = 1, y = 1\no!\n");
  game_->messages.clear();
  settle();
  const std::vector<std::uint32_t> pixels = screen();
  const auto is_inked = [&](CellPoint cell) {
    const PixelPoint corner = game_->board().camera().pixel_of(cell);
    return pixels.at((corner.y + 5) * 800 + corner.x + 5) == theme().text.pixel();
  };
  EXPECT_TRUE(is_inked({-35, 5}) && is_inked({9, 5}));
  EXPECT_FALSE(is_inked({11, 5}) || is_inked({0, 6}));
}

}  // namespace
}  // namespace petri
