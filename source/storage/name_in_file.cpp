#include "storage/name_in_file.h"

#include <algorithm>
#include <utility>

#include "base/os/files.h"
#include "base/text.h"
#include "formats/gzip.h"
#include "formats/limits.h"
#include "formats/pattern_file.h"
#include "formats/text_encoding.h"

namespace petri {
namespace {

// What follows "#N", "!Name:" or "#D Name:". Empty for any other line.
std::string_view name_in_line(std::string_view line) {
  const auto take = [&](std::string_view prefix) {
    if (lower_case(line.substr(0, prefix.size())) != prefix) return false;
    line = trimmed(line.substr(prefix.size()));
    return true;
  };
  const bool is_name = take("#n ") || take("#n\t") || ((take("!") || take("#d")) && take("name:"));
  return is_name ? line : std::string_view();
}

// The part of `text` that is its name. One below the first cells would be another pattern's.
std::string_view name_in_text(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  constexpr std::string_view comment_and_header_starts = "#!xX[";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  while (!text.empty()) {
    const std::size_t length = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
    const std::string_view line = trimmed(text.substr(0, length));
    if (!line.empty() && comment_and_header_starts.find(line.front()) == std::string_view::npos)
      break;
    if (const std::string_view name = name_in_line(line); !name.empty()) return name;
    text.remove_prefix(length);
  }
  return {};
}

void set_name_in_snapshot(const std::string& path, std::string_view name) {
  LoadedPattern loaded = load_pattern(path);
  // Writing it again would drop what the reader left out.
  if (loaded.info.name.empty() || !loaded.warnings.empty()) return;
  loaded.info.name = name;
  save_pattern(path, loaded.world, loaded.info);
}

}  // namespace

void set_name_in_file(const std::string& path, std::string_view name) {
  if (pattern_format_for(path) == &snapshot_format) return set_name_in_snapshot(path, name);
  std::string text = read_file(path, max_text_bytes);
  const bool gzipped = is_gzip(text);
  if (gzipped) text = gunzip(text, path, max_unpacked_bytes(text.size()), {}).text;
  const bool has_wide_characters = text.find('\0') != std::string::npos;
  if (has_wide_characters) text = plain_utf8(std::move(text));
  const std::string_view old = name_in_text(text);
  if (old.empty() || old == name) return;
  text.replace(static_cast<std::size_t>(old.data() - text.data()), old.size(), name);
  if (!gzipped) return write_file(path, text);
  SafeFile file(path);
  GzipPacker packer([&](std::string_view bytes) { file.write(bytes); });
  packer.write(text);
  packer.finish();
  file.commit();
}

}  // namespace petri
