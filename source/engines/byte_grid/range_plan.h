#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engines/byte_grid/byte_rows.h"
#include "engines/byte_grid/range_edges.h"
#include "life/rules/range_rule.h"

namespace petri {

// How a range rule's counts are added up.
//
// In a table of running sums, across and then down, any rectangle's count is four entries. So any
// shape's count is a few entries, one for each corner of its outline: a square needs four whatever
// its range, and a circle a few for each row. Sums over every other cell do the same for a
// checkerboard, and sums of sums for weights that rise evenly. The plan has whichever takes fewest.
//
// Those sums take 16 or 32 bits. Most rules of small range are quicker by RangeEdges.
struct RangePlan {
  struct Term {
    int dx, dy, weight;
  };

  // For a range rule, with or without marks.
  explicit RangePlan(const Rule& rule);

  // About how long a cell takes, beside one under Life.
  std::int64_t cost() const;
  // The fewest rows that are worth stepping at once.
  std::int64_t band_rows() const;

  Rule plain;  // Without the marks.
  const RangeRule& range;
  std::optional<RangeEdges> edges;  // If they are quicker than all that follows.

  int passes = 0;  // Of summing: 0, 1 or 2.
  int stride = 1;  // Times `passes`, it is at most `max_lag`.
  static constexpr int max_lag = 2;

  // For even places and, on a triangular grid only, for odd ones.
  std::array<std::vector<Term>, 2> terms;
};

struct ByteRule;

// step_byte_rows for a range rule, with or without marks. Rows of `from` may start anywhere.
std::uint64_t step_range_rows(const ByteRule& rule, ByteRows from, ByteRows to, CellSize size,
                              bool starts_at_odd_place);

}  // namespace petri
