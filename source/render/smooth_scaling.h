#pragma once

#include <cstdint>
#include <span>

#include "render/painter.h"

namespace petri {

// Where pixels lie over texels along one axis, to a fraction of either.
struct ScaledAxis {
  int texels = 0;
  int pixels = 0;
  double first_texel = 0;     // Where the first pixel begins.
  double pixels_a_texel = 1;  // From 1 up.
};

// Gives each pixel the mean of what it covers, so that cells stay sharp and yet move and grow by
// less than a pixel. Past their edges, the texels repeat.
void scale_smoothly(std::span<const std::uint32_t> texels, const ScaledAxis& across,
                    const ScaledAxis& down, PixelRows pixels);

}  // namespace petri
