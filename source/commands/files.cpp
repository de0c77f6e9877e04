#include "commands/files.h"

#include <fmt/core.h>

#include <filesystem>

#include "base/text.h"
#include "storage/library.h"

namespace petri {
namespace {

std::string file_name_of(const std::string& path) {
  return std::filesystem::path(path).filename().string();
}

// Reading a pipe or a terminal could wait for ever, and nothing could cancel it.
void refuse_stream(const std::string& path) {
  std::error_code ignored;
  if (path == "-" || std::filesystem::is_other(path, ignored)) {
    throw Error(fmt::format("{}: not an ordinary file; give it on the command line instead", path));
  }
}

}  // namespace

Files::Files(Runner& runner, Tasks& tasks, Messages& messages, BoardChanges& board,
             Selector& selector, std::string library_folder, std::string first_path)
    : runner_(runner),
      tasks_(tasks),
      messages_(messages),
      board_(board),
      selector_(selector),
      library_folder_(std::move(library_folder)) {
  if (first_path != "-") files_[runner.frame().board_id] = {std::move(first_path)};
}

void Files::open(const std::string& path) {
  tasks_.start("Opening " + file_name_of(path), [this, path](const Checkpoint& checkpoint) {
    refuse_stream(path);
    return [this, path, loaded = load_pattern(path, {.checkpoint = checkpoint})] {
      const std::string name = loaded.info.name.empty() ? file_name_of(path) : loaded.info.name;
      const auto opened = [this, name, warnings = loaded.warnings] {
        selector_.drop();
        messages_.say("Opened " + name);
        messages_.warn(warnings);
      };
      files_[board_.open({loaded.world, {}, loaded.info}, opened)] = {path};
    };
  });
}

void Files::save(const std::string& path) {
  const std::uint64_t drawing_count = board_.drawing_count();
  const auto saved = [=, this](Sequence board_id, const std::vector<std::string>& warnings) {
    note_saved(board_id, path);
    if (board_id == runner_.frame().board_id) board_.mark_saved(drawing_count);
    messages_.say("Saved " + path);
    messages_.warn(warnings);
  };
  const auto take = [](Document& document, const Checkpoint&) {
    return DocumentState{.board = {.world = document.snapshot(), .info = document.info()},
                         .id = document.id()};
  };
  save_request_ = runner_.ask("Saving", take, [this, path, saved](const DocumentState& state) {
    const auto write = [path, saved, id = state.id,
                        board = state.board](const Checkpoint& checkpoint) {
      return [saved, id, warnings = save_pattern(path, board.world, board.info, checkpoint)] {
        saved(id, warnings);
      };
    };
    tasks_.start("Saving " + file_name_of(path), write, Tasks::OnExit::Complete);
  });
}

bool Files::save_again() {
  if (!present_file().saved_there || board_.is_being_replaced()) return false;
  save(path());
  return true;
}

void Files::save_selection_to_library(const std::string& name) {
  selector_.copy([this, name](World world) {
    world = {world.rule, {}, 0, world.cells.moved_to({})};
    const auto write = [this, name, world, folder = library_folder_](const Checkpoint&) {
      return [this, entry = Library(folder, "").save(name, world)] {
        messages_.say(fmt::format("Added {} to the library", entry.name));
      };
    };
    tasks_.start("Saving " + name, write, Tasks::OnExit::Complete);
  });
}

std::string Files::suggested_path(std::string_view extension) const {
  if (path().empty()) return fmt::format("pattern{}", extension);
  std::filesystem::path suggestion = path();
  if (lower_case(suggestion.extension().string()) == ".gz") suggestion.replace_extension();
  return suggestion.replace_extension(extension).string();
}

Files::BoardFile Files::present_file() const {
  const auto found = files_.find(runner_.frame().board_id);
  return found == files_.end() ? BoardFile() : found->second;
}

void Files::note_saved(Sequence board_id, const std::string& path) {
  std::erase_if(files_, [&](const auto& other) { return other.second.path == path; });
  files_[board_id] = {path, true};
}

}  // namespace petri
