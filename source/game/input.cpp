#include "game/input.h"

#include <fmt/format.h>

#include <array>
#include <cctype>

#include "base/text.h"

namespace petri {
namespace {

constexpr std::array<std::string_view, 27> named_keys{
    "Space",  "Enter",    "Esc",  "Tab",   "Backspace", "Delete", "Insert", "Home", "End",
    "PageUp", "PageDown", "Left", "Right", "Up",        "Down",   "F1",     "F2",   "F3",
    "F4",     "F5",       "F6",   "F7",    "F8",        "F9",     "F10",    "F11",  "F12"};

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace

std::optional<KeyChord> KeyChord::parse(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  std::string_view rest = lower;
  KeyChord chord;
  while (true) {
    if (take_prefix(rest, "ctrl+")) {
      chord.ctrl = true;
    } else if (take_prefix(rest, "shift+")) {
      chord.shift = true;
    } else if (take_prefix(rest, "alt+")) {
      chord.alt = true;
    } else {
      break;
    }
  }
  if (rest.size() == 1 && rest.front() > ' ' && rest.front() <= '~') {
    chord.key.assign(1, static_cast<char>(std::toupper(rest.front())));
    // Which mark Shift makes of another depends on the keyboard's layout.
    if (chord.shift && chord.is_punctuation()) return std::nullopt;
    return chord;
  }
  for (const std::string_view key : named_keys) {
    if (lower_case(key) == rest) chord.key = key;
  }
  return chord.key.empty() ? std::nullopt : std::optional(chord);
}

bool KeyChord::is_punctuation() const {
  return key.size() == 1 && std::ispunct(static_cast<unsigned char>(key.front())) != 0;
}

std::string KeyChord::name() const {
  return fmt::format("{}{}{}{}", ctrl ? "Ctrl+" : "", alt ? "Alt+" : "", shift ? "Shift+" : "",
                     key);
}

}  // namespace petri
