// Included once for each instruction set.
#if defined(PETRI_RENDER_HEAT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_RENDER_HEAT_INL_H
#undef PETRI_RENDER_HEAT_INL_H
#else
#define PETRI_RENDER_HEAT_INL_H
#endif

#include "base/lookup-inl.h"
#include "render/heat.h"

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {

inline constexpr std::size_t byte_lanes = hn::MaxLanes(ByteTag());

HWY_INLINE Bytes all(std::uint8_t value) {
  return hn::Set(ByteTag(), value);
}

HWY_INLINE Bytes load(const std::uint8_t* from) {
  return hn::LoadU(ByteTag(), from);
}

HWY_INLINE Bytes knot_of(Bytes heats) {
  return hn::ShiftRight<4>(heats);
}

// Highway 1.0.3 cannot order unsigned bytes on every target, but it can subtract them.
HWY_INLINE auto is_at_most(Bytes value, Bytes limit) {
  return hn::Eq(hn::SaturatedSub(value, limit), all(0));
}

// Between two knots a channel goes in quarters: the weights 1/4, 1/4 and 1/2 each go to the lower
// knot or to the upper, and averaging needs no multiplication. The first knot follows the last.
struct KnotBlend {
  explicit KnotBlend(Bytes heats)
      : lower(knot_of(heats)),
        quarter(knot_of(hn::Add(heats, hn::ShiftLeft<2>(hn::And(heats, all(4)))))),
        half(knot_of(hn::Add(heats, all(heat::per_knot / 2)))) {}

  HWY_INLINE Bytes of(const Lookup& channel) const {
    return hn::AverageRound(hn::AverageRound(channel(lower), channel(quarter)), channel(half));
  }

  Bytes lower;
  Bytes quarter;
  Bytes half;
};

}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
