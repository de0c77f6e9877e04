#include "ui/panels/entry_buttons.h"

#include "ui/widgets/controls.h"

namespace petri {

float entry_buttons_width(const Widgets& ui) {
  return 2 * control_height(ui);
}

void draw_entry_buttons(Widgets& ui, const ScrollList& list, const Box& buttons) {
  const Skin& skin = ui.skin();
  for (const bool deletes : {false, true}) {
    const Box box = buttons.column(deletes ? 1 : 0, 2, 0);
    const Touch touch{.hovered = list.is_hovered() && box.contains(ui.pointer())};
    const Argb lit = deletes ? skin.error : skin.text;
    if (touch.hovered) ui.canvas().fill(box.inset(1), faded(lit, 0.14F), measure::radius);
    ui.canvas().icon(deletes ? icons::clear : icons::pencil, box,
                     touch.hovered ? lit : skin.dim_text, 18);
    if (!ui.is_for_thumbs())
      ui.tooltip(touch, box, deletes ? "Delete" : "Rename", deletes ? "Delete" : "F2");
  }
}

std::optional<EntryAction> take_entry_key(Widgets& ui, const TextEditor& search) {
  if (ui.take_key(SDLK_F2)) return EntryAction::Rename;
  const bool is_at_end = search.selection_start() == search.text().size();
  if (is_at_end && ui.take_key(SDLK_DELETE)) return EntryAction::Delete;
  return std::nullopt;
}

std::string entry_button_name(const Widgets& ui, const Box& buttons, std::string otherwise) {
  if (!buttons.contains(ui.pointer())) return otherwise;
  return ui.pointer().x < buttons.centre().x ? "Rename" : "Delete";
}

EntryAction picked_action(const Widgets& ui, const Box& buttons) {
  if (ui.event().kind != WidgetEvent::Kind::Release || !buttons.contains(ui.pointer()))
    return EntryAction::Use;
  return ui.pointer().x < buttons.centre().x ? EntryAction::Rename : EntryAction::Delete;
}

}  // namespace petri
