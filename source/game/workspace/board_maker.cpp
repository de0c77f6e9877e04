#include "game/workspace/board_maker.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/text.h"

namespace petri {

BoardMaker::Made BoardMaker::make_now(const Make& make, const Checkpoint& checkpoint) const {
  const GameOptions& options = program_.options;
  Made made{make(checkpoint.stage(0, 0.1))};
  RunnerOptions running{.engine = options.engine,
                        .clock = options.clock,
                        .threaded = options.threaded,
                        .pacing = options.pacing,
                        .wake = program_.host.waker(),
                        .history_disk = {options.folders.state}};
  if (made.start.engine != nullptr) running.engine.type = made.start.engine;
  running.save = made.start.save;
  running.last_edit = made.start.last_edit;
  made.runner =
      std::make_shared<Runner>(made.start.board, std::move(running), checkpoint.stage(0.1, 1));
  // The first poll would drop what the first frame says.
  for (const Notice& notice : made.runner->frame().notices)
    made.start.warnings.push_back(notice.text);
  return made;
}

void BoardMaker::make(const BoardOrder& order, double other_bytes,
                      const std::function<void(Made)>& take) {
  const auto work = [this, make = order.make, other_bytes, take](const Checkpoint& checkpoint) {
    constexpr double least_named_bytes = 1 << 20;
    try {
      return Tasks::Finish([take, made = make_now(make, checkpoint)] { take(made); });
    } catch (const MemoryError& error) {
      if (other_bytes < least_named_bytes || error.obstacle() != Obstacle::None) throw;
      throw MemoryError(fmt::format("{}, or close other tabs, which hold {}", error.what(),
                                    format_bytes(other_bytes)));
    }
  };
  if (!order.is_slow && !tasks_.is_busy()) {
    constexpr double patience_seconds = 0.05;
    const Clock& clock = program_.options.clock;
    const Checkpoint briefly([&clock, end_seconds = clock() + patience_seconds](double) {
      return clock() < end_seconds;
    });
    Tasks::Finish finish;
    const std::optional<Failure> failure = failure_of([&] { finish = work(briefly); });
    if (!failure) return program_.messages.report_errors(finish);
    if (!failure->is_cancelled()) return program_.messages.report(*failure);
  }
  tasks_.start(order.label, work);
}

BoardSetup usual_setup(const Settings& settings, const GameOptions& flags) {
  return overridden({.is_playing = true,
                     .speed = settings.speed,
                     .is_top_speed = settings.top_speed,
                     .step = settings.step,
                     .theme = settings.theme,
                     .cell_size_px = settings.cell_size_px},
                    flags);
}

BoardSetup overridden(BoardSetup setup, const GameOptions& flags) {
  if (flags.speed) {
    setup.is_top_speed = std::isinf(*flags.speed);
    if (!setup.is_top_speed) setup.speed = *flags.speed;
  }
  if (flags.theme != nullptr) setup.theme = flags.theme->name;
  setup.cell_size_px = flags.cell_size_px.value_or(setup.cell_size_px);
  setup.is_fed = setup.is_fed || flags.keep_alive;
  return setup;
}

BoardStart start_of_kept(const KeptBoard& kept, const std::shared_ptr<Autosave>& autosave,
                         const BoardSetup& usual, const Checkpoint& checkpoint) {
  KeptContents contents = read_kept_board(kept, checkpoint);
  const BoardRecord& record = contents.record;
  BoardStart start{.board = std::move(contents.board),
                   .setup = record.setup,
                   .warnings = std::move(contents.warnings),
                   .last_edit = std::move(contents.last_edit)};
  // Of 1.0's and 2.0's boards it is not known whether they ran, or were drawn on.
  if (!record.setup) start.setup.emplace(usual).is_playing = false;
  const bool is_blank =
      !record.setup && !start.board.world.cells.stored() && start.board.bounds().empty();
  if (autosave->is_held_elsewhere()) {
    start.warnings.emplace_back("another Petri has this board open, so this is a copy of it");
    return start;
  }
  const bool has_work = record.has_work && !is_blank;
  start.save.owns_path = record.owns_path && !contents.is_damaged;
  // One that was saved is work again if it loses its file.
  start.save.drawing_id = has_work || start.save.owns_path ? 1 : 0;
  start.save.saved_drawing_id = has_work ? 0 : start.save.drawing_id;
  if (!contents.is_damaged) start.autosave = autosave;
  return start;
}

}  // namespace petri
