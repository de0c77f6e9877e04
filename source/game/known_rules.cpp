#include "game/known_rules.h"

#include <fmt/format.h>
#include <algorithm>
#include <filesystem>
#include <set>

#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/paths.h"
#include "base/os/renaming.h"
#include "base/text.h"
#include "formats/rule_files.h"
#include "life/rules/marked_rule.h"

namespace petri {

std::vector<std::string> KnownRules::names() const {
  std::set<std::string> found;
  for (const Rule& met : search_.known) {
    if (!met.file()->is_widely_known) found.insert(met.name());
  }
  std::vector<std::string> folders = search_.folders;
  folders.push_back(search_.user_folder);
  for (const std::string& folder : folders) {
    std::error_code failure;
    for (std::filesystem::directory_iterator at(as_path(folder), failure);
         !failure && at != std::filesystem::end(at); at.increment(failure)) {
      const std::string name = at->path().stem().string();
      // Foo-shared only holds the colours of Foo-1 and Foo-2.
      if (!rule_extension_of(at->path().filename().string()).empty() && !name.starts_with('.') &&
          !name.ends_with("-shared"))
        found.insert(name);
    }
  }
  std::vector<std::string> names(found.begin(), found.end());
  std::ranges::stable_sort(names, {}, lower_case);
  return names;
}

void KnownRules::note(const Rule& rule) {
  const Rule plain = without_marks(rule);
  if (plain.file() == nullptr || (!search_.known.empty() && search_.known.back() == plain)) return;
  std::erase_if(search_.known, [&](const Rule& other) { return other.name() == plain.name(); });
  search_.known.push_back(plain);
}

void KnownRules::install(const Rule& offered) {
  const Rule rule = search_.under_free_name(offered);
  note(rule);
  const std::string path = fmt::format("{}/{}.rule", search_.user_folder, rule.name());
  bool is_there = false;
  failure_of([&] { is_there = load_rule_file(path) == rule; });
  if (is_there || search_.user_folder.empty()) return messages_.say("Rule " + rule.name());

  messages_.report_errors([&] {
    make_folders(search_.user_folder);
    std::string note;
    if (std::error_code failure; std::filesystem::exists(as_path(path), failure)) {
      std::string old = path + ".old";
      for (int number = 2; std::filesystem::exists(as_path(old), failure); ++number)
        old = fmt::format("{}.old{}", path, number);
      failure = rename_file(as_path(path), as_path(old));
      if (failure) throw FileError(fmt::format("cannot replace {}: {}", path, failure.message()));
      note = "; the one before is now " + as_path(old).filename().string();
    }
    write_file(path, rule.file()->text);
    messages_.say(fmt::format("Rule {}, added to your rules{}", rule.name(), note));
  });
}

}  // namespace petri
