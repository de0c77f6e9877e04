#include "game/board/board_feeding.h"

#include <fmt/format.h>

#include "base/text.h"

namespace petri {

void BoardFeeding::update(double /*now_seconds*/) {
  if (!is_on_) {
    if (std::exchange(area_, std::nullopt)) runner_.set_feeder(nullptr);
    announce_settling();
    return;
  }
  const CellRect area =
      camera_.takes_in_whole_board() ? camera_.topology().rect() : camera_.visible_cells();
  if (area == area_) return;
  if (!std::exchange(area_, area)) seed_ = fresh_seed_();
  runner_.set_feeder(feeder_over(area, style_, seed_));
}

// A pattern that was an oscillator from the start is no news, and a death has its own notice.
void BoardFeeding::announce_settling() {
  const Frame& frame = runner_.frame();
  if (announced_ && frame.generation < *announced_) announced_.reset();
  const std::optional<Settling>& settling = frame.settling;
  if (!settling || !settling->was_active || !frame.playing || announced_ == settling->generation)
    return;
  announced_ = settling->generation;
  messages_.show({.kind = Message::Kind::Hint,
                  .text = fmt::format("Settled {} generation {}", settling->is_exact ? "at" : "by",
                                      format_count(settling->generation)),
                  .offers = {{"More life", "play.keep_alive"}, {"New soup", "board.random"}},
                  .holds = [this] { return !is_on() && runner_.frame().settling; }});
}

}  // namespace petri
