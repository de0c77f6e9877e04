#pragma once

#include <SDL.h>
#include <gmock/gmock.h>

#include "base/os/files.h"
#include "support/printing.h"
#include "support/scratch_folder.h"
#include "ui/game_window.h"
#include "ui/graphics/utf8.h"
#include "ui/widgets/skin.h"

namespace petri {

// The whole window, on SDL's invisible video driver. Events bypass SDL's queue, which under
// sdl2-compat takes no text from the program.
class UnseenWindow : public testing::Test {
 protected:
  void open(PixelPoint size = {800, 600}, int cell_size_px = 10, const CellSource& cells = {}) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    preferences_.settings().plain_look = true;
    window_ = std::make_unique<GameWindow>(GameWindow::Options{.size = size, .traits = traits_},
                                           preferences_);
    const Topology board = Topology::torus(cells_in(window_->area(), cell_size_px));
    game_ = &window_->start({.area = window_->area(),
                             .folders = folders_,
                             .board = NewBoard{.world = {.topology = board, .cells = cells}},
                             .engine = {.workers = Workers(1)},
                             .benchmark = benchmark_,
                             .stress = StressPlan{.size = CellSize{200, 100}, .seconds = 0.01},
                             .cell_size_px = cell_size_px,
                             .paused = true,
                             .threaded = false},
                            [] { return false; });
    settle();
  }

  // Handles what has been sent, lets the game finish its work, and draws the result.
  void settle() {
    window_->make_frame();
    game_->finish();
    window_->make_frame_now();
    ASSERT_TRUE(window_->make_frame());
  }

  void send(SDL_Event event) { window_->handle(event); }

  void key(SDL_Keycode code, Uint16 modifiers = KMOD_NONE) {
    const SDL_Keysym symbol{.sym = code, .mod = modifiers};
    send({.key = {.type = SDL_KEYDOWN, .keysym = symbol}});
    if (code >= ' ' && code <= '~') {
      send({.text = {.type = SDL_TEXTINPUT, .text = {static_cast<char>(code)}}});
    }
    send({.key = {.type = SDL_KEYUP, .keysym = symbol}});
  }

  // A line end is Enter.
  void type(std::string_view text) {
    while (!text.empty()) {
      const std::size_t bytes = next_character(text, 0);
      SDL_Event typed{.text = {.type = SDL_TEXTINPUT}};
      text.copy(typed.text.text, bytes);
      bytes > 1 ? send(typed) : key(text[0] == '\n' ? SDL_Keycode{SDLK_RETURN} : text[0]);
      text.remove_prefix(bytes);
    }
    settle();
  }

  void mouse(Uint32 type, PixelPoint at, Uint8 button = SDL_BUTTON_LEFT) {
    send({.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}});
    send({.button = {.type = type, .button = button, .x = at.x, .y = at.y}});
  }

  void click(PixelPoint at, Uint8 button = SDL_BUTTON_LEFT) {
    mouse(SDL_MOUSEBUTTONDOWN, at, button);
    mouse(SDL_MOUSEBUTTONUP, at, button);
    settle();
  }

  void tap(PixelPoint at) {
    const PixelRect area = window_->area();
    for (const Uint32 type : {SDL_FINGERDOWN, SDL_FINGERUP}) {
      send({.tfinger = {.type = type,
                        .x = static_cast<float>(at.x) / static_cast<float>(area.width),
                        .y = static_cast<float>(at.y) / static_cast<float>(area.height)}});
    }
    settle();
  }

  void press(SDL_Keycode code, Uint16 modifiers = KMOD_NONE) {
    key(code, modifiers);
    settle();
  }

  void open_file(const std::string& name, std::string_view text) {
    write_file(folder_ / name, text);
    game_->board().files.open(folder_ / name);
    settle();
  }

  // A new tab with this name, which makes it work.
  void add_tab(const std::string& name) {
    game_->workspace.open_empty_tab();
    game_->finish();
    game_->board().changes.set_info({.name = name});
    game_->finish();
  }

  const PatternInfo& info() const { return game_->board().frame().facts.info; }

  // The smallest rectangle that holds every pixel of this colour below the bars at the top.
  PixelRect bounds_of(Argb colour, int top = 100) const {
    const std::vector<std::uint32_t> pixels = screen();
    const int width = window_->area().width;
    CellRect bounds;
    for (int i = top * width; i < std::ssize(pixels); ++i) {
      if (pixels[i] == colour) bounds = bounds.united({i % width, i / width, 1, 1});
    }
    return {static_cast<int>(bounds.x), static_cast<int>(bounds.y), static_cast<int>(bounds.width),
            static_cast<int>(bounds.height)};
  }
  const Theme& theme() const { return game_->board().appearance.theme(); }
  Skin skin() const { return Skin::of(theme()); }

  static SDL_Window* sdl_window() {
    Uint32 id = 1;
    while (SDL_GetWindowFromID(id) == nullptr) ++id;
    return SDL_GetWindowFromID(id);
  }

  static SDL_Renderer* renderer() { return SDL_GetRenderer(sdl_window()); }

  std::vector<std::uint32_t> screen() const {
    const PixelRect area = window_->area();
    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(area.width) * area.height);
    SDL_RenderReadPixels(renderer(), nullptr, SDL_PIXELFORMAT_ARGB8888, pixels.data(),
                         4 * area.width);
    return pixels;
  }

  Pattern cells() {
    game_->write_output(folder_ / "cells.rle");
    return load_pattern(folder_ / "cells.rle").world.cells;
  }

  HostTraits traits_;
  BenchmarkRunner benchmark_;
  ScratchFolder folder_;
  UserFolders folders_ = UserFolders::under(folder_.path());
  Preferences preferences_{folders_.settings_file()};
  std::unique_ptr<GameWindow> window_;
  Game* game_ = nullptr;
};

}  // namespace petri
