#include <algorithm>
#include <cstring>

#include "render/heat.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/heat_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lookup-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {

constexpr std::size_t byte_lanes = hn::MaxLanes(ByteTag());

HWY_INLINE Bytes all(std::uint8_t value) {
  return hn::Set(ByteTag(), value);
}

HWY_INLINE Bytes load(const std::uint8_t* from) {
  return hn::LoadU(ByteTag(), from);
}

HWY_INLINE Bytes knot_of(Bytes heats) {
  return hn::ShiftRight<4>(heats);
}

void age_row(const std::uint8_t* states, const Ageing& ageing, std::size_t width,
             std::uint8_t* heats) {
  const Lookup cooling(ageing.cooling);
  const Bytes fading = all(ageing.fading);
  const Bytes first_seen_at = all(ageing.first_seen_at);
  for (std::size_t x = 0; x < width; x += byte_lanes) {
    const Bytes before = load(heats + x);
    const auto is_unknown = hn::Eq(before, all(heat::unknown));
    const Bytes cooled = hn::Max(hn::SaturatedSub(before, cooling(knot_of(before))),  //
                                 all(heat::oldest));
    const auto was_dead = hn::Eq(hn::And(before, all(heat::oldest)), all(0));
    const Bytes alive = hn::IfThenElse(is_unknown, first_seen_at,
                                       hn::IfThenElse(was_dead, all(heat::newborn), cooled));
    const Bytes faded = hn::SaturatedSub(hn::Min(before, all(heat::trail)), fading);
    const Bytes dead = hn::IfThenZeroElse(is_unknown, faded);
    hn::StoreU(hn::IfThenElse(hn::Eq(load(states + x), all(0)), dead, alive), ByteTag(), heats + x);
  }
}

void state_row(const std::uint8_t* states, const StateHeats& table, std::size_t width,
               std::uint8_t* heats) {
  const Lookup heat_of(table.heats);
  const int shift = table.dying_shift;
  for (std::size_t x = 0; x < width; x += byte_lanes) {
    const Bytes state = load(states + x);
    const Bytes dying = hn::ShiftRightSame(hn::SaturatedSub(state, all(2)), shift);
    const Bytes index = hn::Min(hn::Add(hn::Min(state, all(2)), dying), all(15));
    hn::StoreU(heat_of(index), ByteTag(), heats + x);
  }
}

// Ash is 3% alive and a fresh soup 37%, so the curve is steepest at the bottom.
HWY_INLINE Bytes heat_of_shade(Bytes shade) {
  const Bytes sparse = hn::ShiftLeft<2>(hn::Min(shade, all(24)));
  const Bytes dense = hn::Add(hn::Min(shade, all(96)), hn::ShiftRight<4>(shade));
  return hn::Add(all(2 * heat::per_knot), hn::Add(sparse, dense));
}

void density_row(const ShadeRows& rows, int shrink, std::size_t width, std::uint8_t* heats) {
  // In a texel of few cells, one cell is already a high density, and much of ash stands alone.
  const int dimming = std::max(0, 3 - shrink);
  const Bytes lone_heat = all(shrink > 3 ? heat::newborn : heat::oldest + 2 * heat::per_knot);
  const ShadeRows from = rows;
  for (std::size_t x = 0; x < width; x += byte_lanes) {
    const Bytes shade = load(from.shades + x);
    const Bytes around = hn::Or(
        hn::Or(load(from.above + x), load(from.below + x)),
        hn::Or(load(from.shades + x - lone_distance), load(from.shades + x + lone_distance)));
    const Bytes lit = hn::Max(heat_of_shade(hn::ShiftRightSame(shade, dimming)),
                              hn::IfThenElseZero(hn::Eq(around, all(0)), lone_heat));
    hn::StoreU(hn::IfThenZeroElse(hn::Eq(shade, all(0)), lit), ByteTag(), heats + x);
  }
}

HWY_INLINE Bytes approached(Bytes shown, Bytes target, const Lookup& rise, const Lookup& fall) {
  const Bytes up = hn::SaturatedSub(target, shown);
  const Bytes down = hn::SaturatedSub(shown, target);
  const Bytes gap = knot_of(hn::Or(up, down));
  const Bytes moved = hn::Sub(hn::Add(shown, hn::Min(up, rise(gap))), hn::Min(down, fall(gap)));
  return hn::IfThenElse(hn::Eq(shown, all(heat::unknown)), target, moved);
}

// Between two knots a channel goes in quarters: the weights 1/4, 1/4 and 1/2 each go to the lower
// knot or to the upper, and averaging needs no multiplication.
struct KnotBlend {
  explicit KnotBlend(Bytes heats)
      : lower(knot_of(heats)),
        quarter(hn::Add(lower, hn::And(hn::ShiftRight<2>(heats), all(1)))),
        half(knot_of(hn::Add(heats, all(heat::per_knot / 2)))) {}

  HWY_INLINE Bytes of(const Lookup& channel) const {
    return hn::AverageRound(hn::AverageRound(channel(lower), channel(quarter)), channel(half));
  }

  Bytes lower;
  Bytes quarter;
  Bytes half;
};

void show_row(const ShowRow& addresses, const Smoothing& smoothing, const Ramp& ramp,
              std::size_t width) {
  constexpr std::size_t pixel_bytes = 4;
  constexpr std::size_t cache_line_bytes = 64;
  constexpr std::size_t pixels_fetched_ahead = 256;
  const ShowRow row = addresses;  // A copy, which no store of a byte can alias.
  const Lookup rise(smoothing.rise);
  const Lookup fall(smoothing.fall);
  const Lookup red(ramp.red);
  const Lookup green(ramp.green);
  const Lookup blue(ramp.blue);
  std::uint8_t tail[byte_lanes * pixel_bytes];
  for (std::size_t x = 0; x < width; x += byte_lanes) {
#pragma GCC unroll 3
    for (const std::uint8_t* upcoming : row.upcoming) __builtin_prefetch(upcoming + x);
#pragma GCC unroll 4
    for (std::size_t at = 0; at < sizeof(tail); at += cache_line_bytes) {
      __builtin_prefetch(row.pixels + (x + pixels_fetched_ahead) * pixel_bytes + at, 1);
    }
    const Bytes now = approached(load(row.shown + x), load(row.heats + x), rise, fall);
    hn::StoreU(now, ByteTag(), row.shown + x);
    const KnotBlend blend(now);
    hn::StoreInterleaved4(blend.of(blue), blend.of(green), blend.of(red), all(255), ByteTag(),
                          x + byte_lanes <= width ? row.pixels + x * pixel_bytes : tail);
  }
  const std::size_t rest = width % byte_lanes;
  std::memcpy(row.pixels + (width - rest) * pixel_bytes, tail, rest * pixel_bytes);
}

}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {

HWY_EXPORT(age_row);
HWY_EXPORT(state_row);
HWY_EXPORT(density_row);
HWY_EXPORT(show_row);

void heat_by_age(const std::uint8_t* states, const Ageing& ageing, std::size_t width,
                 std::uint8_t* heats) {
  HWY_DYNAMIC_DISPATCH(age_row)(states, ageing, width, heats);
}

void heat_by_state(const std::uint8_t* states, const StateHeats& table, std::size_t width,
                   std::uint8_t* heats) {
  HWY_DYNAMIC_DISPATCH(state_row)(states, table, width, heats);
}

void heat_by_density(const ShadeRows& rows, int shrink, std::size_t width, std::uint8_t* heats) {
  HWY_DYNAMIC_DISPATCH(density_row)(rows, shrink, width, heats);
}

void show_heat(const ShowRow& row, const Smoothing& smoothing, const Ramp& ramp,
               std::size_t width) {
  HWY_DYNAMIC_DISPATCH(show_row)(row, smoothing, ramp, width);
}

}  // namespace petri
#endif
