#include "analysis/cycle_finder.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace petri::analysis {
namespace {

// Each row must be followed by zeros up to a multiple of eight cells.
CellRect bounds_in_rows(ByteRows cells, CellSize size) {
  CellRect bounds;
  for (std::int64_t y = 0; y < size.height; ++y) {
    for (std::int64_t x = 0; x < size.width; x += 8) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, cells.row(y) + x, sizeof eight);
      if (eight == 0) continue;
      bounds = bounds.united(CellRect::spanning({x + std::countr_zero(eight) / 8, y},
                                                {x + 7 - std::countl_zero(eight) / 8, y}));
    }
  }
  return bounds;
}

}  // namespace

std::int64_t CycleFinder::max_period_of(const Shape& shape) {
  constexpr std::int64_t max_cell_updates = 1 << 20;
  return std::clamp<std::int64_t>(max_cell_updates / std::ssize(shape.states), 4, 320);
}

Cycle::Phase CycleFinder::after(const Cycle::Phase& phase, bool from_odd_generation) {
  // The shape may grow by the rule's reach, and those cells need a border as wide again.
  const Shape& shape = phase.shape;
  const int reach = rule_.reach();
  const CellRect area = CellRect::at(phase.corner, {shape.width, shape.height}).grown(reach);
  const std::int64_t stride = in_whole_vectors(area.width + reach);
  const std::int64_t spare_rows = reach + 1;
  const auto bytes = static_cast<std::size_t>(2 * (area.height + spare_rows) * stride);
  scratch_.assign(bytes + max_vector_bytes, 0);
  std::uint8_t* const room =
      scratch_.data() + -reinterpret_cast<std::uintptr_t>(scratch_.data()) % max_vector_bytes;
  const ByteRows from = ByteRows{room, stride}.from({0, spare_rows});
  const ByteRows to = from.from({0, area.height + spare_rows});
  for (int y = 0; y < shape.height; ++y)
    std::memcpy(from.row(reach + y) + reach, shape.row(y), shape.width);

  step_byte_rows(byte_rules_.from(from_odd_generation), from, to, area.size(),
                 (area.x + area.y) % 2 != 0);
  const CellRect bounds = bounds_in_rows(to, area.size());
  Cycle::Phase next{{static_cast<int>(bounds.width), static_cast<int>(bounds.height)},
                    area.corner() + bounds.corner()};
  next.shape.states.reserve(bounds.width * bounds.height);
  for (std::int64_t y = bounds.y; y < bounds.bottom(); ++y)
    next.shape.states.append(reinterpret_cast<const char*>(to.row(y) + bounds.x), bounds.width);
  return next;
}

std::optional<Cycle> CycleFinder::cycle_of(const Shape& shape, bool from_odd_generation) {
  const int max_spread = std::max(16 * rule_.reach(), std::max(shape.width, shape.height) / 2);
  Cycle cycle{.phases = {{shape, {}}}};
  for (bool odd = from_odd_generation; cycle.period() <= max_period_of(shape); odd = !odd) {
    Cycle::Phase next = after(cycle.phases.back(), odd);
    if (next.shape.states.empty() || next.shape.width > shape.width + max_spread ||
        next.shape.height > shape.height + max_spread) {
      break;
    }
    cycle.displacement = next.corner;
    if (next.shape == shape && (!rule_.alternates() || odd != from_odd_generation)) return cycle;
    // Most shapes soon become another that has period 1 or 2.
    if (cycle.period() > 2 && next.shape == cycle.phases[cycle.period() - 2].shape) break;
    cycle.phases.push_back(std::move(next));
  }
  return std::nullopt;
}

}  // namespace petri::analysis
