#include "game/board/board_feeding.h"

#include <fmt/format.h>

#include "base/text.h"

namespace petri {

void BoardFeeding::set_on(bool on) {
  is_chosen_ = on;
  if (!on) scene_style_.reset();
}

void BoardFeeding::update() {
  if (!is_on()) {
    if (std::exchange(feeder_, nullptr)) runner_.set_feeder(nullptr);
    announce_settling();
    return;
  }
  const CellRect area =
      camera_.shows_whole_board() ? camera_.topology().rect() : camera_.visible_cells();
  const FeedingStyle style = scene_style_.value_or(FeedingStyle());
  if (feeder_ && area == area_ && style == style_) return;
  if (!feeder_ || style != style_) seed_ = fresh_seed_();
  area_ = area;
  style_ = style;
  feeder_ = feeder_over(area, style, seed_);
  runner_.set_feeder(feeder_);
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
