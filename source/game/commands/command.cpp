#include "game/commands/command.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace petri {
namespace {

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  while (!(text = trimmed(text)).empty()) {
    words.push_back(text.substr(0, text.find(' ')));
    text.remove_prefix(words.back().size());
  }
  return words;
}

// Lower is better, and nothing is no match.
std::optional<int> search_rank(const Command& command, const std::string& query) {
  const std::string help = " " + lower_case(command.help);
  const std::string all = fmt::format("{} {} {}", help, lower_case(command.group), command.name);
  int rank = help.starts_with(" " + query) ? 0 : 1;
  for (const std::string_view word : words_of(query)) {
    if (all.find(word) == std::string::npos) return std::nullopt;
    if (help.find(fmt::format(" {}", word)) == std::string::npos) ++rank;
  }
  return rank;
}

}  // namespace

const Command* find_command(std::string_view name) {
  const auto found = std::ranges::find(all_commands(), name, &Command::name);
  return found == all_commands().end() ? nullptr : &*found;
}

const Command& command_named(std::string_view name) {
  if (const Command* const command = find_command(name)) return *command;
  throw std::logic_error("there is no command " + std::string(name));
}

std::vector<const Command*> search_commands(std::string_view query) {
  const std::string wanted = lower_case(trimmed(query));
  std::vector<const Command*> found;
  for (const Command& command : all_commands()) {
    if (search_rank(command, wanted)) found.push_back(&command);
  }
  std::ranges::stable_sort(found, {},
                           [&](const Command* command) { return search_rank(*command, wanted); });
  return found;
}

std::span<const MouseHelp> mouse_help() {
  static constexpr std::array<MouseHelp, 5> help{{
      {"Left drag", "Use the tool"},
      {"Shift+drag", "Keep the stroke straight"},
      {"Right drag", "Erase"},
      {"Middle drag", "Pan"},
      {"Wheel", "Zoom at the pointer"},
  }};
  return help;
}

std::span<const MouseHelp> touch_help() {
  static constexpr std::array<MouseHelp, 4> help{{
      {"One finger", "Use the tool"},
      {"Two fingers", "Pan, and pinch to zoom"},
      {"Hold a button", "See its name"},
      {"Back", "Close the panel"},
  }};
  return help;
}

Keymap::Keymap(const Substitute& substitute) {
  for (const Command& command : all_commands()) {
    for (const std::string_view key : words_of(command.keys)) {
      std::optional<KeyChord> chord = KeyChord::parse(key);
      if (chord && substitute) chord = substitute(*chord);
      if (chord) bindings_.emplace_back(*chord, &command);
    }
  }
}

void Keymap::bind(const Command& command, const std::vector<KeyChord>& chords) {
  std::erase_if(bindings_, [&](const auto& binding) { return binding.second == &command; });
  for (const KeyChord& chord : chords) {
    std::erase_if(bindings_, [&](const auto& binding) { return binding.first == chord; });
    bindings_.emplace_back(chord, &command);
  }
}

const Command* Keymap::command_for(const KeyChord& chord) const {
  KeyChord wanted = chord;
  if (chord.is_punctuation()) wanted.shift = false;
  for (const auto& [bound, command] : bindings_) {
    if (bound == wanted) return command;
  }
  return nullptr;
}

std::vector<KeyChord> Keymap::keys_of(const Command& command) const {
  std::vector<KeyChord> keys;
  for (const auto& [chord, bound] : bindings_) {
    if (bound == &command) keys.push_back(chord);
  }
  return keys;
}

}  // namespace petri
