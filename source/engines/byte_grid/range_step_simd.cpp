// The kernel for range rules; see RangePlan. It goes down a strip of the cells with the last rows
// of running sums in a ring. The sums overflow freely, since the counts that come of them do not.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engines/byte_grid/byte_step.h"
#include "engines/byte_grid/range_plan.h"
#include "life/rules/marked_rule.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/byte_grid/range_step_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Adds to each number all those before it that are a multiple of Stride away.
template <int Stride, typename Number>
void sum_across(Number* row, std::ptrdiff_t length) {
#if HWY_TARGET == HWY_SCALAR
  for (std::ptrdiff_t x = Stride; x < length; ++x) row[x] += row[x - Stride];
#else
  const hn::Full128<Number> tag;
  const hn::Repartition<hwy::UnsignedFromSize<Stride * sizeof(Number)>, decltype(tag)> groups;
  constexpr int lanes = 16 / sizeof(Number);
  auto before = hn::Zero(tag);
  for (std::ptrdiff_t x = 0; x < length; x += lanes) {
    auto sums = hn::LoadU(tag, row + x);
    if constexpr (Stride == 1) sums = hn::Add(sums, hn::ShiftLeftLanes<1>(tag, sums));
    sums = hn::Add(sums, hn::ShiftLeftLanes<2>(tag, sums));
    if constexpr (lanes == 8) sums = hn::Add(sums, hn::ShiftLeftLanes<4>(tag, sums));
    hn::StoreU(hn::Add(sums, before), tag, row + x);
    before = hn::Add(
        before, hn::BitCast(tag, hn::Broadcast<lanes / Stride - 1>(hn::BitCast(groups, sums))));
  }
#endif
}

// For each byte, the running counts of its bits, and then eight times their total.
template <typename Number>
alignas(32) constexpr auto sums_of_bits = [] {
  std::array<std::array<Number, 16>, 256> sums{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (int at = 0; at < 16; ++at) sums[byte][at] = std::popcount(byte & ((2U << at) - 1));
  }
  return sums;
}();

template <typename Number>
class Strip {
 public:
  Strip(const ByteRule& rule, const RangeRule& range, std::int64_t width)
      : rule_(rule),
        range_(range),
        plan_(*rule.range_plan),
        marked_(rule.source.as<MarkedRule>()),
        reach_(range.reach()),
        width_(width),
        length_(in_whole_vectors(width + 2 * reach_)),
        row_stride_(length_ + 2 * group),
        ring_rows_(2 * reach_ + 1 + RangePlan::max_lag),
        numbers_((ring_rows_ + 3) * row_stride_) {}

  std::uint64_t step(ByteRows from, ByteRows to, std::int64_t height, bool starts_at_odd_place) {
    for (std::int64_t y = -reach_; y < reach_; ++y) take_row(from, y);
    std::uint64_t population = 0;
    for (std::int64_t y = 0; y < height; ++y) {
      take_row(from, y + reach_);
      count_row(y, plan_.terms[0], spare(1));
      if (range_.grid() == Grid::Triangular) {
        count_row(y, plan_.terms[1], spare(2));
        for (std::int64_t x = (y + (starts_at_odd_place ? 0 : 1)) % 2; x < width_; x += 2)
          spare(1)[x] = spare(2)[x];
      }
      const std::uint64_t plain = decide_row(spare(1), from.row(y), to.row(y));
      population += marked_ == nullptr ? plain : mark_row(from.from({0, y}), to.row(y));
    }
    return population;
  }

 private:
  using Tag = hn::CappedTag<Number, max_vector_bytes / sizeof(Number)>;
  using Numbers = hn::Vec<Tag>;
  using Narrow = hn::Rebind<std::uint8_t, Tag>;
  static constexpr int lanes = hn::MaxLanes(Tag());
  static constexpr int group = 4 * std::max(lanes, 8);

  // A row starts with the cell `reach_` left of the strip. Zeros lie before that, and above the
  // top.
  Number* sums(std::int64_t y) {
    return &numbers_[(y + ring_rows_) % ring_rows_ * row_stride_ + group];
  }
  Number* spare(int which) { return &numbers_[(ring_rows_ + which) * row_stride_]; }

  // Under marks, the plain state.
  HWY_INLINE Numbers load_states(const std::uint8_t* cells) const {
    return hn::And(hn::PromoteTo(Tag(), hn::LoadU(Narrow(), cells)),
                   hn::Set(Tag(), marked_ != nullptr ? 1 : 255));
  }

  // The usual case of take_row in one go, for 16-bit sums. Each eight cells look up their sums
  // across by their bits.
  void sum_live_cells(const std::uint8_t* cells, std::int64_t length, const Number* above,
                      Number* row) const {
    const hn::CappedTag<std::uint8_t, 64> bytes;
    const hn::CappedTag<Number, 8> eight;
    const auto state_mask = hn::Set(bytes, marked_ != nullptr ? 1 : 255);
    auto before = hn::Zero(eight);
    constexpr int width = hn::MaxLanes(decltype(bytes)());
    for (std::int64_t x = 0; x < length; x += width) {
      std::uint64_t bits = 0;
      hn::StoreMaskBits(bytes,
                        hn::Eq(hn::And(hn::LoadU(bytes, cells + x), state_mask), hn::Set(bytes, 1)),
                        reinterpret_cast<std::uint8_t*>(&bits));
#pragma GCC unroll 8
      for (int at = 0; at < width; at += 8) {
        const Number* const known = sums_of_bits<Number>[bits >> at & 255].data();
        hn::StoreU(hn::LoadU(eight, known) + before + hn::LoadU(eight, above + x + at), eight,
                   row + x + at);
        before += hn::LoadU(eight, known + 8);
      }
    }
  }

  void take_row(ByteRows from, std::int64_t y) {
    const std::uint8_t* const cells = from.row(y) - reach_;
    Number* const row = sums(y);
    const std::int64_t length = width_ + 2 * reach_;
    if (lanes >= 8 && sizeof(Number) == 2 && plan_.passes == 1 && plan_.stride == 1 &&
        !range_.weighs_states())
      return sum_live_cells(cells, length, sums(y - 1), row);
    if (range_.weighs_states()) {
      for (std::int64_t x = 0; x < length; ++x)
        row[x] = range_.state_weight(marked_ != nullptr ? cells[x] % 2 : cells[x]);
    } else {
      const Numbers one = hn::Set(Tag(), 1);
      for (std::int64_t x = 0; x < length; x += lanes)
        hn::StoreU(hn::IfThenElseZero(hn::Eq(load_states(cells + x), one), one), Tag(), row + x);
    }
    for (int pass = plan_.passes; pass > 0; --pass) {
      plan_.stride == 1 ? sum_across<1>(row, length) : sum_across<2>(row, length);
      const Number* const above = pass == 1 ? sums(y - plan_.stride) : spare(0);
      for (std::int64_t x = 0; x < length; x += lanes)
        hn::StoreU(hn::Add(hn::LoadU(Tag(), row + x), hn::LoadU(Tag(), above + x)), Tag(), row + x);
      if (pass == 2) std::copy_n(row, length, spare(0));
    }
  }

  void count_row(std::int64_t y, const std::vector<RangePlan::Term>& terms, Number* counts) {
    places_.resize(terms.size());
    const Number* row = nullptr;
    for (std::size_t at = 0; at < terms.size(); ++at) {
      if (at == 0 || terms[at].dy != terms[at - 1].dy) row = sums(y + terms[at].dy) + reach_;
      places_[at] = {row + terms[at].dx, static_cast<Number>(terms[at].weight)};
    }
    for (std::int64_t x = 0; x < width_; x += 4 * lanes) {
      Numbers total[4] = {hn::Zero(Tag()), hn::Zero(Tag()), hn::Zero(Tag()), hn::Zero(Tag())};
      for (const auto& [place, weight] : places_) {
#pragma GCC unroll 4
        for (int part = 0; part < 4; ++part) {
          total[part] = hn::Add(total[part], hn::Mul(hn::LoadU(Tag(), place + x + part * lanes),
                                                     hn::Set(Tag(), weight)));
        }
      }
#pragma GCC unroll 4
      for (int part = 0; part < 4; ++part)
        hn::StoreU(total[part], Tag(), counts + x + part * lanes);
    }
  }

  static HWY_INLINE hn::Mask<Tag> is_among(Numbers count, std::span<const CountSet::Run> runs) {
    auto found = hn::FirstN(Tag(), 0);
    for (const auto& [first, last] : runs) {
      found = hn::Or(found, hn::Lt(hn::Sub(count, hn::Set(Tag(), static_cast<Number>(first))),
                                   hn::Set(Tag(), static_cast<Number>(last - first + 1))));
    }
    return found;
  }

  std::uint64_t decide_row(const Number* counts, const std::uint8_t* cells,
                           std::uint8_t* next) const {
    const auto& [birth, survival] = range_.step(rule_.from_odd);
    if (birth.runs().size() != 1 || survival.runs().size() != 1 || range_.states() > 2)
      return decide_row(counts, cells, next, birth.runs(), survival.runs());
    return decide_simply(counts, cells, next, birth.runs()[0], survival.runs()[0]);
  }

  // Most rules have two states and one run of counts for each.
  std::uint64_t decide_simply(const Number* counts, const std::uint8_t* cells, std::uint8_t* next,
                              CountSet::Run birth, CountSet::Run survival) const {
    const auto all = [](std::int64_t value)
                         HWY_ATTR { return hn::Set(Tag(), static_cast<Number>(value)); };
    Numbers population = all(0);
    for (std::int64_t x = 0, width = width_; x < width; x += lanes) {
      const auto is_alive =
          hn::TestBit(hn::PromoteTo(Tag(), hn::LoadU(Narrow(), cells + x)), all(1));
      const Numbers past_first = hn::LoadU(Tag(), counts + x) -
                                 hn::IfThenElse(is_alive, all(survival.first), all(birth.first));
      const Numbers length = hn::IfThenElse(is_alive, all(survival.last - survival.first + 1),
                                            all(birth.last - birth.first + 1));
      Numbers result = hn::IfThenElseZero(hn::Lt(past_first, length), all(1));
      if (x + lanes > width) result = hn::IfThenElseZero(hn::FirstN(Tag(), width - x), result);
      population += result;
      hn::StoreU(hn::DemoteTo(Narrow(), hn::BitCast(hn::RebindToSigned<Tag>(), result)), Narrow(),
                 next + x);
    }
    return hn::GetLane(hn::SumOfLanes(Tag(), population));
  }

  std::uint64_t decide_row(const Number* counts, const std::uint8_t* cells, std::uint8_t* next,
                           std::span<const CountSet::Run> birth,
                           std::span<const CountSet::Run> survival) const {
    const Numbers zero = hn::Zero(Tag());
    const Numbers one = hn::Set(Tag(), 1);
    const Numbers last = hn::Set(Tag(), range_.states() - 1);
    std::uint64_t population = 0;
    for (std::int64_t x = 0, width = width_; x < width; x += lanes) {
      const Numbers count = hn::LoadU(Tag(), counts + x);
      const Numbers state = load_states(cells + x);
      const auto lives = hn::Or(hn::And(hn::Eq(state, zero), is_among(count, birth)),
                                hn::And(hn::Eq(state, one), is_among(count, survival)));
      Numbers result =
          hn::IfThenElse(lives, one,
                         hn::IfThenZeroElse(hn::Or(hn::Eq(state, zero), hn::Eq(state, last)),
                                            hn::Add(state, one)));
      if (x + lanes > width) result = hn::IfThenElseZero(hn::FirstN(Tag(), width - x), result);
      population += lanes - hn::CountTrue(Tag(), hn::Eq(result, zero));
      hn::StoreU(hn::DemoteTo(Narrow(), hn::BitCast(hn::RebindToSigned<Tag>(), result)), Narrow(),
                 next + x);
    }
    return population;
  }

  std::uint64_t mark_row(ByteRows from, std::uint8_t* next) const {
    std::uint64_t population = 0;
    for (std::int64_t x = 0; x < width_; ++x) {
      if ((from.origin[x] | next[x]) != 0)
        next[x] = marked_->marked_next({from.origin + x, from.stride}, next[x] != 0);
      population += next[x] != 0 ? 1 : 0;
    }
    return population;
  }

  const ByteRule& rule_;
  const RangeRule& range_;
  const RangePlan& plan_;
  const MarkedRule* marked_;
  int reach_;
  std::int64_t width_;
  std::int64_t length_;
  std::int64_t row_stride_;
  std::int64_t ring_rows_;
  std::vector<Number> numbers_;
  std::vector<std::pair<const Number*, Number>> places_;
};

std::uint64_t step_block(const ByteRule& rule, ByteRows from, ByteRows to, CellSize size,
                         bool starts_at_odd_place) {
  const RangePlan& plan = *rule.range_plan;
  const RangeRule& range = plan.range;
  if (plan.edges) return step_by_edges(range, rule.from_odd, *plan.edges, from, to, size);
  if (range.counts().last - range.counts().first < UINT16_MAX)
    return Strip<std::uint16_t>(rule, range, size.width)
        .step(from, to, size.height, starts_at_odd_place);
  return Strip<std::uint32_t>(rule, range, size.width)
      .step(from, to, size.height, starts_at_odd_place);
}

}  // namespace

std::uint64_t step_blocks(const ByteRule& rule, ByteRows from, ByteRows to, CellSize size,
                          bool starts_at_odd_place) {
  const RangePlan& plan = *rule.range_plan;
  CellSize most{RangeEdges::max_width, size.height};
  if (plan.edges && !plan.edges->is_square)
    most = {in_whole_vectors(192 + 4 * plan.range.reach()), 2 * plan.band_rows()};
  const std::int64_t rows = ceil_div(size.height, ceil_div(size.height, most.height));
  std::uint64_t population = 0;
  for (std::int64_t y = 0; y < size.height; y += rows) {
    for (std::int64_t x = 0; x < size.width; x += most.width) {
      const CellSize block{std::min(most.width, size.width - x), std::min(rows, size.height - y)};
      population += step_block(rule, from.from({x, y}), to.from({x, y}), block,
                               starts_at_odd_place != (y % 2 != 0));
    }
  }
  return population;
}

}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {
HWY_EXPORT(step_blocks);

std::uint64_t step_range_rows(const ByteRule& rule, ByteRows from, ByteRows to, CellSize size,
                              bool starts_at_odd_place) {
  return HWY_DYNAMIC_DISPATCH(step_blocks)(rule, from, to, size, starts_at_odd_place);
}

}  // namespace petri
#endif
