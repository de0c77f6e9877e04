#include <gmock/gmock.h>

#include "ui/layout_survey.h"

namespace petri {
namespace {

// A phone, and a second interface over its game, whose time is the test's own.
class FingerClaims : public SurveyedWindow {
 protected:
  FingerClaims() {
    traits_.is_for_thumbs = true;
    open({320, 490});
    game_->messages.clear();
    own_ = std::make_unique<Interface>(*game_, dynamic_cast<WindowHost&>(game_->host), 0);
  }

  Stage stage_at(double seconds) const { return {widgets().canvas(), window_->area(), 1, seconds}; }
  Spot middle_of(std::string_view name) {
    settle();
    return place_of(name).value_or(Box{}).centre();
  }
  bool send_at(double seconds, Spot spot, WidgetEvent::Kind kind) {
    own_->set_pointer(spot);
    const bool is_taken = own_->handle(stage_at(seconds), {kind});
    own_->set_pointer(std::nullopt);
    return is_taken;
  }
  // Returns its text.
  std::string draw_at(double seconds) {
    std::string text;
    widgets().canvas().set_reader([&](const Canvas::Writing& line) { text += line.text + ' '; });
    own_->draw(stage_at(seconds), 0);
    widgets().canvas().set_reader({});
    return text;
  }

  std::unique_ptr<Interface> own_;
};

TEST_F(FingerClaims, ALongPressNamesAButtonForAWhileAndRunsNothing) {
  const Spot soup = middle_of("Random soup");
  EXPECT_FALSE(send_at(0, {100, 100}, WidgetEvent::Kind::LongPress));
  EXPECT_TRUE(send_at(0, soup, WidgetEvent::Kind::LongPress));
  EXPECT_THAT(draw_at(1), testing::HasSubstr("Random soup"));
  leave_screenshot("long press");
  EXPECT_THAT(draw_at(3), testing::Not(testing::HasSubstr("Random soup")));
  EXPECT_TRUE(cells().empty());
}

TEST_F(FingerClaims, ALongPressTellsOfAPatternInTheLibrary) {
  game_->host.set_open(Panel::Library, true);
  const Spot tile = middle_of("patterns 0");
  draw_at(0);
  EXPECT_TRUE(send_at(0, tile, WidgetEvent::Kind::LongPress));
  EXPECT_THAT(draw_at(1), testing::HasSubstr("1970"));
  leave_screenshot("long press on a tile");
}

TEST_F(FingerClaims, ALongPressNamesTheButtonThatDeletesABoard) {
  add_tab("Mine");
  game_->save_now();
  game_->host.set_open(Panel::Boards, true);
  settle();
  const Box row = place_of("boards 0").value_or(Box{});
  draw_at(0);
  send_at(0, {row.right() - 20, row.bottom() - 20}, WidgetEvent::Kind::LongPress);
  EXPECT_THAT(draw_at(1), testing::HasSubstr("Delete"));
  EXPECT_FALSE(game_->messages.question());
}

TEST_F(FingerClaims, InFullscreenAButtonThatHasFadedTakesNoTap) {
  const Spot clear = middle_of("Clear the board");
  game_->host.set_fullscreen(true);
  draw_at(1);
  EXPECT_EQ(own_->claim_at(clear, 1), FingerClaim::Control);
  EXPECT_EQ(own_->claim_at(clear, 5), FingerClaim::BoardUnlessTap);
  draw_at(5);
  EXPECT_EQ(own_->claim_at(clear, 6), FingerClaim::BoardUnlessTap);
}

TEST_F(FingerClaims, AMessageKeepsATapFromTheBoard) {
  const Spot above_the_bar{160, 350};
  draw_at(0);
  EXPECT_EQ(own_->claim_at(above_the_bar, 0), FingerClaim::Board);
  game_->messages.warn({"a warning"});
  draw_at(0);
  EXPECT_EQ(own_->claim_at(above_the_bar, 0), FingerClaim::BoardUnlessTap);
}

TEST_F(FingerClaims, OnlyASliderOrAFieldOfAPanelFollowsAFinger) {
  game_->host.set_open(Panel::Board, true);
  const Spot slider = middle_of("density");
  const Spot choices = middle_of("Presets");
  draw_at(0);
  EXPECT_EQ(own_->claim_at(slider, 0), FingerClaim::Draggable);
  EXPECT_EQ(own_->claim_at(choices, 0), FingerClaim::Control);
}

TEST_F(FingerClaims, TheSecondTapOnATileIsNobodysHoweverLongTheFirstTook) {
  game_->host.set_open(Panel::Library, true);
  const Spot tile = middle_of("patterns 1");
  draw_at(0);
  send_at(0, tile, WidgetEvent::Kind::Press);
  send_at(0, tile, WidgetEvent::Kind::Release);
  draw_at(3);
  EXPECT_EQ(own_->claim_at(tile, 3.2), FingerClaim::BoardUnlessTap);
  EXPECT_EQ(own_->claim_at({20, 100}, 3.2), FingerClaim::Board);
  EXPECT_EQ(own_->claim_at(tile, 4), FingerClaim::Board);
}

}  // namespace
}  // namespace petri
