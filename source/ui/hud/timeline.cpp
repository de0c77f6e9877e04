#include <algorithm>
#include <cmath>

#include "ui/hud/button_bar.h"
#include "ui/hud/side_panels.h"
#include "ui/widgets/controls.h"
#include "ui/wording.h"

namespace petri {

void show_timeline(Widgets& ui, CommandRunner& commands, Playback& playback, const Frame& frame,
                   Box& area) {
  const float height = std::max(52.0F, ui.pressable(0) + 14);
  if (height > area.height) return;
  const Box card =
      area.cut_bottom(height, measure::gap).centred(std::min(area.width, 900.0F), height);
  ui.card(card, 12);
  const float side = ui.pressable(bar_button_width);
  Box row = card.centred(card.width - (ui.is_for_thumbs() ? 6 : 16), side);
  for (const BarItem& item :
       {BarItem{icons::restart, "play.rewind"}, BarItem{icons::step_back, "play.back"},
        BarItem{icons::step, "play.step"}}) {
    // A phone's toolbar has that one too, and the slider needs the room.
    if (item.command == "play.step" && ui.is_for_thumbs()) continue;
    show_bar_item(ui, commands, row.cut_left(side), item);
  }
  if (icon_button(ui, row.cut_right(side), {icons::close, "Close the timeline"})) {
    commands.run("play.timeline");
  }

  const auto& [first, last] = frame.timeline;
  Box track = row.centred(row.width - 12, bar_button_width + 8);
  const Box labels = track.cut_bottom(14).inset(7, 0);
  ui.canvas().text(short_count(first), labels, {ui.skin().dim_text, 11});
  ui.canvas().text(short_count(last), labels, {ui.skin().dim_text, 11, Align::Right});
  const double span = (last - first).to_double();
  const double at = span > 0 ? (frame.generation - first).to_double() / span : 1;
  if (const auto moved =
          slider(ui, "timeline", track.centred(track.width, ui.pressable(track.height)),
                 static_cast<float>(at), 0)) {
    const BigCount offset = BigCount::from_double(std::round(span * *moved));
    playback.go_to(*moved < 1 ? std::min(last, first + offset) : last);
  }
}

}  // namespace petri
