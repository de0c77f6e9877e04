#include <algorithm>

#include "ui/hud/cell_pictures.h"
#include "ui/hud/side_panels.h"
#include "ui/widgets/controls.h"

namespace petri {
namespace {

constexpr float close_up_padding = 8;

}  // namespace

Box close_up_box(const Widgets& ui, const Box& area) {
  const float title_height = ui.pressable(26) + (ui.is_for_thumbs() ? 0 : 6);
  const float width = std::min({ui.is_for_thumbs() ? 150.0F : 260.0F, area.width,
                                area.height - title_height + close_up_padding});
  return {area.right() - width, area.y, width, width + title_height - close_up_padding};
}

void show_close_up(Widgets& ui, CommandRunner& commands, const Sample& cells, const Look& look,
                   const Box& box) {
  Box body = box;
  show_side_card(ui, commands, body, "Close-up", "view.close_up");
  draw_close_up(ui, body.inset(close_up_padding, 0), cells, look);
}

}  // namespace petri
