#include "formats/read/zipped_pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.h"
#include "formats/limits.h"
#include "formats/pattern_formats.h"
#include "formats/read/recognition.h"
#include "formats/rule_files.h"
#include "formats/text_encoding.h"
#include "formats/zip_reader.h"
#include "life/rules/rule_file.h"

namespace petri {
namespace {

enum class ZippedKind { Pattern, MaybePattern, Rule, Script, Other };
using PathsByKind = std::map<ZippedKind, std::vector<std::string>>;

ZippedKind zipped_kind_of(std::string_view path) {
  const std::string name = lower_case(path.substr(path.rfind('/') + 1));
  // macOS adds a hidden twin of each file.
  if (name.starts_with('.')) return ZippedKind::Other;
  if (!rule_extension_of(name).empty()) return ZippedKind::Rule;
  if (name.ends_with(".lua") || name.ends_with(".py") || name.ends_with(".pl"))
    return ZippedKind::Script;
  if (name.ends_with(".txt") || name.find('.') == std::string::npos)
    return name.find("readme") == std::string::npos ? ZippedKind::MaybePattern : ZippedKind::Other;
  return has_pattern_extension(name) ? ZippedKind::Pattern : ZippedKind::Other;
}

[[noreturn]] void refuse_zip_without_pattern(std::string_view name, const PathsByKind& paths) {
  std::string_view cause = "there is no pattern in this zip file";
  if (paths.contains(ZippedKind::Rule))
    cause = "this zip file has rules but no pattern; to add them to yours, unpack it and open them";
  if (paths.contains(ZippedKind::Script))
    cause =
        "this zip file has one of Golly's scripts, which must be unpacked to run, and no pattern";
  throw Error(fmt::format("{}: {}", name, cause));
}

// Of those with one name, the first that has a table or tree is the one that is used.
std::vector<AttachedRule> unzip_rules(ZipReader& zip, const std::vector<std::string>& paths,
                                      std::string_view name, const Checkpoint& checkpoint) {
  const auto bytes_at = [&](const std::string& path) {
    return zip.unpack(path, max_rule_file_bytes, checkpoint);
  };
  std::vector<AttachedRule> rules;
  for (const std::string_view extension : rule_extensions) {
    for (const std::string& path : paths) {
      if (rule_extension_of(path) != extension) continue;
      rules.push_back(gather_rule_file(path, bytes_at).value());
      rules.back().source_name = fmt::format("{}: {}", name, path);
    }
  }
  return rules;
}

}  // namespace

ZippedPattern unzip_pattern(std::string bytes, std::string_view name, std::uint64_t max_bytes,
                            const Checkpoint& checkpoint) {
  ZipReader zip(std::move(bytes), name, max_bytes);
  PathsByKind paths;
  for (const std::string& path : zip.paths()) paths[zipped_kind_of(path)].push_back(path);
  std::vector<std::string>& patterns = paths[ZippedKind::Pattern];
  if (patterns.empty()) {
    for (const std::string& path : paths[ZippedKind::MaybePattern]) {
      const std::string text = plain_utf8(zip.unpack(path, max_text_bytes, checkpoint).value());
      if (find_pattern(text, checkpoint) || !rule_name_in(text).empty()) patterns.push_back(path);
    }
  }
  if (patterns.empty()) refuse_zip_without_pattern(name, paths);
  const std::string& chosen = *std::ranges::min_element(
      patterns, {}, [](const std::string& path) { return std::ranges::count(path, '/'); });

  ZippedPattern zipped{
      .bytes = zip.unpack(chosen, max_text_bytes, checkpoint).value(),
      .name = fmt::format("{}: {}", name, chosen),
      .rules = unzip_rules(zip, paths[ZippedKind::Rule], name, checkpoint.stage(1, 1))};
  if (patterns.size() > 1) {
    zipped.warnings.push_back(
        fmt::format("{}: of its {} patterns only {} was opened; unpack it to open the others", name,
                    format_count(patterns.size()), chosen));
  }
  if (const std::vector<std::string>& scripts = paths[ZippedKind::Script]; !scripts.empty()) {
    zipped.warnings.push_back(fmt::format("{}: Petri does not run its script{} {}", name,
                                          scripts.size() > 1 ? "s, such as" : "", scripts.front()));
  }
  return zipped;
}

}  // namespace petri
