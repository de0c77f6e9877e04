#pragma once

#include <cstdint>
#include <memory>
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

// A GIF that loops for ever, written a frame at a time. The file is replaced by finish(); without
// that call it stays as it was. Every failure is an Error.
class GifWriter {
 public:
  explicit GifWriter(const std::string& path);
  ~GifWriter();

  // All frames have one size, of at most 65535 a side. A frame that changes pixels to more than 255
  // colours is reduced to that many. `seconds` is rounded to hundredths, and is at least 0.02, as
  // browsers slow down anything shorter.
  void add_frame(const Picture& image, double seconds);
  // Needs at least one frame.
  void finish();

 private:
  class Encoder;
  std::unique_ptr<Encoder> encoder_;
};

}  // namespace petri
