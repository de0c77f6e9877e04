#include "game/files/board_keeper.h"

#include <utility>

#include "base/clock.h"
#include "base/failure.h"

namespace petri {

BoardKeeper::Outcome BoardKeeper::keep(Document& document, Need need, std::uint64_t ticket,
                                       const Checkpoint& checkpoint) {
  adopt_restored(document.trail());
  Engine& engine = document.engine();
  if (Autosave::is_small(engine.snapshot_bytes(), engine.stats().population)) {
    kept_.reset();
    return {NewBoard{.world = document.snapshot(), .facts = document.facts()}};
  }

  const Trail::Start& start = document.trail().start();
  const auto write_soup = [&] {
    autosave_.save_huge(World{document.rule(), document.topology(), start.generation},
                        document.facts(), start.soup, ticket, checkpoint);
  };
  if ((kept_ && add_drawings(Kept(*kept_), document, need, [] {})) ||
      (start.soup &&
       add_drawings({document.trail().beginning(), start.generation, start.generation}, document,
                    need, write_soup))) {
    return {.is_whole = kept_->cells_generation == document.generation()};
  }

  const Stopwatch stopwatch;
  const std::uint64_t bytes =
      autosave_.save_huge(BoardSource(engine), document.facts(), std::nullopt, ticket, checkpoint);
  kept_ = {document.trail(), document.generation(), document.generation()};
  return {.seconds = stopwatch.seconds(), .bytes = static_cast<double>(bytes)};
}

void BoardKeeper::adopt_restored(const Trail& trail) {
  const std::shared_ptr<const StoredBoard> stored = std::exchange(restored_, {}).lock();
  if (stored && stored->ends_cleanly && stored == trail.start().stored.lock()) {
    kept_ = {trail.beginning(), stored->generation, trail.start().generation};
  }
}

// False if the board does not follow from `base`, or the file will not take them.
bool BoardKeeper::add_drawings(const Kept& base, const Document& document, Need need,
                               const std::function<void()>& write_base) {
  const std::optional<std::vector<DatedEdit>> drawings = document.trail().since(base.trail);
  if (!drawings || (need == Need::Everything && document.generation() != base.cells_generation))
    return false;
  if ((drawings->empty() ? document.generation() : drawings->front().generation) <
      base.last_generation)
    return false;
  kept_.reset();
  write_base();
  if (failure_of([&] { autosave_.add_drawings(*drawings); })) return false;
  kept_ = {document.trail(), base.cells_generation,
           drawings->empty() ? base.last_generation : drawings->back().generation};
  return true;
}

}  // namespace petri
