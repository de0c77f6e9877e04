#include "storage/library.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/os/paths.h"
#include "base/os/renaming.h"
#include "base/os/shared_data.h"
#include "base/text.h"
#include "life/pattern_builder.h"
#include "storage/file_names.h"
#include "storage/folder_lock.h"
#include "storage/name_in_file.h"

namespace petri {
namespace {

constexpr std::string_view user_shelf_title = "My patterns";

// "c/4 diagonal", "2c/7 orthogonal", "(2,1)c/6 oblique".
std::string classic_speed(const ClassicPattern& classic) {
  const auto [along, across] = classic.travel;
  if (across != 0 && across != along) {
    return fmt::format("({},{})c/{} oblique", along, across, classic.generations);
  }
  const std::int64_t common = std::gcd(along, classic.generations);
  return fmt::format("{}c/{} {}", along == common ? "" : std::to_string(along / common),
                     classic.generations / common, across == 0 ? "orthogonal" : "diagonal");
}

std::string classic_behaviour(const ClassicPattern& classic) {
  const std::string generations = format_count(classic.generations);
  if (classic.kind == ClassicKind::Methuselah) return "lasts " + generations + " generations";
  if (classic.kind == ClassicKind::Eater) return "eats gliders";
  if (classic.kind == ClassicKind::Reflector) return "recovers in " + generations + " generations";
  if (classic.kind >= ClassicKind::Conduit) return "takes " + generations + " generations";
  if (classic.kind == ClassicKind::StillLife) return "still life";
  if (classic.travel == CellPoint{}) return "period " + generations;
  return classic_speed(classic) + ", period " + generations;
}

std::string classic_credit(const ClassicPattern& classic) {
  if (classic.discoverer.empty() && classic.year == 0) return "Discoverer and year unknown";
  return fmt::format("{}, {}",
                     classic.discoverer.empty() ? "Discoverer unknown" : classic.discoverer,
                     classic.year == 0 ? "year unknown" : std::to_string(classic.year));
}

LibraryEntry classic_entry(const ClassicPattern& classic) {
  return {.name = std::string(classic.name),
          .group = std::string(classic_groups[static_cast<std::size_t>(classic.kind)]),
          .behaviour = classic_behaviour(classic),
          .credit = classic_credit(classic),
          .summary = std::string(classic.summary)};
}

std::int64_t written_ticks_of(const std::filesystem::path& file) {
  std::error_code unknown;
  return static_cast<std::int64_t>(written_time(file, unknown).time_since_epoch().count());
}

LibraryEntry library_file_entry(Shelf shelf, const std::filesystem::path& root,
                                const std::filesystem::path& file) {
  const bool gzipped = lower_case(file.extension().string()) == ".gz";
  std::string group(shelf == Shelf::User ? user_shelf_title : "Golly");
  const std::string folder = file.lexically_relative(root).parent_path().generic_string();
  if (!folder.empty()) group += ": " + folder;
  return {.shelf = shelf,
          .name = (gzipped ? file.stem() : file).stem().string(),
          .group = group,
          .path = file.generic_string(),
          .written_ticks = shelf == Shelf::User ? written_ticks_of(file) : 0};
}

// Petri refuses what these hold.
bool is_runnable_golly_folder(const std::string& name) {
  return name != "JvN" && name != "3D";
}

void add_library_files(Shelf shelf, const std::string& root, std::vector<LibraryEntry>& entries) {
  namespace fs = std::filesystem;
  const auto first = static_cast<std::ptrdiff_t>(entries.size());
  std::error_code failure;
  fs::recursive_directory_iterator at(as_path(root), fs::directory_options::skip_permission_denied,
                                      failure);
  for (; !failure && at != fs::end(at); at.increment(failure)) {
    const std::string name = at->path().filename().string();
    std::error_code ignored;
    if (name.starts_with('.') || (shelf == Shelf::Golly && !is_runnable_golly_folder(name))) {
      at.disable_recursion_pending();
    } else if (at->is_regular_file(ignored) && has_pattern_extension(name) &&
               !name.ends_with(".rule")) {
      entries.push_back(library_file_entry(shelf, as_path(root), at->path()));
    }
  }
  std::ranges::sort(entries.begin() + first, entries.end(), {}, [](const LibraryEntry& entry) {
    return std::tuple(entry.group, lower_case(entry.name), entry.path);
  });
}

bool holds_every_word(std::string_view text, std::string_view words) {
  const std::string lowered = lower_case(text);
  for (words = trimmed(words); !words.empty(); words = trimmed(words)) {
    const std::string_view word = words.substr(0, words.find(' '));
    if (lowered.find(word) == std::string::npos) return false;
    words.remove_prefix(word.size());
  }
  return true;
}

// A path in `folder` for a pattern of that name, which no file has, unless that file is `own`.
std::filesystem::path free_pattern_path(const std::filesystem::path& folder, std::string_view name,
                                        std::string_view extension,
                                        const std::filesystem::path& own = {}) {
  const std::string stem = safe_file_stem(name);
  for (int copy = 1;; ++copy) {
    const std::string number = copy == 1 ? "" : fmt::format(" {}", copy);
    std::filesystem::path path = folder / as_path(fmt::format("{}{}{}", stem, number, extension));
    std::error_code unknown;
    if (!std::filesystem::exists(std::filesystem::symlink_status(path, unknown))) return path;
    // Some file systems ignore the case of letters.
    if (lower_case(path.filename().string()) == lower_case(own.filename().string()) &&
        std::filesystem::equivalent(path, own, unknown))
      return path;
  }
}

void require_own_pattern(const LibraryEntry& entry, std::string_view verb) {
  if (entry.shelf == Shelf::User) return;
  throw Error(fmt::format("cannot {} {}: only the patterns under {} can be changed", verb,
                          entry.name, user_shelf_title));
}

void require_pattern_as_listed(const LibraryEntry& entry, std::string_view verb) {
  if (written_ticks_of(as_path(entry.path)) == entry.written_ticks) return;
  throw Error(
      fmt::format("cannot {} {}: it has been changed or removed since it was listed; open the "
                  "library again",
                  verb, entry.path));
}

FileError pattern_file_error(const LibraryEntry& entry, std::string_view verb,
                             const std::error_code& cause) {
  return FileError{fmt::format("cannot {} {}: {}", verb, entry.path, lower_case(cause.message()))};
}

}  // namespace

LoadedPattern LibraryEntry::load(const Checkpoint& checkpoint) const {
  if (shelf != Shelf::BuiltIn) return load_pattern(path, {.checkpoint = checkpoint});
  if (const auto example = std::ranges::find(rule_examples(), name, &RuleExample::name);
      example != rule_examples().end()) {
    return {.world = {.rule = Rule::parse(example->rule), .cells = picture(example->picture)},
            .info = {name, credit, {summary}},
            .names_rule = true};
  }
  return {.world = {.cells = classic_named(name)},
          .info = {name, credit, {summary}},
          .names_rule = true};
}

std::vector<LibraryEntry> highlighted_entries() {
  std::vector<LibraryEntry> entries;
  for (const std::string_view name : {"Gosper glider gun",
                                      "Pulsar",
                                      "Kok's galaxy",
                                      "Puffer train",
                                      "Copperhead",
                                      "Achim's p144",
                                      "Acorn",
                                      "Sir Robin",
                                      "Space rake",
                                      "Simkin glider gun",
                                      "Queen bee shuttle",
                                      "Spider",
                                      "Pufferfish",
                                      "Achim's p16",
                                      "Schick engine",
                                      "R-pentomino",
                                      "B-52 bomber",
                                      "Pentadecathlon",
                                      "Canada goose",
                                      "Noah's ark",
                                      "Glider"}) {
    entries.push_back(
        classic_entry(*std::ranges::find(classic_patterns(), name, &ClassicPattern::name)));
  }
  return entries;
}

std::string golly_patterns_folder() {
  return find_shared_data("golly/Patterns");
}

Library::Library(std::string user_folder, std::string golly_folder)
    : user_folder_(std::move(user_folder)), golly_folder_(std::move(golly_folder)) {}

const std::vector<LibraryEntry>& Library::entries() {
  std::vector<LibraryEntry> own;
  add_library_files(Shelf::User, user_folder_, own);
  if (entries_) {
    const auto first = std::ranges::lower_bound(*entries_, Shelf::User, {}, &LibraryEntry::shelf);
    const auto last = std::ranges::upper_bound(*entries_, Shelf::User, {}, &LibraryEntry::shelf);
    if (!std::equal(first, last, own.begin(), own.end()))
      entries_->insert(entries_->erase(first, last), own.begin(), own.end());
    return *entries_;
  }
  std::vector<LibraryEntry> entries;
  std::ranges::transform(classic_patterns(), std::back_inserter(entries), classic_entry);
  for (const RuleExample& example : rule_examples()) {
    entries.push_back({Shelf::BuiltIn, std::string(example.name), std::string(other_rules_group),
                       std::string(example.behaviour), std::string(example.credit),
                       std::string(example.summary)});
  }
  entries.insert(entries.end(), own.begin(), own.end());
  add_library_files(Shelf::Golly, golly_folder_, entries);
  return entries_.emplace(std::move(entries));
}

std::vector<LibraryEntry> Library::search(std::string_view query) {
  const std::string words = lower_case(trimmed(query));
  std::vector<LibraryEntry> found;
  std::ranges::copy_if(entries(), std::back_inserter(found), [&](const LibraryEntry& entry) {
    return holds_every_word(fmt::format("{} {} {} {} {}", entry.name, entry.group, entry.behaviour,
                                        entry.credit, entry.summary),
                            words);
  });
  std::ranges::stable_sort(found, {}, [&](const LibraryEntry& entry) {
    return std::pair(lower_case(entry.name) != words, !holds_every_word(entry.name, words));
  });
  return found;
}

LibraryEntry Library::save(std::string_view name, const World& world) {
  if (world.cells.empty()) throw Error("there are no cells to save; select some live cells first");
  const FolderLock turn(user_folder_);
  const std::filesystem::path root = as_path(user_folder_);
  const std::filesystem::path path = free_pattern_path(root, name, ".rle");
  save_pattern(path.generic_string(), world, {.name = path.stem().string()});
  return library_file_entry(Shelf::User, root, path);
}

LibraryEntry Library::rename(const LibraryEntry& entry, std::string_view name) {
  require_own_pattern(entry, "rename");
  if (trimmed(name).empty())
    throw Error(fmt::format("cannot rename {}: the new name is empty; type one", entry.name));
  const FolderLock turn(user_folder_);
  require_pattern_as_listed(entry, "rename");
  const std::filesystem::path root = as_path(user_folder_);
  const std::filesystem::path old = as_path(entry.path);
  const std::string extension = old.filename().string().substr(entry.name.size());
  const std::filesystem::path path = free_pattern_path(old.parent_path(), name, extension, old);
  set_name_in_file(entry.path, library_file_entry(Shelf::User, root, path).name);
  if (const std::error_code failure = rename_file(old, path))
    throw pattern_file_error(entry, "rename", failure);
  return library_file_entry(Shelf::User, root, path);
}

void Library::remove(const LibraryEntry& entry) {
  require_own_pattern(entry, "remove");
  const FolderLock turn(user_folder_);
  require_pattern_as_listed(entry, "remove");
  std::error_code failure;
  std::filesystem::remove(as_path(entry.path), failure);
  if (failure) throw pattern_file_error(entry, "remove", failure);
}

}  // namespace petri
