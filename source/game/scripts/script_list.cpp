#include "game/scripts/script_list.h"

#include <algorithm>
#include <filesystem>

#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "formats/text_encoding.h"
#include "scripting/script_run.h"
#include "scripting/shipped_scripts.h"

namespace petri {
namespace {

std::string opening_comment(std::string_view text) {
  std::string comment;
  for (std::string_view line : split(text, "\n")) {
    if (!line.starts_with("--") || line.starts_with("--[")) break;
    line = trimmed(line.substr(std::min(line.find_first_not_of('-'), line.size())));
    if (!comment.empty() && (line.empty() || line.starts_with("Author"))) break;
    comment.append(comment.empty() ? "" : " ").append(line);
  }
  return one_line(comment, ' ');
}

}  // namespace

std::string Script::name() const {
  return one_line(as_path(path).filename().string());
}

Script script_at(const std::string& path) {
  constexpr std::size_t most_comment_bytes = 600;
  Script script{path};
  failure_of([&] {
    script.purpose = opening_comment(
        plain_utf8(DiskFile(path, DiskFile::Mode::Read).read(0, most_comment_bytes)));
  });
  return script;
}

std::vector<Script> scripts_to_offer(const std::string& folder) {
  std::vector<Script> scripts;
  if (!can_run_scripts()) return scripts;
  std::error_code failure;
  std::error_code unknown;
  for (std::filesystem::directory_iterator item(as_path(folder), failure), end;
       !failure && item != end; item.increment(failure)) {
    const std::string path = item->path().string();
    if (is_script_path(path) && item->is_regular_file(unknown)) scripts.push_back(script_at(path));
  }
  std::ranges::sort(scripts, {}, [](const Script& script) { return lower_case(script.path); });
  for (const ShippedScript& own : shipped_scripts())
    scripts.push_back({std::string(own.name), std::string(own.purpose), own.text});
  return scripts;
}

bool script_matches(const Script& script, std::string_view query) {
  const std::string text = lower_case("run scripts " + script.name() + " " + script.purpose);
  const std::string wanted = lower_case(query);
  return std::ranges::all_of(split(wanted, " "), [&](std::string_view word) {
    return text.find(word) != std::string::npos;
  });
}

}  // namespace petri
