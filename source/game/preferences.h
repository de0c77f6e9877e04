#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/commands/command.h"
#include "render/theme.h"
#include "storage/settings.h"

namespace petri {

// The player's lasting choices. It comes before the Game, since the window's size is among them.
class Preferences {
 public:
  // Never throws.
  explicit Preferences(const std::string& path, const Keymap::Substitute& substitute = {});

  // The game saves whatever changes here, so only the player's own choices go in, and never a flag.
  Settings& settings() { return settings_; }
  const Settings& settings() const { return settings_; }
  const std::string& path() const { return file_.path(); }
  const std::vector<std::string>& problems() const { return file_.problems(); }

  const Theme& theme() const;
  void set_theme(const Theme& theme) {
    settings_.theme = theme.name;
    borrowed_theme_ = nullptr;
  }
  // For a flag or a scene: it shows until the player chooses one, and is never saved.
  void borrow_theme(const Theme& theme) { borrowed_theme_ = &theme; }
  // Null is none.
  const Theme* borrowed_theme() const { return borrowed_theme_; }
  void return_to_theme(const Theme* borrowed) { borrowed_theme_ = borrowed; }
  Look look() const { return {&theme(), settings_.plain_look, settings_.reduced_flashing}; }

  const Keymap& keymap() const { return keymap_; }

  // Saves once the settings have been left alone for a moment. Both throw an Error, once a change.
  void update(double now_seconds);
  void save();
  std::optional<double> save_due_seconds() const { return save_due_seconds_; }

 private:
  SettingsFile file_;
  Settings settings_;
  Settings seen_;
  const Theme* borrowed_theme_ = nullptr;
  Keymap keymap_;
  std::optional<double> save_due_seconds_;
};

}  // namespace petri
