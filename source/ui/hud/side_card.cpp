#include "ui/hud/side_panels.h"
#include "ui/widgets/controls.h"

namespace petri {

Box show_side_card(Widgets& ui, CommandRunner& commands, Box& body, std::string_view title,
                   std::string_view command) {
  ui.card(body, 12);
  const float side = ui.pressable(26);
  const float margin = ui.is_for_thumbs() ? 0 : 6;
  body.cut_top(margin);
  Box row = body.cut_top(side);
  row.cut_right(margin);
  if (icon_button(ui, row.cut_right(side, 2), {icons::close, "Close"})) commands.run(command);
  row.cut_left(12);
  ui.canvas().text(title, row, {ui.skin().text});
  body.cut_bottom(8);
  return row;
}

}  // namespace petri
