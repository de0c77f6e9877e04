#include "ui/hud/tab_strip.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "ui/hud/button_bar.h"
#include "ui/widgets/controls.h"
#include "ui/wording.h"

namespace petri {
namespace {

constexpr float widest_tab = 190;
constexpr float narrowest_tab = 96;
// Of narrower ones, only the current tab and the one under the mouse have a close button.
constexpr float roomy_tab = 140;

// `beyond` is the number of tabs that it leads to.
bool tab_arrow(Widgets& ui, const Box& box, bool leads_on, std::size_t beyond) {
  const Skin& skin = ui.skin();
  const Touch touch = ui.touch_part(leads_on ? "later tabs" : "earlier tabs", box);
  const Argb ink = faded(skin.text, beyond > 0 ? 0.88F : 0.28F);
  if (touch.hovered && beyond > 0)
    ui.canvas().fill(box.inset(1), faded(skin.text, 0.1F), measure::radius);
  const std::string count = beyond > 0 ? std::to_string(beyond) : "";
  Box inside = box.centred(16 + ui.canvas().text_width(count, 11), box.height);
  ui.canvas().icon(leads_on ? icons::right : icons::left,
                   leads_on ? inside.cut_right(16) : inside.cut_left(16), ink, 18);
  ui.canvas().text(count, inside, {skin.dim_text, 11});
  if (beyond > 0) ui.tooltip(touch, box, counted_noun(beyond, "more tab"));
  return touch.clicked;
}

}  // namespace

void TabStrip::show(Widgets& ui, Box& window) {
  const std::vector<TabInfo> tabs = workspace_.tabs();
  if (tabs.size() < 2) return;
  const float side = ui.pressable(28);
  const Box bar = window.cut_top(side + 6);
  ui.glass({bar.x - 2, bar.y - 2, bar.width + 4, bar.height + 2}, 0);
  Box row = bar.inset(4, 3);
  // A phone has this in its menu only.
  const Box reopen = row.width > 12 * side ? row.cut_right(side) : Box{};
  row.cut_right(side);

  const auto count = static_cast<float>(tabs.size());
  const bool all_fit = count * narrowest_tab <= row.width;
  if (all_fit) row.width = std::min(row.width, count * widest_tab);
  const Box plus{row.right(), row.y, side, side};
  const std::size_t shown = all_fit ? tabs.size() : show_arrows(ui, row, tabs.size());
  const auto first = all_fit ? 0 : static_cast<std::size_t>(first_shown_);
  for (std::size_t i = 0; i < shown; ++i) {
    show_tab(ui, row.column(static_cast<int>(i), static_cast<int>(shown), 0), tabs[first + i],
             first + i);
  }
  show_bar_item(ui, commands_, plus, {icons::plus, "tab.new"});
  if (reopen.width > 0) show_bar_item(ui, commands_, reopen, {icons::restart, "tab.reopen"});
}

std::size_t TabStrip::show_arrows(Widgets& ui, Box& row, std::size_t count) {
  first_shown_ -= ui.take_wheel(row);
  const float width = ui.pressable(ui.is_for_thumbs() ? 32 : 40);
  const Box back = row.cut_left(width);
  const Box on = row.cut_right(width);
  const float page = std::max(1.0F, std::floor(row.width / (narrowest_tab + row.height / 2)));
  const auto shown = static_cast<std::size_t>(page);

  const std::array state{workspace_.current_index(), count, shown};
  if (std::exchange(revealed_for_, state) != state) {
    const auto current = static_cast<float>(workspace_.current_index());
    first_shown_ = std::clamp(first_shown_, current + 1 - page, current);
  }
  const auto last_first = static_cast<float>(count - shown);
  first_shown_ = std::clamp(first_shown_, 0.0F, last_first);
  const auto first = static_cast<std::size_t>(first_shown_);
  if (tab_arrow(ui, back, false, first)) first_shown_ = std::max(0.0F, first_shown_ - page);
  if (tab_arrow(ui, on, true, count - shown - first))
    first_shown_ = std::min(last_first, first_shown_ + page);
  return shown;
}

void TabStrip::show_tab(Widgets& ui, const Box& box, const TabInfo& tab, std::size_t index) {
  Canvas& canvas = ui.canvas();
  const Skin& skin = ui.skin();
  const bool is_current = index == workspace_.current_index();
  const bool has_close = is_current || box.width >= roomy_tab + (ui.is_for_thumbs() ? 30 : 0) ||
                         (box.contains(ui.pointer()) && !ui.is_for_thumbs());
  Box label = box;
  const Box close = label.cut_right(has_close ? ui.pressable(box.height - 2) : 6);
  const Touch closing =
      has_close ? ui.touch_part(fmt::format("close tab {}", index), close) : Touch{};
  const Touch touch = ui.touch_part(fmt::format("tab {}", index), has_close ? label : box);

  const Box face = box.inset(1.5F, 0);
  canvas.fill(
      face,
      is_current ? skin.chosen : faded(skin.text, touch.hovered || closing.hovered ? 0.1F : 0.04F),
      measure::radius - 1);
  label.cut_left(11);
  if (tab.has_work) canvas.fill(label.cut_left(6, 6).centred(6, 6), skin.accent, 3);
  const std::string name = name_label(tab.name);
  canvas.text(name, label,
              {is_current ? skin.accent : faded(skin.text, 0.8F), measure::small_text});
  if (tab.has_work || canvas.text_width(name, measure::small_text) > label.width)
    ui.tooltip(touch, box, dotted({name, tab.has_work ? "Unsaved work" : ""}));
  if (has_close) {
    if (closing.hovered) canvas.fill(close.centred(20, 20), faded(skin.text, 0.14F), 6);
    canvas.icon(icons::close, close, closing.hovered ? skin.text : skin.dim_text, 14);
    ui.tooltip(closing, box,
               tab.has_work ? "Close the tab; its work stays in Your boards" : "Close the tab",
               is_current ? commands_.key_label(command_named("tab.close")) : "");
  }

  if (closing.clicked || ui.take_middle_press(box)) workspace_.close(index);
  if (touch.clicked) workspace_.show(index);
}

}  // namespace petri
