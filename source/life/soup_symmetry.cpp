#include "life/soup_symmetry.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

#include "base/text.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

using SymmetryGroup = SoupSymmetry::Group;

// Each of these in turn doubles the cells that there are.
std::vector<Orientation> doubling_moves(SymmetryGroup group) {
  constexpr Orientation half_turn{.negates_x = true, .negates_y = true};
  constexpr Orientation quarter_turn{.swaps_x_and_y = true, .negates_x = true};
  constexpr Orientation diagonal{.swaps_x_and_y = true};
  constexpr Orientation up_and_down{.negates_y = true};
  // clang-format off
  switch (group) {
    case SymmetryGroup::None: return {};
    case SymmetryGroup::HalfTurn: return {half_turn};
    case SymmetryGroup::QuarterTurn: return {quarter_turn, half_turn};
    case SymmetryGroup::Mirror: return {up_and_down};
    case SymmetryGroup::Diagonal: return {diagonal};
    case SymmetryGroup::TwoMirrors: return {up_and_down, half_turn};
    case SymmetryGroup::TwoDiagonals: return {diagonal, half_turn};
    case SymmetryGroup::All: break;
  }
  // clang-format on
  return {diagonal, up_and_down, half_turn};
}

// The random part has exactly one of each set of cells that must be alike, so that the whole has
// its density. It is so many cells from the left in row `y`.
std::int64_t random_cells_in_row(SymmetryGroup group, CellSize size, std::int64_t y) {
  const std::int64_t to_middle = size.height - 1 - 2 * y;  // In half cells.
  const std::int64_t half_row = ceil_div(size.width, 2);
  // clang-format off
  switch (group) {
    case SymmetryGroup::None: return size.width;
    case SymmetryGroup::Diagonal: return y + 1;
    case SymmetryGroup::TwoDiagonals: return std::min(y + 1, size.height - y);
    default: if (to_middle < 0) return 0;
  }
  switch (group) {
    case SymmetryGroup::HalfTurn: return to_middle == 0 ? half_row : size.width;
    case SymmetryGroup::QuarterTurn: return to_middle == 0 ? half_row : size.width / 2;
    case SymmetryGroup::Mirror: return size.width;
    case SymmetryGroup::TwoMirrors: return half_row;
    default: return y + 1;
  }
  // clang-format on
}

}  // namespace

std::span<const SoupSymmetry> SoupSymmetry::all() {
  using enum Side;
  static constexpr std::array<SoupSymmetry, 16> symmetries{{
      {"C1", Group::None, Any, Any},
      {"C2_1", Group::HalfTurn, Odd, Odd},
      {"C2_2", Group::HalfTurn, Odd, Even},
      {"C2_4", Group::HalfTurn, Even, Even},
      {"C4_1", Group::QuarterTurn, Odd, Odd},
      {"C4_4", Group::QuarterTurn, Even, Even},
      {"D2_+1", Group::Mirror, Any, Odd},
      {"D2_+2", Group::Mirror, Any, Even},
      {"D2_x", Group::Diagonal, Any, Any},
      {"D4_+1", Group::TwoMirrors, Odd, Odd},
      {"D4_+2", Group::TwoMirrors, Odd, Even},
      {"D4_+4", Group::TwoMirrors, Even, Even},
      {"D4_x1", Group::TwoDiagonals, Odd, Odd},
      {"D4_x4", Group::TwoDiagonals, Even, Even},
      {"D8_1", Group::All, Odd, Odd},
      {"D8_4", Group::All, Even, Even},
  }};
  return symmetries;
}

SoupSymmetry SoupSymmetry::named(std::string_view text) {
  std::string names;
  for (const SoupSymmetry& symmetry : all()) {
    if (lower_case(symmetry.name) == lower_case(trimmed(text))) return symmetry;
    names += fmt::format("{}, ", symmetry.name);
  }
  throw Error(fmt::format("expected one of {}not '{}'", names, text));
}

std::string SoupSymmetry::description() const {
  constexpr std::array<std::string_view, 8> moves{
      "no symmetry",       "a half turn", "a quarter turn",       "a mirror",
      "a diagonal mirror", "two mirrors", "two diagonal mirrors", "four mirrors"};
  std::string text(moves.at(static_cast<std::size_t>(group)));
  if (height == Side::Any) return text;
  if (width == Side::Any)
    return text + (height == Side::Odd ? " along a row" : " between two rows");
  if (width != height) return text + ", centred on an edge";
  return text + (width == Side::Odd ? ", centred on a cell" : ", centred on a corner");
}

CellSize SoupSymmetry::usual_size() const {
  if (group == Group::None || group == Group::Diagonal) return {16, 16};
  return fitted({group == Group::HalfTurn || group == Group::Mirror ? 16 : 32, 32});
}

CellSize SoupSymmetry::fitted(CellSize room) const {
  if (std::ranges::any_of(doubling_moves(group), &Orientation::swaps_x_and_y))
    room.width = room.height = std::min(room.width, room.height);
  const auto fit = [](std::int64_t cells, Side side) {
    return side == Side::Any || (cells % 2 != 0) == (side == Side::Odd) ? cells : cells - 1;
  };
  return {fit(room.width, width), fit(room.height, height)};
}

Pattern SoupSymmetry::pattern(const Soup& soup, const CellRect& area,
                              const Checkpoint& checkpoint) const {
  if (is_none()) return soup.pattern(area, checkpoint);
  const CellSize size = fitted(area.size());
  const CellRect whole = CellRect::at({}, size);
  std::vector<PlacedLeaf> leaves;
  soup.pattern(whole, checkpoint.stage(0, 0.4)).for_each_block([&](CellPoint corner, Block block) {
    for (int y = 0; y < Block::side; ++y) {
      const std::int64_t cells = random_cells_in_row(group, size, corner.y + y) - corner.x;
      block.rows[y] &= bit_run(0, std::min<std::int64_t>(cells, Block::side));
    }
    leaves.push_back({corner, PatternNode::leaf(block)});
  });
  Pattern cells = pattern_from_leaves(std::move(leaves));
  for (const Orientation move : doubling_moves(group)) {
    const CellPoint back{move.negates_x ? size.width - 1 : 0, move.negates_y ? size.height - 1 : 0};
    cells = blended(cells, reoriented(cells, move, checkpoint.stage(0.5, 0.5)).translated(back),
                    Blend::Or, checkpoint.stage(0.5, 0.5));
  }
  return cells.translated(area.centre() - whole.centre());
}

}  // namespace petri
