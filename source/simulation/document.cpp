#include "simulation/document.h"

#include <algorithm>

#include "base/os/memory.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

// The cells that an edit may change before its last part, which alone is all or nothing.
CellRect area_before_last_part(const Edit& edit) {
  CellRect earlier;
  CellRect latest;
  for (const CellRect& part :
       {edit.cleared, edit.erased.bounds(), edit.added.bounds(), edit.toggled.bounds()}) {
    if (part.empty()) continue;
    earlier = earlier.united(latest);
    latest = part;
  }
  return earlier;
}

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

Document::Document(const NewBoard& board, EngineOptions options, const Checkpoint& checkpoint)
    : Document(DocumentState{.board = board, .origin = board.soup}, std::move(options),
               checkpoint) {}

Document::Document(const DocumentState& state, EngineOptions options, const Checkpoint& checkpoint)
    : options_(std::move(options)),
      info_(state.board.info),
      origin_(state.origin),
      cut_off_(state.cut_off),
      id_(state.id),
      untouched_soup_(state.board.soup.has_value()) {
  if (state.board.soup) {
    origin_ = state.board.soup;
    engine_ = make_engine(state.board.world, *state.board.soup, options_, checkpoint);
  } else {
    replace_engine(state.board.world, checkpoint);
  }
}

void Document::replace_engine(const World& world, const Checkpoint& checkpoint) {
  const std::size_t tree_bytes = world.cells.memory_bytes();
  engine_ = make_engine(world, options_, checkpoint);
  tree_bytes_ = static_cast<double>(tree_bytes);
  untouched_soup_ = false;
}

void Document::advance(const BigCount& generations, const Checkpoint& checkpoint) {
  const auto leave_start_behind = [this, start = generation()] {
    if (generation() == start) return;
    untouched_soup_ = false;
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

void Document::edit(const Edit& edit) {
  Edit repair{.cleared = area_before_last_part(edit)};
  repair.added = copy_across_seams(*engine_, repair.cleared);
  try {
    apply(*engine_, edit);
  } catch (const MemoryError&) {
    apply(*engine_, repair);
    throw;
  }
  untouched_soup_ = false;
}

void Document::set_rule(const Rule& rule, const Checkpoint& checkpoint) {
  DocumentState changed = state();
  World& world = changed.board.world;
  world.rule = rule;
  world.cells = fitted_to_rule(world.cells, rule);
  changed.cut_off = fitted_to_rule(changed.cut_off, rule);
  *this = Document(changed, options_, checkpoint);
}

void Document::set_topology(const Topology& topology, const Checkpoint& checkpoint) {
  World world = snapshot();
  Pattern all = cut_off_.empty() ? world.cells : blended(world.cells, cut_off_, Blend::Or);
  if (!world.topology.is_bounded()) all = centred_if_that_fits(all, topology.rect());
  const bool fits = topology.rect().contains(all.bounds());
  world.topology = topology;
  world.cells = fits ? all : cropped(all, topology.rect());
  Pattern outside = fits ? Pattern() : blended(all, world.cells, Blend::Erase);
  replace_engine(world, checkpoint);
  cut_off_ = std::move(outside);
}

World Document::snapshot() {
  constexpr double worth_checking_bytes = 16 << 20;
  if (const double bytes = snapshot_bytes(); bytes > worth_checking_bytes) {
    require_memory(bytes, "a copy of the board", "close other programs or use a smaller board");
  }
  World world = engine_->snapshot();
  if (engine_->stats().engine == "hashlife") {
    tree_bytes_ = static_cast<double>(world.cells.memory_bytes());
  }
  return world;
}

double Document::snapshot_bytes() {
  return snapshot_bytes(engine_->stats());
}

double Document::snapshot_bytes(const EngineStats& stats) const {
  // Most of what HashLife holds is the past, so its memory says nothing of the present.
  if (stats.engine == "hashlife" && tree_bytes_ > 0) return tree_bytes_;
  constexpr double cells_in_smallest_object = 3;
  const double block_bytes = 1.3 * sizeof(Block) + (rule().states() > 2 ? 64 * 64 : 0);
  const CellRect board = topology().rect();
  const CellSize blocks{ceil_div(board.width, Block::side), ceil_div(board.height, Block::side)};
  const double most_blocks =
      std::min(blocks.area(), stats.population.to_double() / cells_in_smallest_object);
  return std::min(most_blocks * block_bytes, static_cast<double>(stats.memory_bytes));
}

DocumentState Document::state() {
  DocumentState state{.board = {.info = info_}, .origin = origin_, .cut_off = cut_off_, .id = id_};
  if (untouched_soup_) {
    state.board.world = {rule(), topology(), generation()};
    state.board.soup = origin_;
  } else {
    state.board.world = snapshot();
  }
  return state;
}

Pattern copy_across_seams(Engine& engine, const CellRect& area) {
  Pattern cells;
  for (const BoardPiece& piece : pieces_on_board(area, engine.topology())) {
    const Pattern part =
        engine.copy(piece.area.translated(piece.offset)).translated(CellPoint{} - piece.offset);
    cells = cells.empty() ? part : blended(cells, part, Blend::Or);
  }
  return cells;
}

}  // namespace petri
