#include "storage/board_archive.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <limits>
#include <set>
#include <utility>

#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "formats/snapshot/snapshot.h"
#include "formats/zip_writer.h"
#include "storage/file_names.h"

namespace petri {
namespace {

std::string read_whole_file(const std::string& path) {
  return read_file(path, std::numeric_limits<std::size_t>::max() / 2);
}

BoardFile kept_file_as_it_is(const std::string& path) {
  const bool is_huge = path.ends_with(huge_autosave_extension);
  return {std::string(is_huge ? huge_autosave_extension : small_autosave_extension),
          read_whole_file(path)};
}

// A huge board's file is good as it is, and a damaged one may yet be mended.
ArchivedBoard files_of_kept(const KeptBoard& kept, const Checkpoint& checkpoint,
                            std::vector<std::string>& warnings) {
  KeptContents contents{.board = {.facts = {.info = {.name = kept.name}}}};
  const auto failure =
      failure_of([&] { contents = read_kept_board(kept, checkpoint.stage(0, 0.5)); });
  if (failure && failure->is_cancelled()) failure->raise();
  const bool is_sound = !failure && !contents.is_damaged;
  const auto file_of = [&](const NewBoard* board, const std::string& path) {
    if (!is_sound || board == nullptr || board->world.cells.pattern() == nullptr)
      return kept_file_as_it_is(path);
    return board_file_of(board->world.in_memory(), board->facts.info, checkpoint.stage(0.5, 1));
  };
  ArchivedBoard files{contents.board.facts, file_of(&contents.board, kept.path)};
  if (kept.has_work && !kept.last_edit_path.empty() && (contents.last_edit || !is_sound))
    files.last_edit =
        file_of(contents.last_edit ? &*contents.last_edit : nullptr, kept.last_edit_path);
  if (!is_sound) {
    warnings.push_back(fmt::format("{} could not be read, and is in the download as it was kept",
                                   kept.name.empty() ? "a board" : kept.name));
  }
  return files;
}

std::string archive_stem(const BoardFacts& facts) {
  std::filesystem::path file = as_path(facts.path).filename();
  if (lower_case(file.extension().string()) == ".gz") file = file.stem();
  const std::string name = facts.info.name.empty() ? file.stem().string() : facts.info.name;
  return name.empty() ? "Untitled" : safe_file_stem(name);
}

// From the folder, in order. Those that start with a dot are Petri's own locks and the like.
std::vector<std::string> files_below(const std::string& folder) {
  namespace fs = std::filesystem;
  std::vector<std::string> names;
  std::error_code failure;
  for (fs::recursive_directory_iterator at(as_path(folder), failure), end; !failure && at != end;
       at.increment(failure)) {
    std::error_code unknown;
    if (at->is_regular_file(unknown) && !at->path().filename().string().starts_with('.'))
      names.push_back(at->path().lexically_relative(as_path(folder)).generic_string());
  }
  std::ranges::sort(names);
  return names;
}

class BoardArchive {
 public:
  explicit BoardArchive(const std::string& path)
      : file_(path), zip_([this](std::string_view bytes) { file_.write(bytes); }) {}

  void add(const ArchivedBoard& board, std::chrono::duration<double> age,
           const Checkpoint& checkpoint) {
    constexpr std::string_view last_edit_words = " (last edit)";
    const std::string wanted = "Boards/" + archive_stem(board.facts);
    const std::string stem = free_stem(wanted);
    const auto written = now_ - std::chrono::duration_cast<std::chrono::seconds>(age);
    zip_.add(stem + board.cells.extension, board.cells.bytes, written, checkpoint);
    if (board.last_edit) {
      zip_.add(free_stem(stem + std::string(last_edit_words)) + board.last_edit->extension,
               board.last_edit->bytes, written, checkpoint.stage(1, 1));
    }
  }

  void add(const std::string& name, std::string_view bytes, const Checkpoint& checkpoint) {
    zip_.add(name, bytes, now_, checkpoint);
  }

  void commit() {
    zip_.finish();
    file_.commit();
  }

 private:
  // It may be unpacked where the case of letters makes no difference.
  std::string free_stem(const std::string& wanted) {
    std::string stem = wanted;
    for (int copy = 2; !stems_.insert(lower_case(stem)).second; ++copy)
      stem = fmt::format("{} {}", wanted, copy);
    return stem;
  }

  SafeFile file_;
  ZipWriter zip_;
  ZipWriter::Time now_ = std::chrono::system_clock::now();
  std::set<std::string> stems_;
};

}  // namespace

BoardFile board_file_of(const BoardSource& board, const PatternInfo& info,
                        const Checkpoint& checkpoint) {
  constexpr std::uint64_t max_rle_population = 1'000'000;
  if (board.population() <= max_rle_population) {
    PatternText rle = write_pattern(rle_format, board.whole(checkpoint.stage(0, 0.1)), info,
                                    checkpoint.stage(0.1, 1));
    if (rle.warnings.empty()) return {".rle", std::move(rle.text)};
  }
  BoardFile file{".petri"};
  write_snapshot(
      board, info, [&](std::string_view bytes) { file.bytes += bytes; }, checkpoint);
  return file;
}

ArchiveOutcome write_board_archive(const std::string& path, const ArchiveContents& contents,
                                   const Checkpoint& checkpoint) {
  const std::vector<std::string> patterns = files_below(contents.folders.patterns());
  const std::vector<std::string> rules = files_below(contents.folders.rules());
  const auto count = static_cast<double>(contents.open.size() + contents.kept.size() +
                                         patterns.size() + rules.size());
  if (count == 0) throw Error("there is nothing to download yet; draw on a board first");
  double done = 0;
  const auto next_stage = [&] {
    checkpoint.throw_if_stopped(done / count);
    ++done;
    return checkpoint.stage((done - 1) / count, done / count);
  };

  ArchiveOutcome outcome;
  // One file that cannot be read does not hold back the rest.
  const auto is_read = [&](const std::string& name, const std::function<void()>& read) {
    const std::optional<Failure> failure = failure_of(read);
    if (failure && failure->is_cancelled()) failure->raise();
    if (failure) {
      outcome.warnings.push_back(
          fmt::format("{} is not in the download: {}", name, failure->text_for_player()));
    }
    return !failure;
  };
  BoardArchive archive(path);
  for (const ArchivedBoard& board : contents.open) archive.add(board, {}, next_stage());
  outcome.boards = contents.open.size();
  for (const KeptBoard& kept : contents.kept) {
    const Checkpoint stage = next_stage();
    ArchivedBoard board;
    if (!is_read(kept.name.empty() ? "a board" : kept.name,
                 [&] { board = files_of_kept(kept, stage.stage(0, 0.7), outcome.warnings); }))
      continue;
    archive.add(board, kept.age, stage.stage(0.7, 1));
    ++outcome.boards;
  }
  const auto add_files = [&](std::string_view title, const std::string& folder,
                             const std::vector<std::string>& names) {
    std::uint64_t added = 0;
    for (const std::string& name : names) {
      const Checkpoint stage = next_stage();
      std::string bytes;
      if (!is_read(name, [&] { bytes = read_whole_file(fmt::format("{}/{}", folder, name)); }))
        continue;
      archive.add(fmt::format("{}/{}", title, name), bytes, stage);
      ++added;
    }
    return added;
  };
  outcome.patterns = add_files("Patterns", contents.folders.patterns(), patterns);
  outcome.rules = add_files("Rules", contents.folders.rules(), rules);
  archive.commit();
  return outcome;
}

}  // namespace petri
