#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "render/contrast.h"
#include "render/exposure.h"
#include "render/heat.h"
#include "render/hue_map.h"
#include "render/painter.h"

namespace petri {

// What has happened since the picture before. By default, heat depends on the sample alone.
struct HeatStep {
  std::optional<Ageing> ageing;
  std::uint8_t state_fading = heat::trail;  // Without ageing, what a trail loses.
  bool takes_passage = false;               // See Sample::passed.
  Smoothing smoothing;
  double gain = 1;  // Scales each colour's distance from the background.
  // If colours are inherited, the time that has been played.
  std::optional<double> hue_seconds;
};

// The heat and the heat shown (see heat.h) of every texel in view.
class HeatMap {
 public:
  // Takes on the sample's viewport. Texels that stay in view at the same zoom keep their heat.
  void follow(const Sample& sample);

  // Brings the heat up to date with the sample that it follows, and writes every pixel.
  void paint(const Sample& sample, const Look& look, const HeatStep& step, PixelRows pixels);
  void forget_additions() {
    if (hues_) hues_->forget_additions();
  }
  // Those that it paints in. Unless it last inherited colours, they have no tints.
  TintedRamp colours(const Sample& sample, const Look& look, double gain) const;
  // By a few thousand texels, of all or of those over `watched`.
  HeatShares shares(const CellRect& watched, CellSize period) const;

 private:
  std::uint8_t* heats_of(int y) { return &rows_[2 * stride_ * y]; }

  Viewport viewport_;
  Contrast contrast_;
  // Each row is `stride_` heats followed by `stride_` heats shown.
  std::size_t stride_ = 0;
  std::vector<std::uint8_t> rows_;
  std::optional<HueMap> hues_;  // While colours are inherited.
};

}  // namespace petri
