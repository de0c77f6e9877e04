#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace petri {

// Rows from the top, with no padding. A pixel is 0xAARRGGBB, and its alpha is ignored.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;
};

enum class ImageFormat { Png, Gif };

// By extension, in any letter case.
std::optional<ImageFormat> image_format_for(std::string_view path);

// Replaces the file whole or not at all. Throws an Error.
void save_png(const std::string& path, const Picture& image);

// The largest copy that fits this size, in the middle of a `margin` of that colour. Each pixel is
// the mean of what it covers. Neither size may be empty.
Picture fitted(const Picture& image, int width, int height, std::uint32_t margin);

}  // namespace petri
