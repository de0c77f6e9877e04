#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "render/contrast.h"
#include "render/heat.h"
#include "render/painter.h"

namespace petri {

// The heat and the heat shown (see heat.h) of every texel in view.
class HeatMap {
 public:
  // Takes on the sample's viewport. Texels that stay in view at the same zoom keep their heat.
  void follow(const Sample& sample);

  // Brings the heat up to date with the sample that it follows, and writes every pixel. Without
  // `ageing`, heat depends on the sample alone. `gain` scales each colour's distance from the
  // background.
  void paint(const Sample& sample, const Look& look, const std::optional<Ageing>& ageing,
             const Smoothing& smoothing, PixelRows pixels, double gain = 1);
  // About how far the texels' colours are from the background, before any gain.
  double mean_light(const Look& look) const;

 private:
  Viewport viewport_;
  Contrast contrast_;
  // Each row is `stride_` heats followed by `stride_` heats shown.
  std::size_t stride_ = 0;
  std::vector<std::uint8_t> rows_;
};

}  // namespace petri
