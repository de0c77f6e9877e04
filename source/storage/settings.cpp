#include "storage/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <optional>
#include <set>
#include <type_traits>

#include "base/error.h"
#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/paths.h"
#include "formats/text_encoding.h"
#include "storage/folder_lock.h"
#include "storage/toml_text.h"

namespace petri {
namespace {

constexpr int settings_version = 1;
constexpr std::string_view keys_table = "keys";

struct SettingField {
  std::string_view name;
  std::variant<bool Settings::*, int Settings::*, std::uint64_t Settings::*, double Settings::*,
               std::string Settings::*>
      member;
  std::string_view expected = "true or false";
  double least = 0;
  double most = 0;
  bool allows_zero = false;

  TomlValue get(const Settings& settings) const {
    const auto as_toml = [&]<typename T>(T Settings::*field) -> TomlValue {
      if constexpr (std::is_same_v<T, int> || std::is_same_v<T, std::uint64_t>) {
        return std::min(static_cast<double>(settings.*field), most);
      } else {
        return settings.*field;
      }
    };
    return std::visit(as_toml, member);
  }

  // False, with nothing changed, if the value does not suit.
  bool set(Settings& settings, const TomlValue& value) const {
    const auto from_toml = [&]<typename T>(T Settings::*field) {
      constexpr bool is_number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;
      const auto* const given = std::get_if<std::conditional_t<is_number, double, T>>(&value);
      if (given == nullptr) return false;
      if constexpr (is_number) {
        if (!(*given >= least && *given <= most) && !(allows_zero && *given == 0)) return false;
        if (std::is_integral_v<T> && *given != std::floor(*given)) return false;
      }
      settings.*field = static_cast<T>(*given);
      return true;
    };
    return std::visit(from_toml, member);
  }
};

constexpr std::array<SettingField, 17> setting_fields{{
    {"theme", &Settings::theme, "a theme's name in quotes, or \"\" for the default"},
    {"plain_look", &Settings::plain_look},
    {"reduced_flashing", &Settings::reduced_flashing},
    {"cell_borders", &Settings::cell_borders},
    {"heavy_grid", &Settings::heavy_grid},
    {"glow", &Settings::glow},
    {"inherited_colours", &Settings::inherited_colours},
    {"round_cells", &Settings::round_cells},
    {"cell_size", &Settings::cell_size_px, "a whole number of pixels from 1 to 64", 1, 64},
    {"window_width", &Settings::window_width_px, "a whole number of pixels from 1 to 16384", 1,
     16384},
    {"window_height", &Settings::window_height_px, "a whole number of pixels from 1 to 16384", 1,
     16384},
    {"fullscreen", &Settings::fullscreen},
    {"ui_scale", &Settings::ui_scale, "from 0.5 to 8, or 0 to follow the screen", 0.5, 8, true},
    {"speed", &Settings::speed, "a number of generations a second, from 1 up", 1, 0x1p256},
    {"top_speed", &Settings::top_speed},
    {"step", &Settings::step, "a whole number of generations from 1 to 2^63", 1, 0x1p63},
    {"slow_after_drawing", &Settings::slow_after_drawing},
}};

std::string new_settings_text() {
  std::string text = fmt::format(
      "# Petri's settings. When the game saves, it changes only the values that you changed in "
      "it.\n"
      "version = {}\n\n",
      settings_version);
  for (const SettingField& field : setting_fields) {
    text += fmt::format("{} = {}  # {}\n", field.name, to_toml(field.get({})), field.expected);
  }
  return text +
         "\n# To change a command's keys, add a line like this one:\n"
         "# keys.\"play.toggle\" = [\"Space\", \"P\"]\n";
}

// Nothing if there is no such file. Throws an Error.
std::optional<std::string> read_settings_text(const std::string& path) {
  constexpr std::size_t max_bytes = 256 << 10;
  std::error_code failure;
  if (!std::filesystem::exists(as_path(path), failure) && !failure) return std::nullopt;
  return plain_utf8(read_file(path, max_bytes));
}

// Takes in a file's entries one by one. Each function returns what was wrong, if anything.
class SettingsReader {
 public:
  SettingsReader(Settings& settings, const SettingsVocabulary& vocabulary)
      : settings_(settings), vocabulary_(vocabulary) {}

  std::string take(const TomlEntry& entry) {
    const auto field = std::ranges::find(setting_fields, entry.name, &SettingField::name);
    const bool is_field = field != setting_fields.end();
    const auto outcome = [&] {
      return is_field ? "using " + to_toml(field->get(settings_)) : "the line is ignored";
    };
    if (!entry.syntax_error.empty()) {
      const std::string cause = is_field
                                    ? fmt::format("write {} = {}", field->name, field->expected)
                                    : entry.syntax_error;
      return fmt::format("not valid TOML ({}); {}", cause, outcome());
    }
    std::string problem;
    if (is_field) {
      if (!is_known_theme(entry) || !field->set(settings_, entry.value)) {
        problem = fmt::format("{} must be {}; {}", field->name, field->expected, outcome());
      }
    } else if (entry.name == "version") {
      problem = check_version(entry.value);
    } else if (entry.name.starts_with(std::string(keys_table) + '.')) {
      problem = take_keys(entry.name.substr(keys_table.size() + 1), entry.value);
    } else {
      problem = fmt::format("there is no setting '{}'; {}", entry.name.substr(0, 60), outcome());
    }
    if (problem.empty() && !seen_.insert(entry.name).second) {
      return fmt::format("{} is set more than once; the last line counts", entry.name);
    }
    return problem;
  }

 private:
  static bool knows(const std::function<bool(std::string_view)>& test, std::string_view name) {
    return !test || test(name);
  }

  bool is_known_theme(const TomlEntry& entry) const {
    const auto* const name = std::get_if<std::string>(&entry.value);
    return name == nullptr || name->empty() || knows(vocabulary_.is_theme, *name);
  }

  static std::string check_version(const TomlValue& value) {
    const auto* const version = std::get_if<double>(&value);
    if (version == nullptr) return fmt::format("version must be {}", settings_version);
    if (*version <= settings_version) return {};
    return "the file is from a newer Petri; what this one does not know is left as it is";
  }

  std::string take_keys(const std::string& command, const TomlValue& value) {
    if (!knows(vocabulary_.is_command, command)) {
      const bool is_misplaced =
          std::ranges::count(setting_fields, command, &SettingField::name) > 0;
      return is_misplaced ? fmt::format("{} must stand above [keys]; the line is ignored", command)
                          : fmt::format("there is no command '{}'; the line is ignored", command);
    }
    std::vector<std::string> keys;
    if (const auto* const list = std::get_if<std::vector<std::string>>(&value)) {
      keys = *list;
    } else if (const auto* const key = std::get_if<std::string>(&value)) {
      if (!key->empty()) keys.push_back(*key);
    } else {
      return fmt::format("{} must be a key in quotes, or a list of them; using its usual keys",
                         command);
    }
    for (const std::string& key : keys) {
      if (knows(vocabulary_.is_key, key)) continue;
      return fmt::format("there is no key '{}'; {} keeps its usual keys", key, command);
    }
    settings_.keys[command] = std::move(keys);
    return {};
  }

  Settings& settings_;
  const SettingsVocabulary& vocabulary_;
  std::set<std::string> seen_;
};

}  // namespace

SettingsFile::SettingsFile(std::string path, const SettingsVocabulary& vocabulary)
    : path_(std::move(path)) {
  constexpr std::size_t max_problems = 20;
  try {
    const TomlText text(read_settings_text(path_).value_or(""));
    SettingsReader reader(settings_, vocabulary);
    for (const TomlEntry& entry : text.entries()) {
      const std::string problem = reader.take(entry);
      if (problem.empty() || problems_.size() == max_problems) continue;
      problems_.push_back(fmt::format("{}:{}: {}", path_, entry.line, one_line(problem)));
    }
  } catch (const Error& error) {
    problems_.push_back(fmt::format("{}; using the default settings", error.what()));
  }
}

void SettingsFile::save(const Settings& settings) {
  save_changed_settings(path_, settings_, settings);
  settings_ = settings;
}

void save_changed_settings(const std::string& path, const Settings& before, const Settings& after) {
  const std::string folder = as_path(full_path(path)).parent_path().string();
  const FolderLock turn(folder);
  // The user or another game may have changed the file since it was read.
  const std::optional<std::string> old_text = read_settings_text(path);
  if (old_text && after == before) return;
  TomlText text(old_text ? *old_text : new_settings_text());
  for (const SettingField& field : setting_fields) {
    if (field.get(after) != field.get(before)) text.set(field.name, field.get(after));
  }
  remove_abandoned_temporaries(folder);
  write_file(path, text.text());
}

}  // namespace petri
