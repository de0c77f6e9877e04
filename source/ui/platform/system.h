#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/pixels.h"
#include "formats/film_file.h"
#include "game/host_traits.h"
#include "game/input.h"

struct SDL_Window;
union SDL_Event;

namespace petri {

// The game, as the loop of a system sees it.
struct Frames {
  // Makes a frame if one is due. Returns when, by steady_seconds(), the next is if no event comes
  // first, or nothing once the game is over.
  std::function<std::optional<double>()> make;
  // For a game that may be ended at any moment with no warning.
  std::function<void()> save_now;
  std::function<void(const std::string& text)> warn;
  std::function<void(const std::string& path)> take_as_stamp;
  std::function<void()> end;
  // As `make`, for while the system holds on to a call for events. It makes no such call itself.
  std::function<void()> make_amid_events;
  // Acts on the input so far, even if no frame is due. A browser allows some things only amid that.
  std::function<void()> answer_input;
  // A warning that takes the place of what was just said.
  std::function<void(const std::string& text)> take_back;
  // In the desktop's units.
  std::function<bool(int x, int y)> has_control_at;
};

struct Monitor {
  int index = 0;     // The system's own, from 0.
  PixelRect bounds;  // In the desktop's units.
};

// The smallest rectangle round them all. There must be one.
PixelRect bounds_of(const std::vector<Monitor>& monitors);

// The system's number for another program's window.
using ForeignWindow = std::uint64_t;
inline constexpr ForeignWindow desktop_background = 0;

// What SDL leaves to each system. The defaults suit a desktop, and each folder beside this file
// overrides what its system does otherwise.
class System {
 public:
  System() = default;
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  virtual ~System() = default;

  // Before SDL starts.
  virtual void prepare() {}
  // The same, after that, for a window that is to span monitors or lie inside another.
  virtual void prepare_to_place(bool /*has_parent*/) {}
  // Makes frames until the game is over, and then ends it. Where the loop is the system's own, this
  // returns at once and keeps `frames`.
  virtual void run(Frames frames);

  // Some systems end the process when their display goes away. While this is on, the SDL call that
  // notices throws DisplayLost instead, and SDL must not be called again.
  virtual void watch_display(bool /*on*/) {}
  virtual bool has_lost_display() const { return false; }

  // Pixels a point, if the system has a setting that SDL does not apply.
  virtual std::optional<float> scale(SDL_Window* /*window*/) { return std::nullopt; }
  // Pixels a point at a text size of 100%.
  virtual float full_size_scale() const { return 1; }
  virtual void set_title(SDL_Window* window, const std::string& utf8);
  virtual bool is_fullscreen(SDL_Window* window);
  virtual void set_fullscreen(SDL_Window* window, bool fullscreen);
  // The window manager's word for it, where that can end fullscreen and SDL would not know.
  virtual bool is_shown_fullscreen(SDL_Window* window) { return is_fullscreen(window); }
  // The main one is first.
  virtual std::vector<Monitor> monitors(SDL_Window* window);
  // Fullscreen on just these, for a window that is shown.
  virtual void cover(SDL_Window* window, const std::vector<Monitor>& covered, bool on);
  // Shows a hidden window inside another, which it fills. Throws an Error.
  virtual void embed(SDL_Window* window, ForeignWindow parent);
  // Keeps it filling that one. False once that has gone.
  virtual bool follow_parent(SDL_Window* /*window*/, ForeignWindow /*parent*/) { return false; }
  // In the desktop's units. Nothing once no field has the focus.
  virtual void place_text_field(const std::optional<PixelRect>& field);

  // Whether the key SDLK_AC_BACK would close a panel or a question. It is told of each change, and
  // again after each such key.
  virtual void set_can_go_back(bool /*can*/) {}

  // Nothing if the text has been asked for, and a paste will follow by itself once it has come.
  virtual std::optional<std::string> clipboard_text();
  virtual void set_clipboard_text(const std::string& text);
  // See Host::expect_clipboard_text.
  virtual void expect_clipboard_text() {}

  // What takes the place of a default key that the system keeps for itself, if anything.
  virtual std::optional<KeyChord> usable_key(const KeyChord& chord) const { return chord; }
  // False if the game should show its own browser. A picked file comes as a dropped one, or to
  // Frames::take_as_stamp.
  virtual bool pick_file(bool /*as_stamp*/) { return false; }
  // In the player's browser. Throws an Error.
  virtual void open_address(const std::string& address);
  // The fragment of the link that the game was opened by.
  virtual std::string opening_link() const { return {}; }
  virtual HostTraits traits() const { return {}; }
  // See Host::make_recorder.
  virtual std::unique_ptr<FilmWriter> make_recorder(const std::string& /*path*/) { return nullptr; }

 protected:
  // With no frame, over any task bar, and with no help from a window manager.
  static void lay_over(SDL_Window* window, const PixelRect& bounds, bool on);
};

// SDL reports a touch that the system has taken away as a finger that was lifted. Called before SDL
// hears of that, this queues an event after which the fingers that are down do nothing.
void cancel_touches();
bool cancels_touches(const SDL_Event& event);

// It is no std::exception, so that nothing takes it for a mere message.
struct DisplayLost {};

// Its folder defines this.
System& this_system();

}  // namespace petri
