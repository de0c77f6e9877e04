// The kernel for RangeEdges.
//
// The shape starts above the cells, where it holds nothing, and moves down into them. For each row
// that it passes, it is given the changes of the counts, from the sums of a few tables. A neighbour
// is a fixed number of bytes away in a table, so all its rows are summed as one, however short they
// are. What that makes of the bytes between one row and the next is never used.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "engines/byte_grid/range_edges.h"
#include "engines/byte_grid/scratch_rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/byte_grid/range_edges_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::int8_t, max_vector_bytes>;
using Vector = hn::Vec<Tag>;
constexpr int lanes = hn::MaxLanes(Tag());
constexpr int group_bytes = 4 * lanes;

using Places = std::span<const std::int8_t* const>;

// `sums` may be a table that it reads, if it reads nothing before the byte that it writes.
void sum_places(Places added, Places subtracted, std::ptrdiff_t length, std::int8_t* sums) {
  for (std::ptrdiff_t at = 0; at < length; at += group_bytes) {
    Vector total[4] = {hn::Zero(Tag()), hn::Zero(Tag()), hn::Zero(Tag()), hn::Zero(Tag())};
    for (const std::int8_t* const place : added) {
#pragma GCC unroll 4
      for (int part = 0; part < 4; ++part)
        total[part] += hn::LoadU(Tag(), place + at + part * lanes);
    }
    for (const std::int8_t* const place : subtracted) {
#pragma GCC unroll 4
      for (int part = 0; part < 4; ++part)
        total[part] -= hn::LoadU(Tag(), place + at + part * lanes);
    }
#pragma GCC unroll 4
    for (int part = 0; part < 4; ++part) hn::Store(total[part], Tag(), sums + at + part * lanes);
  }
}

HWY_INLINE Vector load_cells(const std::uint8_t* cells) {
  return hn::LoadU(Tag(), reinterpret_cast<const std::int8_t*>(cells));
}

// -1 for a live cell, as a comparison gives it.
HWY_INLINE Vector minus_live(const std::uint8_t* cells) {
  return hn::VecFromMask(Tag(), hn::Eq(load_cells(cells), hn::Set(Tag(), 1)));
}

// The tables of RangeEdges. The first is filled with minus_live, from `reach` left of the cells.
class Tables {
 public:
  Tables(const RangeEdges& edges, int reach, std::ptrdiff_t stride, std::int64_t rows)
      : edges_(edges),
        reach_(reach),
        stride_(stride),
        table_bytes_(in_whole_vectors(rows * stride + 2 * group_bytes)),
        storage_(scratch_bytes((std::ssize(edges.directions) + 1) * table_bytes_)) {}

  std::ptrdiff_t stride() const { return stride_; }
  std::int8_t* row(std::int64_t y) const {
    return reinterpret_cast<std::int8_t*>(storage_.get()) + y * stride_;
  }

  // Replaces the first `rows` rows with their changes. A term whose dy is `top_dy` reads the row
  // that it replaces.
  void sum(std::int64_t rows, int top_dy) const {
    std::array<const std::int8_t*, 2 * INT8_MAX> places;
    const std::ptrdiff_t length = (rows + reach_ - top_dy) * stride_;
    std::int8_t* table = row(0);
    for (const CellPoint direction : edges_.directions) {
      const std::ptrdiff_t step = direction.y * stride_ + direction.x;
      for (int at = 0; at < edges_.run_length; ++at) places[at] = row(0) + at * step;
      table += table_bytes_;
      sum_places(Places(places).first(edges_.run_length), {},
                 length - (edges_.run_length - 1) * step, table);
    }
    std::size_t count = 0;
    for (const auto* const terms : {&edges_.lost, &edges_.gained}) {
      for (const auto& [index, dx, dy] : *terms)
        places[count++] = row(dy - top_dy) + index * table_bytes_ + dx + reach_;
    }
    const Places all = Places(places).first(count);
    sum_places(all.first(edges_.lost.size()), all.last(edges_.gained.size()),
               rows * stride_ - 2 * reach_, row(0));
  }

 private:
  const RangeEdges& edges_;
  int reach_;
  std::ptrdiff_t stride_;
  std::ptrdiff_t table_bytes_;
  ScratchBytes storage_;
};

// Some rows of the next generation, with the changes of their counts.
struct Rows {
  const std::int8_t* changes;
  std::ptrdiff_t stride;
  std::int64_t lead_in;  // How many rows of changes come before the first of the cells.
  std::int64_t y;
  std::int64_t count;
  std::int64_t ahead = 0;  // Unless 0, how far below these the rows are that should be fetched.
};

// Any shape, all at once: the cells and their border, under as many rows of zeros as it is tall.
template <typename Take>
void make_changes(const RangeEdges& edges, int reach, ByteRows from, CellSize size, Take take) {
  const int side = 2 * reach + 1;
  const std::ptrdiff_t stride = size.width + 2 * reach;
  const Tables tables(edges, reach, stride, side + size.height + 2 * reach);
  std::memset(tables.row(0), 0, side * stride);
  for (std::int64_t y = -reach; y < size.height + reach; ++y) {
    const std::uint8_t* const cells = from.row(y) - reach;
    std::int8_t* const row = tables.row(side + reach + y);
    for (std::ptrdiff_t x = 0; x < stride; x += lanes)
      hn::StoreU(minus_live(cells + x), Tag(), row + x);
  }
  tables.sum(size.height + 2 * reach, -reach - 1);
  take(Rows{tables.row(0), stride, 2 * reach, 0, size.height});
}

// A square, in so few rows at a time that they stay in the first-level cache.
template <typename Take>
void make_changes_of_square(const RangeEdges& edges, int reach, ByteRows from, CellSize size,
                            Take take) {
  constexpr std::ptrdiff_t bytes_at_once = 6000;
  const int side = 2 * reach + 1;
  const std::ptrdiff_t stride = ceil_div(size.width + 2 * reach, lanes) * lanes;
  const std::int64_t rows_at_once = ceil_div(bytes_at_once, stride);
  const Tables tables(edges, reach, stride, rows_at_once);
  // Fetching the next rows early pays only on a board that is too large for the cache.
  constexpr std::int64_t large_board_width = 2000;
  const std::int64_t ahead = from.stride >= large_board_width ? rows_at_once + reach : 0;
  const ByteRows top = from.from({-reach, -reach});

  // The first count comes in as few changes as will hold it.
  const int rows_a_change = INT8_MAX / side;
  std::int64_t lead_in = 0;
  for (int y = 0; y < side; y += rows_a_change) {
    const int end = std::min(y + rows_a_change, side);
    std::int8_t* const row = tables.row(lead_in);
    for (std::ptrdiff_t x = 0; x < stride; x += lanes) {
      Vector total = hn::Zero(Tag());
      for (int at = y; at < end; ++at) total += minus_live(top.row(at) + x);
      hn::Store(total, Tag(), row + x);
    }
    if (end == side || ++lead_in < rows_at_once) continue;
    tables.sum(lead_in, reach);
    take(Rows{tables.row(0), stride, std::exchange(lead_in, 0), 0, 0});
  }

  for (std::int64_t y = 0; y < size.height;) {
    const std::int64_t end = std::min(y + rows_at_once - lead_in, size.height);
    for (std::int64_t at = std::max<std::int64_t>(y, 1); at < end; ++at) {
      const std::uint8_t* const gained = top.row(at + side - 1);
      const std::uint8_t* const lost = top.row(at - 1);
      std::int8_t* const row = tables.row(lead_in + at - y);
      for (std::ptrdiff_t x = 0; x < stride; x += lanes)
        hn::Store(minus_live(gained + x) - minus_live(lost + x), Tag(), row + x);
    }
    tables.sum(lead_in + end - y, reach);
    take(Rows{tables.row(0), stride, std::exchange(lead_in, 0), y, end - y, ahead});
    y = end;
  }
}

// All ones where a count is not in the run. Numbers wrap, so that takes only one comparison.
template <typename D>
HWY_INLINE hn::Vec<D> outside_run(D tag, hn::Vec<D> counts, CountSet::Run run) {
  using Number = hn::TFromD<D>;
  constexpr std::int64_t least = -(std::int64_t{1} << (8 * sizeof(Number) - 1));
  return hn::VecFromMask(tag,
                         hn::Gt(counts + hn::Set(tag, static_cast<Number>(least - run.first)),
                                hn::Set(tag, static_cast<Number>(least + run.last - run.first))));
}

// The counts of a vector of cells, where none can pass 255.
struct SmallCounts {
  using Number = std::int8_t;

  HWY_INLINE explicit SmallCounts(const Number* kept) : counts(hn::Load(Tag(), kept)) {}
  HWY_INLINE void keep(Number* kept) const { hn::Store(counts, Tag(), kept); }
  HWY_INLINE void add(Vector changes) { counts += changes; }
  HWY_INLINE Vector outside(CountSet::Run run) const { return outside_run(Tag(), counts, run); }

  Vector counts;
};

#if HWY_TARGET == HWY_SCALAR
struct LargeCounts {
  using Number = std::int16_t;
  using Wide = hn::Rebind<Number, Tag>;

  explicit LargeCounts(const Number* kept) : counts(hn::Load(Wide(), kept)) {}
  void keep(Number* kept) const { hn::Store(counts, Wide(), kept); }
  void add(Vector changes) { counts += hn::PromoteTo(Wide(), changes); }
  Vector outside(CountSet::Run run) const {
    return hn::DemoteTo(Tag(), outside_run(Wide(), counts, run));
  }

  hn::Vec<Wide> counts;
};
#else
// Even and odd cells are kept apart, so that widening and narrowing take no shuffles.
struct LargeCounts {
  using Number = std::int16_t;
  using Wide = hn::Repartition<Number, Tag>;

  HWY_INLINE explicit LargeCounts(const Number* kept)
      : even(hn::Load(Wide(), kept)), odd(hn::Load(Wide(), kept + lanes / 2)) {}
  HWY_INLINE void keep(Number* kept) const {
    hn::Store(even, Wide(), kept);
    hn::Store(odd, Wide(), kept + lanes / 2);
  }
  HWY_INLINE void add(Vector changes) {
    const auto pairs = hn::BitCast(Wide(), changes);
    even += hn::ShiftRight<8>(hn::ShiftLeft<8>(pairs));
    odd += hn::ShiftRight<8>(pairs);
  }
  HWY_INLINE Vector outside(CountSet::Run run) const {
    const auto low_bytes = hn::Set(Wide(), 255);
    return hn::BitCast(Tag(), hn::Or(hn::And(low_bytes, outside_run(Wide(), even, run)),
                                     hn::AndNot(low_bytes, outside_run(Wide(), odd, run))));
  }

  hn::Vec<Wide> even;
  hn::Vec<Wide> odd;
};
#endif

// Most rules have one run of counts for birth and one for survival, which stay in registers.
template <typename Counts>
HWY_INLINE Vector outside(const Counts& counts, CountSet::Run run) {
  return counts.outside(run);
}

template <typename Counts>
HWY_INLINE Vector outside(const Counts& counts, std::span<const CountSet::Run> runs) {
  Vector missed = hn::Set(Tag(), -1);
  for (const CountSet::Run& run : runs) missed = hn::And(missed, counts.outside(run));
  return missed;
}

template <typename Runs>
struct Fates {
  Runs birth;
  Runs survival;
  int states;
};

// Goes down each column of vectors with its counts in registers. `kept` has them between calls.
template <typename Counts, bool HasDying, typename Runs>
std::uint64_t decide_rows(const Rows rows, const Fates<Runs> fates, ByteRows from, ByteRows to,
                          std::int64_t width, typename Counts::Number* kept) {
  constexpr hn::RebindToUnsigned<Tag> bytes;
  using Sums = hn::DFromV<decltype(hn::SumsOf8(hn::Zero(bytes)))>;
  const Vector zero = hn::Zero(Tag());
  const Vector one = hn::Set(Tag(), 1);
  const Vector last = hn::Set(Tag(), static_cast<std::int8_t>(fates.states - 1));
  auto population = hn::Zero(Sums());
  for (std::int64_t x = 0; x < width; x += lanes) {
    const Vector inside =
        hn::VecFromMask(Tag(), hn::FirstN(Tag(), std::min<std::int64_t>(lanes, width - x)));
    const Vector ones_inside = hn::And(inside, one);
    Counts counts(kept + x);
    const std::int8_t* change = rows.changes + x;
    for (std::int64_t y = 0; y < rows.lead_in; ++y, change += rows.stride)
      counts.add(hn::LoadU(Tag(), change));
    const std::uint8_t* states = from.row(rows.y) + x;
    std::uint8_t* results = to.row(rows.y) + x;
    for (std::int64_t y = 0; y < rows.count; ++y) {
      counts.add(hn::LoadU(Tag(), change));
      const Vector state = load_cells(states);
      const auto is_empty = hn::Eq(state, zero);
      const Vector fails =
          hn::IfThenElse(is_empty, outside(counts, fates.birth), outside(counts, fates.survival));
      Vector next = hn::AndNot(fails, ones_inside);
      Vector occupied = next;
      if constexpr (HasDying) {
        const auto lives = hn::AndNot(hn::MaskFromVec(fails), hn::Eq(hn::And(state, one), state));
        const Vector older = hn::IfThenZeroElse(hn::Or(is_empty, hn::Eq(state, last)), state + one);
        next = hn::And(inside, hn::IfThenElse(lives, one, older));
        occupied = hn::IfThenZeroElse(hn::Eq(next, zero), one);
      }
      hn::Store(hn::BitCast(bytes, next), bytes, results);
      population += hn::SumsOf8(hn::BitCast(bytes, occupied));
      if (rows.ahead != 0) {
        __builtin_prefetch(states + rows.ahead * from.stride, 0, 2);
        __builtin_prefetch(results + rows.count * to.stride, 0, 2);
      }
      change += rows.stride;
      states += from.stride;
      results += to.stride;
    }
    counts.keep(kept + x);
  }
  return hn::GetLane(hn::SumOfLanes(Sums(), population));
}

template <typename Counts>
std::uint64_t step_with(const RangeRule& rule, bool from_odd, const RangeEdges& edges,
                        ByteRows from, ByteRows to, CellSize size) {
  alignas(max_vector_bytes) std::array<typename Counts::Number, RangeEdges::max_width> counts;
  std::fill_n(counts.begin(), in_whole_vectors(size.width), 0);
  const std::span<const CountSet::Run> birth = rule.step(from_odd).birth.runs();
  const std::span<const CountSet::Run> survival = rule.step(from_odd).survival.runs();
  std::uint64_t population = 0;
  const auto decide = [&](const Rows& rows, auto fates) HWY_ATTR {
    population +=
        fates.states > 2
            ? decide_rows<Counts, true>(rows, fates, from, to, size.width, counts.data())
            : decide_rows<Counts, false>(rows, fates, from, to, size.width, counts.data());
  };
  const auto take = [&](const Rows& rows) HWY_ATTR {
    if (birth.size() == 1 && survival.size() == 1)
      return decide(rows, Fates<CountSet::Run>{birth[0], survival[0], rule.states()});
    decide(rows, Fates<std::span<const CountSet::Run>>{birth, survival, rule.states()});
  };
  if (edges.is_square) {
    make_changes_of_square(edges, rule.reach(), from, size, take);
  } else {
    make_changes(edges, rule.reach(), from, size, take);
  }
  return population;
}

}  // namespace

std::uint64_t step_block_by_edges(const RangeRule& rule, bool from_odd, const RangeEdges& edges,
                                  ByteRows from, ByteRows to, CellSize size) {
  return rule.counts().last <= UINT8_MAX
             ? step_with<SmallCounts>(rule, from_odd, edges, from, to, size)
             : step_with<LargeCounts>(rule, from_odd, edges, from, to, size);
}

}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {
HWY_EXPORT(step_block_by_edges);

std::uint64_t step_by_edges(const RangeRule& rule, bool from_odd_generation,
                            const RangeEdges& edges, ByteRows from, ByteRows to, CellSize size) {
  return HWY_DYNAMIC_DISPATCH(step_block_by_edges)(rule, from_odd_generation, edges, from, to,
                                                   size);
}

}  // namespace petri
#endif
