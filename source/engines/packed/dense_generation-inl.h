// The dense kernel's inner loop: one generation of some interleaved lines, written two lines before
// their source. Included once for each instruction set.

#if defined(PETRI_PACKED_DENSE_GENERATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_PACKED_DENSE_GENERATION_INL_H
#undef PETRI_PACKED_DENSE_GENERATION_INL_H
#else
#define PETRI_PACKED_DENSE_GENERATION_INL_H
#endif

#include <cstdint>

#include "engines/packed/interleaving-inl.h"
#include "engines/packed/rule_gates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {

// Asks for the rows that will soon be gathered and scattered, while the logic units are busy. A
// full burst steps as many pairs of lines as it has rows, so one row for each pair keeps pace.
struct Prefetch {
  static constexpr std::ptrdiff_t lead_lines = 2 * max_burst;

  const std::uint8_t* front = nullptr;
  const std::uint8_t* upcoming = nullptr;  // Without one there is no prefetching.
  const std::uint8_t* back = nullptr;
  std::ptrdiff_t lines = 0;
  unsigned pairs = 0;

  HWY_INLINE void next_row() {
    if (upcoming == nullptr) return;
    const std::ptrdiff_t line = pairs / bands;
    const std::ptrdiff_t row = pairs % bands * lines + line;
    const std::uint8_t* const source = line + lead_lines < lines
                                           ? front + (row + lead_lines) * row_bytes
                                           : upcoming + (row + lead_lines - lines) * row_bytes;
#pragma GCC unroll 2
    for (int at = 0; at < row_bytes; at += 64) {
      __builtin_prefetch(source + at, 0, 2);
      __builtin_prefetch(back + row * row_bytes + at, 0, 2);
    }
    ++pairs;
  }
};

// One column of the two lines being made.
struct Column {
  Bits upper_cell, lower_cell;
  Sum upper, lower;
};

// Columns -1 and 8 are in the neighbouring bytes.
HWY_INLINE Column load_column(const std::uint8_t* source, int x) {
  const std::uint8_t* const top = source + (x & 7) * row_bytes + (x >> 3);
  const Bits upper = load_bits(top + line_bytes);
  const Bits lower = load_bits(top + 2 * line_bytes);
  return {upper, lower, sum_beside(load_bits(top), upper, lower),
          sum_beside(load_bits(top + 3 * line_bytes), upper, lower)};
}

struct DenseGeneration {
  template <typename Circuit>
  static HWY_NOINLINE HWY_FLATTEN void run(const Circuit& next, const Area area,
                                           const LineRange range, Prefetch* prefetch) {
    for (int line = range.begin; line < range.end; line += 2) {
      prefetch->next_row();
      for (int at = 0; at < area.width_bytes; at += vector_bytes) {
        two_lines(next, area.plane(line, 0) + at);
        forget_loads();
      }
    }
  }

  static HWY_INLINE std::uint8_t* target(std::uint8_t* source, int line, int plane) {
    return source + (line - 2) * line_bytes + plane * row_bytes;
  }

  template <typename Circuit>
  static HWY_INLINE void two_lines(const Circuit& next, std::uint8_t* source) {
    Column a = load_column(source, -1);
    Column b = load_column(source, 0);
#pragma GCC unroll 4
    for (int x = 0; x < 8; x += 2) {
      four_squares(source, x, a, b, [&](int line, int side, const Lines& square) HWY_ATTR {
        store_bits(target(source, line, x + side), next(square));
      });
    }
  }

  static HWY_INLINE void two_lines(const RuleGates& gates, std::uint8_t* source) {
    Column a = load_column(source, -1);
    Column b = load_column(source, 0);
#pragma GCC unroll 1
    for (int x = 0; x < 8; x += 2) {
      RuleGates::Squares squares;
      four_squares(source, x, a, b, [&](int line, int side, const Lines& square) HWY_ATTR {
        squares[2 * line + side] = gates.begin(square, target(source, line + 3, x + side));
      });
      gates.finish(squares);
#pragma GCC unroll 4
      for (int at = 0; at < 4; ++at)
        store_bits(target(source, at / 2, x + at % 2), squares[at].next);
    }
  }

  // Visits planes x and x + 1 of both lines. `a` and `b` are columns x - 1 and x, and move on by
  // two.
  template <typename Visit>
  static HWY_INLINE void four_squares(const std::uint8_t* source, int x, Column& a, Column& b,
                                      Visit visit) {
    const Column c = load_column(source, x + 1);
    const PairSum above = pair_sum(b.upper, c.upper);
    visit(0, 0, {b.upper_cell, above, a.upper, true});
    const PairSum below = pair_sum(b.lower, c.lower);
    visit(1, 0, {b.lower_cell, below, a.lower, true});
    const Column d = load_column(source, x + 2);
    visit(0, 1, {c.upper_cell, above, d.upper, false});
    visit(1, 1, {c.lower_cell, below, d.lower, false});
    a = c;
    b = d;
  }
};

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
