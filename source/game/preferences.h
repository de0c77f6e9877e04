#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/commands/command.h"
#include "game/part.h"
#include "storage/settings.h"

namespace petri {

// The player's lasting choices. It comes before the Game, since the window's size is among them.
class Preferences : public Part {
 public:
  // Never throws.
  explicit Preferences(const std::string& path, const Keymap::Substitute& substitute = {});

  // The game saves whatever changes here, so only the player's own choices go in, and never a flag.
  Settings& settings() { return settings_; }
  const Settings& settings() const { return settings_; }
  const std::string& path() const { return file_.path(); }
  const std::vector<std::string>& problems() const { return file_.problems(); }

  const Keymap& keymap() const { return keymap_; }

  // Saves once the settings have been left alone for a moment. Both throw an Error, once a change.
  void update(double now_seconds) override;
  void save();
  // From then on, what changes lasts only as long as the game.
  void stop_saving() { is_saved_ = false; }
  std::optional<double> due_seconds(double /*now_seconds*/) const override {
    return save_due_seconds_;
  }

 private:
  SettingsFile file_;
  Settings settings_;
  Settings seen_;
  Keymap keymap_;
  bool is_saved_ = true;
  std::optional<double> save_due_seconds_;
};

}  // namespace petri
