#include "render/smooth_scaling.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>
#include <vector>

namespace petri {
namespace {

// A pixel covers at most two texels along an axis.
struct Coverage {
  int first = 0;
  int second = 0;
  std::uint32_t second_share = 0;  // Of 256.
};

std::vector<Coverage> coverage_along(const ScaledAxis& axis) {
  std::vector<Coverage> pixels(axis.pixels);
  for (int pixel = 0; pixel < axis.pixels; ++pixel) {
    const double start = axis.first_texel + pixel / axis.pixels_a_texel;
    const double in_first = (std::floor(start) + 1 - start) * axis.pixels_a_texel;
    const auto first =
        static_cast<int>(floor_mod(static_cast<std::int64_t>(std::floor(start)), axis.texels));
    pixels[pixel] = {first, (first + 1) % axis.texels,
                     static_cast<std::uint32_t>(std::lround(256 * std::max(0.0, 1 - in_first)))};
  }
  return pixels;
}

// Two channels at a time, with room between them for the products.
std::uint32_t mixed_pixels(std::uint32_t first, std::uint32_t second, std::uint32_t second_share) {
  constexpr std::uint32_t mask = 0x00FF00FF;
  const auto mix = [&](int shift) {
    return (first >> shift & mask) * (256 - second_share) + (second >> shift & mask) * second_share;
  };
  return (mix(0) >> 8 & mask) | (mix(8) & ~mask);
}

void mix_rows(const std::uint8_t* first, const std::uint8_t* second, std::uint16_t second_share,
              std::size_t bytes, std::uint8_t* out) {
  const auto first_share = static_cast<std::uint16_t>(256 - second_share);
  for (std::size_t at = 0; at < bytes; ++at)
    out[at] = static_cast<std::uint16_t>(first[at] * first_share + second[at] * second_share) >> 8;
}

}  // namespace

void scale_smoothly(std::span<const std::uint32_t> texels, const ScaledAxis& across,
                    const ScaledAxis& down, PixelRows pixels) {
  const std::vector<Coverage> columns = coverage_along(across);
  const std::size_t row_bytes = columns.size() * sizeof(std::uint32_t);
  // Each row of texels is widened once, for all the rows of pixels that cover it.
  struct WideRow {
    int index = -1;
    std::vector<std::uint32_t> pixels;
  };
  WideRow upper;
  WideRow lower;
  const auto widened = [&](int index, WideRow& row) {
    if (std::exchange(row.index, index) != index) {
      const std::uint32_t* const from = &texels[std::size_t{1} * index * across.texels];
      row.pixels.resize(columns.size());
      std::ranges::transform(columns, row.pixels.begin(), [from](const Coverage& column) {
        return mixed_pixels(from[column.first], from[column.second], column.second_share);
      });
    }
    return reinterpret_cast<const std::uint8_t*>(row.pixels.data());
  };
  auto* out = static_cast<std::uint8_t*>(pixels.first_row);
  for (const Coverage& row : coverage_along(down)) {
    if (lower.index == row.first) std::swap(upper, lower);
    const std::uint8_t* const first = widened(row.first, upper);
    if (row.second_share == 0) {
      std::memcpy(out, first, row_bytes);
    } else {
      mix_rows(first, widened(row.second, lower), static_cast<std::uint16_t>(row.second_share),
               row_bytes, out);
    }
    out += pixels.pitch_bytes;
  }
}

}  // namespace petri
