#include "game/preferences.h"

#include "render/theme.h"

namespace petri {
namespace {

SettingsVocabulary game_vocabulary() {
  return {.is_theme = [](std::string_view name) { return find_theme(name) != nullptr; },
          .is_command = [](std::string_view name) { return find_command(name) != nullptr; },
          .is_key = [](std::string_view name) { return KeyChord::parse(name).has_value(); }};
}

}  // namespace

Preferences::Preferences(const std::string& path, const Keymap::Substitute& substitute)
    : file_(path, game_vocabulary()),
      settings_(file_.settings()),
      seen_(settings_),
      keymap_(substitute) {
  for (const auto& [name, keys] : settings_.keys) {
    std::vector<KeyChord> chords;
    for (const std::string& key : keys) {
      if (const auto chord = KeyChord::parse(key)) chords.push_back(*chord);
    }
    if (const Command* command = find_command(name)) keymap_.bind(*command, chords);
  }
}

void Preferences::update(double now_seconds) {
  if (settings_ != seen_) {
    seen_ = settings_;
    save_due_seconds_ = now_seconds + 1;
  }
  if (save_due_seconds_ && now_seconds >= *save_due_seconds_) save();
}

void Preferences::save() {
  save_due_seconds_.reset();
  if (is_saved_ && settings_ != file_.settings()) file_.save(settings_);
}

}  // namespace petri
