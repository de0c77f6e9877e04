#include "session/document.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/os/memory.h"
#include "formats/script/script_changes.h"
#include "life/parts.h"
#include "session/board_loading.h"

namespace petri {

double DocumentState::memory_bytes() const {
  const Pattern* const cells = board.world.cells.pattern();
  return static_cast<double>(sizeof(DocumentState) +
                             (cells != nullptr ? cells->memory_bytes() : 0) +
                             cut_off.cells.memory_bytes());
}

void SaveRecord::tell(BoardFacts& facts, SaveState& other) const {
  facts.path = path;
  other.owns_path = true;
  other.saved_drawing_id = state.drawing_id;
}

void forget_path(const std::string& path, BoardFacts& facts, SaveState& save) {
  if (facts.path != path) return;
  facts.path.clear();
  save.owns_path = false;
  save.saved_drawing_id = 0;
}

Document::Document(const DocumentState& state, EngineOptions options, const Checkpoint& checkpoint)
    : options_(std::move(options)),
      engine_(engine_for(state.board, checkpoint)),
      facts_(state.board.facts),
      save_(state.save),
      cut_off_(state.cut_off),
      untouched_soup_(state.board.world.cells.soup()),
      edit_log_(state.edit_log.value_or(
          EditLog({generation(), untouched_soup_, state.board.world.cells.stored()}))),
      last_edit_(state.last_edit) {
  if (untouched_soup_) facts_.seed = untouched_soup_->seed();
  facts_.fits_window &= can_fit_window(topology());
}

std::unique_ptr<SkippingEngine> Document::engine_for(const NewBoard& board,
                                                     const Checkpoint& checkpoint) {
  try {
    return engine_for_board(board, options_, checkpoint);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    if (!options_.may_leave_device || options_.type->device == nullptr) throw;
    EngineOptions on_cpu = options_;
    on_cpu.type = &auto_engine;
    std::unique_ptr<SkippingEngine> engine = engine_for_board(board, on_cpu, checkpoint);
    options_ = on_cpu;
    warning_ = std::string("Running on the CPU: ") + error.what();
    return engine;
  }
}

void Document::set_engine(const EngineType* type, const Checkpoint& checkpoint) {
  EngineOptions options = options_;
  options.type = type;
  if (has_cells()) {
    take_cells_from(Document(state(checkpoint.stage(0, 0.3)), options, checkpoint.stage(0.3, 1)));
  } else {
    options_ = options;
  }
}

void Document::take_cells_from(Document twin) {
  options_ = twin.options_;
  warning_ = std::move(twin.warning_);
  engine_ = std::move(twin.engine_);
}

std::string Document::take_warning() {
  return warning_.empty() && engine_ ? engine_->take_warning() : std::exchange(warning_, {});
}

const World* Document::at_last_edit() const {
  const World* const world = last_edit_.world();
  return world != nullptr && world->generation != generation() ? world : nullptr;
}

void Document::advance(const BigCount& generations, const Checkpoint& checkpoint,
                       const Skipping& skipping) {
  require_generation_in_range(generation() + generations);
  last_edit_.keep(*engine_, cut_off_);
  const auto leave_start_behind = [this, start = generation()] {
    if (generation() == start) return;
    untouched_soup_.reset();
    cut_off_ = {};
  };
  try {
    engine_->advance(generations, checkpoint, skipping);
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
    reversal = {std::move(*reverse), save_.drawing_id, untouched_soup_, last_edit_};
  untouched_soup_.reset();
  last_edit_.note_change();
  if (drawing_id != 0) {
    save_.drawing_id = drawing_id;
    edit_log_.add({generation(), edit});
  }
  return reversal;
}

void Document::paint(const Edit& edit) {
  untouched_soup_.reset();
  last_edit_.note_change();
  apply(*engine_, edit);
}

Reversal Document::set_info(const PatternInfo& info, std::uint64_t drawing_id) {
  return {.drawing_id = std::exchange(save_.drawing_id, drawing_id),
          .info = std::exchange(facts_.info, info)};
}

void Document::take_back(const Reversal& reversal, const Checkpoint& checkpoint) {
  if (reversal.info) {
    facts_.info = *reversal.info;
  } else {
    apply_whole(reversal.edit, checkpoint);
    untouched_soup_ = reversal.untouched_soup;
    last_edit_ = reversal.last_edit;
    edit_log_.add({generation(), reversal.edit});
  }
  save_.drawing_id = reversal.drawing_id;
}

void Document::advance_with(const Edit& seeds, const Edit& drawn) {
  const BigCount start = generation();
  last_edit_.keep(*engine_, cut_off_);
  const std::optional<Edit> reverse = apply_whole(seeds, {});
  const std::optional<Soup> soup = std::exchange(untouched_soup_, std::nullopt);
  try {
    advance(1);
  } catch (...) {
    if (reverse && generation() == start) {
      apply(*engine_, *reverse);
      untouched_soup_ = soup;
    }
    throw;
  }
  if (!drawn.empty()) edit_log_.add({start, drawn});
}

void Document::advance_while_empty() {
  engine_ = engine_for({World{rule(), topology(), generation() + 1}}, {});
  edit_log_ = EditLog();
  cut_off_ = {};
}

void Document::set_rule(const Rule& rule, const Checkpoint& checkpoint) {
  DocumentState changed = state(checkpoint.stage(0, 0.3));
  changed.edit_log.reset();
  changed.last_edit.note_change();
  WorldRecipe& world = changed.board.world;
  if (const Pattern* const cells = world.cells.pattern())
    world.cells = carried_over(*cells, world.rule, rule);
  changed.cut_off.cells = carried_over(changed.cut_off.cells, world.rule, rule);
  world.rule = rule;
  *this = Document(changed, options_, checkpoint.stage(0.3, 1));
}

void Document::set_topology(const Topology& topology, bool fits_window,
                            const Checkpoint& checkpoint) {
  reshape(topology, fits_window, checkpoint);
  last_edit_.note_change();
}

void Document::refit(const Topology& topology, const Checkpoint& checkpoint) {
  last_edit_.keep(*engine_, cut_off_);
  LastEdit refitted = last_edit_;
  refitted.refit(topology);
  reshape(topology, true, checkpoint);
  last_edit_ = std::move(refitted);
}

bool Document::fits_on(const Topology& topology, const Checkpoint& checkpoint) {
  if (fits_with_room(engine_->bounds(), rule(), engine_->topology(), topology)) return true;
  return loses_no_cell({snapshot(checkpoint.stage(0, 0.5)), cut_off_}, topology,
                       checkpoint.stage(0.5, 1));
}

void Document::reshape(const Topology& topology, bool fits_window, const Checkpoint& checkpoint) {
  if (topology != engine_->topology()) {
    CutBoard board = reshaped({snapshot(checkpoint.stage(0, 0.3)), cut_off_}, topology,
                              checkpoint.stage(0.3, 0.4));
    engine_ = engine_for({board.world}, checkpoint.stage(0.4, 1));
    edit_log_ = EditLog();
    cut_off_ = std::move(board.cut_off);
    move_annotations(facts_.info, board.centred_by);
    untouched_soup_.reset();
  }
  facts_.fits_window = fits_window && can_fit_window(topology);
}

void Document::free_cells() {
  freed_ = {rule(), topology(), generation()};
  engine_.reset();
}

World Document::snapshot(const Checkpoint& checkpoint) {
  return {rule(), topology(), generation(), copy_in_parts(*engine_, topology().rect(), checkpoint)};
}

DocumentState Document::state(const Checkpoint& checkpoint) {
  return state_with(untouched_soup_ ? CellSource(*untouched_soup_) : snapshot(checkpoint).cells);
}

DocumentState Document::state_with(CellSource cells) const {
  return {{{rule(), topology(), generation(), std::move(cells)}, facts_},
          cut_off_,
          save_,
          edit_log_,
          last_edit_};
}

bool can_fit_window(const Topology& topology) {
  return topology.is_plain_torus() || (topology.edges == Edges::Dead && topology.is_bounded());
}

}  // namespace petri
