#include "cli/flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <optional>
#include <utility>

#include "base/os/paths.h"
#include "base/text.h"
#include "cli/flag_values.h"
#include "formats/film_file.h"
#include "formats/pattern_formats.h"
#include "formats/rule_files.h"
#include "life/rules/rule_file.h"

namespace petri {
namespace {

template <typename Target, typename Value>
Flag valued(std::string names, std::string value_name, std::string help, Target& target,
            Value (*read)(std::string_view)) {
  return {std::move(names), std::move(value_name), std::move(help),
          [&target, read](std::string_view text) { target = read(text); }};
}

Flag repeated(std::string names, std::string value_name, std::string help,
              std::vector<std::string>& values, std::string (*read)(std::string_view)) {
  return {.names = std::move(names),
          .value_name = std::move(value_name),
          .help = std::move(help),
          .set = [&values, read](std::string_view text) { values.push_back(read(text)); },
          .repeats = true};
}

Flag toggle(std::string names, std::string help, bool& target) {
  return {std::move(names), {}, std::move(help), [&target](std::string_view) { target = true; }};
}

template <typename Target>
Flag file_operand(Target& file) {
  return valued("FILE", "FILE", {}, file, flag_values::input_path);
}

Flag json_flag(bool& json) {
  return toggle("--json", "print the result as one JSON object", json);
}

const char* const json_and_output_text =
    "-o - and --json both write to standard output; give -o a file name";

void refuse_usage_if(bool wrong, const char* message) {
  if (wrong) throw UsageError(message);
}

Flag rules_flag(std::optional<std::string>& folder) {
  return valued("--rules", "FOLDER", "where else to look for NAME.rule", folder,
                flag_values::folder);
}

Flag rule_flag(std::string help, std::optional<std::string>& text) {
  return valued("--rule", "RULE", std::move(help), text, flag_values::text);
}

Flag symmetry_flag(BoardArguments& board) {
  return valued("--symmetry", "NAME", "of the soup: C1, C2_4, C4_1, D2_+1, D8_1 and so on",
                board.symmetry, flag_values::symmetry);
}

Flag soup_size_flag(BoardArguments& board) {
  return valued("--soup-size", "WxH", "of a search's soups (default: 16x16, or by symmetry)",
                board.soup_size, flag_values::soup_size);
}

Flag soup_density_flag(BoardArguments& board) {
  return valued("--density", "D", "of a search's soups, from 0 to 1 (default: 0.5)",
                board.soup_density, flag_values::density);
}

std::vector<Flag> flags_of(BoardArguments& board) {
  return {
      file_operand(board.file),
      valued("--size", "WxH", "a fixed board, with the file's pattern centred on it", board.size,
             flag_values::board_size),
      valued("--edges", "KIND", "torus, dead, or none for the unbounded plane", board.edges,
             flag_values::edges),
      rule_flag("B36/S23, HighLife, /2/3, Bugs, WireWorld, Life:K40*,30", board.rule_text),
      rules_flag(board.rules_folder),
      valued("--random", "DENSITY", "fill the board with a soup, from 0 to 1", board.density,
             flag_values::density),
      valued("--seed", "N", "which soup (default: one is chosen and reported)", board.seed,
             flag_values::seed),
      valued("--soup", "N", "that soup of petri census --soups, with its --seed", board.soup_number,
             flag_values::soups),
      symmetry_flag(board),
      soup_size_flag(board),
      soup_density_flag(board),
      valued("--engine", "NAME", flag_values::engine_names() + " (default: auto)", board.engine,
             flag_values::engine),
      valued("--threads", "N", "how many to step with (default: one a core)", board.threads,
             flag_values::threads),
      valued("--memory", "SIZE", "the most for the engine, such as 256M or 4G", board.memory_bytes,
             flag_values::memory_bytes),
  };
}

// Flags that subcommands share, under their heading, and then the subcommand's own.
std::vector<Flag> with_group(const char* heading, std::vector<Flag> flags, std::vector<Flag> own) {
  for (Flag& flag : flags) flag.group = heading;
  for (Flag& flag : own) flags.push_back(std::move(flag));
  return flags;
}

std::vector<Flag> with_board_flags(BoardArguments& board, std::vector<Flag> own) {
  return with_group("BOARD", flags_of(board), std::move(own));
}

std::vector<Flag> with_show_flags(ShowArguments& show, std::vector<Flag> own) {
  std::vector<Flag> flags{
      valued("--scene", "NAME", "such as comets or fireworks; F4 shows them all", show.scene,
             flag_values::name),
      toggle("--keep-alive", "feed the board with new life", show.keep_alive),
      valued("--theme", "NAME", flag_values::theme_names(), show.theme, flag_values::theme),
      valued("--window", "WxH", "the size of the window or clip in pixels", show.window,
             flag_values::window_size),
      valued("--cell-size", "PX", "pixels a cell, from 1 to 64", show.cell_size_px,
             flag_values::cell_size_px),
      valued("--speed", "N|max", "generations a second", show.generations_per_second,
             flag_values::generations_per_second),
  };
  return with_group("Options for playing and for clips", std::move(flags), std::move(own));
}

// It waits for the other flags, which say where to look.
void find_rule(BoardArguments& board) {
  if (!board.rule_text) return;
  const std::string& text = *board.rule_text;
  try {
    board.rule = !rule_extension_of(text).empty()
                     ? RuleAndBoard{load_rule_file(text)}
                     : board.rule_search()
                           .beside(board.file.value_or("-"))
                           .find_with_board(text, &board.rule_warnings);
  } catch (const BrokenRuleFile&) {
    throw;
  } catch (const Error& error) {
    throw UsageError(fmt::format("--rule: {}", error.what()));
  }
}

void check_soup_size(const BoardArguments& board) {
  const SoupStyle style = board.soup_style();
  refuse_usage_if(style.symmetry.fitted(style.size).area() == 0,
                  "--soup-size leaves no room for that --symmetry; give at least 2x2");
}

void check_standard_input(const std::vector<std::string>& files) {
  refuse_usage_if(std::ranges::count(files, "-") > 1,
                  "standard input can be read only once; give - once");
}

void check(const BoardArguments& board) {
  refuse_usage_if(board.symmetry && !board.density && !board.soup_number,
                  "--symmetry shapes a soup; add --random DENSITY, or --soup N");
  refuse_usage_if((board.soup_size || board.soup_density) && !board.soup_number,
                  "--soup-size and --density go with --soup N; to fill a board, give --size and "
                  "--random DENSITY");
  check_soup_size(board);
  refuse_usage_if(board.file && board.density,
                  "FILE and --random both give the cells; leave one of them out");
  refuse_usage_if(board.soup_number && (board.file || board.density),
                  "--soup gives the cells; leave out FILE and --random");
  refuse_usage_if(board.soup_number && !board.seed, "--soup needs the --seed of its search");
  refuse_usage_if(board.size && board.edges == Edges::None,
                  "--size makes a fixed board and --edges none the plane; leave one of them out");
}

void check_scene(const ShowArguments& show, const BoardArguments& board) {
  refuse_usage_if(
      show.scene && (board.file || board.density || board.size || board.edges || board.rule ||
                     board.soup_number),
      "--scene brings its own board; leave out FILE, --random, --soup, --size, --edges and --rule");
}

// Under any spelling or link. The shell may have opened the output as standard input, too.
bool is_same_file(const std::optional<std::string>& input,
                  const std::optional<std::string>& output) {
  if (!input || !output || output == "-") return false;
  std::error_code unknown;
  return std::filesystem::is_regular_file(as_path(*output), unknown) &&
         std::filesystem::equivalent(as_path(input == "-" ? "/dev/stdin" : *input),
                                     as_path(*output), unknown);
}

void refuse_overwriting(const std::optional<std::string>& input, std::string_view flag,
                        const std::optional<std::string>& output) {
  if (!is_same_file(input, output)) return;
  throw UsageError(fmt::format("{} {} would overwrite a FILE that is opened; give it another name",
                               flag, output.value_or("")));
}

// Only a pattern may take the place of the one that it came from.
void note_output(BoardArguments& board, const std::optional<std::string>& output) {
  if (output && pattern_format_for(*output) == nullptr)
    refuse_overwriting(board.file, "-o", output);
  if (is_same_file(board.file, output)) board.in_place_output = output;
}

std::vector<Flag> flags_of(PlayArguments& play) {
  std::vector<Flag> own{
      toggle("--fullscreen", "start in fullscreen", play.fullscreen),
      toggle("--ambient", "fullscreen and kept alive; with no board, scenes", play.ambient),
      toggle("--screensaver", "ambient, until any input; it stores nothing", play.screensaver),
      toggle("--root", "the same in XScreenSaver's window, or the desktop's", play.root),
      valued("--window-id", "ID", "the same inside that window", play.window_id,
             flag_values::window_id),
      valued("--display", "N|all", "which monitor, from 1; or one board over them all",
             play.display, flag_values::display),
      toggle("--paused", "start paused", play.paused),
      valued("-o,--output", "FILE", "save the board on exit", play.output,
             flag_values::output_path),
      valued("--stats", "FILE", "write frame times and speed as JSON on exit", play.stats,
             flag_values::report_path),
      valued("--exit-after", "SECONDS", "quit this long after the board first shows",
             play.exit_after_seconds, flag_values::seconds),
  };
  return with_board_flags(play.board, with_show_flags(play, std::move(own)));
}

void settle_screensaver(PlayArguments& play) {
  play.screensaver = play.screensaver || play.root || play.window_id;
  if (!play.screensaver) return;
  play.ambient = true;
  refuse_usage_if((play.root || play.window_id) && (play.display.number || play.display.is_all),
                  "--root and --window-id say where to draw; leave out --display");
  const char* const given = std::getenv("XSCREENSAVER_WINDOW");
  if (play.window_id || given == nullptr || *given == '\0') return;
  try {
    play.window_id = flag_values::window_id(given);
  } catch (const Error& error) {
    throw UsageError(fmt::format("XSCREENSAVER_WINDOW: {}", error.what()));
  }
}

void check(PlayArguments& play) {
  settle_screensaver(play);
  check(play.board);
  const BoardArguments& board = play.board;
  check_scene(play, board);
  refuse_usage_if(play.output && play.output == play.stats,
                  "--output and --stats name the same place; give each its own");
  note_output(play.board, play.output);
  const std::vector<std::string> files = all_files(play);
  check_standard_input(files);
  for (const std::string& file : files) {
    refuse_overwriting(file, "--stats", play.stats);
    // Of several boards, the one that is saved need not be the one that came from there.
    if (files.size() > 1) refuse_overwriting(file, "-o", play.output);
  }
}

std::vector<Flag> flags_of(RunArguments& run) {
  std::vector<Flag> own{
      valued("--gens", "N", "generations to advance: 1000, 1e9 or 2^40", run.generations,
             flag_values::generations),
      valued("--seconds", "S", "or film this long, as -o .mp4, .webm or .gif", run.seconds,
             flag_values::clip_seconds),
      valued("-o,--output", "FILE", "as .rle .cells .lif .mc [.gz] .petri .png .gif, or -",
             run.output, flag_values::output_or_film_path),
      valued("--population-csv", "FILE", "write the population of each generation",
             run.population_csv, flag_values::report_path),
      toggle("--marks", "keep a History or Super file's marks (the default)", run.marks),
      toggle("--no-marks", "drop them, and its boundaries, before running", run.no_marks),
      json_flag(run.json),
  };
  return with_board_flags(run.board, with_show_flags(run, std::move(own)));
}

void check_clip(const RunArguments& run) {
  constexpr int longest_side_px = 8192;
  const BoardArguments& board = run.board;
  refuse_usage_if(run.generations.has_value(),
                  "--gens and --seconds both say how long to run; leave one of them out");
  refuse_usage_if(!film_format_for(run.output.value_or("")),
                  "--seconds makes a clip; add -o with a name that ends in .mp4, .webm or .gif");
  refuse_usage_if(run.population_csv.has_value(), "--population-csv needs --gens, not --seconds");
  refuse_usage_if(std::isinf(run.generations_per_second.value_or(0)),
                  "a clip waits for every frame, so it has no top speed; give --speed a number");
  refuse_usage_if(
      run.window && std::max(run.window->width_px, run.window->height_px) > longest_side_px,
      "a clip has at most 8192 pixels a side; give a smaller --window");
  refuse_usage_if(
      !run.scene && !board.file && !board.density && !board.soup_number && !run.keep_alive,
      "a clip needs something to show; give a FILE, --scene NAME or --random DENSITY");
  check_scene(run, board);
}

void check_generations(const RunArguments& run) {
  const bool is_video =
      run.output && film_format_for(*run.output) && !image_format_for(*run.output);
  refuse_usage_if(is_video, "a video needs --seconds S, its length, in place of --gens");
  refuse_usage_if(!run.generations,
                  "run needs --gens N (generations to advance), or --seconds S for a clip");
  refuse_usage_if(
      run.scene || run.keep_alive || run.window || run.cell_size_px || run.generations_per_second,
      "--scene, --keep-alive, --window, --cell-size and --speed are for a clip; give "
      "--seconds S in place of --gens");
}

void check(RunArguments& run) {
  check(run.board);
  run.seconds ? check_clip(run) : check_generations(run);
  refuse_usage_if(run.json && run.output == "-", json_and_output_text);
  refuse_usage_if(run.json && run.population_csv == "-",
                  "--population-csv - and --json both write to standard output; name a file");
  refuse_usage_if(run.output && run.output == run.population_csv,
                  "-o and --population-csv name the same place; give each its own");
  refuse_usage_if(run.marks && run.no_marks,
                  "--marks keeps marks and --no-marks drops them; leave one of them out");
  refuse_usage_if(run.no_marks && run.board.rule && run.board.rule->rule.has_marks(),
                  "--rule asks for marks and --no-marks drops them; leave one of them out");
  note_output(run.board, run.output);
  refuse_overwriting(run.board.file, "--population-csv", run.population_csv);
}

std::vector<Flag> flags_of(IdentifyArguments& identify) {
  BoardArguments& board = identify.board;
  return {file_operand(board.file), rule_flag("in place of the file's own", board.rule_text),
          rules_flag(board.rules_folder),
          valued("--threads", "N", "how many files at once (default: one a core)", board.threads,
                 flag_values::threads),
          toggle("--json", "print one JSON object a line, for each file", identify.json)};
}

void check(const IdentifyArguments& identify) {
  refuse_usage_if(!identify.board.file, "identify needs a FILE, or - for standard input");
  check_standard_input(all_files(identify));
}

std::vector<Flag> flags_of(CensusArguments& census) {
  BoardArguments& board = census.board;
  return {
      file_operand(board.file),
      valued("--soups", "N", "run this many soups, and count what they leave", census.soups,
             flag_values::soups),
      symmetry_flag(board),
      soup_size_flag(board),
      soup_density_flag(board),
      toggle("--keep-going", "run all the soups even if the rule is explosive", census.keep_going),
      valued("--seed", "N", "which soups (default: chosen and reported)", board.seed,
             flag_values::seed),
      valued("--threads", "N", "how many to search with (default: one a core)", board.threads,
             flag_values::threads),
      rule_flag("for the soups, or in place of the file's own", board.rule_text),
      rules_flag(board.rules_folder),
      json_flag(census.json)};
}

void check(const CensusArguments& census) {
  const BoardArguments& board = census.board;
  refuse_usage_if(!board.file && !census.soups,
                  "census needs a FILE, - for standard input, or --soups N");
  refuse_usage_if(board.file && census.soups,
                  "FILE and --soups both give the cells; leave one of them out");
  refuse_usage_if(board.file && board.seed, "--seed chooses soups; leave it out with a FILE");
  refuse_usage_if(board.file && census.keep_going,
                  "--keep-going is for soups; leave it out with a FILE");
  refuse_usage_if(
      board.file && (board.symmetry || board.soup_size || board.soup_density),
      "--symmetry, --soup-size and --density are for soups; leave them out with a FILE");
  check_soup_size(board);
  refuse_usage_if(census.soups && board.rule && !board.rule->topology.is_plane(),
                  "soups run on the plane; leave the board out of --rule");
}

std::vector<Flag> flags_of(BenchArguments& bench) {
  return with_board_flags(
      bench.board, {valued("--gens", "N", "generations to time, in place of 256", bench.generations,
                           flag_values::generations),
                    json_flag(bench.json)});
}

void check(const BenchArguments& bench) {
  refuse_usage_if(bench.generations && bench.generations->is_zero(),
                  "--gens 0 leaves nothing to time; give 1 or more");
  refuse_usage_if(bench.board.soup_number || bench.board.symmetry,
                  "bench makes its own soups; leave out --soup and --symmetry");
  refuse_usage_if(bench.board.file.has_value(),
                  "bench measures soups and takes no FILE; petri run FILE --json times one");
  refuse_usage_if(bench.board.rule && bench.board.rule->topology.is_tube() && !bench.board.size,
                  "bench cannot fill a tube; give --size WxH");
  check(bench.board);
}

std::vector<Flag> flags_of(StressArguments& stress) {
  BoardArguments& board = stress.board;
  return {file_operand(board.file),
          valued("--size", "WxH", "the board (default: 32768x32768)", board.size,
                 flag_values::stress_size),
          valued("--fill", "PERCENT", "or one that takes this share of the free memory",
                 stress.fill_percent, flag_values::fill_percent),
          valued("--seconds", "S", "how long to run (default: 60)", stress.seconds,
                 flag_values::stress_seconds),
          valued("--engine", "NAME", "auto, which is packed; byte; or gpu", board.engine,
                 flag_values::engine),
          valued("--threads", "N", "how many to load (default: one a core)", board.threads,
                 flag_values::threads),
          json_flag(stress.json)};
}

void check(const StressArguments& stress) {
  refuse_usage_if(stress.board.file.has_value(), "stress makes its own board and takes no FILE");
  refuse_usage_if(stress.board.size && stress.fill_percent,
                  "--size and --fill both say how large the board is; leave one of them out");
}

std::vector<Flag> flags_of(ScriptArguments& script) {
  std::vector<Flag> flags = with_board_flags(
      script.board,
      {valued("--select", "X,Y,W,H", "the selection that it starts with", script.selection,
              flag_values::area),
       repeated("--answer", "TEXT", "to its next question; give one for each", script.answers,
                flag_values::text),
       repeated("--allow", "FOLDER", "where else it may read and write", script.allowed_folders,
                flag_values::folder),
       valued("-o,--output", "FILE", "as .rle .cells .lif .mc [.gz] .petri .png, or -",
              script.output, flag_values::output_path),
       json_flag(script.json)});
  flags.front() = file_operand(script.script);
  return flags;
}

void check(ScriptArguments& script) {
  refuse_usage_if(!script.script, "script needs a FILE.lua to run");
  refuse_usage_if(script.script == "-", "a script is read from its file; give the name of that");
  check(script.board);
  refuse_usage_if(script.json && script.output == "-", json_and_output_text);
  refuse_usage_if(script.output && image_format_for(*script.output) == ImageFormat::Gif,
                  "a script leaves one board, and a GIF needs a run; give -o another format");
  note_output(script.board, script.output);
  refuse_overwriting(script.script, "-o", script.output);
}

template <typename SomeArguments>
Subcommand subcommand(std::string name, std::string usage, std::string purpose) {
  const auto stored = std::make_shared<SomeArguments>();
  Subcommand made{std::move(name), std::move(usage), std::move(purpose), flags_of(*stored),
                  [stored] {
                    find_rule(stored->board);
                    check(*stored);
                    return Arguments(*stored);
                  }};
  if constexpr (requires { stored->more_files; }) {
    made.add_file = [stored](std::string_view path) {
      stored->more_files.push_back(flag_values::input_path(path));
    };
  } else if constexpr (requires { stored->script; }) {
    made.add_file = [stored](std::string_view path) {
      if (stored->board.file) throw Error("expected a script and one pattern, and no more");
      stored->board.file = flag_values::input_path(path);
    };
  }
  return made;
}

}  // namespace

std::vector<Subcommand> subcommands() {
  return {
      subcommand<PlayArguments>("playing", "[FILE...] [BOARD] [OPTIONS]",
                                "play in a window (F1: the keys)"),
      subcommand<RunArguments>("run", "run [FILE|-] [BOARD] --gens N [...]",
                               "advance without a window"),
      subcommand<IdentifyArguments>("identify", "identify FILE...|- [...]",
                                    "say what becomes of a pattern"),
      subcommand<CensusArguments>("census", "census FILE|-|--soups N [...]",
                                  "count objects, or search soups"),
      subcommand<BenchArguments>("bench", "bench [BOARD] [--gens N] [--json]",
                                 "measure this machine"),
      subcommand<StressArguments>("stress", "stress [--fill PERCENT] [--seconds S]",
                                  "load it, and check every cell"),
      subcommand<ScriptArguments>("script", "script FILE.lua [PATTERN] [...]",
                                  "run one of Golly's Lua scripts"),
  };
}

}  // namespace petri
