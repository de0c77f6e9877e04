#include <algorithm>
#include <cmath>
#include <numbers>

#include "ui/touch_screen.h"

namespace petri {
namespace {

class TwoFingers : public TouchScreen, public testing::WithParamInterface<int> {
 protected:
  static constexpr Spot first_middle{195, 300};

  void SetUp() override { switch_on(GetParam()); }

  // The fingers lie at a slant, and each has an event of its own.
  void both(Uint32 type, Spot middle, float spread) {
    finger(type, {middle.x - 0.4F * spread, middle.y - 0.3F * spread}, 1);
    finger(type, {middle.x + 0.4F * spread, middle.y + 0.3F * spread}, 2);
  }
  CellPoint cell_at(Spot spot) const { return camera().cell_at(pixel_at(spot)); }

  // How many cells lie between this one and a spot, the short way round a torus.
  std::int64_t cells_between(CellPoint cell, Spot spot) const {
    CellPoint away = cell_at(spot) - cell;
    if (const Topology& board = camera().topology(); board.is_plain_torus())
      away = {shortest_way(away.x, board.size.width), shortest_way(away.y, board.size.height)};
    return std::max(std::abs(away.x), std::abs(away.y));
  }

  void expect_slow_pans_to_hold() {
    const Zoom zoom = camera().zoom();
    for (const float points_per_frame : {1.0F, 2.0F, 3.0F, 5.0F}) {
      for (int eighth = 0; eighth < 8; ++eighth) {
        const float angle = static_cast<float>(eighth) * std::numbers::pi_v<float> / 4;
        const CellPoint held = cell_at(first_middle);
        Spot middle = first_middle;
        both(SDL_FINGERDOWN, middle, 100);
        for (int frame = 0; frame < static_cast<int>(100 / points_per_frame); ++frame) {
          middle.x += points_per_frame * std::cos(angle);
          middle.y += points_per_frame * std::sin(angle);
          both(SDL_FINGERMOTION, middle, 100 + 4 * std::sin(static_cast<float>(frame) / 3));
          ASSERT_LE(cells_between(held, middle), 1)
              << points_per_frame << " points a frame, direction " << eighth << ", frame " << frame;
          ASSERT_EQ(camera().zoom(), zoom);
        }
        both(SDL_FINGERUP, middle, 100);
      }
      wait(frame_seconds);
    }
  }
};

INSTANTIATE_TEST_SUITE_P(AtPixelRatio, TwoFingers, testing::Range(1, 4));

TEST_P(TwoFingers, SlowOnesKeepTheOpeningBoardUnderThemAndDrawNothing) {
  ASSERT_TRUE(camera().shows_whole_board());
  const Pattern before = cells();
  expect_slow_pans_to_hold();
  EXPECT_EQ(cells(), before);
}

TEST_P(TwoFingers, SlowOnesKeepThePlaneUnderThem) {
  game_->board().changes.toggle_plane();
  settle();
  expect_slow_pans_to_hold();
}

TEST_P(TwoFingers, APinchKeepsItsTargetAndEndsAtTheWholeBoard) {
  const Zoom whole = camera().zoom();
  Spot middle{130, 220};
  const CellPoint target = cell_at(middle);
  const CellPoint under_second = cell_at({middle.x + 24, middle.y + 18});
  float spread = 60;
  const auto pinch = [&](int frames, float growth_points) {
    for (int frame = 1; frame <= frames; ++frame) {
      middle = {middle.x + 0.2F, middle.y + 0.5F};
      spread += growth_points;
      both(SDL_FINGERMOTION, middle, spread);
      if (frame % 30 == 0) wait(frame_seconds);
      ASSERT_LE(cells_between(target, middle), 1) << "spread " << spread;
    }
  };
  both(SDL_FINGERDOWN, middle, spread);
  pinch(90, 2);
  EXPECT_EQ(camera().zoom(), Zoom{4 * whole.pixels});
  EXPECT_LE(cells_between(under_second, {middle.x + 96, middle.y + 72}), 1);
  pinch(70, -3);
  EXPECT_EQ(camera().zoom(), whole);
  EXPECT_TRUE(camera().shows_whole_board());
}

TEST_F(TouchScreen, PinchingFarOutBringsABoardWithEdgesBackToTheMiddle) {
  switch_on(1, NewBoard{.world = {.topology = Topology::dead_edges({39, 72})}});
  game_->board().navigator.pan({80, 50});
  finger(SDL_FINGERDOWN, {150, 300}, 1);
  finger(SDL_FINGERDOWN, {350, 300}, 2);
  finger(SDL_FINGERMOTION, {200, 300}, 2);
  EXPECT_EQ(camera().board_pixels(), window_->area());
}

TEST_F(TouchScreen, ASlowDragOfTheMouseOrTheHandKeepsTheOpeningBoardUnderIt) {
  switch_on();
  const CellPoint held = camera().cell_at({100, 300});
  mouse(SDL_MOUSEBUTTONDOWN, {100, 300}, SDL_BUTTON_MIDDLE);
  for (int x = 101; x <= 200; ++x) send({.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = 300}});
  mouse(SDL_MOUSEBUTTONUP, {200, 300}, SDL_BUTTON_MIDDLE);
  EXPECT_EQ(camera().topology().fold(camera().cell_at({200, 300})), held);

  game_->commands.run("tool.hand");
  drag({200, 300}, {160, 260});
  lift({160, 260});
  EXPECT_EQ(camera().topology().fold(camera().cell_at({160, 260})), held);
}

TEST_F(TouchScreen, AFingerDrawsUntilASecondComesAndNeitherDrawsAfterThat) {
  switch_on_empty();
  drag({100, 300}, {140, 300});
  lift({140, 300});
  EXPECT_EQ(population(), 11);

  drag({100, 200}, {140, 200});
  finger(SDL_FINGERDOWN, {250, 200}, 2);
  lift({250, 200}, 2);
  finger(SDL_FINGERMOTION, {100, 100});
  lift({100, 100});
  EXPECT_EQ(population(), 11);
}

TEST_F(TouchScreen, ATouchThatTheSystemCancelsDrawsNothingWithAnyTool) {
  switch_on_empty();
  for (const char* tool : {"tool.glider", "tool.pour", "tool.pencil"}) {
    game_->commands.run(tool);
    drag({100, 300}, {140, 300});
    cancel_touch();
    EXPECT_EQ(population(), 0) << tool;
    EXPECT_FALSE(game_->board().pointer.is_dragging()) << tool;
  }
  tap(pixel_at({200, 200}));
  EXPECT_EQ(population(), 1);
}

TEST_F(TouchScreen, AStrokeThatEndedJustBeforeACancelStays) {
  switch_on_empty();
  for (const Uint32 type : {SDL_FINGERDOWN, SDL_FINGERUP}) {
    SDL_Event event{.tfinger = {.type = type, .fingerId = 7, .x = 0.5F, .y = 0.5F}};
    SDL_PushEvent(&event);
  }
  cancel_touch();
  EXPECT_EQ(population(), 1);
}

TEST_F(TouchScreen, BackClosesAQuestionThenAPanelAndThenDoesNothing) {
  switch_on_empty();
  game_->board().playback.set_playing(true);
  game_->host.set_open(Panel::Settings, true);
  game_->messages.ask({.text = "Really?", .choices = {{"Yes", [] { FAIL(); }}}});
  settle();
  press(SDLK_AC_BACK);
  EXPECT_FALSE(game_->messages.question());
  EXPECT_TRUE(game_->host.is_open(Panel::Settings));
  press(SDLK_AC_BACK);
  EXPECT_FALSE(game_->host.is_open(Panel::Settings));
  press(SDLK_AC_BACK);
  EXPECT_TRUE(game_->board().playback.is_meant_to_play());
}

}  // namespace
}  // namespace petri
