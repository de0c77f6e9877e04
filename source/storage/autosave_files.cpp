#include "storage/autosave_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <tuple>
#include <utility>

#include "base/os/folders.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "formats/pattern_file.h"
#include "formats/read/lines.h"

namespace petri {
namespace {

constexpr int autosave_version = 1;

constexpr std::string_view other_game_prefix = "game-";
constexpr std::size_t other_games_kept = 20;

// With the time in UTC, so that names sort by age and games that start together differ.
std::string timed_stem(const std::string& folder, std::string_view prefix) {
  using namespace std::chrono;
  const auto now = floor<microseconds>(system_clock::now());
  const year_month_day date(floor<days>(now));
  const hh_mm_ss time(now - floor<days>(now));
  return fmt::format("{}/{}{}-{:02}-{:02}-{:02}{:02}{:02}-{:06}", folder, prefix, int{date.year()},
                     unsigned{date.month()}, unsigned{date.day()}, time.hours().count(),
                     time.minutes().count(), time.seconds().count(), time.subseconds().count());
}

std::string_view autosave_extension_of(std::string_view path) {
  for (const std::string_view extension : {small_autosave_extension, huge_autosave_extension}) {
    if (path.ends_with(extension)) return extension;
  }
  return {};
}

bool is_of_open_game(const AutosavedGame& game) {
  const std::string lock = autosave_lock_path(game.stem);
  std::error_code unknown;
  return std::filesystem::exists(as_path(lock), unknown) && FileLock(lock).is_held_elsewhere();
}

}  // namespace

std::string main_autosave_stem(const std::string& folder) {
  return folder + "/autosave";
}

std::string fresh_autosave_stem(const std::string& folder) {
  return timed_stem(folder, other_game_prefix);
}

std::string autosave_lock_path(const std::string& stem) {
  return stem + ".lock";
}

PatternInfo marked_as_autosave(const BoardFacts& facts) {
  std::string mark = fmt::format("{} {}", autosave_mark, autosave_version);
  if (facts.seed) mark += fmt::format(" seed={}", *facts.seed);
  if (facts.fits_window) mark += " fits-window";
  PatternInfo info = facts.info;
  info.comments.insert(info.comments.begin(), mark);
  return info;
}

NewBoard read_autosave(const std::string& path, const Checkpoint& checkpoint) {
  LoadedPattern loaded = load_pattern(
      path, {.checkpoint = checkpoint, .cells = ReadOptions::Cells::AsIsBest, .is_strict = true});
  BoardFacts facts{std::move(loaded.info)};
  std::vector<std::string>& comments = facts.info.comments;
  const auto mark = std::ranges::find_if(
      comments, [](const std::string& line) { return line.starts_with(autosave_mark); });
  if (mark == comments.end()) throw Error(path + ": it has no autosave version mark");

  std::string_view words = std::string_view(*mark).substr(autosave_mark.size());
  if (take_integer(words) != autosave_version) throw Error(path + ": it is from a newer Petri");
  while (!words.empty()) {
    std::string_view word = take_word(words);
    if (word == "fits-window") facts.fits_window = true;
    if (take_prefix(word, "seed=")) facts.seed = parse_number<std::uint64_t>(word);
  }
  comments.erase(mark);
  return {.world = std::move(loaded.world),
          .facts = std::move(facts),
          .stored = std::move(loaded.stored)};
}

std::optional<std::string> set_autosave_aside(const std::string& path) {
  const std::string folder = as_path(path).parent_path().string();
  const std::string aside = timed_stem(folder, "unreadable-").append(autosave_extension_of(path));
  std::error_code failure;
  std::filesystem::rename(as_path(path), as_path(aside), failure);
  return failure ? std::nullopt : std::optional(aside);
}

std::vector<AutosavedGame> autosaved_games(const std::string& folder) {
  const auto now = std::filesystem::file_time_type::clock::now();
  std::vector<AutosavedGame> games;
  std::error_code failure;
  std::error_code unknown;
  for (std::filesystem::directory_iterator entry(as_path(folder), failure), end; entry != end;
       entry.increment(failure)) {
    const std::string name = entry->path().filename().string();
    const std::string path = fmt::format("{}/{}", folder, name);
    const std::string stem = path.substr(0, path.size() - autosave_extension_of(path).size());
    if (stem == path ||
        !(name.starts_with(other_game_prefix) || stem == main_autosave_stem(folder)))
      continue;
    AutosavedGame& game = games.emplace_back(AutosavedGame{stem, path});
    if (const auto bytes = entry->file_size(unknown); !unknown) game.bytes = bytes;
    if (const auto written = entry->last_write_time(unknown); !unknown) game.age = now - written;
  }
  std::ranges::sort(games, [](const AutosavedGame& a, const AutosavedGame& b) {
    return std::tie(a.age, b.path) < std::tie(b.age, a.path);
  });
  // A kill may have left both of a game's files.
  std::set<std::string> stems;
  std::erase_if(games, [&](const AutosavedGame& game) { return !stems.insert(game.stem).second; });
  return games;
}

void remove_old_autosaves(const std::string& folder, double budget_bytes) {
  std::vector<AutosavedGame> games = autosaved_games(folder);
  std::erase_if(games,
                [&](const AutosavedGame& game) { return game.stem == main_autosave_stem(folder); });
  const auto closed = std::stable_partition(games.begin(), games.end(), is_of_open_game);
  double bytes = 0;
  std::size_t kept = 0;
  for (auto game = games.begin(); game != games.end(); ++game) {
    if (game <= closed ||
        (kept < other_games_kept && bytes + static_cast<double>(game->bytes) <= budget_bytes)) {
      bytes += static_cast<double>(game->bytes);
      ++kept;
      continue;
    }
    std::error_code does_no_harm;
    for (const std::string_view extension : {small_autosave_extension, huge_autosave_extension})
      std::filesystem::remove(as_path(game->stem + std::string(extension)), does_no_harm);
    std::filesystem::remove(as_path(autosave_lock_path(game->stem)), does_no_harm);
  }
}

}  // namespace petri
