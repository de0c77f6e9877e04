#pragma once

#include <functional>
#include <optional>
#include <string>

#include "editor/pixels.h"
#include "game/host_traits.h"
#include "game/input.h"

struct SDL_Window;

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
};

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
  // In the desktop's units. Nothing once no field has the focus.
  virtual void place_text_field(const std::optional<PixelRect>& field);

  // Nothing if the text has been asked for, and a paste will follow by itself once it has come.
  virtual std::optional<std::string> clipboard_text();
  virtual void set_clipboard_text(const std::string& text);

  // What takes the place of a default key that the system keeps for itself, if anything.
  virtual std::optional<KeyChord> usable_key(const KeyChord& chord) const { return chord; }
  // False if the game should show its own browser. A picked file comes as a dropped one, or to
  // Frames::take_as_stamp.
  virtual bool pick_file(bool /*as_stamp*/) { return false; }
  // The fragment of the link that the game was opened by.
  virtual std::string opening_link() const { return {}; }
  virtual HostTraits traits() const { return {}; }
};

// It is no std::exception, so that nothing takes it for a mere message.
struct DisplayLost {};

// Its folder defines this.
System& this_system();

}  // namespace petri
