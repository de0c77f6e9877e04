#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "game/commands/command.h"
#include "ui/touch_screen.h"

namespace petri {
namespace {

class FingerOnControls : public TouchScreen {
 protected:
  void SetUp() override { switch_on_empty(); }

  Box box_of(std::string_view name) const {
    const std::optional<Box> place = place_of(name);
    EXPECT_TRUE(place) << name;
    return place.value_or(Box{});
  }
  Spot button_for(std::string_view command) const {
    return box_of(command_named(command).help).centre();
  }
  void show(Panel panel) {
    game_->host.set_open(panel, true);
    wait(1);
  }
  void draw_a_row() {
    drag({100, 200}, {140, 200});
    lift({140, 200});
    ASSERT_EQ(population(), 11);
  }

  // The lowest item of a list or grid that shows whole.
  Target last_item() const {
    Target last;
    for (const Target& target : widgets().targets()) {
      if (target.is_item && target.shown.height > target.box.height - 1) last = target;
    }
    return last;
  }
  // Infinitely far up once it has scrolled out of sight.
  float top_of(const Target& item) const {
    for (const Target& target : widgets().targets()) {
      if (target.name == item.name) return target.box.y;
    }
    return -std::numeric_limits<float>::infinity();
  }

  // A quarter of an ellipse, which sets out sideways and ends going up.
  void swipe_in_an_arc(Spot from, Spot by) {
    trace([&](float share) {
      const float angle = share * std::numbers::pi_v<float> / 2;
      return Spot{from.x + by.x * std::sin(angle), from.y + by.y * (1 - std::cos(angle))};
    });
    lift({from.x + by.x, from.y + by.y});
  }
};

TEST_F(FingerOnControls, ASwipeInAThumbsArcScrollsAListAsFarAsItGoesAndPicksNothing) {
  for (const Panel panel : {Panel::Palette, Panel::Scenes}) {
    show(panel);
    for (const float sideways : {-60.0F, 60.0F}) {
      const Target item = last_item();
      swipe_in_an_arc({195, item.box.centre().y}, {sideways, -70});
      ASSERT_TRUE(game_->host.is_open(panel));
      EXPECT_NEAR(top_of(item), item.box.y - 70, 2);
    }
  }
  EXPECT_EQ(game_->board().scene(), nullptr);
}

class Flick : public FingerOnControls {
 protected:
  // 60 points in a tenth of a second.
  void flick(Panel panel, float direction, double resting_seconds = 0) {
    if (!game_->host.is_open(panel)) show(panel);
    item_ = last_item();
    trace([&](float share) { return Spot{195, 400 + 60 * direction * share}; }, 6);
    wait(resting_seconds);
    lift({195, 400 + 60 * direction});
  }
  float scrolled() const { return item_.box.y - top_of(item_); }

  Target item_;
};

TEST_F(Flick, AListCoastsOnAndComesToRest) {
  flick(Panel::Palette, -1);
  wait(3);
  EXPECT_NEAR(scrolled(), 240, 40);
  tap_at({195, 400});
  EXPECT_FALSE(game_->host.is_open(Panel::Palette));
}

TEST_F(Flick, NotIfTheFingerRestsBeforeItLifts) {
  flick(Panel::Palette, -1, 0.3);
  wait(3);
  EXPECT_NEAR(scrolled(), 60, 2);
}

TEST_F(Flick, ATapStopsItAndPicksNothing) {
  flick(Panel::Scenes, -1);
  const float before = scrolled();
  tap_at({120, 400});
  wait(3);
  EXPECT_NEAR(scrolled(), before, 1);
  EXPECT_TRUE(game_->host.is_open(Panel::Scenes));
}

TEST_F(Flick, AtTheEndOfTheListATapPicksAtOnce) {
  flick(Panel::Scenes, 1);
  tap_at({120, 400});
  EXPECT_NE(game_->board().scene(), nullptr);
}

TEST_F(FingerOnControls, BackAndEscCloseTheTrayAndDoNothingElse) {
  game_->board().playback.set_playing(true);
  for (const SDL_Keycode back : {SDLK_AC_BACK, SDLK_ESCAPE}) {
    tap_on("More tools");
    ASSERT_TRUE(window_->shown_interface().is_tray_open());
    press(back);
    EXPECT_FALSE(window_->shown_interface().is_tray_open());
    EXPECT_TRUE(game_->board().playback.is_meant_to_play());
  }
  tap_on("More tools");
  game_->host.set_interface_hidden(true);
  settle();
  EXPECT_FALSE(window_->shown_interface().is_tray_open());
}

TEST_F(FingerOnControls, ASwipeOverAPageChangesNoSetting) {
  show(Panel::Settings);
  const Theme* const before = &theme();
  const Box tile = box_of(themes().back().title);
  swipe_in_an_arc(tile.centre(), {-60, -50});
  EXPECT_EQ(&theme(), before);
  EXPECT_LT(box_of(themes().back().title).y, tile.y);
  tap_at(box_of(themes().back().title).centre());
  EXPECT_EQ(&theme(), &themes().back());
}

TEST_F(FingerOnControls, ASliderFollowsACrookedDragUntilItIsCancelled) {
  draw_a_row();
  game_->board().runner.step(100);
  show(Panel::Timeline);
  const Box track = box_of("timeline");
  const auto generation = [&] { return game_->board().frame().generation.to_double(); };
  trace([&](float share) {
    return Spot{track.right() - 8 - share * (track.width / 2 - 8),
                track.centre().y - 30 * std::sin(3 * share)};
  });
  EXPECT_NEAR(generation(), 50, 3);
  cancel_touch();
  EXPECT_FALSE(widgets().is_dragging());
  EXPECT_NEAR(generation(), 50, 3);
}

TEST_F(FingerOnControls, ASliderOnAPageTakesALevelDragButNotASwipeUp) {
  show(Panel::Board);
  const auto takes = [&](Spot by) {
    const Spot from = box_of("density").centre();
    drag(from, {from.x + by.x, from.y + by.y});
    const bool is_held = widgets().is_dragging();
    lift({from.x + by.x, from.y + by.y});
    return is_held;
  };
  EXPECT_TRUE(takes({60, -15}));
  EXPECT_FALSE(takes({40, -40}));
}

TEST_F(FingerOnControls, TheMinimapFollowsADragInAnyDirection) {
  draw_a_row();
  game_->board().navigator.zoom_by(4, {120, 200});
  wait(1);
  wait(1);
  const Spot from = box_of("minimap").centre();
  drag(from, {from.x, from.y + 30});
  lift({from.x, from.y + 30});
  const CellPoint centre = camera().topology().fold(camera().centre()).value_or(CellPoint{});
  EXPECT_GT(centre.y, 20);
}

TEST_F(FingerOnControls, InFullscreenATapOnlyWakesThemButAStrokeDraws) {
  draw_a_row();
  game_->host.set_fullscreen(true);
  wait(frame_seconds);
  ASSERT_TRUE(game_->host.is_fullscreen());
  const auto rest = [&] {
    wait(3);
    ASSERT_TRUE(widgets().targets().empty());
  };
  const Spot button = button_for("board.clear");
  for (const Spot spot : {button, Spot{50, 50}}) {
    rest();
    tap_at(spot);
    EXPECT_EQ(population(), 11);
    EXPECT_FALSE(widgets().targets().empty());
  }
  rest();
  drag(button, {button.x, button.y - 40});
  lift({button.x, button.y - 40});
  EXPECT_EQ(population(), 22);

  rest();
  const PixelPoint mouse_at = pixel_at(button);
  for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP})
    send({.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = mouse_at.x, .y = mouse_at.y}});
  settle();
  EXPECT_EQ(population(), 22);
  tap_at(button);
  EXPECT_EQ(population(), 0);
}

TEST_F(FingerOnControls, TheTapThatShowsTheWayBackToThemDrawsNothing) {
  game_->host.set_interface_hidden(true);
  wait(3);
  tap_at({195, 30});
  EXPECT_TRUE(game_->host.is_interface_hidden());
  EXPECT_EQ(population(), 0);
  EXPECT_THAT(all_text(), testing::HasSubstr("Show the controls"));
}

TEST_F(FingerOnControls, ATapOnAMessageDrawsNothing) {
  game_->messages.say("Something has happened");
  wait(0.5);
  const std::vector<Canvas::Writing> all = writings();
  const auto message = std::ranges::find_if(
      all, [](const Canvas::Writing& writing) { return writing.text.starts_with("Something"); });
  ASSERT_NE(message, all.end());
  tap_at(message->box.centre());
  EXPECT_EQ(population(), 0);
}

TEST_F(FingerOnControls, ATapOutsideAPanelClosesItAndDrawsNothing) {
  for (const Panel panel : {Panel::Menu, Panel::GoToGeneration}) {
    show(panel);
    tap_at({1, 400});
    EXPECT_FALSE(game_->host.is_open(panel));
    EXPECT_EQ(population(), 0);
  }
}

TEST_F(FingerOnControls, ADoubleTapOnATileDrawsNothingHoweverLongItsSceneTakesToOpen) {
  show(Panel::Scenes);
  const Spot tile = last_item().box.centre();
  finger(SDL_FINGERDOWN, tile);
  finger(SDL_FINGERUP, tile);
  now_seconds_ += 2;
  wait(0);
  ASSERT_NE(game_->board().scene(), nullptr);
  tap_at({tile.x + 6, tile.y - 5});
  EXPECT_EQ(game_->board().changes.counts().drawings, 0);
  wait(1);
  tap_at({195, 200});
  EXPECT_EQ(game_->board().changes.counts().drawings, 1);
}

TEST_F(FingerOnControls, TheSecondTapOnAButtonThatHasGoneDoesNothing) {
  draw_a_row();
  const auto tap_twice = [&](Spot spot) {
    tap_at(spot);
    tap_at(spot);
    wait(1);
    EXPECT_EQ(population(), 11);
  };
  tap_on("More tools");
  tap_twice(button_for("tool.line"));

  game_->board().selector.select({0, 0, 5, 5});
  wait(1);
  tap_twice(button_for("window.escape"));
  EXPECT_FALSE(game_->board().selector.has_selection());

  game_->commands.run("help.tour");
  wait(1);
  wait(1);
  tap_twice(box_of("End the tour").centre());
  EXPECT_EQ(game_->board().changes.counts().drawings, 1);
}

TEST_F(FingerOnControls, ALongPressNamesAButtonAndDoesNotPressIt) {
  draw_a_row();
  const std::string name(command_named("board.clear").help);
  const Spot clear = button_for("board.clear");
  finger(SDL_FINGERDOWN, clear);
  wait(0.3);
  finger(SDL_FINGERMOTION, {clear.x + 3, clear.y + 2});
  EXPECT_THAT(all_text(), testing::Not(testing::HasSubstr(name)));
  wait(0.3);
  EXPECT_THAT(all_text(), testing::HasSubstr(name));
  lift(clear);
  EXPECT_EQ(population(), 11);
}

TEST_F(FingerOnControls, AFrameIsDueWhileAFingerRestsOnOne) {
  wait(60);
  wait(60);
  const auto is_frame_due = [&] {
    while (SDL_HasEvent(SDL_USEREVENT) == SDL_TRUE) window_->make_frame();
    double due_seconds = 0;
    while ((due_seconds = window_->make_frame().value_or(0)) < steady_seconds() + 0.1) SDL_Delay(1);
    return std::isfinite(due_seconds);
  };
  ASSERT_FALSE(is_frame_due());
  finger(SDL_FINGERDOWN, button_for("board.clear"));
  EXPECT_TRUE(is_frame_due());
}

TEST_F(FingerOnControls, AFingerThatSlidesOffAButtonOrIsCancelledPressesNothing) {
  draw_a_row();
  const Spot clear = button_for("board.clear");
  drag(clear, {clear.x, 300});
  lift({clear.x, 300});
  finger(SDL_FINGERDOWN, clear);
  cancel_touch();
  EXPECT_EQ(population(), 11);
}

TEST_F(FingerOnControls, AFingerThatRestsBeforeItSwipesStillScrolls) {
  show(Panel::Scenes);
  const Target item = last_item();
  const Spot from = item.box.centre();
  finger(SDL_FINGERDOWN, from);
  wait(1);
  finger(SDL_FINGERMOTION, {from.x, from.y - 50});
  lift({from.x, from.y - 50});
  EXPECT_NEAR(top_of(item), item.box.y - 50, 2);
}

}  // namespace
}  // namespace petri
