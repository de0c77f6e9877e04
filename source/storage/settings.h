#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace petri {

struct Settings {
  std::string theme;  // Empty for the default theme.
  bool plain_look = false;
  bool reduced_flashing = false;
  bool cell_borders = true;
  bool heavy_grid = false;  // Every tenth line.
  bool glow = true;
  bool inherited_colours = false;
  bool round_cells = false;
  int cell_size_px = 4;  // 1 to 64.

  int window_width_px = 1280;
  int window_height_px = 800;
  bool fullscreen = false;
  double ui_scale = 0;  // 0.5 to 8, or 0 to follow the screen.

  double speed = 30;  // Generations a second, from 1 up.
  bool top_speed = false;
  std::uint64_t step = 1;  // Every Nth generation is shown.
  bool slow_after_drawing = true;

  // By command name, only where the user chose. An empty list leaves the command without a key.
  std::map<std::string, std::vector<std::string>> keys;

  friend bool operator==(const Settings&, const Settings&) = default;
};

// The names that higher layers define, so that a wrong one is reported with its line. A test that
// is left unset accepts any name.
struct SettingsVocabulary {
  std::function<bool(std::string_view)> is_theme;
  std::function<bool(std::string_view)> is_command;
  std::function<bool(std::string_view)> is_key;
};

// The settings as a TOML file that the user may edit too.
class SettingsFile {
 public:
  // Never throws. A missing file gives the defaults; a bad line gives one value its default.
  explicit SettingsFile(std::string path, const SettingsVocabulary& vocabulary = {});

  const std::string& path() const { return path_; }
  // As read, or as last saved.
  const Settings& settings() const { return settings_; }
  // What was wrong in the file, a line each: "PATH:7: speed must be ...; using 30".
  const std::vector<std::string>& problems() const { return problems_; }

  // Saves the values that differ from settings(), as save_changed_settings() does.
  void save(const Settings& settings);

 private:
  std::string path_;
  Settings settings_;
  std::vector<std::string> problems_;
};

// Rewrites the values that differ between the two and nothing else. So what another game has saved
// stays, as do comments, key bindings and bad lines, the last as comments where they are in the
// way. Makes the file and its folder if they are missing. Throws an Error.
void save_changed_settings(const std::string& path, const Settings& before, const Settings& after);

}  // namespace petri
