#include <algorithm>
#include <array>

#include "base/text.h"
#include "formats/image_file.h"
#include "formats/pattern_file.h"

namespace petri {
namespace {

// In lower case, without its dot or a final ".gz".
std::string pattern_extension(std::string_view path) {
  std::string name = lower_case(path);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  const std::size_t dot = name.rfind('.');
  return dot == std::string::npos ? "" : name.substr(dot + 1);
}

}  // namespace

std::optional<PatternFormat> pattern_format_for(std::string_view path) {
  const std::string extension = pattern_extension(path);
  if (path == "-" || extension == "rle") return PatternFormat::Rle;
  if (extension == "cells") return PatternFormat::Plaintext;
  if (extension == "lif" || extension == "life") return PatternFormat::Life106;
  if (extension == "mc") return PatternFormat::Macrocell;
  return std::nullopt;
}

bool has_pattern_extension(std::string_view path) {
  constexpr std::array<std::string_view, 4> only_read{"mcl", "l", "txt", "apg"};
  return pattern_format_for(path) || std::ranges::count(only_read, pattern_extension(path)) != 0;
}

std::optional<ImageFormat> image_format_for(std::string_view path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".png")) return ImageFormat::Png;
  if (name.ends_with(".gif")) return ImageFormat::Gif;
  return std::nullopt;
}

}  // namespace petri
