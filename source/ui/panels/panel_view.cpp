#include "ui/panels/panel_view.h"

#include <algorithm>
#include <utility>

#include "ui/widgets/scroll_list.h"

namespace petri {

void PanelView::commit_typing() {
  if (inner_) inner_->commit_typing();
}

void PanelView::close() {
  has_closed_ = true;
  if (!is_inner_) host_.close_front_panel();
}

void PanelView::step_into(std::unique_ptr<PanelView> inner) {
  inner_ = std::move(inner);
  inner_->is_inner_ = true;
  must_refocus_ = true;
}

Box PanelView::show_card(Widgets& ui, const Box& area, float menu_button_x) {
  if (inner_ && inner_->has_closed_) {
    inner_->commit_typing();
    inner_.reset();
    must_refocus_ = true;
  }
  if (std::exchange(must_refocus_, false)) ui.reset_focus();
  if (inner_) return inner_->show_card(ui, area, menu_button_x);

  const Shape shape = this->shape();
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
    const float side = ui.is_for_thumbs() ? control_height(ui) : 30;
    const Box corner = title.cut_right(20, measure::gap).centred(side, side);
    ui.canvas().text(shape.title, title, {ui.skin().text, 17});
    if (icon_button(ui, corner, {.icon = icons::close, .tooltip = "Close", .key = "Esc"}) ||
        (is_inner_ && ui.take_key(SDLK_ESCAPE))) {
      close();
    }
  }
  ui.set_focusable(true);
  show(ui, body);
  ui.set_focusable(false);
  return card;
}

Box form_row(Widgets& ui, Box& body, std::string_view label) {
  Box row = body.cut_top(measure::control, measure::gap);
  ui.canvas().text(label, row.cut_left(78, measure::gap), {ui.skin().text});
  return row;
}

}  // namespace petri
