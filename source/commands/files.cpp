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
      library_folder_(std::move(library_folder)),
      path_(first_path == "-" ? "" : std::move(first_path)) {}

void Files::open(const std::string& path) {
  tasks_.start("Opening " + file_name_of(path), [this, path](const Checkpoint& checkpoint) {
    refuse_stream(path);
    return [this, path, loaded = load_pattern(path, {.checkpoint = checkpoint})] {
      const std::string name = loaded.info.name.empty() ? file_name_of(path) : loaded.info.name;
      board_.open({loaded.world, {}, loaded.info}, [this, path, name, warnings = loaded.warnings] {
        set_path(path, false);
        selector_.drop();
        messages_.say("Opened " + name);
        messages_.warn(warnings);
      });
    };
  });
}

void Files::save(const std::string& path) {
  const std::uint64_t drawing_count = board_.drawing_count();
  const std::uint64_t replacements = board_.replacements();
  const auto saved = [=, this](const std::vector<std::string>& warnings) {
    if (replacements == board_.replacements()) {
      set_path(path, true);
      board_.mark_saved(drawing_count);
    }
    messages_.say("Saved " + path);
    messages_.warn(warnings);
  };
  save_request_ = runner_.snapshot([this, path, saved](const NewBoard& board) {
    const auto write = [path, saved, board](const Checkpoint& checkpoint) {
      return [saved, warnings = save_pattern(path, board.world, board.info, checkpoint)] {
        saved(warnings);
      };
    };
    tasks_.start("Saving " + file_name_of(path), write, Tasks::OnExit::Complete);
  });
}

bool Files::save_again() {
  if (!saved_there_ || path().empty()) return false;
  save(path_);
  return true;
}

void Files::save_selection_to_library(const std::string& name) {
  selector_.copy([this, name](World world) {
    world = {world.rule, {}, 0, world.cells.moved_to({})};
    const auto write = [this, name, world, folder = library_folder_](const Checkpoint&) {
      return [this, entry = Library(folder, "").save(name, world)] {
        ++library_revision_;
        messages_.say(fmt::format("Added {} to the library", entry.name));
      };
    };
    tasks_.start("Saving " + name, write, Tasks::OnExit::Complete);
  });
}

std::string Files::path() const {
  return path_holds_for_ == board_.replacements() ? path_ : "";
}

std::string Files::suggested_path(std::string_view extension) const {
  if (path().empty()) return fmt::format("pattern{}", extension);
  std::filesystem::path suggestion = path_;
  if (lower_case(suggestion.extension().string()) == ".gz") suggestion.replace_extension();
  return suggestion.replace_extension(extension).string();
}

void Files::set_path(std::string path, bool saved_there) {
  path_ = std::move(path);
  saved_there_ = saved_there;
  path_holds_for_ = board_.replacements();
}

}  // namespace petri
