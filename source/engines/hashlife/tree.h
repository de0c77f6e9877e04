#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engines/hashlife/node_store.h"
#include "life/pattern.h"
#include "life/viewport.h"

namespace petri::hashlife {

// A square that holds every cell in range reaches beyond 64-bit coordinates.
__extension__ using Wide = __int128;

struct WidePoint {
  Wide x = 0;
  Wide y = 0;
};

// The cells of the plane: a square of 2^level cells a side around `centre`, which is the top-left
// corner of its south-east quadrant. It grows and shrinks about that point, so the grid of its
// nodes never moves.
struct Tree {
  static constexpr int min_level = Block::level + 1;

  Id root = 0;
  int level = min_level;
  WidePoint centre;
};

// Whatever takes a store that is not const may throw StoreFull.

// The same cells in a square of twice the side.
Tree expanded(NodeStore& store, const Tree& tree);
// The same cells in the smallest square.
Tree trimmed(NodeStore& store, Tree tree);

// Nothing if a cell is out of range. `tree` is trimmed.
std::optional<CellRect> bounds_of(const NodeStore& store, const Tree& tree);
bool is_in_range(const NodeStore& store, const Tree& tree);

// A step has to go through every node that is large beside it, however little happens there. This
// is the exponent of the shortest step for which those are few.
int shortest_cheap_exponent(const NodeStore& store, const Tree& tree);

// The distinct children of these nodes, but for the empty square.
std::vector<Id> distinct_children(const NodeStore& store, const std::vector<Id>& nodes);

Tree pasted(NodeStore& store, Tree tree, const Pattern& cells, Blend blend);
Pattern copy_of(const NodeStore& store, const Tree& tree, const CellRect& area);
// The memory that a copy of all the cells would take.
double copy_bytes(const NodeStore& store, const Tree& tree);

// Zoomed out, the borders of texels move to the nearest lines of the tree's grid. This is the texel
// that then has the tree's centre at its top left.
WidePoint texel_at_centre(const Tree& tree, const Viewport& viewport);
void sample(const NodeStore& store, const Tree& tree, const Viewport& viewport,
            std::span<std::uint8_t> texels);
// See Engine::sample_activity. It knows of nothing smaller than a leaf, and gives up on a great
// many that are all unlike.
bool sample_changing_squares(const NodeStore& store, const Tree& tree, const LeafRule& rule,
                             bool from_odd, const Viewport& viewport,
                             std::span<std::uint8_t> texels);

}  // namespace petri::hashlife
