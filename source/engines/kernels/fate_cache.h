#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/os/memory.h"
#include "life/rule.h"

namespace petri {

// Runs any rule that reaches one cell, by remembering what Rule::next said of each 3x3 square. A
// rule table may have 256^9 squares, but a pattern meets only thousands. A tree of five cells is
// quicker to walk than to remember. Threads may share one.
class FateCache {
 public:
  FateCache(const Rule& rule, bool from_odd_generation);

  // Writes the next states of `count` cells, whose rows are `stride` apart, and returns how many
  // are not 0. It may read 16 bytes past the ends of the three rows.
  int step_row(const std::uint8_t* cells, std::ptrdiff_t stride, int count,
               std::uint8_t* next) const;

  // A bit for each of 16x16 cells, row by row.
  using SquareBits = std::array<std::uint64_t, 4>;

  // Writes the next states of the `wanted` cells, none of which is on the square's edge.
  void step_square(const std::uint8_t* cells, const SquareBits& wanted, std::uint8_t* next) const;

 private:
  // Calls use(fate_of), where fate_of(cell) gives a next state.
  template <typename Use>
  auto with_fates(std::ptrdiff_t stride, Use use) const;
  std::uint8_t work_out(const std::uint8_t* cell, std::ptrdiff_t stride) const;

  Rule rule_;
  bool from_odd_;
  std::uint64_t key_mask_ = 0;
  Pages entries_;
};

}  // namespace petri
