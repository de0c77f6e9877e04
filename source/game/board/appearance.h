#pragma once

#include <string_view>

#include "render/theme.h"
#include "storage/settings.h"

namespace petri {

// By its name, or else the default.
inline const Theme& theme_or_default(std::string_view name) {
  const Theme* const theme = find_theme(name);
  return theme != nullptr ? *theme : themes().front();
}

// What a scene turns on for its own board. See Look.
struct SceneLook {
  bool inherited_colours = false;
  double hue_turns_per_second = 0;
  bool round_cells = false;
  bool hides_states = false;
  bool steadies_exposure = false;
};

// How one board looks: its own theme and its scene's look, with the settings that all boards share.
class Appearance {
 public:
  Appearance(Settings& settings, std::string_view theme_name, SceneLook own)
      : settings_(settings), theme_(&theme_or_default(theme_name)), own_(own) {}

  const Theme& theme() const { return *theme_; }
  // New boards then have it too.
  void set_theme(const Theme& theme) {
    theme_ = &theme;
    settings_.theme = theme.name;
  }
  // A switch of the settings, as it holds for this board.
  bool is_on(bool Settings::*value) const {
    if (value == &Settings::inherited_colours) return look().inherited_colours;
    if (value == &Settings::round_cells) return look().round_cells;
    return settings_.*value;
  }
  // The player's choice prevails over the scene's.
  void set(bool Settings::*value, bool on) {
    settings_.*value = on;
    if (value == &Settings::inherited_colours) own_.inherited_colours = own_.hides_states = false;
    if (value == &Settings::round_cells) own_.round_cells = false;
  }
  // For a scene that starts again.
  void take_choices(const Appearance& before) { own_ = before.own_; }

  // Whoever changes the board needs to see what is there.
  void show_states() { own_.hides_states = false; }

  Look look() const { return look_with(own_); }
  // For pictures of other boards.
  Look usual_look() const { return look_with({}); }
  Look look_with(const SceneLook& scene) const {
    return {.theme = theme_,
            .plain = settings_.plain_look,
            .reduced_flashing = settings_.reduced_flashing,
            .inherited_colours = settings_.inherited_colours || scene.inherited_colours,
            .hue_turns_per_second = scene.hue_turns_per_second,
            .round_cells = settings_.round_cells || scene.round_cells,
            .hides_states = scene.hides_states && !settings_.plain_look,
            .steadies_exposure = scene.steadies_exposure};
  }

 private:
  Settings& settings_;
  const Theme* theme_;
  SceneLook own_;
};

}  // namespace petri
