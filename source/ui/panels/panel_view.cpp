#include "ui/panels/panel_view.h"

#include <algorithm>

#include "ui/widgets/scroll_list.h"

namespace petri {

Box show_panel(Widgets& ui, PanelView& view, const Box& area, float menu_button_x) {
  const PanelView::Shape shape = view.shape();
  const bool is_pop_up = shape.title.empty();
  const float padding = is_pop_up ? 8 : 16;
  const float title_height = is_pop_up ? 0 : 36;
  const float height =
      shape.height + shape.rows * ScrollList::pickable_height(ui, shape.row_height);
  Box card = area.centred(std::min(shape.width + 2 * padding, area.width),
                          std::min(height + title_height + 2 * padding, area.height));
  card.y = is_pop_up ? area.y : area.y + (card.y - area.y) * 0.7F;
  if (shape.hangs_from_menu_button) card.x = menu_button_x;
  card = card.kept_within(area);
  ui.card(card, 14);

  Box body = card.inset(padding);
  if (!is_pop_up) {
    Box title = body.cut_top(title_height).cut_top(22);
    const Box close = title.cut_right(20, measure::gap).centred(30, 30);
    ui.canvas().text(shape.title, title, {ui.skin().text, 17});
    if (icon_button(ui, close, {.icon = icons::close, .tooltip = "Close", .key = "Esc"})) {
      view.close();
    }
  }
  ui.set_focusable(true);
  view.show(ui, body);
  ui.set_focusable(false);
  return card;
}

Box form_row(Widgets& ui, Box& body, std::string_view label) {
  Box row = body.cut_top(measure::control, measure::gap);
  ui.canvas().text(label, row.cut_left(78, measure::gap), {ui.skin().text});
  return row;
}

}  // namespace petri
