#include <algorithm>
#include <cstdint>
#include <cstring>

#include "engines/byte_grid/byte_step.h"
#include "life/rules/marked_rule.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/byte_grid/byte_step_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/square_lookup-inl.h"

// A kernel is a Fate, which says from three rows whether each cell is alive next, and a States,
// which says what counts as alive and what becomes of the rest. Several rows are made in one pass,
// so that each row is loaded, and its three-cell sums are added up, once for the three that use it.

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {
namespace {

constexpr ByteTag bytes;
constexpr hn::CappedTag<std::uint64_t, max_vector_bytes / 8> words;
constexpr int lanes = hn::MaxLanes(bytes);
using Words = hn::Vec<decltype(words)>;

// A vector of cells and those on either side of them: 1 if alive, and otherwise 0.
struct Row {
  Bytes west, centre, east;

  HWY_INLINE Bytes sides() const { return hn::Add(west, east); }
  HWY_INLINE Bytes sum() const { return hn::Add(sides(), centre); }
  // The three cells as a binary number.
  HWY_INLINE Bytes code() const {
    const Bytes upper = hn::Add(centre, hn::Add(east, east));
    return hn::Add(west, hn::Add(upper, upper));
  }
};

template <Neighbourhood Shape>
HWY_INLINE Bytes neighbours(const Row& above, const Row& row, const Row& below) {
  if constexpr (Shape == Neighbourhood::Moore) {
    return hn::Add(hn::Add(above.sum(), row.sides()), below.sum());
  }
  const Bytes cross = hn::Add(hn::Add(above.centre, row.sides()), below.centre);
  return Shape == Neighbourhood::VonNeumann ? cross
                                            : hn::Add(cross, hn::Add(above.west, below.east));
}

// A live cell with two neighbours looks like any cell with three once its own bit is merged in.
struct ConwayFate {
  Lookup birth;

  explicit ConwayFate(const ByteRule& rule) : birth(rule.birth) {}
  HWY_INLINE Bytes operator()(const Row& above, const Row& row, const Row& below) const {
    return birth(hn::Or(neighbours<Neighbourhood::Moore>(above, row, below), row.centre));
  }
};

template <Neighbourhood Shape>
struct TotalisticFate {
  Lookup birth, survival_differs;

  explicit TotalisticFate(const ByteRule& rule)
      : birth(rule.birth), survival_differs(rule.survival_differs) {}
  HWY_INLINE Bytes operator()(const Row& above, const Row& row, const Row& below) const {
    const Bytes count = neighbours<Shape>(above, row, below);
    return hn::Xor(birth(count), hn::And(survival_differs(count), row.centre));
  }
};

struct AnySquareFate {
  SquareLookup look_up;
  Lookup times_eight{{0, 8}};

  explicit AnySquareFate(const ByteRule& rule) : look_up(rule.squares) {}
  HWY_INLINE Bytes operator()(const Row& above, const Row& row, const Row& below) const {
    const Bytes one = hn::Set(bytes, 1);
    return hn::IfThenElseZero(look_up(hn::Add(above.code(), times_eight(row.west)),
                                      hn::Eq(row.centre, one), hn::Eq(row.east, one), below.code()),
                              one);
  }
};

struct TwoStates {
  explicit TwoStates(const ByteRule& /*rule*/) {}
  static HWY_INLINE Bytes alive(Bytes state) { return state; }
  static HWY_INLINE Bytes occupied(Bytes state) { return state; }
  static HWY_INLINE Bytes next(Bytes /*state*/, Bytes alive_next) { return alive_next; }
};

struct DyingStates {
  Bytes last_state;

  explicit DyingStates(const ByteRule& rule) : last_state(hn::Set(bytes, rule.states - 1)) {}
  static HWY_INLINE Bytes alive(Bytes state) {
    return hn::IfThenElseZero(hn::Eq(state, hn::Set(bytes, 1)), state);
  }
  static HWY_INLINE Bytes occupied(Bytes state) { return hn::Min(state, hn::Set(bytes, 1)); }
  HWY_INLINE Bytes next(Bytes state, Bytes alive_next) const {
    const Bytes older =
        hn::IfThenZeroElse(hn::Eq(state, last_state), hn::Add(state, occupied(state)));
    const auto lives = hn::Eq(hn::Or(state, hn::Set(bytes, 1)), alive_next);
    return hn::IfThenElse(lives, alive_next, older);
  }
};

// The marks of a History rule. A boundary kills the live cells beside it.
struct HistoryStates {
  // By state, plus 8 if the cell lives.
  static constexpr ByteRule::Table by_state{0, 2, 2, 4, 4, 4, 6, 0, 1, 1, 1, 3, 3, 5, 6};
  static constexpr ByteRule::Table eights{0, 8};
  Lookup next_states{by_state};
  Lookup times_eight{eights};
  // Which of the cells at the corners adjoin.
  Bytes falling_corners, rising_corners;

  explicit HistoryStates(const ByteRule& rule)
      : falling_corners(hn::Set(bytes, rule.source.square_mask() & 1)),
        rising_corners(hn::Set(bytes, rule.source.square_mask() >> 2 & 1)) {}

  static HWY_INLINE Bytes alive(Bytes state) { return hn::And(state, hn::Set(bytes, 1)); }
  static HWY_INLINE Bytes occupied(Bytes state) { return hn::Min(state, hn::Set(bytes, 1)); }

  HWY_INLINE Bytes next(Bytes state, Bytes alive_next) const {
    return next_states(hn::Add(state, times_eight(alive_next)));
  }

  // Boundaries are rare, so these are put right afterward, in rows that are near one.
  void heed_boundaries(ByteRows from, ByteRows to, CellSize size) const {
    std::int64_t next_y = 0;
    for (std::int64_t y = -1; y <= size.height; ++y) {
      if (std::memchr(from.row(y) - 1, MarkedRule::boundary, size.width + 2) == nullptr) continue;
      for (next_y = std::max(next_y, y - 1); next_y < std::min(y + 2, size.height); ++next_y) {
        kill_beside_boundaries(from.from({0, next_y}), to.row(next_y), size.width);
      }
    }
  }

  void kill_beside_boundaries(ByteRows from, std::uint8_t* row, std::int64_t width) const {
    for (std::int64_t x = 0; x < width; x += lanes) {
      const auto wall = [&](int dx, int dy) HWY_ATTR {
        return hn::VecFromMask(bytes, hn::Eq(hn::LoadU(bytes, from.row(dy) + x + dx),
                                             hn::Set(bytes, MarkedRule::boundary)));
      };
      const Bytes near = wall(0, -1) | wall(-1, 0) | wall(1, 0) | wall(0, 1) |
                         ((wall(-1, -1) | wall(1, 1)) & falling_corners) |
                         ((wall(1, -1) | wall(-1, 1)) & rising_corners);
      const Bytes state = hn::Load(bytes, from.origin + x);
      const auto dies = hn::And(hn::Ne(alive(state) & near, hn::Zero(bytes)),
                                hn::FirstN(bytes, std::min<std::int64_t>(lanes, width - x)));
      hn::Store(hn::IfThenElse(dies, next_states(state), hn::Load(bytes, row + x)), bytes, row + x);
    }
  }
};

template <typename Fate, typename States>
class RowKernel {
 public:
  explicit RowKernel(const ByteRule& rule) : fate_(rule), states_(rule) {}

  HWY_INLINE std::uint64_t step(ByteRows from, ByteRows to, CellSize size) const {
    constexpr int rows_a_pass = 4;
    Words population = hn::Zero(words);
    std::int64_t y = 0;
    for (; y + rows_a_pass <= size.height; y += rows_a_pass) {
      pass<rows_a_pass>(from.from({0, y}), to.from({0, y}), size.width, population);
    }
    for (; y < size.height; ++y) {
      pass<1>(from.from({0, y}), to.from({0, y}), size.width, population);
    }
    return hn::GetLane(hn::SumOfLanes(words, population));
  }

 private:
  static HWY_INLINE Row load(const std::uint8_t* cells) {
    return {States::alive(hn::LoadU(bytes, cells - 1)), States::alive(hn::Load(bytes, cells)),
            States::alive(hn::LoadU(bytes, cells + 1))};
  }

  // Steps a column that is one vector wide. Returns the population of each lane.
  template <int Rows>
  HWY_INLINE Bytes column(ByteRows from, ByteRows to, Bytes on_board) const {
    Bytes population = hn::Zero(bytes);
    Row above = load(from.row(-1));
    Row row = load(from.row(0));
#pragma GCC unroll 16
    for (int y = 0; y < Rows; ++y) {
      const Row below = load(from.row(y + 1));
      const Bytes next =
          hn::And(states_.next(hn::Load(bytes, from.row(y)), fate_(above, row, below)), on_board);
      hn::Store(next, bytes, to.row(y));
      population = hn::Add(population, States::occupied(next));
      above = row;
      row = below;
    }
    return population;
  }

  template <int Rows>
  HWY_INLINE void pass(ByteRows from, ByteRows to, std::int64_t width, Words& population) const {
    std::int64_t x = 0;
    for (; x + lanes <= width; x += lanes) {
      const Bytes counts = column<Rows>(from.from({x, 0}), to.from({x, 0}), hn::Set(bytes, 0xFF));
      population = hn::Add(population, hn::SumsOf8(counts));
    }
    if (x < width) {
      const Bytes on_board = hn::VecFromMask(bytes, hn::FirstN(bytes, width - x));
      const Bytes counts = column<Rows>(from.from({x, 0}), to.from({x, 0}), on_board);
      population = hn::Add(population, hn::SumsOf8(counts));
    }
  }

  Fate fate_;
  States states_;
};

template <typename Fate>
HWY_NOINLINE std::uint64_t step_with(const ByteRule& rule, ByteRows from, ByteRows to,
                                     CellSize size) {
  if (rule.has_history) {
    const std::uint64_t population = RowKernel<Fate, HistoryStates>(rule).step(from, to, size);
    HistoryStates(rule).heed_boundaries(from, to, size);
    return population;
  }
  return rule.states == 2 ? RowKernel<Fate, TwoStates>(rule).step(from, to, size)
                          : RowKernel<Fate, DyingStates>(rule).step(from, to, size);
}

std::uint64_t step_rows(const ByteRule& rule, ByteRows from, ByteRows to, CellSize size) {
  switch (rule.kernel) {
    case ByteRule::Kernel::Moore:
      return step_with<TotalisticFate<Neighbourhood::Moore>>(rule, from, to, size);
    case ByteRule::Kernel::Hexagonal:
      return step_with<TotalisticFate<Neighbourhood::Hexagonal>>(rule, from, to, size);
    case ByteRule::Kernel::VonNeumann:
      return step_with<TotalisticFate<Neighbourhood::VonNeumann>>(rule, from, to, size);
    case ByteRule::Kernel::AnySquare:
      return step_with<AnySquareFate>(rule, from, to, size);
    default:
      return RowKernel<ConwayFate, TwoStates>(rule).step(from, to, size);
  }
}

}  // namespace
}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {

HWY_EXPORT(step_rows);

std::uint64_t step_life_like_rows(const ByteRule& rule, ByteRows from, ByteRows to, CellSize size) {
  return HWY_DYNAMIC_DISPATCH(step_rows)(rule, from, to, size);
}

}  // namespace petri
#endif
