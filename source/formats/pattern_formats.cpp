#include "formats/pattern_formats.h"

#include <algorithm>

#include "base/text.h"
#include "formats/rule_files.h"
#include "formats/spoken_list.h"

namespace petri {
namespace {

// In lower case, without a final ".gz".
std::string uncompressed_name(std::string_view path) {
  std::string name = lower_case(path);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  return name;
}

const PatternFormat* format_named_by(std::string_view name) {
  for (const PatternFormat* const format : pattern_formats) {
    for (const std::string_view extension : format->extensions) {
      if (!extension.empty() && name.ends_with(extension)) return format;
    }
  }
  return nullptr;
}

}  // namespace

std::vector<const PatternFormat*> writable_formats() {
  std::vector<const PatternFormat*> formats(pattern_formats.begin(), pattern_formats.end());
  std::erase_if(formats, [](const PatternFormat* format) { return format->write == nullptr; });
  return formats;
}

std::string readable_format_names() {
  std::vector<std::string> names(pattern_formats.size());
  std::ranges::transform(pattern_formats, names.begin(), &PatternFormat::name);
  return spoken_list(names, "and");
}

std::string writable_extensions() {
  std::vector<std::string> extensions;
  for (const PatternFormat* const format : writable_formats()) {
    extensions.emplace_back(format->extensions.front());
  }
  return spoken_list(extensions, "or");
}

const PatternFormat* pattern_format_for(std::string_view path) {
  if (path == "-") return &rle_format;
  const PatternFormat* const format = format_named_by(uncompressed_name(path));
  return format != nullptr && format->write != nullptr ? format : nullptr;
}

bool has_pattern_extension(std::string_view path) {
  const std::string name = uncompressed_name(path);
  return name == "-" || name.ends_with(".txt") || name.ends_with(".rule") ||
         format_named_by(name) != nullptr;
}

bool has_openable_extension(std::string_view path) {
  return has_pattern_extension(path) || is_older_rule_file(path) ||
         lower_case(path).ends_with(".zip");
}

}  // namespace petri
