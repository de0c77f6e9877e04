#include "formats/rule_files.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "formats/read/lines.h"
#include "formats/text_encoding.h"
#include "life/rules/rule_file.h"

namespace petri {
namespace {

// Lines such as "color = 1 255 0 0" and "gradient = 255 0 0 0 0 255", as a .rule file has them.
std::string colours_section_of(std::string_view older_text) {
  std::string section = "@COLORS\n";
  for (std::string_view line : split(older_text, "\n")) {
    if (!take_prefix(line, "color") && !take_prefix(line, "gradient")) continue;
    take_prefix(line, "=");
    section.append(line) += '\n';
  }
  return section;
}

}  // namespace

std::string_view rule_extension_of(std::string_view path) {
  const std::string lower = lower_case(path);
  for (const std::string_view extension : rule_extensions) {
    if (lower.ends_with(extension)) return extension;
  }
  return {};
}

bool is_older_rule_file(std::string_view path) {
  const std::string_view extension = rule_extension_of(path);
  return !extension.empty() && extension != rule_extensions.front();
}

std::optional<AttachedRule> gather_rule_file(const std::string& path, const FileFinder& bytes_at) {
  std::optional<std::string> bytes = bytes_at(path);
  if (!bytes) return std::nullopt;
  AttachedRule rule{plain_utf8(std::move(*bytes)), path};
  const auto text_at = [&](const std::string& other) {
    return plain_utf8(bytes_at(other).value_or(""));
  };
  const std::string_view extension = rule_extension_of(path);
  const std::string stem = path.substr(0, path.size() - extension.size());
  const std::size_t name_start = stem.find_last_of("/\\") + 1;

  if (is_older_rule_file(path) && rule_name_in(rule.text).empty()) {
    rule.text = fmt::format("@RULE {}\n{}\n{}\n{}", stem.substr(name_start),
                            extension == ".tree" ? "@TREE" : "@TABLE", rule.text,
                            colours_section_of(text_at(stem + ".colors")));
    rule.first_line -= 2;
  } else if (const std::size_t hyphen = stem.rfind('-');
             hyphen != std::string::npos && hyphen >= name_start &&
             rule.text.find("@T") != std::string::npos) {
    // Foo-1 and Foo-2 may leave their colours and names to Foo-shared.
    rule.text += "\n" + text_at(stem.substr(0, hyphen) + "-shared.rule");
  }
  return rule;
}

}  // namespace petri
