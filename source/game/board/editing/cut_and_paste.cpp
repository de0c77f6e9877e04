#include "game/board/editing/cut_and_paste.h"

#include <string>
#include <utility>

#include <fmt/format.h>

#include "base/os/paths.h"
#include "life/rules/investigator.h"
#include "life/rules/marked_rule.h"
#include "session/board_loading.h"

namespace petri {
namespace {

// Marks change nothing, and without its parts an Investigator rule is its base.
bool runs_patterns_of(const Rule& board_rule, const Rule& pattern_rule) {
  const Rule plain = without_marks(pattern_rule);
  return plain == without_marks(board_rule) || plain == without_investigator(board_rule);
}

}  // namespace

void CutAndPaste::copy() {
  last_copy_ = selector_.copy([this](const World& world) { clipboard_.put(lifted_off(world)); });
}

void CutAndPaste::cut() {
  last_copy_ = selector_.cut([this](const World& world) { clipboard_.put(lifted_off(world)); });
}

void CutAndPaste::paste() {
  paste_is_waiting_ = true;
  paste_if_copied();
}

void CutAndPaste::update(double /*now_seconds*/) {
  paste_if_copied();
}

void CutAndPaste::paste_if_copied() {
  if (runner_.frame().sequence < last_copy_ || !std::exchange(paste_is_waiting_, false)) return;
  clipboard_.get(
      tasks_, [this](const LoadedPattern& pattern) { pick_up(pattern); },
      [this](const std::string& fragment) { owner_.open_link(fragment); });
}

void CutAndPaste::pick_up(const LoadedPattern& pattern) {
  const Pattern& cells = pattern.world.cells;
  messages_.warn(pattern.warnings);
  if (pattern.is_only_a_rule) {
    rules_.install(pattern.world.rule);
    return changes_.set_rule({pattern.world.rule});
  }
  if (cells.empty()) {
    messages_.say("That pattern has no cells");
    return;
  }
  const std::string name = pattern.info.name.empty() ? "Pasted cells" : pattern.info.name;
  const Frame& frame = runner_.frame();
  const bool is_marked = pattern.world.rule.has_marks();
  const Pattern carried = is_marked ? carried_over(cells, pattern.world.rule, frame.rule) : cells;
  const auto take = [this, stamp = Stamp::centred(name, carried)] {
    if (stamp.cells.empty())
      return messages_.say("That pattern has only marks, and this board has none");
    toolbox_.pick_up(stamp);
    const std::string subject = fmt::format("{} ({})", stamp.name, size_and_count(stamp.cells));
    messages_.show({.text = subject + ": click to stamp",
                    .holds = [this] { return toolbox_.holds_stamp(); },
                    .text_for_thumbs = subject + ": tap to stamp"});
  };
  const Question::Choice open{"Open it instead", [this, pattern] {
                                changes_.open({.world = pattern.world, .facts = {pattern.info}});
                              }};

  const CellRect board = frame.topology.rect();
  if (cells.bounds().width > board.width || cells.bounds().height > board.height) {
    messages_.ask(
        {fmt::format("The pattern is {}x{}, and the board is only {}x{}.", cells.bounds().width,
                     cells.bounds().height, board.width, board.height),
         {open}});
  } else if (pattern.names_rule && !runs_patterns_of(frame.rule, pattern.world.rule)) {
    messages_.ask({fmt::format("The pattern is for the rule {}, and the board runs {}.",
                               pattern.world.rule.name(), frame.rule.name()),
                   {open, {"Paste it anyway", take}}});
  } else if (!frame.rule.has_marks() && has_boundaries(cells, pattern.world.rule)) {
    messages_.ask({"The pattern has boundaries, and the board has no marks to hold them.",
                   {open, {"Paste it anyway", take}}});
  } else {
    take();
  }
}

void CutAndPaste::pick_up(const LibraryEntry& entry) {
  tasks_.start("Reading " + entry.name, [this, entry](const Checkpoint& checkpoint) {
    LoadedPattern pattern = entry.shelf == Shelf::BuiltIn
                                ? entry.load(checkpoint)
                                : load_whole_pattern(entry.path, {.checkpoint = checkpoint});
    if (pattern.info.name.empty()) pattern.info.name = entry.name;
    return [this, pattern = std::move(pattern)] { pick_up(pattern); };
  });
}

void CutAndPaste::pick_up_file(const std::string& path) {
  pick_up(
      LibraryEntry{.shelf = Shelf::User, .name = as_path(path).filename().string(), .path = path});
}

}  // namespace petri
