#include "session/last_edit.h"

#include <algorithm>

#include "base/failure.h"
#include "life/small_board.h"

namespace petri {

void LastEdit::set_earlier(const WorldRecipe& world) {
  is_due_ = false;
  if (world.cells.pattern() != nullptr)
    board_ = std::make_shared<const CutBoard>(CutBoard{world.in_memory()});
}

// The board runs on without the copy if there is no memory for one.
void LastEdit::copy(Engine& engine, const CutOff& cut_off) {
  is_due_ = false;
  failure_of([&] {
    const double bytes = engine.snapshot_bytes();
    if (bytes > std::min(max_bytes_, max_small_board_bytes) ||
        !is_small_board(bytes, engine.stats().population))
      return;
    board_ = std::make_shared<const CutBoard>(CutBoard{engine.snapshot(), cut_off});
    bytes_ = bytes;
  });
}

void LastEdit::refit(const Topology& topology) {
  refitted_.reset();
  if (!board_ || board_->world.topology == topology || !loses_no_cell(*board_, topology)) return;
  refitted_ = std::make_shared<const World>(reshaped(*board_, topology).world);
}

const World* LastEdit::world() const {
  if (refitted_) return refitted_.get();
  return board_ ? &board_->world : nullptr;
}

}  // namespace petri
