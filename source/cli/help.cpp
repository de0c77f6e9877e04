#include "cli/help.h"

#include <fmt/core.h>

#include "base/cpu.h"
#include "cli/flags.h"

namespace petri {
namespace {

template <typename SomeArguments>
std::string help_section(std::string_view heading) {
  SomeArguments unused;
  std::string text = fmt::format("\n{}\n", heading);
  for (const Flag& flag : flags_of(unused)) {
    const std::string_view comma = flag.short_name.empty() ? "" : ", ";
    const std::string form =
        fmt::format("{}{}{} {}", flag.short_name, comma, flag.name, flag.value_name);
    text += fmt::format("  {:<23}{}\n", form, flag.help);
  }
  return text;
}

}  // namespace

std::string help_text() {
  return R"(Petri plays Conway's Game of Life.

Usage:
  petri [FILE] [BOARD] [OPTIONS]               play in a window (F1: the keys)
  petri run [FILE|-] [BOARD] --gens N [...]    advance without a window
  petri identify FILE|- [--json]               say what becomes of a pattern
  petri bench [BOARD] [--json]                 measure this machine
  petri --help | --version

FILE is RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode,
gzipped or not. It opens on its own board, or else on the unbounded plane.
)" + help_section<BoardArguments>("BOARD:") +
         help_section<PlayArguments>("Options for playing:") +
         help_section<RunArguments>("Options for run:") + R"(
Examples:
  petri --fullscreen --cell-size 1 --random 0.37 --speed max
  petri run --size 4096x4096 --random 0.37 --seed 7 --gens 1000
  petri run gun.rle --gens 300 -o gun.gif

Exit status: 0 done, 1 bad input or failure, 2 bad usage, 130 interrupted.
)";
}

std::string version_text() {
  return fmt::format("petri {} ({})\n", PETRI_VERSION, instruction_set_name());
}

}  // namespace petri
