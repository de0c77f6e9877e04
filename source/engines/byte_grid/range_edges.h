#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engines/byte_grid/byte_rows.h"
#include "life/rules/range_rule.h"

namespace petri {

// How the counts of a small shape are added up, a byte a cell.
//
// When a shape moves down a row, it gains the cells of its lower edge and loses those just above
// its upper edge. So each count is the one above it plus that change, which fits in a byte even
// where the count does not.
//
//          - - - - -             -
//          . . . . .           - . -
//          . . . . .         - . . . -
//          . . o . .         + . o . +
//          . . . . .           + . +
//          + + + + +             +
//
// Edges are mostly straight. So there may be tables of the sums of `run_length` cells in a line,
// across or on the two diagonals, in which a whole run of an edge is one entry. A square does
// better still: it takes the lost row from the gained one first, and adds up only what is left.
struct RangeEdges {
  struct Term {
    int table;  // 0 for the cells themselves, and then one for each direction.
    int dx, dy;
  };

  static constexpr int max_width = 2048;  // Of the cells that are stepped at once.

  // Nothing unless every weight is 0 or 1, the grid has no triangles, and the change fits.
  static std::optional<RangeEdges> of(const RangeShape& shape);

  // How many loads and stores it makes for each vector of cells.
  int accesses() const;

  bool is_square = false;
  int run_length = 1;
  std::vector<CellPoint> directions;  // From one cell of a run to the next; never upwards.
  std::vector<Term> gained;
  std::vector<Term> lost;  // None for a square.
};

// step_byte_rows for a rule in which only state 1 counts. Unless the shape is a square, a few
// tables of this size should fit in the cache.
std::uint64_t step_by_edges(const RangeRule& rule, bool from_odd_generation,
                            const RangeEdges& edges, ByteRows from, ByteRows to, CellSize size);

}  // namespace petri
