#include "game/scripts/script_landing.h"

#include <algorithm>
#include <utility>

#include "game/scripts/tab_layers.h"
#include "life/small_board.h"

namespace petri {
namespace {

class Landing {
 public:
  Landing(const ScriptOutcome& outcome, const ScriptOrigins& origins, Workspace& workspace)
      : outcome_(outcome), origins_(origins), workspace_(workspace) {}

  bool land() {
    const auto changed = std::ranges::count_if(
        outcome_.layers, [](const LayerOutcome& made) { return made.board.has_value(); });
    const bool keeps_tabs = keeps_order() && (changed == 0 || (changed == 1 && can_edit_front()));
    const bool keeps_front = outcome_.current_index == origins_.layers.current_index;
    if (keeps_tabs && keeps_front) {
      if (changed > 0) origins_.front().changes.edit(*outcome_.front_edit);
      for (const LayerOutcome& made : outcome_.layers) {
        if (Board* const board = old_board(made)) dresser(made, false)(*board);
      }
    } else {
      std::vector<TabWish> wishes;
      for (const LayerOutcome& made : outcome_.layers) wishes.push_back(wish_for(made));
      workspace_.regroup(std::move(wishes), outcome_.current_index);
    }
    return changed > 0 || !keeps_order();
  }

 private:
  // Null for a layer that the script added, or whose tab has not been read.
  Board* old_board(const LayerOutcome& made) const {
    return made.layer.origin ? origins_.tabs[*made.layer.origin]->board.get() : nullptr;
  }

  bool keeps_order() const {
    for (std::size_t index = 0; index < outcome_.layers.size(); ++index) {
      if (outcome_.layers[index].layer.origin != index) return false;
    }
    return outcome_.layers.size() == origins_.tabs.size();
  }

  // The window may have had another size meanwhile, and the board with it.
  bool can_edit_front() const {
    const Frame& frame = origins_.front().frame();
    return outcome_.front_edit && outcome_.front_before &&
           outcome_.front_before->world.topology == frame.topology &&
           outcome_.front_before->world.generation == frame.generation;
  }

  // What gives a board the layer's selection, step and view, as far as it lacks them.
  std::function<void(Board&)> dresser(const LayerOutcome& made, bool is_new) const {
    const Layer& layer = made.layer;
    const Layer* const first = layer.origin ? &origins_.layers.all[*layer.origin] : nullptr;
    const Board* const old = old_board(made);
    const Board* looks_as = nullptr;
    if (&made == &outcome_.layers[outcome_.current_index] && outcome_.keeps_view) {
      looks_as = &workspace_.current();
    } else if (first != nullptr && first->view == layer.view) {
      looks_as = old;
    }
    const bool has_view = first == nullptr || old != nullptr || first->view != layer.view;
    const bool has_step = is_new || first == nullptr || first->step != layer.step;
    const bool is_as_it_looks = !is_new && looks_as != nullptr && looks_as == old;
    const std::uint64_t step = made.step_generations.saturated();
    return [=, camera = looks_as != nullptr ? std::optional(looks_as->camera())
                                            : std::nullopt](Board& board) {
      board.selector.select(layer.selection.value_or(CellRect()));
      if (has_step) {
        BoardSetup pace = board.setup();
        pace.step = std::clamp<std::uint64_t>(step, 1, BoardSetup::longest_step);
        board.playback.take_pace(pace);
      }
      if (is_as_it_looks || !has_view) return;
      if (camera && camera->topology() == board.camera().topology() &&
          camera->area() == board.camera().area()) {
        board.navigator.look_as(*camera);
      } else {
        look_from(board, layer.view);
      }
    };
  }

  TabWish wish_for(const LayerOutcome& made) const {
    const TabPointer origin = made.layer.origin ? origins_.tabs[*made.layer.origin] : nullptr;
    if (!made.board) return {.tab = origin, .done = dresser(made, false)};
    const Board* const old = old_board(made);
    BoardStart start{
        .board = *made.board,
        .setup = setup_after_script(old != nullptr ? *old : origins_.front(), workspace_),
        .keeps_view = true,
        .names_pace = true};
    bool& fits_window = start.board.facts.fits_window;
    fits_window = fits_window && start.board.world.topology.size ==
                                     cells_in(workspace_.area(), start.setup->cell_size_px);
    // The board that one was run from is kept, if it is work.
    const bool is_work = !made.has_only_run && !made.is_as_in_file && !start.board.bounds().empty();
    start.save.drawing_id = is_work ? 1 : 0;
    if (made.has_only_run && old == &origins_.front()) start.last_edit = front_to_rewind_to(start);
    return {.start = std::move(start), .done = dresser(made, true)};
  }

  std::optional<NewBoard> front_to_rewind_to(const BoardStart& start) const {
    const Frame& frame = origins_.front().frame();
    const bool has_run_on = frame.generation < start.board.world.generation;
    return has_run_on && is_small_board(frame.snapshot_bytes, frame.population)
               ? outcome_.front_before
               : std::nullopt;
  }

  const ScriptOutcome& outcome_;
  const ScriptOrigins& origins_;
  Workspace& workspace_;
};

}  // namespace

ScriptOrigins origins_in(const Workspace& workspace) {
  ScriptOrigins origins;
  for (const TabPointer& tab : workspace.strip()) {
    if (tab->mode() == BoardMode::Stress) continue;
    if (tab->board == workspace.shared_current())
      origins.layers.current_index = origins.tabs.size();
    origins.tabs.push_back(tab);
    origins.layers.all.push_back(layer_of(*tab));
  }
  return origins;
}

BoardSetup setup_after_script(const Board& board, const Workspace& workspace) {
  BoardSetup setup = board.scene() != nullptr ? workspace.usual_setup() : board.setup();
  setup.cell_size_px = board.navigator.fitting_cell_size_px();
  setup.is_playing = setup.is_fed = setup.is_following = setup.shows_caption = false;
  setup.view.reset();
  return setup;
}

bool land_outcome(const ScriptOutcome& outcome, const ScriptOrigins& origins,
                  Workspace& workspace) {
  return !outcome.layers.empty() && Landing(outcome, origins, workspace).land();
}

}  // namespace petri
