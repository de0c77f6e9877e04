#include "game/board/files/autosave_writer.h"

#include <utility>

#include "base/clock.h"
#include "base/failure.h"
#include "life/small_board.h"

namespace petri {

namespace {

// On a huge board it is taken to be the present one.
const BigCount& generation_of_last_change(const Document& document) {
  const World* const last_edit = document.at_last_edit();
  return last_edit != nullptr ? last_edit->generation : document.generation();
}

}  // namespace

AutosaveWriter::AutosaveWriter(std::shared_ptr<Autosave> autosave, const BoardStart& start)
    : autosave_(std::move(autosave)),
      restored_(start.autosave ? start.board.world.cells.stored() : nullptr),
      drawing_id_(start.save.drawing_id),
      info_(start.board.facts.info),
      last_edit_generation_(start.last_edit.value_or(start.board).world.generation) {}

// A new rule or size, once a drawing has run, must not take the place of the drawing as it was
// made.
bool AutosaveWriter::has_new_last_edit(const Document& document, const Request& request) const {
  if (request.counts.actions == counts_.actions) return false;
  const std::uint64_t drawing_id = document.save_state().drawing_id;
  const bool is_renamed =
      request.counts.drawings == counts_.drawings && document.facts().info != info_;
  return drawing_id == 0 || (drawing_id != drawing_id_ && !is_renamed) ||
         generation_of_last_change(document) == last_edit_generation_;
}

AutosaveWriter::Outcome AutosaveWriter::keep(Document& document, const Request& request,
                                             const Checkpoint& checkpoint) {
  if (request.counts.actions == counts_.actions && document.save_state().drawing_id < drawing_id_)
    return {.is_unchanged = true, .drawing_id = drawing_id_, .generation = document.generation()};
  const bool is_new = has_new_last_edit(document, request);
  const Autosave::Ticket ticket{request.number, last_edit_number_ + (is_new ? 1 : 0)};
  Outcome outcome = write(document, request.need, ticket, checkpoint);
  last_edit_number_ = ticket.edit_count;
  if (is_new) last_edit_generation_ = generation_of_last_change(document);
  if (generation_of_last_change(document) != last_edit_generation_) outcome.last_edit.reset();
  outcome.ticket = ticket;
  outcome.has_new_last_edit = is_new;
  outcome.drawing_id = drawing_id_ = document.save_state().drawing_id;
  outcome.generation = document.generation();
  counts_ = request.counts;
  info_ = document.facts().info;
  return outcome;
}

AutosaveWriter::Split AutosaveWriter::split_if_behind(const Document& document) {
  const SaveState& state = document.save_state();
  if (state.drawing_id >= drawing_id_ || state.saved_drawing_id == drawing_id_)
    return Split::Needless;
  drawing_id_ = 0;
  last_edit_generation_ = generation_of_last_change(document);
  if (!std::exchange(kept_, std::nullopt)) return Split::ToDo;
  autosave_->split_off();
  return Split::Done;
}

AutosaveWriter::Outcome AutosaveWriter::write(Document& document, Need need,
                                              Autosave::Ticket ticket,
                                              const Checkpoint& checkpoint) {
  adopt_restored(document.edit_log());
  Engine& engine = document.engine();
  if (is_small_board(engine.snapshot_bytes(), engine.stats().population)) {
    kept_.reset();
    const World* const last_edit = document.at_last_edit();
    return {NewBoard{.world = document.snapshot(), .facts = document.facts()},
            last_edit != nullptr ? std::optional(*last_edit) : std::nullopt};
  }

  const EditLog::Start& start = document.edit_log().start();
  const auto write_soup = [&] {
    autosave_->save_huge(World{document.rule(), document.topology(), start.generation},
                         document.facts(), start.soup, ticket, checkpoint);
  };
  if ((kept_ && add_drawings(Kept(*kept_), document, need, ticket, [] {})) ||
      (start.soup &&
       add_drawings({document.edit_log().beginning(), start.generation, start.generation}, document,
                    need, ticket, write_soup))) {
    return {.is_whole = kept_->cells_generation == document.generation()};
  }

  const Stopwatch stopwatch;
  const std::uint64_t bytes =
      autosave_->save_huge(BoardSource(engine), document.facts(), std::nullopt, ticket, checkpoint);
  kept_ = {document.edit_log(), document.generation(), document.generation()};
  return {.seconds = stopwatch.seconds(), .bytes = static_cast<double>(bytes)};
}

void AutosaveWriter::adopt_restored(const EditLog& edit_log) {
  const std::shared_ptr<const StoredBoard> stored = std::exchange(restored_, {}).lock();
  if (stored && stored->ends_cleanly && stored == edit_log.start().stored.lock()) {
    kept_ = {edit_log.beginning(), stored->generation, edit_log.start().generation};
  }
}

// False if the board does not follow from `base`, or the file will not take them.
bool AutosaveWriter::add_drawings(const Kept& base, const Document& document, Need need,
                                  Autosave::Ticket ticket,
                                  const std::function<void()>& write_base) {
  const std::optional<std::vector<DatedEdit>> drawings = document.edit_log().since(base.edit_log);
  if (!drawings || (need == Need::Everything && document.generation() != base.cells_generation))
    return false;
  if ((drawings->empty() ? document.generation() : drawings->front().generation) <
      base.last_generation)
    return false;
  kept_.reset();
  write_base();
  if (failure_of([&] { autosave_->add_drawings(*drawings, ticket); })) return false;
  kept_ = {document.edit_log(), base.cells_generation,
           drawings->empty() ? base.last_generation : drawings->back().generation};
  return true;
}

}  // namespace petri
