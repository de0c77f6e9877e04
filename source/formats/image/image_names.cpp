#include "base/text.h"
#include "formats/image_file.h"

namespace petri {

std::optional<ImageFormat> image_format_for(std::string_view path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".png")) return ImageFormat::Png;
  if (name.ends_with(".gif")) return ImageFormat::Gif;
  return std::nullopt;
}

}  // namespace petri
