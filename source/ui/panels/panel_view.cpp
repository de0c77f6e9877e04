#include "ui/panels/panel_view.h"

#include <algorithm>
#include <utility>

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

  constexpr float least_height_without_page = 260;
  const Shape shape = this->shape();
  const bool is_for_thumbs = ui.is_for_thumbs();
  const std::string_view title =
      is_for_thumbs && !shape.title_for_thumbs.empty() ? shape.title_for_thumbs : shape.title;
  const float padding = title.empty() ? 8 : is_for_thumbs ? 12 : 16;
  const float head_height = title.empty()   ? padding
                            : is_for_thumbs ? control_height(ui) + ScrollPage::lead
                                            : 52;
  const float fixed_height = shape.height + shape.rows * shape.row_height;
  const bool is_page =
      is_for_thumbs || fixed_height == 0 || area.height < least_height_without_page;
  const float height = is_page ? page_.height() - 2 * ScrollPage::lead : fixed_height;
  Box card = area.centred(std::min(shape.width + 2 * padding, area.width),
                          std::min(head_height + height + padding, area.height));
  // A phone's keyboard comes up from the bottom.
  card.y = title.empty() || is_for_thumbs ? area.y : area.y + (card.y - area.y) * 0.7F;
  if (shape.hangs_from_menu_button && !is_for_thumbs) card.x = menu_button_x;
  card = card.kept_within(area);
  ui.card(card, 14);

  Box body = card;
  const Box head = body.cut_top(head_height);
  body.cut_bottom(padding);
  if (!title.empty()) show_title(ui, title, head.inset(padding, 0));
  ui.set_focusable(true);
  if (is_page) {
    page_.show(ui, body.inset(0, -ScrollPage::lead), padding, [&](Box& page) { show(ui, page); });
  } else {
    body = body.inset(padding, 0);
    show(ui, body);
  }
  ui.set_focusable(false);
  return card;
}

void PanelView::show_title(Widgets& ui, std::string_view title, Box row) {
  const bool is_for_thumbs = ui.is_for_thumbs();
  row = is_for_thumbs ? row.cut_top(control_height(ui)) : row.inset(0, 16).cut_top(22);
  const float side = is_for_thumbs ? row.height : 30;
  const Box corner = row.cut_right(side - 10, is_for_thumbs ? 0 : measure::gap);
  ui.canvas().text(title, row, {ui.skin().text, is_for_thumbs ? 15.0F : 17.0F});
  if (icon_button(
          ui,
          Box{corner.x + (is_for_thumbs ? 0.0F : -5.0F), corner.y, side, corner.height}.centred(
              side, side),
          {.icon = icons::close, .tooltip = "Close", .key = is_for_thumbs ? "" : "Esc"}) ||
      (is_inner_ && ui.take_key(SDLK_ESCAPE))) {
    close();
  }
}

}  // namespace petri
