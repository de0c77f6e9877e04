#include "game/board/files/pattern_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "base/os/paths.h"
#include "base/text.h"
#include "storage/library.h"

namespace petri {
namespace {

constexpr double huge_board_bytes = 16 << 20;

std::string file_name_of(const std::string& path) {
  return as_path(path).filename().string();
}

// Reading a pipe or a terminal could wait for ever, and nothing could cancel it.
void refuse_stream(const std::string& path) {
  std::error_code ignored;
  if (path == "-" || std::filesystem::is_other(as_path(path), ignored)) {
    throw Error(fmt::format("{}: not an ordinary file; give it on the command line instead", path));
  }
}

std::string ago(std::chrono::duration<double> age) {
  const auto minutes = static_cast<std::int64_t>(age.count() / 60);
  if (minutes < 1) return "a moment ago";
  if (minutes < 120) return fmt::format("{} min ago", minutes);
  return minutes < 48 * 60 ? fmt::format("{} hours ago", minutes / 60)
                           : fmt::format("{} days ago", minutes / 60 / 24);
}

}  // namespace

std::vector<PatternFiles::Recent> PatternFiles::recents() const {
  std::vector<Recent> list;
  for (const std::string& path : recent_.paths()) list.push_back({path, file_name_of(path)});
  for (const AutosavedGame& game : autosave_.other_games()) {
    list.push_back({game.path,
                    fmt::format("Board from {}, {}", ago(game.age),
                                format_bytes(static_cast<double>(game.bytes))),
                    true});
  }
  return list;
}

void PatternFiles::open(const std::string& path) {
  const std::vector<AutosavedGame> games = autosave_.other_games();
  const bool is_autosave = std::ranges::find(games, path, &AutosavedGame::path) != games.end();
  tasks_.start("Opening " + file_name_of(path),
               [this, path, is_autosave,
                rules = rules_.search()](const Checkpoint& checkpoint) -> Tasks::Finish {
                 refuse_stream(path);
                 const LoadedPattern loaded =
                     is_autosave ? LoadedPattern()
                                 : load_pattern(path, {.checkpoint = checkpoint,
                                                       .cells = ReadOptions::Cells::AsIsBest,
                                                       .rules = rules});
                 if (loaded.is_only_a_rule) {
                   return [this, rule = loaded.world.rule] {
                     rules_.install(rule);
                     board_.set_rule({rule});
                   };
                 }
                 const NewBoard board = is_autosave
                                            ? read_autosave(path, checkpoint)
                                            : NewBoard{.world = loaded.world,
                                                       .facts = {.info = loaded.info, .path = path},
                                                       .stored = loaded.stored};
                 const std::string name =
                     board.facts.info.name.empty() ? file_name_of(path) : board.facts.info.name;
                 const auto opened = [this, name, warnings = loaded.warnings] {
                   selector_.drop();
                   note_recent(runner_.frame().facts.path);
                   messages_.show({.text = "Opened " + name,
                                   .holds = [this, id = runner_.frame().save.board_id] {
                                     return runner_.frame().save.board_id == id;
                                   }});
                   messages_.warn(warnings);
                 };
                 return [this, board, opened] { board_.open(board, opened); };
               });
}

// A huge board is written straight from its engine, which waits meanwhile. Any other plays on.
void PatternFiles::save(const std::string& path) {
  const std::string label = "Saving " + file_name_of(path);
  const auto take = [this, path, label](Document& document,
                                        const Checkpoint& checkpoint) -> Tasks::Finish {
    const SaveRecord record{path, document.save_state()};
    if (document.engine().snapshot_bytes() > huge_board_bytes) {
      return after_saving(record, save_pattern(path, BoardSource(document.engine()),
                                               document.facts().info, checkpoint));
    }
    return [this, record, label, world = document.snapshot(), info = document.facts().info] {
      const std::shared_ptr<void> writing =
          writing_.expired() ? std::make_shared<bool>() : writing_.lock();
      writing_ = writing;
      const auto write = [=, this](const Checkpoint& progress) {
        return [writing, finish = after_saving(record, save_pattern(record.path, world, info,
                                                                    progress))] { finish(); };
      };
      tasks_.start(label, write, Tasks::OnExit::Complete);
    };
  };
  has_save_failed_ = true;  // Until it is done.
  save_request_ = runner_.ask(label, take, [](const Tasks::Finish& rest) { rest(); });
}

Tasks::Finish PatternFiles::after_saving(const SaveRecord& record,
                                         const std::vector<std::string>& warnings) {
  return [this, record, warnings] {
    has_save_failed_ = false;
    runner_.note_saved(record);
    note_recent(record.path);
    messages_.say("Saved " + record.path);
    messages_.warn(warnings);
  };
}

void PatternFiles::stop_saving() {
  if (awaits_board()) runner_.cancel();
  if (!writing_.expired()) tasks_.cancel_in_order();
}

void PatternFiles::expect_size(std::function<void(ExpectedSize)> answer) {
  runner_.ask(
      "Measuring",
      [](Document& document, const Checkpoint&) { return ExpectedSize(document.engine()); },
      std::move(answer));
}

bool PatternFiles::save_again() {
  if (!runner_.frame().save.owns_path || board_.is_being_replaced()) return false;
  save(path());
  return true;
}

void PatternFiles::save_selection_to_library(const std::string& name) {
  selector_.copy([this, name](const World& selected) {
    const auto write = [this, name, world = lifted_off(selected),
                        folder = library_folder_](const Checkpoint&) {
      return [this, entry = Library(folder, "").save(name, world)] {
        messages_.say(fmt::format("Added {} to the library", entry.name));
      };
    };
    tasks_.start("Saving " + name, write, Tasks::OnExit::Complete);
  });
}

std::string_view PatternFiles::suggested_extension() const {
  return runner_.frame().snapshot_bytes > huge_board_bytes ? ".petri" : ".rle";
}

std::string PatternFiles::suggested_path(std::string_view extension) const {
  if (path().empty()) return fmt::format("pattern{}", extension);
  std::filesystem::path suggestion = as_path(path());
  if (lower_case(suggestion.extension().string()) == ".gz") suggestion.replace_extension();
  return suggestion.replace_extension(extension).string();
}

}  // namespace petri
