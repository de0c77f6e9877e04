#include "game/board/board_feeding.h"

#include <fmt/format.h>

#include "base/short_count.h"

namespace petri {
namespace {

std::string settling_text(const Settling& settling, const std::optional<BigCount>& edited_at) {
  if (!edited_at) {
    return fmt::format("Settled {} generation {}", settling.is_exact ? "at" : "by",
                       short_count(settling.generation));
  }
  const BigCount later = settling.generation - *edited_at;
  const std::string span = short_count(later) + (later == 1 ? " generation" : " generations");
  return settling.is_exact ? fmt::format("Settled {} after the last edit", span)
                           : fmt::format("Settled within {} of the last edit", span);
}

}  // namespace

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
                  .text = settling_text(*settling, frame.edited_at),
                  .offers = {{"More life", "play.keep_alive"}, {"New soup", "board.random"}},
                  .holds =
                      [this, edits = frame.edit_count] {
                        return !is_on() && runner_.frame().settling &&
                               runner_.frame().edit_count == edits;
                      },
                  .topic = "settling"});
}

}  // namespace petri
