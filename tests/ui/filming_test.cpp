#include <filesystem>

#include "base/os/paths.h"
#include "life/pattern_builder.h"
#include "support/gif_file.h"
#include "ui/photographer.h"
#include "ui/unseen_window.h"
#include "ui/waking_input.h"

namespace petri {
namespace {

class Filming : public UnseenWindow {
 protected:
  static std::vector<std::uint32_t> without_alpha(std::vector<std::uint32_t> pixels) {
    for (std::uint32_t& pixel : pixels) pixel &= 0xFFFFFF;
    return pixels;
  }

  // What the window shows with nothing over the board.
  std::vector<std::uint32_t> bare_screen() {
    game_->messages.clear();
    game_->host.set_interface_hidden(true);
    game_->board().selector.drop();
    game_->handle(PointerLeft{});
    settle();
    return without_alpha(screen());
  }
};

TEST_F(Filming, APictureMadeWithNoWindowIsTheWindowsOwn) {
  open({400, 300}, 10, picture(".#./..#/###"));
  const std::vector<std::uint32_t> shown = bare_screen();
  EXPECT_EQ(without_alpha(make_photographer(window_->area())(*game_, 0, true).pixels), shown);
}

TEST_F(Filming, ARecordingHasNoControlsNoMarksAndNoSign) {
  constexpr Argb sign_red = 0xFFF0453A;
  open({400, 300}, 10, picture(".#./..#/###"));
  game_->board().selector.select({-4, -4, 9, 9});
  press(SDLK_F9, KMOD_LSHIFT);
  const PixelRect dot = bounds_of(sign_red, 0);
  ASSERT_FALSE(dot.empty());
  click(dot.centre());
  EXPECT_TRUE(bounds_of(sign_red, 0).empty());

  const std::filesystem::directory_iterator file(as_path(folders_.videos));
  const PlayedGif gif = play_gif(file->path().string());
  ASSERT_FALSE(gif.frames.empty());
  EXPECT_EQ(gif.frames.back(), bare_screen());
}

TEST_F(Filming, AnOscillatorsGifIsOneLoopOfTheScreenAtTheChosenSize) {
  open({200, 100}, 10, picture("###"));
  game_->board().playback.set_speed(4);  // So that one step does not blend into the next.
  game_->export_picture(folder_ / "a.gif");
  game_->board().pictures.choices().side_px = 100;
  game_->export_picture(folder_ / "small.gif");
  settle();
  const std::vector<std::uint32_t> shown = bare_screen();
  const PlayedGif gif = play_gif(folder_ / "a.gif");
  ASSERT_EQ(gif.frames.size(), 2);
  EXPECT_EQ(gif.frames[0], shown);
  EXPECT_NE(gif.frames[1], shown);
  const PlayedGif small = play_gif(folder_ / "small.gif");
  EXPECT_EQ(std::pair(small.width, small.height), std::pair(100, 50));
}

TEST_F(Filming, AGifHasTheHuesThatTheScreenHas) {
  open({200, 100}, 10);
  Settings& settings = preferences_.settings();
  settings.plain_look = settings.glow = false;
  settings.inherited_colours = true;
  settle();
  for (const int x : {-6, 0, 5}) {
    game_->board().runner.edit({.added = picture("##/##").translated({x, 0})});
    settle();
  }
  game_->board().pictures.choices().frames = 1;
  game_->export_picture(folder_ / "a.gif");
  settle();
  // Age changes how strong a colour is, and not the order of its channels.
  const auto hues = [](const std::vector<std::uint32_t>& pixels) {
    std::vector<int> orders;
    for (const int x : {44, 104, 154}) {
      const auto [red, green, blue] = Colour::hex(pixels.at(54 * 200 + x));
      orders.push_back((red > green ? 4 : 0) + (green > blue ? 2 : 0) + (blue > red ? 1 : 0));
    }
    return orders;
  };
  EXPECT_EQ(hues(play_gif(folder_ / "a.gif").frames.at(0)), hues(bare_screen()));
}

TEST(WakingInput, IsAnyPressButNotATremblingMouse) {
  WakingInput input;
  const auto moves_to = [&](int x, double seconds) {
    return input.is_waking({.motion = {.type = SDL_MOUSEMOTION, .x = x}}, seconds);
  };
  EXPECT_FALSE(moves_to(100, 0));
  EXPECT_FALSE(moves_to(300, 0.1));
  EXPECT_FALSE(moves_to(306, 5));
  EXPECT_FALSE(moves_to(294, 6));
  EXPECT_TRUE(moves_to(312, 7));
  EXPECT_FALSE(input.is_waking({.type = SDL_KEYUP}, 8));
  for (const Uint32 type : {SDL_KEYDOWN, SDL_MOUSEBUTTONDOWN, SDL_MOUSEWHEEL, SDL_FINGERDOWN})
    EXPECT_TRUE(input.is_waking({.key = {.type = type}}, 8));
}

}  // namespace
}  // namespace petri
