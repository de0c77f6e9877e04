#include <algorithm>
#include <cstring>

#include "render/heat.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/heat_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "render/heat-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {

// The heat of a texel whose cell is dead.
HWY_INLINE Bytes faded(Bytes before, Bytes fading) {
  return hn::IfThenZeroElse(hn::Eq(before, all(heat::unknown)),
                            hn::SaturatedSub(hn::Min(before, all(heat::trail)), fading));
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
    const Bytes dead = faded(before, fading);
    hn::StoreU(hn::IfThenElse(hn::Eq(load(states + x), all(0)), dead, alive), ByteTag(), heats + x);
  }
}

void passage_row(const ShadeRows& rows, std::size_t width, std::uint8_t* heats) {
  const ShadeRows passed = rows;
  for (std::size_t x = 0; x < width; x += byte_lanes) {
    const std::uint8_t* const own = passed.shades + x;
    __builtin_prefetch(passed.below + 2 * width + x);
    const Bytes crowd = hn::And(hn::Or(load(own - track_distance), load(own + track_distance)),
                                hn::Or(load(passed.above + x), load(passed.below + x)));
    const auto is_off_track = hn::Eq(hn::AndNot(crowd, load(own)), all(0));
    const Bytes now = load(heats + x);
    const Bytes least = hn::IfThenElse(is_at_most(now, all(heat::trail * 2 / 3)),
                                       all(heat::newborn), all(heat::trail));
    hn::StoreU(hn::Max(now, hn::IfThenZeroElse(is_off_track, least)), ByteTag(), heats + x);
  }
}

void state_row(const std::uint8_t* states, const StateHeats& table, std::size_t width,
               std::uint8_t* heats) {
  const Lookup heat_of(table.heats);
  const int shift = table.dying_shift;
  const Bytes fading = all(table.fading);
  for (std::size_t x = 0; x < width; x += byte_lanes) {
    const Bytes state = load(states + x);
    const Bytes dying = hn::ShiftRightSame(hn::SaturatedSub(state, all(2)), shift);
    const Bytes index = hn::Min(hn::Add(hn::Min(state, all(2)), dying), all(15));
    const Bytes left = faded(load(heats + x), fading);
    hn::StoreU(hn::Max(heat_of(index), left), ByteTag(), heats + x);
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

struct Channels {
  Bytes red;
  Bytes green;
  Bytes blue;
};

struct RampLookup {
  explicit RampLookup(const Ramp& ramp) : red(ramp.red), green(ramp.green), blue(ramp.blue) {}

  Lookup red;
  Lookup green;
  Lookup blue;
};

struct Untinted {
  HWY_INLINE Channels operator()(const KnotBlend& heat, std::size_t /*x*/) const {
    return {heat.of(ramp.red), heat.of(ramp.green), heat.of(ramp.blue)};
  }

  RampLookup ramp;
};

// a * b / 256. There is no multiplication of bytes, so the even and the odd ones each go as words.
HWY_INLINE Bytes scaled(Bytes a, Bytes b) {
#if HWY_TARGET == HWY_SCALAR
  return all(static_cast<std::uint8_t>(hn::GetLane(a) * hn::GetLane(b) >> 8));
#else
  const hn::Repartition<std::uint16_t, ByteTag> words;
  const auto low = hn::Set(words, 0xFF);
  const auto first = hn::BitCast(words, a);
  const auto second = hn::BitCast(words, b);
  const auto even = hn::MulHigh(hn::ShiftLeft<8>(first), hn::And(second, low));
  const auto odd = hn::Mul(hn::ShiftRight<8>(first), hn::ShiftRight<8>(second));
  return hn::BitCast(ByteTag(), hn::Or(even, hn::AndNot(low, odd)));
#endif
}

template <bool darkens, bool is_between_rows>
struct Tinted {
  HWY_INLINE Bytes channel(Bytes colour, Bytes by, std::size_t at) const {
    const Bytes upper = load(rows.upper + at);
    const Bytes tint =
        scaled(by, is_between_rows ? hn::AverageRound(upper, load(rows.lower + at)) : upper);
    return darkens ? hn::SaturatedSub(colour, tint) : hn::SaturatedAdd(colour, tint);
  }

  // The tint is most of the colour, so the nearest knot will do for the rest.
  HWY_INLINE Channels operator()(const KnotBlend& heat, std::size_t x) const {
    const Bytes by = heat.of(strength);
    return {channel(ramp.red(heat.half), by, x),
            channel(ramp.green(heat.half), by, x + rows.stride),
            channel(ramp.blue(heat.half), by, x + 2 * rows.stride)};
  }

  RampLookup ramp;
  Lookup strength;
  TintRows rows;
};

template <typename Colouring>
HWY_INLINE void show_with(const Colouring& colouring, const ShowRow& addresses,
                          const Smoothing& smoothing, std::size_t width) {
  constexpr std::size_t pixel_bytes = 4;
  constexpr std::size_t cache_line_bytes = 64;
  constexpr std::size_t pixels_fetched_ahead = 256;
  const ShowRow row = addresses;  // A copy, which no store of a byte can alias.
  const Lookup rise(smoothing.rise);
  const Lookup fall(smoothing.fall);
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
    const Channels colour = colouring(KnotBlend(now), x);
    hn::StoreInterleaved4(colour.blue, colour.green, colour.red, all(255), ByteTag(),
                          x + byte_lanes <= width ? row.pixels + x * pixel_bytes : tail);
  }
  const std::size_t rest = width % byte_lanes;
  std::memcpy(row.pixels + (width - rest) * pixel_bytes, tail, rest * pixel_bytes);
}

void show_row(const ShowRow& row, const Smoothing& smoothing, const Ramp& ramp, std::size_t width) {
  show_with(Untinted{RampLookup(ramp)}, row, smoothing, width);
}

void show_tinted_row(const ShowRow& row, const Smoothing& smoothing, const Ramp& ramp,
                     const TintRows& tints, const Tinting& tinting, std::size_t width) {
  const RampLookup colours(ramp);
  const Lookup strength(tinting.strength);
  if (tinting.darkens) {
    show_with(Tinted<true, true>{colours, strength, tints}, row, smoothing, width);
  } else if (tints.upper != tints.lower) {
    show_with(Tinted<false, true>{colours, strength, tints}, row, smoothing, width);
  } else {
    show_with(Tinted<false, false>{colours, strength, tints}, row, smoothing, width);
  }
}

}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {

HWY_EXPORT(age_row);
HWY_EXPORT(passage_row);
HWY_EXPORT(state_row);
HWY_EXPORT(density_row);
HWY_EXPORT(show_row);
HWY_EXPORT(show_tinted_row);

void heat_by_age(const std::uint8_t* states, const Ageing& ageing, std::size_t width,
                 std::uint8_t* heats) {
  HWY_DYNAMIC_DISPATCH(age_row)(states, ageing, width, heats);
}

void heat_by_passage(const ShadeRows& passed, std::size_t width, std::uint8_t* heats) {
  HWY_DYNAMIC_DISPATCH(passage_row)(passed, width, heats);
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

void show_tinted_heat(const ShowRow& row, const Smoothing& smoothing, const Ramp& ramp,
                      const TintRows& tints, const Tinting& tinting, std::size_t width) {
  HWY_DYNAMIC_DISPATCH(show_tinted_row)(row, smoothing, ramp, tints, tinting, width);
}

}  // namespace petri
#endif
