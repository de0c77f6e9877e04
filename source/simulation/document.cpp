#include "simulation/document.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/os/memory.h"
#include "life/parts.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

Pattern centred_if_that_fits(const Pattern& cells, const CellRect& board) {
  const CellRect centred = CellRect::centred(cells.bounds().size());
  if (board.contains(cells.bounds()) || !board.contains(centred)) return cells;
  return cells.moved_to(centred.corner());
}

}  // namespace

double DocumentState::memory_bytes() const {
  return static_cast<double>(sizeof(DocumentState) + board.world.cells.memory_bytes() +
                             cut_off.memory_bytes());
}

void SaveRecord::tell(BoardFacts& facts, SaveState& other) const {
  if (other.board_id == state.board_id) {
    facts.path = path;
    other.owns_path = true;
    other.saved_drawing_id = state.drawing_id;
  } else if (facts.path == path) {
    facts.path.clear();
    other.owns_path = false;
    other.saved_drawing_id = 0;
  }
}

Document::Document(const DocumentState& state, EngineOptions options, const Checkpoint& checkpoint)
    : options_(std::move(options)),
      engine_(engine_for_board(state.board, options_, checkpoint)),
      facts_(state.board.facts),
      save_(state.save),
      cut_off_(state.cut_off),
      untouched_soup_(state.board.soup),
      edit_log_(
          state.edit_log.value_or(EditLog({generation(), state.board.soup, state.board.stored}))) {
  if (untouched_soup_) facts_.seed = untouched_soup_->seed();
  facts_.fits_window &= can_fit_window(topology());
}

void Document::advance(const BigCount& generations, const Checkpoint& checkpoint) {
  require_generation_in_range(generation() + generations);
  const auto leave_start_behind = [this, start = generation()] {
    if (generation() == start) return;
    untouched_soup_.reset();
    cut_off_ = {};
  };
  try {
    engine_->advance(generations, checkpoint);
  } catch (...) {
    leave_start_behind();
    throw;
  }
  leave_start_behind();
}

// Returns the reverse.
std::optional<Edit> Document::apply_whole(const Edit& edit, const Checkpoint& checkpoint) {
  std::optional<Edit> reverse;
  try {
    reverse = reverse_of(edit, *engine_, checkpoint.stage(0, 0.4));
  } catch (const MemoryError&) {
    if (!edit.erased.empty() || !edit.added.empty() || !edit.toggled.empty()) throw;
  }
  try {
    apply(*engine_, edit, checkpoint.stage(0.4, 1));
  } catch (const MemoryError&) {
    if (reverse) apply(*engine_, *reverse);
    throw;
  }
  return reverse;
}

std::optional<Reversal> Document::edit(const Edit& edit, std::uint64_t drawing_id,
                                       const Checkpoint& checkpoint) {
  std::optional<Reversal> reversal;
  if (std::optional<Edit> reverse = apply_whole(edit, checkpoint))
    reversal = {std::move(*reverse), save_.drawing_id, untouched_soup_};
  untouched_soup_.reset();
  if (drawing_id != 0) {
    save_.drawing_id = drawing_id;
    edit_log_.add({generation(), edit});
  }
  return reversal;
}

void Document::take_back(const Reversal& reversal, const Checkpoint& checkpoint) {
  apply_whole(reversal.edit, checkpoint);
  untouched_soup_ = reversal.untouched_soup;
  save_.drawing_id = reversal.drawing_id;
  edit_log_.add({generation(), reversal.edit});
}

void Document::advance_with(const Edit& seeds) {
  const BigCount start = generation();
  const std::optional<Reversal> reversal = edit(seeds);
  try {
    advance(1);
  } catch (...) {
    if (reversal && generation() == start) {
      apply(*engine_, reversal->edit);
      untouched_soup_ = reversal->untouched_soup;
    }
    throw;
  }
}

void Document::set_rule(const Rule& rule, const Checkpoint& checkpoint) {
  DocumentState changed = state(checkpoint.stage(0, 0.3));
  changed.edit_log.reset();
  World& world = changed.board.world;
  world.cells = carried_over(world.cells, world.rule, rule);
  changed.cut_off = carried_over(changed.cut_off, world.rule, rule);
  world.rule = rule;
  *this = Document(changed, options_, checkpoint.stage(0.3, 1));
}

void Document::set_topology(const Topology& topology, bool fits_window,
                            const Checkpoint& checkpoint) {
  if (topology != engine_->topology()) {
    World world = snapshot(checkpoint.stage(0, 0.3));
    Pattern all = cut_off_.empty() ? world.cells : blended(world.cells, cut_off_, Blend::Or);
    if (!world.topology.is_bounded()) all = centred_if_that_fits(all, topology.rect());
    const bool fits = topology.rect().contains(all.bounds());
    world.topology = topology;
    world.cells = fits ? all : cropped(all, topology.rect());
    Pattern outside =
        fits ? Pattern() : blended(all, world.cells, Blend::Erase, checkpoint.stage(0.3, 0.4));
    engine_ = make_engine(world, options_, checkpoint.stage(0.4, 1));
    edit_log_ = EditLog();
    cut_off_ = std::move(outside);
    untouched_soup_.reset();
  }
  facts_.fits_window = fits_window && can_fit_window(topology);
}

World Document::snapshot(const Checkpoint& checkpoint) {
  return {rule(), topology(), generation(), copy_in_parts(*engine_, topology().rect(), checkpoint)};
}

DocumentState Document::state(const Checkpoint& checkpoint) {
  DocumentState state = state_with(nullptr);
  state.board.soup = untouched_soup_;
  if (!untouched_soup_) state.board.world = snapshot(checkpoint);
  return state;
}

DocumentState Document::state_with(std::shared_ptr<const StoredBoard> cells) const {
  return {
      {.world = {rule(), topology(), generation()}, .facts = facts_, .stored = std::move(cells)},
      cut_off_,
      save_,
      edit_log_};
}

bool can_fit_window(const Topology& topology) {
  return topology.is_plain_torus() || (topology.edges == Edges::Dead && topology.is_bounded());
}

}  // namespace petri
