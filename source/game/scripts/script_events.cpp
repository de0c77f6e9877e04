#include "game/scripts/script_events.h"

#include <fmt/format.h>

#include <vector>

#include "base/text.h"

namespace petri {
namespace {

std::string key_word(const std::string& key) {
  if (key == "Enter") return "return";
  return key == "Backspace" ? "delete" : lower_case(key);
}

std::string_view button_word(Button button) {
  if (button == Button::Middle) return "middle";
  return button == Button::Left ? "left" : "right";
}

std::string modifier_word(bool alt, bool ctrl, bool shift) {
  if (!alt && !ctrl && !shift) return "none";
  return fmt::format("{}{}{}", alt ? "alt" : "", ctrl ? "ctrl" : "", shift ? "shift" : "");
}

std::optional<Input> key_of_words(std::string_view key, std::string_view modifiers) {
  std::optional<KeyChord> chord = KeyChord::parse(key == "return" ? "Enter" : key);
  if (!chord) return std::nullopt;
  const auto names = [&](std::string_view word) {
    return modifiers.find(word) != std::string_view::npos;
  };
  chord->alt = names("alt");
  chord->ctrl = names("ctrl") || names("cmd");
  chord->shift = names("shift") && !chord->is_punctuation();
  return KeyPressed{*chord};
}

}  // namespace

std::string event_words(const KeyPressed& event) {
  const KeyChord& chord = event.chord;
  return fmt::format("key {} {}", key_word(chord.key),
                     modifier_word(chord.alt, chord.ctrl, chord.shift));
}

std::string event_words(const KeyReleased& event) {
  return "kup " + key_word(event.key);
}

std::string event_words(const ButtonPressed& event, CellPoint cell) {
  return fmt::format("click {} {} {} {}", cell.x, cell.y, button_word(event.button),
                     modifier_word(event.alt, event.ctrl, event.shift));
}

std::string event_words(const ButtonReleased& event) {
  return fmt::format("mup {}", button_word(event.button));
}

std::string event_words(const WheelTurned& event) {
  return fmt::format("zoom{} {} {}", event.notches > 0 ? "in" : "out", event.pixel.x,
                     event.pixel.y);
}

std::optional<Input> input_of_words(std::string_view words) {
  const std::vector<std::string_view> parts = split(words, " ");
  if (parts.size() != 3) return std::nullopt;
  if (parts[0] == "key") return key_of_words(parts[1], parts[2]);
  const auto x = parse_number<std::int16_t>(parts[1]);
  const auto y = parse_number<std::int16_t>(parts[2]);
  if (!x || !y || (parts[0] != "zoomin" && parts[0] != "zoomout")) return std::nullopt;
  return WheelTurned{parts[0] == "zoomin" ? 1.0 : -1.0, {*x, *y}};
}

}  // namespace petri
