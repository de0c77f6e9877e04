#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "formats/image_file.h"

namespace petri {
namespace {

// Red, green and blue, 21 bits apart, so that one multiplication weighs all three.
constexpr int weight_bits = 12;

std::uint64_t spread_channels(std::uint64_t pixel) {
  return (pixel & 0xFF0000) << 26 | (pixel & 0xFF00) << 13 | (pixel & 0xFF);
}

std::uint32_t weighed_pixel(std::uint64_t sum) {
  sum = (sum + (spread_channels(0x010101) << (weight_bits - 1))) >> weight_bits;
  return static_cast<std::uint32_t>((sum >> 26 & 0xFF0000) | (sum >> 13 & 0xFF00) | (sum & 0xFF));
}

// How much of one pixel of the source lies under a pixel of the result.
struct Overlap {
  std::size_t from = 0;
  std::uint64_t weight = 0;
};

// For each pixel of the result along one side. Its weights add up to exactly one.
std::vector<std::vector<Overlap>> overlaps_along(std::int64_t from_count, std::int64_t to_count) {
  std::vector<std::vector<Overlap>> all(to_count);
  for (std::int64_t to = 0; to < to_count; ++to) {
    const std::int64_t start = to * from_count;
    std::int64_t given = 0;
    for (std::int64_t from = start / to_count; from * to_count < start + from_count; ++from) {
      const std::int64_t covered = std::min((from + 1) * to_count - start, from_count);
      const std::int64_t weight = (covered << weight_bits) / from_count - given;
      all[to].push_back({static_cast<std::size_t>(from), static_cast<std::uint64_t>(weight)});
      given += weight;
    }
  }
  return all;
}

}  // namespace

Picture fitted(const Picture& image, int width, int height, std::uint32_t margin) {
  const double scale = std::min(static_cast<double>(width) / image.width,
                                static_cast<double>(height) / image.height);
  const auto side = [&](int pixels, int most) {
    return std::clamp(static_cast<int>(std::ceil(pixels * scale - 1e-6)), 1, most);
  };
  const auto columns = overlaps_along(image.width, side(image.width, width));
  const auto rows = overlaps_along(image.height, side(image.height, height));
  Picture result{width, height,
                 std::vector<std::uint32_t>(static_cast<std::size_t>(width) * height, margin)};
  std::size_t at = (height - rows.size()) / 2 * width + (width - columns.size()) / 2;
  std::vector<std::uint64_t> line(image.width);
  for (const std::vector<Overlap>& row : rows) {
    std::ranges::fill(line, 0);
    for (const auto& [y, weight] : row) {
      const std::uint32_t* pixel = &image.pixels[y * line.size()];
      for (std::uint64_t& sum : line) sum += weight * spread_channels(*pixel++);
    }
    for (std::uint64_t& sum : line) sum = spread_channels(weighed_pixel(sum));
    for (const std::vector<Overlap>& column : columns) {
      std::uint64_t sum = 0;
      for (const auto& [x, weight] : column) sum += weight * line[x];
      result.pixels[at++] = 0xFF000000 | weighed_pixel(sum);
    }
    at += width - columns.size();
  }
  return result;
}

}  // namespace petri
