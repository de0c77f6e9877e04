#include "ui/widgets/scroll_list.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/widgets/controls.h"

namespace petri {

void ScrollList::answer_keys(Widgets& ui, const Box& box, const Look& look) {
  const int page = std::max(1, static_cast<int>(box.height / look.item_height) - 1) * look.columns;
  const std::pair<SDL_Keycode, int> moves[] = {{SDLK_UP, -look.columns},
                                               {SDLK_DOWN, look.columns},
                                               {SDLK_PAGEUP, -page},
                                               {SDLK_PAGEDOWN, page},
                                               {SDLK_HOME, -look.count},
                                               {SDLK_END, look.count},
                                               {SDLK_LEFT, look.columns > 1 ? -1 : 0},
                                               {SDLK_RIGHT, look.columns > 1 ? 1 : 0}};
  for (const auto& [key, items] : moves) {
    if (!ui.take_key(key) || items == 0) continue;
    if (look.picking == Picking::None) {
      scroll_ += static_cast<float>(items) / static_cast<float>(look.columns) * look.item_height;
    } else if (!look.is_label) {
      select(std::max(0, selected_ + items));
    } else {
      // Past a label it goes on down or up its column; at the column's end, the other way.
      const int wanted = std::clamp(selected_ + items, 0, look.count - 1);
      for (const int stride :
           {items < 0 ? -look.columns : look.columns, items < 0 ? look.columns : -look.columns}) {
        int index = wanted;
        while (index >= 0 && index < look.count && look.is_label(index)) index += stride;
        if (index < 0 || index >= look.count) continue;
        if (std::abs(items) != look.columns || wanted == selected_ + items) select(index);
        break;
      }
    }
  }
}

std::optional<int> ScrollList::show(Widgets& ui, Box& room, Look look, const DrawItem& draw_item) {
  if (look.picking != Picking::None) look.item_height = ui.pressable(look.item_height);
  const auto top_of = [&](int index) {
    const int row = index / look.columns;
    return static_cast<float>(row) * look.item_height;
  };
  const float content_height = top_of(look.count + look.columns - 1);
  const Box box = ui.is_on_page() ? room.cut_top(content_height) : room;
  const bool scrolls = content_height > box.height + 0.5F;
  Box area = box;
  const Box track = area.cut_right(scrolls ? 12 : 0);
  const Touch touch = ui.touch(look.name, area);
  is_hovered_ = touch.hovered;
  const bool has_keys = touch.focused || look.driven;

  const Box shown = ui.canvas().unclipped_part(area);
  if (has_keys) answer_keys(ui, shown, look);
  selected_ = std::min(selected_, std::max(0, look.count - 1));
  if (std::exchange(must_reveal_, false)) {
    const float top = top_of(std::max(0, selected_));
    scroll_ = std::min(top, std::max(scroll_, top + look.item_height - area.height));
    if (ui.event().kind == WidgetEvent::Kind::Key)
      ui.reveal({area.x, area.y + top, area.width, look.item_height});
  }
  ui.scroll_by_wheel(ui.is_on_page() ? Box{} : box, scroll_, content_height - area.height);
  if (scrolls) bar_.show(ui, track, content_height, scroll_);

  const bool picks = look.picking != Picking::None;
  // A thumb that lands on an item may be about to swipe.
  const bool follows_pointer = look.picking == Picking::OneClick && !ui.is_for_thumbs() &&
                               ui.event().kind == WidgetEvent::Kind::Move;
  std::optional<int> picked;
  if (picks) ui.focus_ring(touch, area, measure::radius);
  const Canvas::Clip clip(ui.canvas(), area);
  const float passed = scroll_ + shown.y - area.y;
  const int first = static_cast<int>(passed / look.item_height) * look.columns;
  for (int i = first; i < look.count && top_of(i) < passed + shown.height; ++i) {
    const Box item = Box{area.x, area.y + top_of(i) - scroll_, area.width, look.item_height}.column(
        i % look.columns, look.columns, 0);
    const bool under =
        picks && !(look.is_label && look.is_label(i)) &&
        ui.is_over_item(touch, std::string(look.name) + ' ' + std::to_string(i), item);
    if (under && look.describe && ui.event().kind == WidgetEvent::Kind::LongPress)
      ui.tooltip(touch, item, look.describe(i, item));
    if (under && (touch.pressed || follows_pointer)) selected_ = i;
    const bool double_clicked = touch.pressed && ui.event().double_click;
    if (under && (look.picking == Picking::OneClick ? touch.clicked : double_clicked)) picked = i;
    if (picks && i == selected_) {
      selected_box_ = item;
      ui.canvas().fill(item, ui.skin().chosen, measure::radius);
    } else if (under && look.picking == Picking::DoubleClick) {
      ui.canvas().fill(item, ui.skin().raised, measure::radius);
    }
    if (ui.canvas().is_visible()) draw_item(i, item);
  }

  const bool has_selection = picks && selected_ >= 0 && selected_ < look.count;
  if (has_keys && has_selection && ui.take_key(SDLK_RETURN)) picked = selected_;
  return picked;
}

}  // namespace petri
