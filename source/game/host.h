#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "formats/film_file.h"
#include "game/host_traits.h"
#include "simulation/frame.h"
#include "storage/library.h"
#include "storage/settings.h"

namespace petri {

enum class Panel {
  Help,
  Menu,
  Settings,
  Palette,
  Library,
  Scenes,
  Open,           // The file browser.
  OpenStamp,      // The same, for CutAndPaste::pick_up_file.
  Boards,         // Those that are kept.
  SaveAs,         // Asks for a path, for PatternFiles::save.
  ExportPng,      // Asks for a path, for Game::export_picture.
  ExportGif,      // Likewise.
  ExportStress,   // Asks for a path, for a picture of the stress test's result.
  SaveToLibrary,  // Asks for a name, for PatternFiles::save_selection_to_library.
  Rule,
  Board,
  Info,
  Label,     // Asks for the text of LabelTool::draft.
  Analysis,  // What identify and census found.
  Hunt,
  Benchmark,
  GoToGeneration,
  GoToCell,
  ScriptQuestion,  // Asks RunningScript::question.
  // These last ones sit beside the game and stay while other panels come and go.
  Graph,
  Timeline,
  Minimap,
  Performance,
  CloseUp,
};

inline bool is_side_panel(Panel panel) {
  return panel >= Panel::Graph;
}

// Whether it shows or changes the board in front, so that it cannot stay over the stress test.
inline bool needs_board(Panel panel) {
  using enum Panel;
  return panel != Help && panel != Menu && panel != Settings && panel != Palette &&
         panel != Scenes && panel != Open && panel != Boards && panel != ExportStress &&
         panel != Benchmark;
}

// What the game needs of the window that it runs in. All but wake() are called on its thread.
class Host {
 public:
  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  virtual const HostTraits& traits() const = 0;

  // Empty if the clipboard has no text, or will not hand it over. Nothing if it has been asked, and
  // will have the paste made again once it has answered.
  virtual std::optional<std::string> clipboard_text() = 0;
  virtual void set_clipboard_text(const std::string& text) = 0;
  // For text that will be set later. Safari allows a copy only amid the key or tap that asked.
  virtual void expect_clipboard_text() {}

  // More than 1 on a dense screen.
  virtual double pixels_per_point() const { return 1; }
  virtual bool is_fullscreen() const = 0;
  virtual void set_fullscreen(bool fullscreen) = 0;
  virtual bool is_interface_hidden() const = 0;
  virtual void set_interface_hidden(bool hidden) = 0;

  virtual bool is_open(Panel panel) const = 0;
  virtual void set_open(Panel panel, bool open) = 0;
  bool has_front_panel() const {
    for (int panel = 0; !is_side_panel(static_cast<Panel>(panel)); ++panel) {
      if (is_open(static_cast<Panel>(panel))) return true;
    }
    return false;
  }
  // Esc: closes the panel in front. False if there was none.
  virtual bool close_front_panel() = 0;

  // Those of Panel::Performance, which only the window knows.
  virtual void copy_performance_figures() {}

  // If the traits say that it has one. It takes each frame as it comes, on the game's own thread.
  virtual std::unique_ptr<FilmWriter> make_recorder(const std::string& /*path*/) { return nullptr; }

  // If the traits give a link_address: shows this in a new tab of the browser.
  virtual void open_address(const std::string& /*address*/) {}

  // Ends the event loop. The game has already asked whatever it had to ask.
  virtual void quit() = 0;
  // Safe from any thread: has the window call Game::update() soon.
  virtual void wake() = 0;
  std::function<void()> waker() {
    return [this] { wake(); };
  }
};

}  // namespace petri
