#include "scripting/golly/cell_arrays.h"

#include <fmt/format.h>

#include <bit>
#include <vector>

#include "life/pattern_builder.h"

namespace petri {
namespace {

std::string extent_of(const Topology& topology) {
  if (topology.is_plane()) return "the coordinate range of about ±2^62";
  return fmt::format("the board, which is {}x{} round 0,0", topology.size.width,
                     topology.size.height);
}

}  // namespace

void CellArray::refuse_state(std::int64_t state, int states) {
  throw Error(fmt::format("a cell's state must be from 0 to {}, not {}", states - 1, state));
}

Pattern CellArray::pattern_for(const Rule& rule, const Topology& topology) const {
  const CellRect board = topology.rect();
  const int states = rule.states();
  PatternBuilder builder;
  for_each([&](CellPoint cell, std::uint8_t state) {
    if (!board.contains(cell)) refuse_cell_off_board(cell, topology);
    builder.set(cell, checked_state(state, states));
  });
  return builder.build();
}

CellArrayWriter::CellArrayWriter(Call& call, double cells, bool has_states)
    : call_(call), has_states_(has_states) {
  call.begin_array(cells * (has_states ? 3 : 2) + (has_states ? 1 : 0));
  needs_padding_ = has_states && cells > 0 && static_cast<std::uint64_t>(cells) % 2 == 0;
}

int CellArrayWriter::finish() {
  if (needs_padding_) call_.append(0);
  return 1;
}

CellTransform::CellTransform(const Call& call, int first_index) {
  const int given = std::min(6, lua_gettop(call.lua()) - first_index + 1);
  for (int at = 0; at < given; ++at) {
    if (call.has(first_index + at))
      terms_[at] = static_cast<std::uint64_t>(call.integer(first_index + at));
  }
}

int give_cells(Call& call, const Pattern& cells, bool has_states, const CellTransform& transform) {
  CellArrayWriter array(call, cells.population().to_double(), has_states);
  using PlacedBlock = std::pair<CellPoint, const Block*>;
  std::vector<PlacedBlock> blocks;
  cells.for_each_block(
      [&](CellPoint corner, const Block& block) { blocks.emplace_back(corner, &block); });
  std::sort(blocks.begin(), blocks.end(), [](const PlacedBlock& a, const PlacedBlock& b) {
    return std::pair(a.first.y, a.first.x) < std::pair(b.first.y, b.first.x);
  });
  for (auto first = blocks.begin(); first != blocks.end();) {
    const auto end = std::find_if(first, blocks.end(), [&](const PlacedBlock& placed) {
      return placed.first.y != first->first.y;
    });
    for (int y = 0; y < Block::side; ++y) {
      for (const auto& [corner, block] : std::span(first, end)) {
        for (std::uint64_t bits = block->rows[y]; bits != 0; bits &= bits - 1) {
          const int x = std::countr_zero(bits);
          array.add(transform(wrapping_sum(corner, {x, y})), block->state(x, y));
        }
      }
    }
    first = end;
  }
  return array.finish();
}

std::optional<CellRect> rectangle_of(const Call& call, int index) {
  const std::size_t length = call.length(index);
  if (length == 0) return std::nullopt;
  if (length != 4) throw Error("a rectangle must be {} or {x, y, width, height}");
  std::array<std::int64_t, 4> values{};
  call.read_integers(index, 0, values);
  const CellRect area{values[0], values[1], values[2], values[3]};
  if (area.empty()) throw Error("a rectangle's width and height must be above 0");
  if (!CellRect::everything().contains(area.corner()) || area.width - 1 > max_coordinate - area.x ||
      area.height - 1 > max_coordinate - area.y)
    throw Error("the rectangle reaches outside " + extent_of(Topology::plane()));
  return area;
}

std::optional<CellRect> rectangle_on_board(const Call& call, int index, const Topology& topology) {
  const std::optional<CellRect> area = rectangle_of(call, index);
  if (area && !topology.rect().contains(*area))
    throw Error("the rectangle reaches outside " + extent_of(topology));
  return area;
}

int give_rectangle(Call& call, const CellRect& area) {
  const std::array values{area.x, area.y, area.width, area.height};
  return call.give_array(std::span(values).first(area.empty() ? 0 : 4));
}

void refuse_cell_off_board(CellPoint cell, const Topology& topology) {
  throw Error(
      fmt::format("the cell at {},{} lies outside {}", cell.x, cell.y, extent_of(topology)));
}

}  // namespace petri
