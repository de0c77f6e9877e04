#include "storage/kept_boards.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <random>
#include <set>
#include <tuple>
#include <utility>

#include "base/failure.h"
#include "base/os/folders.h"
#include "base/os/paths.h"
#include "base/os/renaming.h"
#include "base/text.h"
#include "formats/pattern_file.h"
#include "formats/read/lines.h"

namespace petri {
namespace {

constexpr int autosave_version = 1;
constexpr std::size_t looked_at_boards_kept = 20;
constexpr std::array cells_extensions{small_autosave_extension, huge_autosave_extension};
// All but the first are from 1.0 and 2.0.
constexpr std::array<std::string_view, 4> board_prefixes{"board-", "autosave.", "game-",
                                                         "unreadable-"};

struct CellsFile {
  std::string path;
  std::uint64_t bytes = 0;
  std::filesystem::file_time_type written;
};

// A kill may have left one of each extension, and then the newer counts.
std::optional<CellsFile> cells_file(const std::string& stem) {
  std::optional<CellsFile> newest;
  for (const std::string_view extension : cells_extensions) {
    CellsFile file{stem + std::string(extension)};
    std::error_code missing;
    file.bytes = std::filesystem::file_size(as_path(file.path), missing);
    if (!missing) file.written = written_time(as_path(file.path), missing);
    if (!missing && (!newest || file.written > newest->written)) newest = std::move(file);
  }
  return newest;
}

std::optional<KeptBoard> kept_board_at(const std::string& stem,
                                       std::filesystem::file_time_type now) {
  std::optional<CellsFile> cells = cells_file(stem);
  std::optional<CellsFile> last_edit = cells_file(last_edit_stem(stem));
  // A kill may have come after the old cells were set aside, and before the new were written.
  if (!cells) std::swap(cells, last_edit);
  if (!cells) return std::nullopt;
  const BoardRecord record = read_board_record(board_record_path(stem)).value_or(BoardRecord());
  return KeptBoard{.stem = stem,
                   .path = cells->path,
                   .last_edit_path = last_edit ? last_edit->path : std::string(),
                   .name = board_name(record.info, record.path),
                   .has_work = record.has_work,
                   .is_blank = record.is_blank,
                   .bytes = cells->bytes + (last_edit ? last_edit->bytes : 0),
                   .age = now - cells->written};
}

// Of every board that has any file there.
std::set<std::string> board_stems(const std::string& folder) {
  std::set<std::string> stems;
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(as_path(folder), failure), end; entry != end;
       entry.increment(failure)) {
    const std::string name = entry->path().filename().string();
    if (std::ranges::any_of(board_prefixes, [&](auto prefix) { return name.starts_with(prefix); }))
      stems.insert(fmt::format("{}/{}", folder, name.substr(0, name.find('.'))));
  }
  return stems;
}

NewBoard read_marked(const std::string& path, const Checkpoint& checkpoint, bool is_strict,
                     std::vector<std::string>& warnings) {
  LoadedPattern loaded = load_pattern(
      path,
      {.checkpoint = checkpoint, .cells = ReadOptions::Cells::AsIsBest, .is_strict = is_strict});
  warnings.insert(warnings.end(), loaded.warnings.begin(), loaded.warnings.end());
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
  return {.world = loaded.recipe(), .facts = std::move(facts)};
}

// Does `work` unless a game has the board open.
void if_closed(const std::string& stem, const std::function<void()>& work) {
  const FileLock lock(board_lock_path(stem));
  if (lock.is_held_elsewhere()) return;
  failure_of(work);
  std::error_code does_no_harm;
  std::filesystem::remove(as_path(board_lock_path(stem)), does_no_harm);
}

}  // namespace

// With the time in UTC, so that names sort by age. A browser's clock is too coarse to part them.
std::string fresh_board_stem(const std::string& folder) {
  using namespace std::chrono;
  const auto now = floor<microseconds>(system_clock::now());
  const year_month_day date(floor<days>(now));
  const hh_mm_ss time(now - floor<days>(now));
  return fmt::format("{}/board-{}-{:02}-{:02}-{:02}{:02}{:02}-{:06}-{:06x}", folder,
                     int{date.year()}, unsigned{date.month()}, unsigned{date.day()},
                     time.hours().count(), time.minutes().count(), time.seconds().count(),
                     time.subseconds().count(), std::random_device()() & 0xFFFFFF);
}

std::string single_autosave_stem(const std::string& folder) {
  return folder + "/autosave";
}

std::string last_edit_stem(const std::string& stem) {
  return stem + ".edit";
}

std::string board_record_path(const std::string& stem) {
  return stem + ".toml";
}

std::string board_lock_path(const std::string& stem) {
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
  std::vector<std::string> warnings;
  return read_marked(path, checkpoint, true, warnings);
}

std::string board_name(const PatternInfo& info, const std::string& path) {
  return info.name.empty() ? as_path(path).filename().string() : info.name;
}

std::optional<KeptBoard> find_kept_board(const std::string& stem) {
  return kept_board_at(stem, std::filesystem::file_time_type::clock::now());
}

std::vector<KeptBoard> kept_boards(const std::string& folder) {
  const auto now = std::filesystem::file_time_type::clock::now();
  std::vector<KeptBoard> boards;
  for (const std::string& stem : board_stems(folder)) {
    if (std::optional<KeptBoard> board = kept_board_at(stem, now))
      boards.push_back(std::move(*board));
  }
  std::ranges::sort(boards, [](const KeptBoard& a, const KeptBoard& b) {
    return std::tie(b.has_work, a.age, b.stem) < std::tie(a.has_work, b.age, a.stem);
  });
  return boards;
}

KeptContents read_kept_board(const KeptBoard& kept, const Checkpoint& checkpoint) {
  KeptContents contents;
  const auto read = [&](const std::string& path, bool is_strict) {
    return read_marked(path, checkpoint, is_strict, contents.warnings);
  };
  if (const auto failure = failure_of([&] { contents.board = read(kept.path, true); })) {
    if (failure->kind != Failure::Kind::Error) failure->raise();
    contents.board = read(kept.path, false);
    contents.is_damaged = true;
    contents.warnings.emplace_back("the damaged board stays as it is, and this is a copy of it");
  }
  BoardFacts& facts = contents.board.facts;
  contents.record =
      read_board_record(board_record_path(kept.stem)).value_or(BoardRecord{.info = facts.info});
  facts.info = contents.record.info;
  facts.path = contents.record.path;
  if (kept.last_edit_path.empty()) return contents;

  const std::optional<Failure> failure = failure_of([&] {
    NewBoard last_edit = read(kept.last_edit_path, true);
    last_edit.facts.info = facts.info;
    last_edit.facts.path = facts.path;
    if (last_edit.world.generation < contents.board.world.generation)
      contents.last_edit = std::move(last_edit);
  });
  if (failure && failure->is_cancelled()) failure->raise();
  if (failure)
    contents.warnings.push_back("rewind cannot reach the last edit: " + failure->message);
  return contents;
}

void rename_cells_files(const std::string& stem, const std::string& new_stem) {
  for (const std::string_view extension : cells_extensions) {
    rename_file(as_path(stem + std::string(extension)), as_path(new_stem + std::string(extension)));
  }
}

void remove_cells_files(const std::string& stem) {
  std::error_code left;
  for (const std::string_view extension : cells_extensions)
    std::filesystem::remove(as_path(stem + std::string(extension)), left);
}

void remove_board_files(const std::string& stem) {
  remove_cells_files(last_edit_stem(stem));
  remove_cells_files(stem);
  if (const std::optional<KeptBoard> left = find_kept_board(stem))
    throw FileError(left->path + ": it cannot be removed; see that its folder may be written to");
  std::error_code does_no_harm;
  std::filesystem::remove(as_path(board_record_path(stem)), does_no_harm);
}

double prune_kept_boards(const std::string& folder, double budget_bytes,
                         const std::vector<std::string>& spared) {
  // What is left of these at the end is only a record or a lock, or is not wanted.
  std::set<std::string> unwanted = board_stems(folder);
  double work_bytes = 0;
  double other_bytes = 0;
  std::size_t others = 0;
  for (const KeptBoard& board : kept_boards(folder)) {
    const auto bytes = static_cast<double>(board.bytes);
    if (board.has_work) {
      work_bytes += bytes;
    } else if (!board.is_blank && others < looked_at_boards_kept &&
               work_bytes + other_bytes + bytes <= budget_bytes) {
      other_bytes += bytes;
      ++others;
    } else {
      continue;
    }
    unwanted.erase(board.stem);
  }
  for (const std::string& stem : spared) unwanted.erase(stem);
  for (const std::string& stem : unwanted) {
    if_closed(stem, [&] {
      // Its game may have drawn on it and quit since it was listed.
      const std::optional<KeptBoard> board = find_kept_board(stem);
      if (!board || !board->has_work) remove_board_files(stem);
    });
  }
  return work_bytes;
}

}  // namespace petri
