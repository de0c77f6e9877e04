#include "support/bgolly.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/error.h"
#include "base/os/files.h"
#include "life/pattern_builder.h"
#include "support/scratch_folder.h"

// The RLE here is the least that bgolly needs, so that the oracle owes nothing to Petri's formats.

namespace petri {
namespace {

std::string rle_for_bgolly(const World& world) {
  const CellRect area = world.topology.is_bounded() ? world.topology.rect() : world.cells.bounds();
  const std::string_view marks = world.rule.states() > 2 ? ".ABCDEFGHIJKLMNOPQRSTUVWX" : "bo";
  std::string text = fmt::format("x = {}, y = {}, rule = {}\n", area.width, area.height,
                                 full_rule_name(world.rule, world.topology));
  for (std::int64_t y = area.y; y < area.bottom(); ++y) {
    for (std::int64_t x = area.x; x < area.right(); ++x)
      text += marks.at(world.cells.state_at({x, y}));
    text += "$\n";
  }
  return text + "!\n";
}

Pattern cells_from_bgolly(std::string_view body) {
  PatternBuilder builder;
  CellPoint cell;
  int count = 0;
  for (const char mark : body.substr(0, body.find('!'))) {
    if (mark == '\n') continue;
    if (mark >= '0' && mark <= '9') {
      count = 10 * count + mark - '0';
      continue;
    }
    const int run = std::max(count, 1);
    count = 0;
    if (mark == 'o' || (mark >= 'A' && mark <= 'X')) {
      builder.set_run(cell, run, mark == 'o' ? 1 : mark - 'A' + 1);
    }
    cell = mark == '$' ? CellPoint{0, cell.y + run} : cell + CellPoint{run, 0};
  }
  return builder.build().moved_to({0, 0});
}

}  // namespace

bool bgolly_is_installed() {
#ifdef __linux__
  return std::system("command -v bgolly >/dev/null") == 0;
#else
  return false;
#endif
}

BgollyResult bgolly_advance(const World& world, int generations) {
  const ScratchFolder folder;
  write_file(folder / "in.rle", rle_for_bgolly(world));
  const std::string command = fmt::format(
      "cd '{}' && bgolly -q -q -a {} -m {} -o out.rle in.rle >/dev/null 2>&1", folder.path(),
      world.rule.states() > 2 ? "Generations" : "QuickLife", generations);
  if (std::system(command.c_str()) != 0) throw Error("this failed: " + command);
  const std::string text = read_file(folder / "out.rle", 1 << 24);
  const std::size_t rule = text.find("rule = ") + 7;
  const std::size_t body = text.find('\n', rule);
  return {text.substr(rule, body - rule), cells_from_bgolly(text.substr(body))};
}

}  // namespace petri
