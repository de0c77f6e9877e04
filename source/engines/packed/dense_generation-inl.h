// The dense kernel's inner loop: one generation of some interleaved lines. Included once for each
// instruction set.
//
// It marches down two planes at a time, with the sums of the last two lines in registers. So a line
// is summed once, though three lines need its sums. With AVX-512 two planes are the whole line.
// Narrower vectors go down a block of lines again for each further pair, while it is in the cache.

#if defined(PETRI_PACKED_DENSE_GENERATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_PACKED_DENSE_GENERATION_INL_H
#undef PETRI_PACKED_DENSE_GENERATION_INL_H
#else
#define PETRI_PACKED_DENSE_GENERATION_INL_H
#endif

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "engines/packed/interleaving-inl.h"
#include "engines/packed/rule_gates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {

// Results are written this many lines before their source, where no pair of planes will read again.
inline constexpr int block_lines = 16;

// One generation of a slice, in the scratch memory. The next is made from two lines more.
struct Area {
  std::uint8_t* first_line;
  int lines;  // Even.

  std::uint8_t* line(std::int64_t y) const { return first_line + y * line_bytes; }
};

// What happens at the sides of the bands, other than a halo going wrong.
struct LineEnds {
  // The column just outside a board's dead edge.
  struct Wall {
    std::int64_t offset_bytes;
    std::uint64_t slots;
  };
  std::array<Wall, 2> walls{};
  int wall_count = 0;

  // In a ring each band's first and last slots are neighbours.
  bool is_ring = false;
  int slots_across = 0;
  std::uint64_t first_slots = 0;
};

// Asks for the rows that will soon be gathered and scattered, while the logic units are busy.
struct Prefetch {
  const std::uint8_t* upcoming = nullptr;
  const std::uint8_t* back = nullptr;
  std::int64_t total_bytes = 0;
  std::int64_t done_bytes = 0;
  int bytes_per_line = 0;  // For each line that is stepped.

  HWY_INLINE void keep_pace(int lines) {
    const std::int64_t end = std::min(done_bytes + lines * bytes_per_line, total_bytes);
    for (; done_bytes < end; done_bytes += 64) {
      __builtin_prefetch(upcoming + done_bytes, 0, 2);
      __builtin_prefetch(back + done_bytes, 0, 2);
    }
  }
};

template <typename Circuit>
class LineMarcher {
 public:
  HWY_INLINE LineMarcher(const Circuit& next, const LineEnds& ends, bool is_ring)
      : next_(next),
        is_ring_(is_ring),
        across_(ends.slots_across),
        firsts_(hn::Set(Words(), ends.first_slots)),
        lasts_(hn::Set(Words(), ends.first_slots << ends.slots_across)) {}

  HWY_INLINE void run(const Area area, const LineEnds& ends, Prefetch& prefetch) const {
    Carry carries[pairs];
#pragma GCC unroll 8
    for (int pair = 0; pair < pairs; ++pair) {
      carries[pair].take(load_pair(area.line(0), pair), load_pair(area.line(1), pair));
    }
    for (int y = 0; y < area.lines; y += block_lines) {
      const Area block{area.line(y), std::min(block_lines, area.lines - y)};
      prefetch.keep_pace(block.lines);
      if constexpr (has_gates) {
#pragma GCC unroll 1
        for (int pair = 0; pair < pairs; ++pair) march(block, pair, carries[pair]);
      } else {
#pragma GCC unroll 8
        for (int pair = 0; pair < pairs; ++pair) march(block, pair, carries[pair]);
      }
      for (int at = 0; at < ends.wall_count; ++at) clear_wall(block, ends.walls[at]);
    }
  }

 private:
  static constexpr int pairs = planes / 2;
  // The gates' code is too long to have a copy for each pair.
  static constexpr bool has_gates = std::is_same_v<Circuit, RuleGates>;
  // Only AVX-512 has registers to spare for the cells, besides their sums.
  static constexpr bool holds_cells = PETRI_TERNARY_LOGIC && !has_gates;

  // One plane of one line, and its sum with the planes on either side.
  struct Plane {
    Bits cells;
    Sum sum;

    // GCC would copy the whole through memory, 16 bytes at a time.
    HWY_INLINE void take(const Plane& other) {
      if constexpr (holds_cells) cells = other.cells;
      sum.ones = other.sum.ones;
      sum.twos = other.sum.twos;
    }
  };
  struct Pair {
    Plane left, right;
  };
  struct Carry {
    Pair older, newer;

    HWY_INLINE void take(const Pair& first, const Pair& second) {
      older.left.take(first.left), older.right.take(first.right);
      newer.left.take(second.left), newer.right.take(second.right);
    }
  };

  static HWY_INLINE void clear_wall(const Area block, const LineEnds::Wall wall) {
    std::uint8_t* word = block.line(-block_lines) + wall.offset_bytes;
#pragma GCC unroll 4
    for (int y = 0; y < block.lines; ++y, word += line_bytes) {
      store_word(word, load_word(word) & ~wall.slots);
    }
  }

  HWY_INLINE Pair load_pair(const std::uint8_t* line, int pair) const {
    const auto from_left = [&](Bits word) HWY_ATTR {
      const Bits moved = word + word;
      return is_ring_ ? moved ^ ((moved ^ hn::ShiftRightSame(word, across_)) & firsts_) : moved;
    };
    const auto from_right = [&](Bits word) HWY_ATTR {
      const Bits moved = hn::ShiftRight<1>(word);
      return is_ring_ ? moved ^ ((moved ^ hn::ShiftLeftSame(word, across_)) & lasts_) : moved;
    };
    const std::uint8_t* const at = line + 2 * pair * vector_bytes;
    // Not const, or GCC would also store them on the stack.
    Bits a = load_bits(at);
    Bits b = load_bits(at + vector_bytes);
    const Bits before = pair == 0 ? plane_before(line, from_left) : load_bits(at - vector_bytes);
    const Bits after =
        pair == pairs - 1 ? plane_after(line, from_right) : load_bits(at + 2 * vector_bytes);
    return {{a, sum_of(before, a, b)}, {b, sum_of(after, a, b)}};
  }

  HWY_INLINE void march(const Area block, int pair, Carry& saved) const {
    Carry carry;
    carry.take(saved.older, saved.newer);
    const std::uint8_t* const end = block.line(block.lines);
    // Held cells and sums would be copied between registers at each turn. Unrolling spares that,
    // for the price of two lines of noise past the end of the last block.
    constexpr int turns = holds_cells ? 2 : 1;
    for (std::uint8_t* line = block.first_line; line < end; line += 2 * turns * line_bytes) {
#pragma GCC unroll 4
      for (int turn = 0; turn < turns; ++turn) two_lines(line + 2 * turn * line_bytes, pair, carry);
    }
    saved.take(carry.older, carry.newer);
  }

  HWY_INLINE void two_lines(std::uint8_t* line, int pair, Carry& carry) const {
    if constexpr (has_gates) {
      RuleGates::Squares squares;
      four_squares(line, pair, carry, [&](int y, int side, const Lines& square) HWY_ATTR {
        squares[2 * y + side] = next_.begin(square, place(line, y + 1, pair, side));
      });
      next_.finish(squares);
#pragma GCC unroll 4
      for (int at = 0; at < 4; ++at) {
        store_bits(place(line, at / 2 - block_lines, pair, at % 2), squares[at].next);
      }
    } else {
      four_squares(line, pair, carry, [&](int y, int side, const Lines& square) HWY_ATTR {
        store_bits(place(line, y - block_lines, pair, side), next_(square));
      });
    }
  }

  static HWY_INLINE std::uint8_t* place(std::uint8_t* line, int y, int pair, int side) {
    return line + y * line_bytes + (2 * pair + side) * vector_bytes;
  }

  // Visits both planes of the two lines after `line`. `carry` holds `line` and the next one, and
  // moves on by two.
  template <typename Visit>
  HWY_INLINE void four_squares(std::uint8_t* line, int pair, Carry& carry, Visit visit) const {
    const auto cell = [&](const Plane& held, int y, int side) HWY_ATTR {
      return holds_cells ? held.cells : load_bits(place(line, y, pair, side));
    };
    // The CPU does not foresee a stride that lasts only for a block.
    if (pairs > 1 && 2 * pair * vector_bytes % 64 == 0) {
      __builtin_prefetch(place(line, block_lines + 2, pair, 0));
      __builtin_prefetch(place(line, block_lines + 3, pair, 0));
    }
    const Pair upper = load_pair(line + 2 * line_bytes, pair);
    const PairSum left = pair_sum(carry.newer.left.sum, upper.left.sum);
    visit(0, 0, {cell(carry.newer.left, 1, 0), left, carry.older.left.sum, true});
    const PairSum right = pair_sum(carry.newer.right.sum, upper.right.sum);
    visit(0, 1, {cell(carry.newer.right, 1, 1), right, carry.older.right.sum, true});
    if constexpr (!holds_cells) forget_loads();
    const Pair lower = load_pair(line + 3 * line_bytes, pair);
    visit(1, 0, {cell(upper.left, 2, 0), left, lower.left.sum, false});
    visit(1, 1, {cell(upper.right, 2, 1), right, lower.right.sum, false});
    carry.take(upper, lower);
    if constexpr (!holds_cells) forget_loads();
  }

  const Circuit& next_;
  bool is_ring_;
  int across_;
  Bits firsts_, lasts_;
};

struct DenseGeneration {
  template <typename Circuit>
  static HWY_NOINLINE HWY_FLATTEN void run(const Circuit& next, const Area area,
                                           const LineEnds* ends, Prefetch* prefetch) {
    Prefetch pace = *prefetch;
    if constexpr (!std::is_empty_v<Circuit>) {
      LineMarcher(next, *ends, ends->is_ring).run(area, *ends, pace);
    } else if (ends->is_ring) {
      LineMarcher(next, *ends, true).run(area, *ends, pace);
    } else {
      LineMarcher(next, *ends, false).run(area, *ends, pace);
    }
    *prefetch = pace;
  }
};

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
