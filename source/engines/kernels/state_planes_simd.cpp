#include <cstdint>
#include <cstring>

#include "engines/kernels/state_planes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/kernels/state_planes_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lookup-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {
namespace {

constexpr int state_lanes = hn::MaxLanes(ByteTag());

void spread_planes(Planes planes, std::size_t words, std::uint8_t* states) {
  const ByteTag tag;
  for (std::size_t word = 0; word < words; ++word, states += 64) {
    Bytes sums[64 / state_lanes];
    for (Bytes& sum : sums) sum = hn::Zero(tag);
    for (int plane = 0; plane < planes.count; ++plane) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, planes.bytes + plane * planes.stride_bytes + 8 * word, sizeof bits);
      const Bytes worth = hn::Set(tag, plane == 0 ? 1 : 1 << (plane - 1));
      for (int part = 0; part < 64 / state_lanes; ++part) {
        const std::uint64_t rest = bits >> part * state_lanes;
        const auto is_set = hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&rest));
        sums[part] = hn::Add(sums[part], hn::IfThenElseZero(is_set, worth));
      }
    }
    for (int part = 0; part < 64 / state_lanes; ++part)
      hn::StoreU(sums[part], tag, states + part * state_lanes);
  }
}

void split_states(const std::uint8_t* states, std::size_t words, Planes planes) {
  const ByteTag tag;
  for (std::size_t word = 0; word < words; ++word, states += 64) {
    for (int plane = 0; plane < planes.count; ++plane) {
      const Bytes less = hn::Set(tag, plane == 0 ? 0 : 1);
      const Bytes tested = hn::Set(tag, plane == 0 ? 255 : 1 << (plane - 1));
      std::uint64_t bits = 0;
      for (int x = 0; x < 64; x += state_lanes) {
        const Bytes code = hn::SaturatedSub(hn::LoadU(tag, states + x), less);
        std::uint64_t part = 0;
        hn::StoreMaskBits(tag, hn::Ne(hn::And(code, tested), hn::Zero(tag)),
                          reinterpret_cast<std::uint8_t*>(&part));
        bits |= part << x;
      }
      std::memcpy(planes.bytes + plane * planes.stride_bytes + 8 * word, &bits, sizeof bits);
    }
  }
}

}  // namespace
}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {

HWY_EXPORT(spread_planes);
HWY_EXPORT(split_states);

void states_from_planes(Planes planes, std::size_t words, std::uint8_t* states) {
  HWY_DYNAMIC_DISPATCH(spread_planes)(planes, words, states);
}

void planes_from_states(const std::uint8_t* states, std::size_t words, Planes planes) {
  HWY_DYNAMIC_DISPATCH(split_states)(states, words, planes);
}

}  // namespace petri
#endif
