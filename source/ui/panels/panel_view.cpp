#include "ui/panels/panel_view.h"

#include <algorithm>

#include "commands/game.h"

namespace petri {

void PanelView::close() const {
  game_.host.close_front_panel();
}

std::unique_ptr<PanelView> make_panel(Panel panel, Game& game) {
  switch (panel) {
    case Panel::Help:
      return make_help_panel(game);
    case Panel::Menu:
      return make_menu_panel(game);
    case Panel::Settings:
      return make_settings_panel(game);
    case Panel::Palette:
      return make_palette_panel(game);
    case Panel::Library:
      return make_library_panel(game);
    case Panel::Open:
      return make_open_panel(game);
    case Panel::SaveAs:
    case Panel::ExportPng:
    case Panel::ExportGif:
      return make_save_panel(game, panel);
    case Panel::SaveToLibrary:
      return make_library_name_prompt(game);
    case Panel::Rule:
      return make_rule_panel(game);
    case Panel::Board:
      return make_board_panel(game);
    case Panel::Info:
      return make_info_panel(game);
    case Panel::Analysis:
      return make_analysis_panel(game);
    case Panel::GoToGeneration:
      return make_generation_prompt(game);
    case Panel::GoToCell:
      return make_cell_prompt(game);
    case Panel::Graph:
    case Panel::Timeline:
    case Panel::Minimap:
      break;
  }
  return nullptr;
}

Box show_panel(Widgets& ui, Game& game, PanelView& view, const Box& area, float menu_button_x) {
  const PanelView::Shape shape = view.shape();
  const bool is_pop_up = shape.title.empty();
  const float padding = is_pop_up ? 8 : 16;
  const float title_height = is_pop_up ? 0 : 36;
  Box card = area.centred(std::min(shape.width + 2 * padding, area.width),
                          std::min(shape.height + title_height + 2 * padding, area.height));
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
      game.host.close_front_panel();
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
