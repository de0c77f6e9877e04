#pragma once

#include <cstddef>
#include <cstdint>

#include "base/os/memory.h"
#include "life/rule.h"

namespace petri {

// Runs any rule that reaches one cell, by remembering what Rule::next said of each 3x3 square. A
// rule table may have 256^9 squares, but a pattern meets only thousands. Threads may share one.
class FateCache {
 public:
  FateCache(const Rule& rule, bool from_odd_generation);

  // Writes the next states of `count` cells, whose rows are `stride` apart, and returns how many
  // are not 0. It may read 16 bytes past the ends of the three rows.
  int step_row(const std::uint8_t* cells, std::ptrdiff_t stride, int count,
               std::uint8_t* next) const;

 private:
  std::uint8_t work_out(const std::uint8_t* cell, std::ptrdiff_t stride) const;

  Rule rule_;
  bool from_odd_;
  std::uint64_t key_mask_ = 0;
  Pages entries_;
};

}  // namespace petri
