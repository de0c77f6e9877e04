#include "render/contrast.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace petri {
namespace {

// The square roots of the shades that 2% and 98% of the texels with cells do not exceed. Roots keep
// thin ash apart from thinner, even beside a fresh soup.
std::pair<double, double> usual_shades(const Sample& sample) {
  std::array<std::size_t, 256> counts{};
  // Odd, so that it does not keep meeting the same part of a regular pattern.
  const std::size_t stride = sample.texels.size() / 32768 | 1;
  for (std::size_t at = 0; at < sample.texels.size(); at += stride) ++counts[sample.texels[at]];
  counts[0] = 0;
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  const auto shade_at = [&](std::size_t percent) {
    return std::sqrt(std::ranges::lower_bound(counts, (counts.back() * percent + 99) / 100) -
                     counts.begin());
  };
  return {shade_at(2), shade_at(98)};
}

}  // namespace

std::optional<Contrast::Table> Contrast::follow(const Sample& sample) {
  constexpr int least_shrink = 3;
  constexpr double least_shades = 8;  // Fewer would show only the rounding.
  const int shrink = sample.is_activity ? 0 : sample.viewport.shrink;
  const double step = std::exchange(shrink_, shrink) == shrink ? 0.3 : 1;
  if (shrink < least_shrink) return std::nullopt;

  const auto [low, high] = usual_shades(sample);
  low_ = std::lerp(low_, low, step);
  high_ = std::lerp(high_, high, step);
  const double span = std::max(high_ - low_, least_shades / std::max(low_ + high_, 2.0));
  Table table{};
  for (int shade = 1; shade < std::ssize(table); ++shade) {
    // The second slope undoes the curve of heat_by_density, and leaves only the densest bright.
    const double share = 0.5 + (std::sqrt(shade) - (low_ + high_) / 2) / span;
    const double spread =
        share < 0.75 ? std::lerp(0, 24, share / 0.75) : std::lerp(24, 80, 4 * share - 3);
    table[shade] = static_cast<std::uint8_t>(std::clamp(spread, 1.0, 255.0));
  }
  return table;
}

}  // namespace petri
