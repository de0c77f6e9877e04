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

// How one board looks: its own theme, with the settings that all boards share.
class Appearance {
 public:
  Appearance(Settings& settings, std::string_view theme_name)
      : settings_(settings), theme_(&theme_or_default(theme_name)) {}

  const Theme& theme() const { return *theme_; }
  // New boards then have it too.
  void set_theme(const Theme& theme) {
    theme_ = &theme;
    settings_.theme = theme.name;
  }
  Look look() const { return {theme_, settings_.plain_look, settings_.reduced_flashing}; }

 private:
  Settings& settings_;
  const Theme* theme_;
};

}  // namespace petri
