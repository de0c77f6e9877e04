#include "game/scripts/script_outcome.h"

#include <utility>

#include "base/os/paths.h"
#include "game/scripts/tab_layers.h"
#include "life/pattern_ops.h"
#include "storage/kept_boards.h"

namespace petri {
namespace {

// A script names a layer after the file that it opens or saves, which the game does by itself.
bool has_own_name(const Layer& layer, const BoardFacts& facts) {
  return layer.name != board_name(facts.info, facts.path) &&
         layer.name != as_path(facts.path).filename().string();
}

// Whether they differ in no more than their cells and their file.
bool differ_only_in_cells(const NewBoard& a, const NewBoard& b) {
  return a.world.rule == b.world.rule && a.world.topology == b.world.topology &&
         a.world.generation == b.world.generation && a.facts.info == b.facts.info;
}

// Nothing if history might have no room for it.
std::optional<Edit> edit_between(const Pattern& before, const Pattern& after) {
  constexpr double most_blocks = 1 << 14;
  const bool has_states = before.max_state() > 1 || after.max_state() > 1;
  Edit edit{.erased = blended(before, after, Blend::Erase),
            .added = has_states ? after : blended(after, before, Blend::Erase)};
  if (edit.erased.block_count() + edit.added.block_count() > most_blocks) return std::nullopt;
  return edit;
}

void compare_front(LayerOutcome& front, const NewBoard& before, ScriptOutcome& outcome) {
  const Pattern* const after = front.board ? front.board->world.cells.pattern() : nullptr;
  if (after == nullptr || !differ_only_in_cells(before, *front.board)) return;
  const Pattern& cells = before.world.cells.in_memory();
  if (cells == *after) {
    front.board.reset();
  } else if (!front.is_as_in_file && after->population() * 2 >= cells.population()) {
    // A script that wipes a drawing out gets a new board, as a clear does, and the old one is kept.
    outcome.front_edit = edit_between(cells, *after);
  }
}

}  // namespace

NewBoard named_copy(Layer& layer, const Checkpoint& checkpoint) {
  NewBoard board = layer.board->copy(checkpoint);
  if (has_own_name(layer, board.facts))
    board.facts.info.name = layer.name == unnamed_layer ? "" : layer.name;
  return board;
}

ScriptOutcome outcome_of(Layers& layers, const FirstLayers& first) {
  ScriptOutcome outcome{.current_index = layers.current_index};
  for (Layer& layer : layers.all) {
    LayerOutcome& made = outcome.layers.emplace_back(LayerOutcome{layer, layer.step_generations()});
    made.layer.board.reset();
    const ScriptBoard& board = *layer.board;
    if (layer.origin && board.revision() == 0 && layer.name == first.names[*layer.origin]) continue;
    made.board = named_copy(layer, {});
    made.is_as_in_file = board.is_as_in_file() && !has_own_name(layer, layer.board->facts());
    made.has_only_run = layer.origin && !board.is_edited() && !board.is_replaced() &&
                        layer.name == first.names[*layer.origin];
    if (layer.origin == first.front_index && first.front_board)
      compare_front(made, *first.front_board, outcome);
  }
  outcome.front_before = first.front_board;
  return outcome;
}

}  // namespace petri
