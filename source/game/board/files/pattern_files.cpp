#include "game/board/files/pattern_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "base/os/paths.h"
#include "base/text.h"
#include "storage/kept_boards.h"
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

}  // namespace

void PatternFiles::open(const std::string& path) {
  const Placement placement = opening_.expired() ? Placement::Beside : Placement::NewTab;
  const std::shared_ptr<void> opening = std::make_shared<bool>();
  opening_ = opening;
  const auto take = [this, path, placement, opening](const LoadedPattern& loaded) {
    if (loaded.is_only_a_rule) {
      parts_.messages.warn(loaded.warnings);
      parts_.rules.install(loaded.world.rule);
      return parts_.changes.set_rule({loaded.world.rule});
    }
    BoardOrder order = BoardOrder::of(
        {.board = {.world = loaded.recipe(), .facts = {.info = loaded.info, .path = path}},
         .warnings = loaded.warnings},
        placement);
    order.done = [&messages = parts_.messages, recent = recent_, path,
                  name = board_name(loaded.info, path)](Board&) {
      recent.add(path);
      messages.say("Opened " + name);
    };
    parts_.owner.open(std::move(order));
  };
  parts_.tasks.start("Opening " + file_name_of(path), [take, path, rules = parts_.rules.search()](
                                                          const Checkpoint& checkpoint) {
    refuse_stream(path);
    const ReadOptions options{
        .checkpoint = checkpoint, .cells = ReadOptions::Cells::AsIsBest, .rules = rules};
    return [take, loaded = load_pattern(path, options)] { take(loaded); };
  });
}

// A huge board is written straight from its engine, which waits meanwhile. Any other plays on.
void PatternFiles::save(const std::string& path) {
  const std::string label = "Saving " + file_name_of(path);
  const auto take = [this, path, label](Document& document,
                                        const Checkpoint& checkpoint) -> Tasks::Finish {
    const SaveRecord record{path, document.save_state()};
    const bool is_empty = document.engine().stats().population.is_zero();
    if (document.engine().snapshot_bytes() > huge_board_bytes) {
      return after_saving(
          record,
          save_pattern(path, BoardSource(document.engine()), document.facts().info, checkpoint),
          is_empty);
    }
    return
        [this, record, label, is_empty, world = document.snapshot(), info = document.facts().info] {
          const std::shared_ptr<void> writing =
              writing_.expired() ? std::make_shared<bool>() : writing_.lock();
          writing_ = writing;
          const auto write = [=, this](const Checkpoint& progress) {
            return [writing,
                    finish = after_saving(record, save_pattern(record.path, world, info, progress),
                                          is_empty)] { finish(); };
          };
          parts_.tasks.start(label, write, Tasks::OnExit::Complete);
        };
  };
  has_save_failed_ = true;  // Until it is done.
  save_request_ = parts_.runner.ask(label, take, [](const Tasks::Finish& rest) { rest(); });
}

Tasks::Finish PatternFiles::after_saving(const SaveRecord& record,
                                         const std::vector<std::string>& warnings, bool is_empty) {
  return [this, record, warnings, is_empty, version = file_version(record.path)] {
    saved_version_ = version;
    has_save_failed_ = false;
    // The board stays work if the file could not hold all of it, holds only what is left of a
    // drawing that has died, or is a download, which the player may cancel unseen.
    SaveRecord saved = record;
    if (!warnings.empty() || is_empty || !parts_.traits.has_folders()) saved.state.drawing_id = 0;
    parts_.runner.note_saved(saved);
    on_saved_(record.path);
    note_recent(record.path);
    parts_.messages.say("Saved " + record.path);
    parts_.messages.warn(warnings);
  };
}

void PatternFiles::stop_saving() {
  if (awaits_board()) parts_.runner.cancel();
  if (!writing_.expired()) parts_.tasks.cancel_in_order();
}

void PatternFiles::expect_size(std::function<void(ExpectedSize)> answer) {
  parts_.runner.ask(
      "Measuring",
      [](Document& document, const Checkpoint&) { return ExpectedSize(document.engine()); },
      std::move(answer));
}

bool PatternFiles::save_again() {
  if (!parts_.runner.frame().save.owns_path) return false;
  if (const std::string version = file_version(path());
      !version.empty() && version != saved_version_ && !is_saving()) {
    parts_.messages.warn({file_name_of(path()) + " has changed since this board was saved to it"});
    return false;
  }
  save(path());
  return true;
}

void PatternFiles::save_selection_to_library(const std::string& name) {
  parts_.selector.copy([this, name](const World& selected) {
    const auto write = [this, name, world = lifted_off(selected),
                        folder = library_folder_](const Checkpoint&) {
      return [this, entry = Library(folder, "").save(name, world)] {
        parts_.messages.say(fmt::format("Added {} to the library", entry.name));
      };
    };
    parts_.tasks.start("Saving " + name, write, Tasks::OnExit::Complete);
  });
}

std::string_view PatternFiles::suggested_extension() const {
  return parts_.runner.frame().snapshot_bytes > huge_board_bytes ? ".petri" : ".rle";
}

std::string PatternFiles::suggested_path(std::string_view extension) const {
  if (path().empty()) return fmt::format("pattern{}", extension);
  std::filesystem::path suggestion = as_path(path());
  if (lower_case(suggestion.extension().string()) == ".gz") suggestion.replace_extension();
  return suggestion.replace_extension(extension).string();
}

}  // namespace petri
