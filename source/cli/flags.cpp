#include "cli/flags.h"

#include "cli/flag_values.h"

namespace petri {
namespace {

template <typename Target, typename Value>
Flag valued(std::string_view name, std::string_view value_name, std::string_view help,
            Target& target, Value (*read)(std::string_view)) {
  return {
      name, {}, value_name, help, [&target, read](std::string_view text) { target = read(text); }};
}

Flag toggle(std::string_view name, std::string_view help, bool& target) {
  return {name, {}, {}, help, [&target](std::string_view) { target = true; }};
}

Flag json_flag(bool& json) {
  return toggle("--json", "print the result as one JSON object", json);
}

Flag output_flag(std::string_view help, std::optional<std::string>& output) {
  Flag flag = valued("--output", "FILE", help, output, flag_values::output_path);
  flag.short_name = "-o";
  return flag;
}

}  // namespace

std::vector<Flag> flags_of(BoardArguments& board) {
  return {
      valued("--size", "WxH", "a fixed board, with the file's pattern centred on it", board.size,
             flag_values::board_size),
      valued("--edges", "KIND", "torus, dead, or none for the unbounded plane", board.edges,
             flag_values::edges),
      valued("--rule", "RULE", "B36/S23, HighLife, /2/3, B2-a/S12, B3/S23:K40*,30", board.rule,
             RuleAndBoard::parse),
      valued("--random", "DENSITY", "fill the board with a soup, from 0 to 1", board.density,
             flag_values::density),
      valued("--seed", "N", "which soup (default: one is chosen and reported)", board.seed,
             flag_values::seed),
      valued("--engine", "NAME", "auto (default), byte, packed or hashlife", board.engine,
             flag_values::engine),
      valued("--threads", "N", "how many to step with (default: one a core)", board.threads,
             flag_values::threads),
      valued("--memory", "SIZE", "the most for the engine, such as 256M or 4G", board.memory_bytes,
             flag_values::memory_bytes),
  };
}

std::vector<Flag> flags_of(PlayArguments& play) {
  return {
      toggle("--fullscreen", "start in fullscreen", play.fullscreen),
      toggle("--ambient", "fullscreen, no controls, new life when it settles", play.ambient),
      valued("--window", "WxH", "the window's size in pixels", play.window,
             flag_values::window_size),
      valued("--cell-size", "PX", "pixels a cell, from 1 to 64", play.cell_size_px,
             flag_values::cell_size_px),
      valued("--speed", "N|max", "generations a second", play.generations_per_second,
             flag_values::generations_per_second),
      toggle("--paused", "start paused", play.paused),
      output_flag("save the board on exit", play.output),
      valued("--stats", "FILE", "write frame times and speed as JSON on exit", play.stats,
             flag_values::report_path),
      valued("--exit-after", "SECONDS", "quit this long after the board first shows",
             play.exit_after_seconds, flag_values::seconds),
  };
}

std::vector<Flag> flags_of(RunArguments& run) {
  return {
      valued("--gens", "N", "generations to advance: 1000, 1e9 or 2^40", run.generations,
             flag_values::generations),
      output_flag("save as .rle .cells .lif .mc [.gz] .png .gif, or -", run.output),
      valued("--population-csv", "FILE", "write the population of each generation",
             run.population_csv, flag_values::report_path),
      json_flag(run.json),
  };
}

std::vector<Flag> flags_of(IdentifyArguments& identify) {
  return {json_flag(identify.json)};
}

std::vector<Flag> flags_of(BenchArguments& bench) {
  return {json_flag(bench.json)};
}

}  // namespace petri
