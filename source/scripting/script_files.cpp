#include "scripting/script_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <random>

#include "base/os/folders.h"
#include "base/os/paths.h"
#include "base/os/shared_data.h"
#include "base/text.h"
#include "formats/text_encoding.h"

namespace petri {
namespace {

namespace fs = std::filesystem;

// Empty if that fails, or if it ends in a link to nowhere, which a write would follow.
fs::path without_links(const std::string& path) {
  std::error_code failure;
  const fs::path real = fs::weakly_canonical(as_path(full_path(path)), failure);
  if (failure || fs::is_symlink(real, failure)) return {};
  return real.has_filename() ? real : real.parent_path();
}

// The rest of the path, if it is the root or below it.
std::optional<fs::path> part_below(const fs::path& root, const fs::path& path) {
  if (root.empty() || path.empty()) return std::nullopt;
  auto [root_part, part] = std::mismatch(root.begin(), root.end(), path.begin(), path.end());
  if (root_part != root.end()) return std::nullopt;
  fs::path rest;
  for (; part != path.end(); ++part) rest /= *part;
  return rest;
}

bool is_hidden(const fs::path& path) {
  return std::any_of(path.begin(), path.end(),
                     [](const fs::path& part) { return part.string().starts_with('.'); });
}

std::string golly_folder_for(const std::string& script_folder) {
  std::error_code unknown;
  for (fs::path folder = as_path(script_folder); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (fs::exists(folder / "Scripts/Lua/gplus/init.lua", unknown)) return folder.string();
  }
  const std::string scripts = find_shared_data("golly/Scripts");
  return scripts.empty() ? "" : as_path(scripts).parent_path().string();
}

}  // namespace

bool is_script_path(std::string_view path) {
  return lower_case(path).ends_with(".lua");
}

ScriptFiles::ScriptFiles(const ScriptRequest& request)
    : data_folder_(full_path(request.data_folder + "/script-data")) {
  script_folder_ =
      request.text ? data_folder_ : as_path(full_path(request.path)).parent_path().string();
  golly_folder_ = golly_folder_for(script_folder_);
  // A script that was saved in the home folder must not find the keys that are kept there.
  grant(script_folder_, Use::Read, false);
  if (!request.text) allow(full_path(request.path), Use::Read);
  allow(data_folder_, Use::Write);
  for (const char* const name : {"/patterns", "/rules"})
    allow(full_path(request.data_folder + name), Use::Read);
  for (const char* const name : {"/Patterns", "/Rules", "/Scripts"}) {
    // That folder may have come with the script, and its links may lead anywhere.
    const std::string folder = golly_folder_ + name;
    if (!golly_folder_.empty() &&
        part_below(without_links(golly_folder_), without_links(folder)) == name + 1)
      grant(folder, Use::Read, false);
  }
  for (const std::string& folder : request.rules.folders) allow(full_path(folder), Use::Read);
  for (const std::string& folder : request.allowed_folders) allow(full_path(folder), Use::Write);
}

void ScriptFiles::remove_temporary_folder() const {
  std::error_code ignored;
  if (!temporary_folder_.empty()) fs::remove_all(as_path(temporary_folder_), ignored);
}

const std::string& ScriptFiles::data_folder() {
  make_folders(rules_folder());
  return data_folder_;
}

const std::string& ScriptFiles::temporary_folder() {
  if (!temporary_folder_.empty()) return temporary_folder_;
  std::random_device random;
  const fs::path name = fmt::format("petri-script-{:08x}{:08x}", random(), random());
  const std::string folder = (fs::temp_directory_path() / name).string();
  make_folders(folder);
  allow(folder, Use::Write);
  return temporary_folder_ = folder;
}

bool ScriptFiles::is_scratch(const std::string& resolved_path) const {
  return std::ranges::any_of(std::array{data_folder_, temporary_folder_}, [&](const auto& folder) {
    return !folder.empty() && part_below(without_links(folder), as_path(resolved_path));
  });
}

void ScriptFiles::allow(const std::string& path, Use use) {
  grant(path, use, true);
}

void ScriptFiles::grant(const std::string& path, Use use, bool includes_hidden) {
  grants_.push_back({without_links(full_path(path, script_folder_)), use, includes_hidden});
}

std::string ScriptFiles::resolve(std::string_view path, Use use) const {
  if (path.empty() || path.find('\0') != std::string_view::npos)
    throw Error(fmt::format("'{}' is not the name of a file", one_line(path)));
  const std::string full = full_path(std::string(path), script_folder_);
  const fs::path real = without_links(full);
  const auto covers = [&](const Grant& each) {
    const std::optional<fs::path> rest = part_below(each.root, real);
    return rest && each.use >= use && (each.includes_hidden || !is_hidden(*rest));
  };
  if (!std::ranges::any_of(grants_, covers)) {
    throw Error(fmt::format("{}: a script may {}, and what you pick or allow", full,
                            use == Use::Read
                                ? "read only its own folder, the pattern and rule folders"
                                : "write only to its data and temporary folders"));
  }
  std::error_code unknown;
  if (fs::is_other(real, unknown))
    throw Error(fmt::format("{}: a script may use only ordinary files", full));
  return real.string();
}

}  // namespace petri
