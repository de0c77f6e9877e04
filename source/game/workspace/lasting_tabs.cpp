// How a Workspace's tabs last from one plain start to the next.

#include <algorithm>
#include <utility>

#include "game/workspace/workspace.h"

namespace petri {
namespace {

// Whether the opening scene can take its place with nothing lost.
bool is_blank(const BoardStart& start) {
  const NewBoard& board = start.board;
  return !start.save.has_unsaved_drawing() && board.bounds().empty() && board.facts.fits_window &&
         board.world.rule == Rule() && board.world.topology.edges == Edges::Torus;
}

}  // namespace

bool Workspace::restore_tabs(const Checkpoint& checkpoint) {
  const GameOptions& flags = program_.options;
  if (tab_file_.emplace(flags.folders.state).is_held_elsewhere()) {
    tab_file_.reset();
    program_.messages.warn({"another Petri has your tabs; what you draw here goes to Your boards"});
    return false;
  }
  const TabList list = read_tab_list(flags.folders.state);
  for (const std::string& stem : list.stems) {
    const std::optional<KeptBoard> kept = find_kept_board(stem);
    if (!kept) continue;
    auto autosave = std::make_shared<Autosave>(*kept, program_.host.waker());
    if (!autosave->is_held_elsewhere())
      tabs_.place(std::make_shared<Tab>(Tab{*kept, std::move(autosave)}), Placement::Behind);
  }

  std::vector<TabPointer> waiting = tabs_.strip();
  std::stable_partition(waiting.begin(), waiting.end(),
                        [&](const auto& tab) { return tab->stem() == list.current; });
  for (const TabPointer& tab : waiting) {
    const std::optional<Failure> failure = failure_of([&] {
      BoardMaker::Made made = maker_.make_now(order_to_read(*tab).make, checkpoint);
      if (waiting.size() == 1 && is_blank(made.start)) return discard(tab);
      BoardSetup& setup = made.start.setup.emplace(overridden(made.start.setup.value(), flags));
      setup.is_playing = setup.is_playing && !flags.paused;
      if (flags.cell_size_px) setup.view.reset();
      made.start.zoom_px = flags.cell_size_px;
      tab->board = board_of(made, Placement::NewTab);
      tab->autosave.reset();
      show(tab);
    });
    if (!failure) break;
    // A flag that stands in the way is for the command line to name.
    if (failure->is_cancelled() || failure->obstacle != Obstacle::None) failure->raise();
    program_.messages.say(
        "a board was not brought back: " + failure->text_for_player() + "; it stays in Your boards",
        Message::Kind::Error);
    if (failure->kind != Failure::Kind::OutOfMemory) tabs_.close(tab);
  }
  return tabs_.front() != nullptr;
}

// While a mode shows its own boards, the list stays as the mode found it.
void Workspace::save_tab_list() {
  const BoardMode mode = current().mode();
  if (!tab_file_ || (mode != BoardMode::None && mode != BoardMode::Stress)) return;
  TabList list;
  if (const TabPointer shown = tabs_.last_board_shown()) list.current = shown->stem();
  for (const TabPointer& tab : tabs_.strip()) {
    if (tab->mode() != BoardMode::Stress) list.stems.push_back(tab->stem());
  }
  tab_file_->save(list);
}

}  // namespace petri
