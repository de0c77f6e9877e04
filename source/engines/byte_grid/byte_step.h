#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "engines/byte_grid/byte_rows.h"
#include "engines/byte_grid/range_plan.h"
#include "engines/kernels/fate_cache.h"
#include "engines/kernels/square_table.h"

namespace petri {

// One generation of a rule, as tables of 16 bytes: the size that a vector shuffle can index.
struct ByteRule {
  using Table = std::array<std::uint8_t, 16>;
  // Those up to AnySquare are for Life-like rules, with or without History. Cached runs any other
  // that reaches one cell, and Plain any family at all by Rule::next.
  enum class Kernel { Conway, Moore, Hexagonal, VonNeumann, AnySquare, Range, Cached, Plain };

  ByteRule(const Rule& rule, bool from_odd_generation);

  Rule source;
  bool from_odd;
  Kernel kernel;
  int states;
  bool has_history = false;
  std::shared_ptr<const RangePlan> range_plan;
  std::shared_ptr<const FateCache> cache;
  // About how long a cell takes, beside one under Life.
  std::int64_t cost = 1;
  // By the count of live neighbours: 1 for a birth, and 1 where a live cell's fate is the opposite.
  Table birth{};
  Table survival_differs{};
  SquareTable squares{};
};

// A rule's steps from even and from odd generations.
struct ByteRulePair {
  explicit ByteRulePair(const Rule& rule)
      : even(rule, false), odd(rule.alternates() ? ByteRule(rule, true) : even) {}

  const ByteRule& from(bool odd_generation) const { return odd_generation ? odd : even; }

  ByteRule even;
  ByteRule odd;
};

// Writes the next generation of `size` cells to `to` and returns its population. `from` must have a
// border as wide as the rule's reach. Rows of both start on a multiple of max_vector_bytes, and
// those of `to` may be filled with zeros up to the end of their last vector.
std::uint64_t step_byte_rows(const ByteRule& rule, ByteRows from, ByteRows to, CellSize size,
                             bool starts_at_odd_place = false);

// The same for the Life-like kernels alone.
std::uint64_t step_life_like_rows(const ByteRule& rule, ByteRows from, ByteRows to, CellSize size);

}  // namespace petri
