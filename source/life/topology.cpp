#include "life/topology.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace petri {
namespace {

// By Edges, from Dead on.
constexpr std::string_view edge_letters = "PTKCS";

[[noreturn]] void refuse_board(std::string_view suffix, std::string_view cause) {
  throw Error(fmt::format("board ':{}' {}", suffix.substr(0, 80), cause));
}

[[noreturn]] void refuse_unknown_board(std::string_view suffix) {
  refuse_board(suffix,
               "is not supported; try :T30,20, :P30,20, :T30+5,20, :K30*,20, :C30,20 or :S30");
}

// One side of a suffix, such as "30*+1". A length of zero is infinite.
struct BoardSide {
  std::int64_t length = 0;
  bool twisted = false;
  std::int64_t shift = 0;
};

BoardSide parse_board_side(std::string_view suffix, std::string_view text) {
  const auto take = [&](char mark) {
    const bool found = text.starts_with(mark);
    text.remove_prefix(found ? 1 : 0);
    return found;
  };
  const auto take_number = [&]() -> std::int64_t {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    const auto number = digits.empty() ? 0 : parse_number<std::int64_t>(digits).value_or(-1);
    if (number >= 0 && number <= Topology::max_side) return number;
    refuse_board(suffix, fmt::format("is too large; a side has at most {} cells",
                                     format_count(Topology::max_side)));
  };
  BoardSide side;
  side.length = take_number();
  side.twisted = take('*');
  if (take('+')) {
    side.shift = take_number();
  } else if (take('-')) {
    side.shift = -take_number();
  }
  if (!text.empty()) refuse_unknown_board(suffix);
  if (side.length > 0) side.shift %= side.length;
  return side;
}

// Why these sides make no such board, or nothing.
std::string_view board_fault(Edges edges, const BoardSide& x, const BoardSide& y) {
  if (x.length == 0 || y.length == 0) {
    if (edges != Edges::Torus && edges != Edges::Dead)
      return "has an endless side (0), which only :T and :P can";
    if (x.shift != 0 || y.shift != 0)
      return "has both an endless side (0) and a shift; leave one of them out";
  }
  const bool klein = edges == Edges::KleinBottle;
  if ((x.twisted || y.twisted) && !klein)
    return "has a twist (*), which only a Klein bottle (:K) can";
  if (x.twisted && y.twisted) return "twists both pairs of edges; that is a cross-surface (:C)";
  if (edges == Edges::Sphere && x.length != y.length) return "is a sphere, which must be square";
  if (x.shift == 0 && y.shift == 0) return {};
  if (!klein && edges != Edges::Torus) return "has a shift, which only :T and :K can";
  if (x.shift != 0 && y.shift != 0) return "shifts both pairs of edges; shift only one";
  if (klein && x.twisted != (x.shift != 0)) return "must have its shift on the twisted (*) side";
  return {};
}

// These take a cell that is off the board, counted from the board's corner.

CellPoint fold_torus(CellPoint at, CellSize size, CellPoint shift) {
  return {floor_mod(at.x + floor_div(at.y, size.height) * shift.x, size.width),
          floor_mod(at.y + floor_div(at.x, size.width) * shift.y, size.height)};
}

// The shift comes before the mirror, as in the program Golly; its manual draws the reverse.
CellPoint fold_twisted(CellPoint at, CellSize size, CellPoint shift, bool top_and_bottom,
                       bool left_and_right) {
  const bool mirror_x = top_and_bottom && floor_div(at.y, size.height) % 2 != 0;
  const bool mirror_y = left_and_right && floor_div(at.x, size.width) % 2 != 0;
  return {floor_mod(mirror_x ? -1 - at.x - shift.x : at.x, size.width),
          floor_mod(mirror_y ? -1 - at.y - shift.y : at.y, size.height)};
}

// The top edge meets the left, and the bottom the right. Past a corner lies that corner itself.
CellPoint fold_sphere(CellPoint at, CellSize size) {
  const auto reflected = [side = size.width](std::int64_t place) {
    const std::int64_t along = floor_mod(place, 2 * side);
    return std::min(along, 2 * side - 1 - along);
  };
  const CellPoint inside{reflected(at.x), reflected(at.y)};
  return inside.x != at.x && inside.y != at.y ? inside : CellPoint{inside.y, inside.x};
}

}  // namespace

Topology Topology::parse(std::string_view suffix) {
  suffix = trimmed(suffix);
  if (suffix.empty()) return plane();
  const std::size_t kind = lower_case(edge_letters).find(lower_case(suffix.substr(0, 1)));
  if (kind == std::string::npos) refuse_unknown_board(suffix);
  const auto edges = static_cast<Edges>(static_cast<std::size_t>(Edges::Dead) + kind);

  const std::string_view sides = suffix.substr(1);
  const std::size_t comma = std::min(sides.find(','), sides.size());
  const std::string_view second = trimmed(sides.substr(std::min(comma + 1, sides.size())));
  const BoardSide x = parse_board_side(suffix, trimmed(sides.substr(0, comma)));
  const BoardSide y = second.empty() ? BoardSide{x.length} : parse_board_side(suffix, second);
  const bool flat = edges == Edges::Dead || edges == Edges::Torus;
  if (flat && x.length == 0 && y.length == 0) return plane();
  if (const std::string_view fault = board_fault(edges, x, y); !fault.empty()) {
    refuse_board(suffix, fault);
  }

  // As in Golly, any shift of a Klein bottle counts as 1, or as none along an odd side.
  const auto shift_of = [&](const BoardSide& side) -> std::int64_t {
    if (edges != Edges::KleinBottle) return side.shift;
    return side.shift != 0 && side.length % 2 == 0 ? 1 : 0;
  };
  return {edges, {x.length, y.length}, {shift_of(x), shift_of(y)}, x.twisted};
}

std::string Topology::suffix() const {
  if (is_plane()) return {};
  if (edges == Edges::Sphere) return fmt::format(":S{}", size.width);
  const auto side = [&](std::int64_t length, bool twisted, std::int64_t by) {
    return fmt::format("{}{}{}", length, twisted && edges == Edges::KleinBottle ? "*" : "",
                       by == 0 ? "" : fmt::format("{:+}", by));
  };
  const auto kind = static_cast<std::size_t>(edges) - static_cast<std::size_t>(Edges::Dead);
  return fmt::format(":{}{},{}", edge_letters[kind],
                     side(size.width, twists_top_and_bottom, shift.x),
                     side(size.height, !twists_top_and_bottom, shift.y));
}

std::optional<CellPoint> Topology::fold(CellPoint cell) const {
  const CellRect board = rect();
  if (board.contains(cell)) return cell;
  if (edges == Edges::None || edges == Edges::Dead) return std::nullopt;
  if (is_tube()) {
    if (size.width != 0) cell.x = board.x + floor_mod(cell.x - board.x, size.width);
    if (size.height != 0) cell.y = board.y + floor_mod(cell.y - board.y, size.height);
    return board.contains(cell) ? std::optional(cell) : std::nullopt;
  }
  const CellPoint at = cell - board.corner();
  if (edges == Edges::Torus) return board.corner() + fold_torus(at, size, shift);
  if (edges == Edges::Sphere) return board.corner() + fold_sphere(at, size);
  const bool both = edges == Edges::CrossSurface;
  return board.corner() + fold_twisted(at, size, shift, both || twists_top_and_bottom,
                                       both || !twists_top_and_bottom);
}

}  // namespace petri
