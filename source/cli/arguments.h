#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/numbered_soups.h"
#include "engines/catalogue.h"
#include "formats/rule_search.h"
#include "render/theme.h"

namespace petri {

// The command line itself is wrong: exit status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

// FILE and the BOARD flags. Here and below, a flag that was not given is empty.
struct BoardArguments {
  std::optional<std::string> file;             // "-" is standard input.
  std::optional<std::string> in_place_output;  // What -o names, if that is `file` itself.
  std::optional<CellSize> size;
  std::optional<Edges> edges;
  std::optional<std::string> rule_text;
  std::optional<std::string> rules_folder;
  std::optional<RuleAndBoard> rule;  // What `rule_text` names.
  std::vector<std::string> rule_warnings;
  std::optional<double> density;  // --random
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> soup_number;  // Of a search with that seed.
  std::optional<SoupSymmetry> symmetry;
  std::optional<CellSize> soup_size;   // Of a search's soups,
  std::optional<double> soup_density;  // as is this.
  std::optional<const EngineType*> engine;
  std::optional<int> threads;
  std::optional<std::uint64_t> memory_bytes;

  // Whether anything says which board to start on, rather than only how to run it.
  bool chooses_board() const { return file || size || edges || rule || density || seed; }

  SoupStyle soup_style() const {
    const SoupStyle style{symmetry.value_or(SoupSymmetry())};
    return {style.symmetry, soup_size.value_or(style.size), soup_density.value_or(style.density)};
  }

  bool is_on_device() const { return engine && (*engine)->device != nullptr; }

  // For messages.
  std::string file_name() const { return file == "-" ? "standard input" : file.value_or("--soup"); }

  RuleSearch rule_search() const {
    return {.folders = rules_folder ? std::vector{*rules_folder} : std::vector<std::string>()};
  }

  // Starts the threads: one a core, unless --threads says otherwise.
  EngineOptions engine_options() const {
    EngineOptions options{.workers = Workers(threads.value_or(0)),
                          .memory_budget_bytes = memory_bytes.value_or(0)};
    if (engine) options.type = *engine;
    return options;
  }
  // For the user, if the system would not start that many.
  std::optional<std::string> shortage_of_threads(const EngineOptions& started) const {
    if (started.workers.threads() >= threads.value_or(0)) return std::nullopt;
    return fmt::format("the system's limits allow {} of the {} threads", started.workers.threads(),
                       threads.value_or(0));
  }
};

struct WindowSize {
  int width_px = 0;
  int height_px = 0;
};

// How a board is played and shown, in a window or in a clip.
struct ShowArguments {
  bool keep_alive = false;
  std::optional<std::string> scene;  // The game knows the names.
  const Theme* theme = nullptr;
  std::optional<WindowSize> window;
  std::optional<int> cell_size_px;               // 1 to 64.
  std::optional<double> generations_per_second;  // Above 0; infinity for "max".
};

struct DisplayChoice {
  std::optional<int> number;  // From 1.
  bool is_all = false;
};

struct PlayArguments : ShowArguments {
  BoardArguments board;
  std::vector<std::string> more_files;  // Those after `board.file`.
  bool fullscreen = false;
  bool ambient = false;
  bool screensaver = false;  // The next two imply it, and it implies `ambient`.
  bool root = false;
  std::optional<std::uint64_t> window_id;  // To draw in, by flag or by XSCREENSAVER_WINDOW.
  DisplayChoice display;
  bool paused = false;
  std::optional<std::string> output;
  std::optional<std::string> stats;
  std::optional<double> exit_after_seconds;
};

// It has either `generations` or, for a clip, `seconds`. Only a clip takes more of the
// ShowArguments than the theme.
struct RunArguments : ShowArguments {
  BoardArguments board;
  std::optional<BigCount> generations;
  std::optional<double> seconds;
  std::optional<std::string> output;
  std::optional<std::string> population_csv;
  bool marks = false;  // It only says what is usual.
  bool no_marks = false;
  bool json = false;
};

// Of the BOARD flags, these two take only FILE, the threads and those for the rule, and a census
// those for its soups.
struct IdentifyArguments {
  BoardArguments board;
  std::vector<std::string> more_files;  // Those after `board.file`.
  bool json = false;
};

struct CensusArguments {
  BoardArguments board;
  std::optional<std::uint64_t> soups;
  bool keep_going = false;
  bool json = false;
};

struct BenchArguments {
  BoardArguments board;
  std::optional<BigCount> generations;
  bool json = false;
};

// Of the BOARD flags it takes the size, the engine and the threads.
struct StressArguments {
  BoardArguments board;
  std::optional<double> fill_percent;
  std::optional<double> seconds;
  bool json = false;
};

// `board.file` is the pattern.
struct ScriptArguments {
  BoardArguments board;
  std::optional<std::string> script;
  std::optional<CellRect> selection;
  std::vector<std::string> answers;
  std::vector<std::string> allowed_folders;
  std::optional<std::string> output;
  bool json = false;
};

template <typename WithFiles>
std::vector<std::string> all_files(const WithFiles& arguments) {
  std::vector<std::string> all = arguments.more_files;
  if (arguments.board.file) all.insert(all.begin(), *arguments.board.file);
  return all;
}

// --help or --version.
struct TextToPrint {
  std::string text;
};

using Arguments = std::variant<PlayArguments, RunArguments, IdentifyArguments, CensusArguments,
                               BenchArguments, StressArguments, ScriptArguments, TextToPrint>;

// `words` leaves out the program's name. Reads no file but that of --rule. Throws UsageError, or an
// Error if that one is broken.
Arguments parse_arguments(const std::vector<std::string>& words);

}  // namespace petri
