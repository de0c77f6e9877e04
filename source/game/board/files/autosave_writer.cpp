#include "game/board/files/autosave_writer.h"

#include <utility>

#include "base/clock.h"
#include "base/failure.h"
#include "life/small_board.h"

namespace petri {

AutosaveWriter::Outcome AutosaveWriter::keep(Document& document, Need need, Autosave::Ticket ticket,
                                             const Checkpoint& checkpoint) {
  if (ticket.edit_count == edit_count_ && document.save_state().drawing_id < drawing_id_)
    return {.is_unchanged = true, .drawing_id = drawing_id_};
  Outcome outcome = write(document, need, ticket, checkpoint);
  outcome.drawing_id = drawing_id_ = document.save_state().drawing_id;
  edit_count_ = ticket.edit_count;
  return outcome;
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
