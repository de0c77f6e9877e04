#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "game/game.h"
#include "life/pattern_builder.h"
#include "support/printing.h"
#include "support/scratch_folder.h"

namespace petri {

// A window that only remembers what it is told.
struct FakeHost : Host {
  std::string clipboard;
  std::string opened_address;
  bool fullscreen = false;
  bool grants_fullscreen = true;
  double density = 1;
  bool hidden = false;
  bool has_quit = false;
  std::set<Panel> panels;

  HostTraits own_traits;

  const HostTraits& traits() const override { return own_traits; }
  std::optional<std::string> clipboard_text() override { return clipboard; }
  void set_clipboard_text(const std::string& text) override { clipboard = text; }
  bool is_fullscreen() const override { return fullscreen; }
  void set_fullscreen(bool on) override { fullscreen = on && grants_fullscreen; }
  double pixels_per_point() const override { return density; }
  bool is_interface_hidden() const override { return hidden; }
  void set_interface_hidden(bool on) override { hidden = on; }
  bool is_open(Panel panel) const override { return panels.contains(panel); }
  void set_open(Panel panel, bool open) override;
  bool close_front_panel() override;
  void open_address(const std::string& address) override { opened_address = address; }
  void quit() override { has_quit = true; }
  void wake() override {}
};

// Paused on this board, at 10 pixels a cell in a 400x300 window.
GameOptions paused_on(const Topology& topology, const Pattern& cells = {});
// The same on a 40x30 torus that fits the window.
GameOptions paused_in_window(const Pattern& cells = {});
// As plain `petri` in that window.
GameOptions no_arguments();
GameOptions plain_and_paused();

// Plays a Game through its input, on a clock that moves only in wait(). After each action it lets
// the game finish its work.
class Player {
 public:
  static constexpr double top_speed = 2048;  // Generations a second.

  explicit Player(GameOptions options = paused_in_window());
  // Another game, with the same folders.
  Player(const Player& first, GameOptions options);

  // Quits, and starts again with the same folders.
  Player& restart(GameOptions options);

  // Starts again as after a kill, with only what has been autosaved so far.
  Player& kill_and_restart(GameOptions options);

  Player& send(const Input& input);
  // Chords with spaces between, each pressed and released.
  Player& keys(std::string_view chords);
  Player& hold(std::string_view chord);
  Player& let_go(std::string_view key) { return send(KeyReleased{std::string(key)}); }
  Player& hover(CellPoint cell, bool shift = false);
  Player& press(CellPoint cell, Button button = Button::Left);
  Player& drag(CellPoint cell, bool shift = false) { return hover(cell, shift); }
  Player& release(Button button = Button::Left) { return send(ButtonReleased{button, mouse_}); }
  Player& click(CellPoint cell) { return press(cell).release(); }
  Player& stroke(CellPoint from, CellPoint to) { return press(from).drag(to).release(); }
  Player& select(CellPoint from, CellPoint to) { return keys("S").stroke(from, to); }
  Player& resize(int width, int height) { return send(Resized{{0, 0, width, height}}); }
  Player& open(const std::string& path);
  Player& start_scene(std::string_view name);
  Player& finish();
  // In frames of a tenth of a second.
  Player& wait(double seconds);
  void move_clock(double seconds) { now_seconds_ += seconds; }

  Game& game() { return *game_; }
  const Frame& frame() const { return game_->board().frame(); }
  World world() {
    return game_->board().runner.wait_for(
        [](Document& document, const Checkpoint&) { return document.snapshot(); });
  }
  Pattern cells() { return world().cells; }
  std::vector<std::string> tab_names() const;
  std::string state_folder() const { return root_ + "/state"; }
  // The cells of each board in Your boards: as it was left, and at its last edit.
  std::vector<Pattern> kept_cells() const;
  // The lines on the screen, joined.
  std::string messages() const;
  // Writes a file in the player's folder, and returns its path.
  std::string file(std::string_view name, std::string_view contents) const;

  ScratchFolder folder;
  FakeHost host;

 private:
  void start(GameOptions options);

  std::string root_ = folder.path();
  double now_seconds_ = 100;
  std::uint64_t seeds_ = 0;
  PixelPoint mouse_;
  std::unique_ptr<Preferences> preferences_;
  std::unique_ptr<Game> game_;
};

inline Pattern picture_at(CellPoint corner, std::string_view rows) {
  return picture(rows).translated(corner);
}

}  // namespace petri
