#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engines/kernels/fate_cache.h"
#include "life/rules/life_like.h"

namespace petri::hashlife {

// Under a two-state Life-like rule, 32x32 cells. Bit x of a row is column x. Rows are interleaved:
// rows y, y + 8, y + 16 and y + 24 lie side by side, so that in the kernel the rows above and below
// a vector are whole vectors too.
//
// Under any other rule, 8x8 cells in its first 64 bytes, row by row. Those are stepped one at a
// time, so it pays to remember smaller squares.
struct alignas(64) Leaf {
  static constexpr int byte_level = 3;
  static constexpr int byte_side = 1 << byte_level;
  static constexpr int level = 5;
  static constexpr int side = 1 << level;

  std::array<std::uint32_t, side> words;

  std::uint32_t& row(int y) { return words[y % 8 * 4 + y / 8]; }
  std::uint32_t row(int y) const { return words[y % 8 * 4 + y / 8]; }

  std::uint8_t* byte_row(int y) {
    return reinterpret_cast<std::uint8_t*>(words.data()) + y * byte_side;
  }
  const std::uint8_t* byte_row(int y) const {
    return reinterpret_cast<const std::uint8_t*>(words.data()) + y * byte_side;
  }
};

// North-west, north-east, south-west, south-east.
using LeafSquare = std::array<const Leaf*, 4>;

// A rule in the form that the kernel runs.
struct LeafRule {
  // One node of a decision diagram. Values 0 and 1 are the constants; gate n makes value n + 2.
  struct Gate {
    std::uint8_t cell;  // Of the 3x3 square.
    std::uint8_t if_dead;
    std::uint8_t if_alive;
  };
  // No reduced diagram of nine inputs is larger.
  static constexpr int max_values = 143;

  struct Diagram {
    std::vector<Gate> gates;
    std::uint8_t output = 0;
  };

  explicit LeafRule(const Rule& rule);

  // Leaf::level or Leaf::byte_level.
  static int leaf_level(const Rule& rule);

  // Beside one stage of a node.
  std::uint64_t work_for_a_leaf() const { return counts || fates[0] ? 4 : 64; }

  // For leaves of bytes: from an even generation, and from an odd one.
  std::array<std::shared_ptr<const FateCache>, 2> fates;
  bool has_diagonals = true;  // Whether the cells at a cell's corners have a say.

  // Set if the number of the eight neighbours decides, alike in every generation. That is fastest.
  std::optional<Transitions> counts;
  // Otherwise: from an even generation, and from an odd one.
  std::array<Diagram, 2> diagrams;
};

// The middle of four leaves, after as many generations as half a leaf's side, or fewer.
void advance_leaves(const LeafRule& rule, const LeafSquare& square, int generations, bool from_odd,
                    Leaf& middle);

// The same for each kind of leaf alone.
void advance_byte_leaves(const LeafRule& rule, const LeafSquare& square, int generations,
                         bool from_odd, Leaf& middle);
void advance_bit_leaves(const LeafRule& rule, const LeafSquare& square, int generations,
                        bool from_odd, Leaf& middle);

}  // namespace petri::hashlife
