#include <fmt/format.h>
#include <png.h>

#include <vector>

#include "base/error.h"
#include "base/os/files.h"
#include "formats/image_file.h"

namespace petri {

void save_png(const std::string& path, const Picture& image) {
  std::vector<png_byte> rgb;
  rgb.reserve(3 * image.pixels.size());
  for (const std::uint32_t pixel : image.pixels) {
    for (const int shift : {16, 8, 0}) rgb.push_back(static_cast<png_byte>(pixel >> shift));
  }
  if (image.width < 1 || image.height < 1 ||
      std::ssize(image.pixels) != std::int64_t{image.width} * image.height) {
    throw Error(fmt::format("cannot write {}: the picture is empty", path));
  }
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = PNG_FORMAT_RGB};
  // Filtering does not help flat colours, and takes most of the time.
  png.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, rgb.data(), 0, nullptr) == 0) {
    throw Error(fmt::format("cannot write {}: {}", path, png.message));
  }
  write_file(path, std::string_view(bytes).substr(0, size));
}

}  // namespace petri
