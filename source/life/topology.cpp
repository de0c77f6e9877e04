#include "life/topology.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"

namespace petri {

Topology Topology::parse(std::string_view suffix) {
  const std::string text = lower_case(trimmed(suffix));
  if (text.starts_with('t') || text.starts_with('p')) {
    const std::string sides = text.substr(1);
    const auto width = parse_number<std::int64_t>(sides.substr(0, sides.find(','))).value_or(0);
    const auto height = parse_number<std::int64_t>(sides.substr(sides.find(',') + 1)).value_or(0);
    if (std::min(width, height) > 0 && std::max(width, height) <= max_side) {
      return {.edges = text.starts_with('t') ? Edges::Torus : Edges::Dead, .size = {width, height}};
    }
  }
  throw Error(fmt::format("board ':{}' is not supported; try :T30,20 or :P30,20", suffix));
}

std::string Topology::suffix() const {
  if (!is_bounded()) return {};
  return fmt::format(":{}{},{}", edges == Edges::Torus ? 'T' : 'P', size.width, size.height);
}

std::optional<CellPoint> Topology::fold(CellPoint cell) const {
  const CellRect board = rect();
  if (board.contains(cell)) return cell;
  if (!is_plain_torus()) return std::nullopt;
  return CellPoint{board.x + floor_mod(cell.x - board.x, board.width),
                   board.y + floor_mod(cell.y - board.y, board.height)};
}

}  // namespace petri
