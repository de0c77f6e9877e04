#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "editor/pixels.h"

namespace petri {

// A key and the modifiers held with it. The key is one of:
// - a capital letter or a digit;
// - a punctuation mark as it was typed, such as "+" or "?", whose Shift is ignored;
// - Space, Enter, Esc, Tab, Backspace, Delete, Insert, Home, End, PageUp, PageDown, Left, Right,
//   Up, Down, or F1 to F12.
struct KeyChord {
  std::string key;
  bool ctrl = false;
  bool shift = false;
  bool alt = false;

  friend bool operator==(const KeyChord&, const KeyChord&) = default;

  // Reads "Ctrl+Shift+Z" or "Ctrl++", in any letter case. Nothing if there is no such key.
  static std::optional<KeyChord> parse(std::string_view text);
  bool is_punctuation() const;
  std::string name() const;
};

enum class Button { Left, Middle, Right };

struct KeyPressed {
  KeyChord chord;
  bool repeat = false;
};
struct KeyReleased {
  std::string key;
};

// Pixels are the window's own, and in a drag may lie far outside it. From a press on the board
// until its release, every pointer event belongs to the game.
struct PointerMoved {
  PixelPoint pixel;
  bool shift = false;
};
struct ButtonPressed {
  Button button = Button::Left;
  PixelPoint pixel;
  bool ctrl = false;
  bool shift = false;
  bool alt = false;
};
struct ButtonReleased {
  Button button = Button::Left;
  PixelPoint pixel;
};
// Positive is away from the user, and zooms in. Fractions add up.
struct WheelTurned {
  double notches = 0;
  PixelPoint pixel;
};
// It left the window, or went onto a control, or is hidden.
struct PointerLeft {};
// Lets go of every button and key. What has been drawn so far is merged, as by a release.
struct FocusLost {};
// The part of the window that shows the board has changed.
struct Resized {
  PixelRect area;
};

using Input = std::variant<KeyPressed, KeyReleased, PointerMoved, ButtonPressed, ButtonReleased,
                           WheelTurned, PointerLeft, FocusLost, Resized>;

}  // namespace petri
