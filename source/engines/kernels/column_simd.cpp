// The column kernels of the Life-like rules. The rows above and below a vector of rows are the same
// vector loaded one row earlier or later, and a cell's other neighbours are a shift away.

#include <bit>
#include <cstdint>

#include "engines/kernels/column_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/kernels/column_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/circuits-inl.h"
#include "engines/kernels/square_lookup-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {
namespace {

using namespace kernels::HWY_NAMESPACE;

constexpr std::size_t vector_rows = vector_bytes / sizeof(std::uint32_t);
static_assert(vector_rows <= Column::margin_rows);

HWY_INLINE Bits load_rows(const std::uint32_t* rows) {
  return load_bits(reinterpret_cast<const std::uint8_t*>(rows));
}

HWY_INLINE void store_rows(std::uint32_t* rows, Bits bits) {
  store_bits(reinterpret_cast<std::uint8_t*>(rows), bits);
}

// In each cell's place, the cell to its west or east.
HWY_INLINE Bits west(Bits cells) {
  return cells + cells;
}

HWY_INLINE Bits east(Bits cells) {
  return hn::ShiftRight<1>(cells);
}

// Stores fate(above, row, below) for every row.
template <typename Fate>
HWY_INLINE void for_each_row(const std::uint32_t* from, std::uint32_t* to, std::size_t rows,
                             const Fate& fate) {
  for (const std::uint32_t* end = from + rows; from < end; from += vector_rows, to += vector_rows)
    store_rows(to, fate(load_rows(from - 1), load_rows(from), load_rows(from + 1)));
}

struct MooreFate {
  template <typename Circuit>
  static HWY_INLINE void run(const Circuit& next, const std::uint32_t* from, std::uint32_t* to,
                             std::size_t rows) {
    for_each_row(from, to, rows, [&](Bits above, Bits row, Bits below) HWY_ATTR {
      const Sum own = sum_of(above, below, row);
      const Sum left{west(own.ones), west(own.twos)};
      return next({row, pair_sum(left, own), {east(own.ones), east(own.twos)}, true});
    });
  }
};

template <Neighbourhood Shape>
HWY_INLINE void count_fates(const Transitions& step, const std::uint32_t* from, std::uint32_t* to,
                            std::size_t rows) {
  const CountPolynomial<std::popcount(neighbour_bits(Shape))> fate(step.birth, step.survival);
  for_each_row(from, to, rows, [&](Bits above, Bits row, Bits below) HWY_ATTR {
    if constexpr (Shape == Neighbourhood::Hexagonal) {
      return fate(row, count_of(sum_of(west(above), above, west(row)),
                                sum_of(east(row), below, east(below))));
    } else {
      return fate(row, count_of(sum_of(above, west(row), east(row)), {below, hn::Zero(Words())}));
    }
  });
}

#if HWY_TARGET == HWY_SCALAR  // Its vectors of bytes are not its vectors of words.

void look_up_fates(const ColumnStep& step, const std::uint32_t* from, std::uint32_t* to,
                   std::size_t rows) {
  for (const std::uint32_t* end = from + rows; from < end; ++from, ++to) {
    *to = 0;
    for (int x = 0; x < 30; ++x) {
      const unsigned square =
          (from[-1] >> x & 7) | (from[0] >> x & 7) << 3 | (from[1] >> x & 7) << 6;
      *to |= (step.transitions.alive_next[square] ? 2U : 0) << x;
    }
  }
}

#else

// Eight look-ups, each for the same bit of every byte.
void look_up_fates(const ColumnStep& step, const std::uint32_t* from, std::uint32_t* to,
                   std::size_t rows) {
  const SquareLookup look_up(step.squares);
  for_each_row(from, to, rows, [&](Bits above, Bits row, Bits below) HWY_ATTR {
    const ByteTag tag;
    const auto is_set = [&](Bits cells, int bit) HWY_ATTR {
      return hn::TestBit(hn::BitCast(tag, cells), hn::Set(tag, 1 << bit));
    };
    const auto three_round = [&](Bits cells, int bit) HWY_ATTR {
      const Bits moved = bit == 0 ? west(cells) : hn::ShiftRightSame(cells, bit - 1);
      return hn::And(hn::BitCast(tag, moved), hn::Set(tag, 7));
    };
    ByteMask left = is_set(west(row), 0);
    ByteMask centre = is_set(row, 0);
    Bytes fates = hn::Zero(tag);
#pragma GCC unroll 8
    for (int bit = 0; bit < 8; ++bit) {
      const ByteMask right = bit < 7 ? is_set(row, bit + 1) : is_set(east(row), 7);
      const Bytes first_four =
          hn::Or(three_round(above, bit), hn::IfThenElseZero(left, hn::Set(tag, 8)));
      const ByteMask lives = look_up(first_four, centre, right, three_round(below, bit));
      // The average moves the bits down, and puts this one on top.
      fates = hn::AverageRound(fates, hn::VecFromMask(tag, lives));
      left = centre;
      centre = right;
    }
    return hn::BitCast(Words(), fates);
  });
}

#endif

// Which cells would be alive next, if no other states stood in the way.
void find_fates(const ColumnStep& step, const std::uint32_t* alive, std::uint32_t* fates,
                std::size_t rows) {
  switch (step.fate) {
    case ColumnStep::Fate::Moore:
      return run_with_circuit<MooreFate>(step.transitions, alive, fates, rows);
    case ColumnStep::Fate::Hexagonal:
      return count_fates<Neighbourhood::Hexagonal>(step.transitions, alive, fates, rows);
    case ColumnStep::Fate::VonNeumann:
      return count_fates<Neighbourhood::VonNeumann>(step.transitions, alive, fates, rows);
    case ColumnStep::Fate::AnySquare:
      return look_up_fates(step, alive, fates, rows);
  }
}

// A Generations rule whose age, the state less one, has so many bits. A cell that does not live
// counts up, and from the last state goes to 0.
template <int AgeBits>
void step_dying(const ColumnStep& step, const Column from, const Column to, std::size_t rows) {
  if constexpr (AgeBits + 1 < max_planes) {
    if (planes_for(step.state_count) > AgeBits + 1)
      return step_dying<AgeBits + 1>(step, from, to, rows);
  }
  const auto load_age = [&](std::size_t row, Bits* age) HWY_ATTR {
    Bits dying = hn::Zero(Words());
#pragma GCC unroll 8
    for (int bit = 0; bit < AgeBits; ++bit) {
      age[bit] = load_rows(from.plane(1 + bit) + row);
      dying = dying | age[bit];
    }
    return dying;
  };
  Bits age[AgeBits];
  for (std::size_t row = 0; row < rows; row += vector_rows)
    store_rows(to.plane(1) + row, hn::AndNot(load_age(row, age), load_rows(from.rows + row)));
  find_fates(step, to.plane(1), to.rows, rows);

  Bits oldest[AgeBits];
  for (int bit = 0; bit < AgeBits; ++bit)
    oldest[bit] = every_byte(((step.state_count - 2) >> bit & 1) * 255);
  for (std::size_t row = 0; row < rows; row += vector_rows) {
    const Bits lives = hn::AndNot(load_age(row, age), load_rows(to.rows + row));
    Bits is_younger = hn::Zero(Words());
#pragma GCC unroll 8
    for (int bit = 0; bit < AgeBits; ++bit) is_younger = is_younger | (age[bit] ^ oldest[bit]);
    const Bits ages = hn::AndNot(lives, load_rows(from.rows + row)) & is_younger;
    store_rows(to.rows + row, lives | ages);
    Bits carry = ages;
#pragma GCC unroll 8
    for (int bit = 0; bit < AgeBits; ++bit) {
      store_rows(to.plane(1 + bit) + row, (age[bit] & ages) ^ carry);
      carry = carry & age[bit];
    }
  }
}

// The planes after the first say whether a state is even, whether it is 3 or 4 (marked), and
// whether it is 5 (alive from the start) or 6 (a boundary, which kills the cells beside it).
void step_history(const ColumnStep& step, const Column from, const Column to, std::size_t rows) {
  const auto of = [&](int plane, std::ptrdiff_t row)
                      HWY_ATTR { return load_rows(from.plane(plane) + row); };
  const auto end = static_cast<std::ptrdiff_t>(rows);
  for (std::ptrdiff_t row = 0; row < end; row += vector_rows)
    store_rows(to.plane(1) + row, hn::AndNot(of(1, row), of(0, row)));
  find_fates(step, to.plane(1), to.rows, rows);

  const Bits falling_corners = every_byte((step.square_mask & 1) * 255);
  const Bits rising_corners = every_byte((step.square_mask >> 2 & 1) * 255);
  for (std::ptrdiff_t row = 0; row < end; row += vector_rows) {
    const Bits above = of(1, row - 1) & of(3, row - 1);
    const Bits boundary = of(1, row) & of(3, row);
    const Bits below = of(1, row + 1) & of(3, row + 1);
    const Bits near = above | below |
                      west(boundary | (above & falling_corners) | (below & rising_corners)) |
                      east(boundary | (above & rising_corners) | (below & falling_corners));
    const Bits lives =
        hn::AndNot(boundary | (load_rows(to.plane(1) + row) & near), load_rows(to.rows + row));
    const Bits stays = (of(3, row) & lives) | boundary;
    store_rows(to.rows + row, of(0, row) | lives);
    store_rows(to.plane(1) + row, hn::AndNot(lives, of(0, row)));
    store_rows(to.plane(2) + row, of(2, row) | (of(3, row) ^ stays));
    store_rows(to.plane(3) + row, stays);
  }
}

void step_column(const ColumnStep& step, Column from, Column to, std::size_t rows) {
  if (step.states == ColumnStep::States::Two) return find_fates(step, from.rows, to.rows, rows);
  if (step.states == ColumnStep::States::Dying) return step_dying<1>(step, from, to, rows);
  step_history(step, from, to, rows);
}

}  // namespace
}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {

HWY_EXPORT(step_column);

void step_life_like_column(const ColumnStep& step, Column from, Column to, std::size_t rows) {
  HWY_DYNAMIC_DISPATCH(step_column)(step, from, to, rows);
}

}  // namespace petri
#endif
