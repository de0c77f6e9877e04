#pragma once

#include <cmath>
#include <cstdint>

namespace petri {

// 0xAARRGGBB, not premultiplied.
using Argb = std::uint32_t;

inline constexpr std::uint8_t alpha_of(Argb colour) {
  return static_cast<std::uint8_t>(colour >> 24);
}

// With its alpha multiplied by `opacity`.
inline Argb faded(Argb colour, float opacity) {
  const auto alpha = static_cast<Argb>(std::lround(static_cast<float>(alpha_of(colour)) * opacity));
  return alpha << 24 | (colour & 0xFFFFFFU);
}

}  // namespace petri
