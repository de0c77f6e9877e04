#include "render/hue.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/hue_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "render/heat-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {

// The shorter way round. It rounds toward `from`, so hues do not creep and gentle slopes last.
HWY_INLINE Bytes halfway(Bytes from, Bytes to) {
  const Bytes up = hn::Sub(to, from);
  const Bytes down = hn::Sub(from, to);
  return hn::IfThenElse(is_at_most(up, down), hn::Add(from, hn::ShiftRight<1>(up)),
                        hn::Sub(from, hn::ShiftRight<1>(down)));
}

HWY_INLINE Bytes heavier_hue(Bytes hue, Bytes weight, Bytes other_hue, Bytes other_weight) {
  return hn::IfThenElse(hn::Eq(weight, other_weight), halfway(hue, other_hue),
                        hn::IfThenElse(is_at_most(other_weight, weight), hue, other_hue));
}

void heaviest_row(const std::array<HueRow, 3>& rows, std::uint8_t toll, std::size_t width,
                  const HueRow& heaviest) {
  const auto [before, middle, after] = rows;
  const HueRow out = heaviest;
  for (std::size_t x = 0; x < width; x += byte_lanes) {
    const Bytes before_weight = load(before.weights + x);
    const Bytes after_weight = load(after.weights + x);
    const Bytes side_hue =
        heavier_hue(load(before.hues + x), before_weight, load(after.hues + x), after_weight);
    const Bytes side_weight = hn::SaturatedSub(hn::Max(before_weight, after_weight), all(toll));
    const Bytes weight = load(middle.weights + x);
    hn::StoreU(heavier_hue(load(middle.hues + x), weight, side_hue, side_weight), ByteTag(),
               out.hues + x);
    hn::StoreU(hn::Max(weight, side_weight), ByteTag(), out.weights + x);
  }
}

void inherit_row(const std::uint8_t* heats, const HueRow& parent_row, std::uint8_t drift,
                 std::size_t width, const HueRow& own_row) {
  const HueRow parents = parent_row;
  const HueRow own = own_row;
  for (std::size_t x = 0; x < width; x += byte_lanes) {
    const Bytes now = load(heats + x);
    const Bytes weight = load(own.weights + x);
    const Bytes hue = load(own.hues + x);
    const Bytes parent_weight = load(parents.weights + x);
    const Bytes parent_hue = load(parents.hues + x);
    const auto is_older = is_at_most(now, hn::Min(weight, all(heat::newborn - 1)));
    const auto keeps = hn::Or(hn::AndNot(hn::Eq(now, all(0)), is_older),  //
                              hn::Eq(parent_weight, all(0)));
    const Bytes inherited =
        hn::IfThenElse(is_at_most(parent_weight, weight), halfway(hue, parent_hue), parent_hue);
    hn::StoreU(hn::IfThenElse(keeps, hue, hn::Add(inherited, all(drift))), ByteTag(), own.hues + x);
    hn::StoreU(now, ByteTag(), own.weights + x);
  }
}

void hottest_row(const std::uint8_t* first_row, std::size_t stride, int rows, int side,
                 std::size_t width, std::uint8_t* heats) {
  for (std::size_t x = 0; x < width; x += byte_lanes) {
    Bytes hottest = load(first_row + x);
    for (int row = 1; row < rows; ++row)
      hottest = hn::Max(hottest, load(first_row + row * stride + x));
    hn::StoreU(hottest, ByteTag(), heats + x);
  }
  for (; side > 1; side /= 2) {
    heats[width] = 0;
    width = (width + 1) / 2;
    for (std::size_t x = 0; x < width; x += byte_lanes) {
      Bytes even;
      Bytes odd;
      hn::LoadInterleaved2(ByteTag(), heats + 2 * x, even, odd);
      hn::StoreU(hn::Max(even, odd), ByteTag(), heats + x);
    }
  }
}

void tint_row(const std::uint8_t* hues, const ShuffleTable& wheel, std::size_t width,
              std::uint8_t* tints) {
  const Lookup channel(wheel);
  for (std::size_t x = 0; x < width; x += byte_lanes)
    hn::StoreU(KnotBlend(load(hues + x)).of(channel), ByteTag(), tints + x);
}

void stretch_row(const std::uint8_t* tints, std::size_t width, std::uint8_t* stretched) {
  for (std::size_t x = 0; x < width; x += byte_lanes) {
    const Bytes own = load(tints + x);
    hn::StoreInterleaved2(hn::AverageRound(own, hn::AverageRound(own, load(tints + x - 1))),
                          hn::AverageRound(own, hn::AverageRound(own, load(tints + x + 1))),
                          ByteTag(), stretched + 2 * x);
  }
}

}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {

HWY_EXPORT(heaviest_row);
HWY_EXPORT(inherit_row);
HWY_EXPORT(hottest_row);
HWY_EXPORT(tint_row);
HWY_EXPORT(stretch_row);

void take_heaviest(const std::array<HueRow, 3>& rows, std::uint8_t toll, std::size_t width,
                   const HueRow& heaviest) {
  HWY_DYNAMIC_DISPATCH(heaviest_row)(rows, toll, width, heaviest);
}

void inherit_hues(const std::uint8_t* heats, const HueRow& parents, std::uint8_t drift,
                  std::size_t width, const HueRow& own) {
  HWY_DYNAMIC_DISPATCH(inherit_row)(heats, parents, drift, width, own);
}

void hottest_in_blocks(const std::uint8_t* first_row, std::size_t stride, int rows, int side,
                       std::size_t width, std::uint8_t* heats) {
  HWY_DYNAMIC_DISPATCH(hottest_row)(first_row, stride, rows, side, width, heats);
}

void tint_by_hue(const std::uint8_t* hues, const ShuffleTable& wheel, std::size_t width,
                 std::uint8_t* tints) {
  HWY_DYNAMIC_DISPATCH(tint_row)(hues, wheel, width, tints);
}

void stretch_tints(const std::uint8_t* tints, std::size_t width, std::uint8_t* stretched) {
  HWY_DYNAMIC_DISPATCH(stretch_row)(tints, width, stretched);
}

}  // namespace petri
#endif
