#include "ui/widgets/controls.h"

#include <algorithm>
#include <cmath>

namespace petri {
namespace {

constexpr float switch_width = 36;

void shade_when_touched(Widgets& ui, const Touch& touch, const Box& box) {
  if (!touch.hovered) return;
  ui.canvas().fill(box, faded(ui.skin().text, touch.held ? 0.18F : 0.1F), measure::radius);
}

}  // namespace

float control_height(const Widgets& ui) {
  return ui.pressable(measure::control);
}

int take_sideways_key(Widgets& ui, const Touch& touch) {
  if (!touch.focused) return 0;
  if (ui.take_key(SDLK_LEFT)) return -1;
  return ui.take_key(SDLK_RIGHT) ? 1 : 0;
}

bool icon_button(Widgets& ui, const Box& box, const IconButton& button) {
  const Skin& skin = ui.skin();
  // Two bars may have a button for the same command.
  const Touch touch = ui.touch(std::to_string(box.y).append(button.tooltip), box);
  const Box face = box.inset(1);
  Argb ink = button.enabled ? faded(skin.text, 0.88F) : faded(skin.text, 0.28F);
  if (button.prominent) {
    ui.canvas().fill(face, skin.accent, measure::radius);
    ink = skin.on_accent;
  } else if (button.on) {
    ui.canvas().fill(face, skin.chosen, measure::radius);
    ink = skin.accent;
  }
  if (button.enabled) shade_when_touched(ui, touch, face);
  if (!button.icon.empty()) ui.canvas().icon(button.icon, box, ink);
  ui.canvas().text(button.label, box, {ink, measure::small_text, Align::Centre});
  ui.focus_ring(touch, face, measure::radius);
  ui.tooltip(touch, box, button.tooltip, button.key);
  return ui.take_activation(touch);
}

bool button(Widgets& ui, const Box& box, std::string_view label, Emphasis emphasis) {
  const Skin& skin = ui.skin();
  const bool primary = emphasis == Emphasis::Primary;
  const Touch touch = ui.touch(label, box);
  ui.canvas().fill(box, primary ? skin.accent : skin.raised, measure::radius);
  shade_when_touched(ui, touch, box);
  ui.canvas().text(label, box.inset(6, 0),
                   {primary ? skin.on_accent : skin.text, measure::body_text, Align::Centre});
  ui.focus_ring(touch, box, measure::radius);
  return ui.take_activation(touch);
}

std::vector<Box> cut_button_places(Widgets& ui, Box& area,
                                   std::span<const std::string_view> labels) {
  const int count = static_cast<int>(labels.size());
  const float room = area.column(0, count, measure::gap).width - 12;
  const bool is_stacked = std::ranges::any_of(labels, [&](std::string_view label) {
    return ui.canvas().text_width(label, measure::body_text) > room;
  });
  std::vector<Box> places;
  Box row;
  for (int i = 0; i < count; ++i) {
    if (i > 0 && is_stacked) area.cut_top(measure::gap);
    if (i == 0 || is_stacked) row = area.cut_top(control_height(ui));
    places.push_back(is_stacked ? row : row.column(i, count, measure::gap));
  }
  return places;
}

float toggle_height(Widgets& ui, float width, std::string_view label) {
  return std::max(
      ui.pressable(30),
      paragraph_height(ui, width - switch_width - measure::gap, label, measure::body_text) + 4);
}

bool toggle(Widgets& ui, const Box& box, std::string_view label, bool on) {
  const Skin& skin = ui.skin();
  const Touch touch = ui.touch(label, box);
  Box row = box;
  const Box track = row.cut_right(switch_width, measure::gap).centred(switch_width, 20);
  wrapped_text(ui, row, label, {skin.text});
  ui.canvas().fill(track, on ? skin.accent : faded(skin.text, touch.hovered ? 0.28F : 0.2F), 10);
  ui.canvas().fill({track.x + (on ? 19.0F : 3.0F), track.y + 3, 14, 14},
                   on ? skin.on_accent : skin.text, 7);
  ui.focus_ring(touch, track, 10);
  return ui.take_activation(touch);
}

int even_columns(int count, float item_width, float width) {
  const int most = std::max(1, static_cast<int>(width / item_width + 0.01F));
  const int rows = std::max(1, (count + most - 1) / most);
  return std::max(1, (count + rows - 1) / rows);
}

std::optional<int> choice(Widgets& ui, std::string_view name, Box& area,
                          std::span<const std::string_view> labels, int chosen) {
  const Skin& skin = ui.skin();
  const int count = static_cast<int>(labels.size());
  float widest = ui.pressable(1);
  for (const std::string_view label : labels)
    widest = std::max(widest, ui.canvas().text_width(label, measure::body_text) + 6);
  const int columns = ui.is_for_thumbs() ? even_columns(count, widest, area.width) : count;
  const int rows = (count + columns - 1) / columns;
  const Box box = area.cut_top(static_cast<float>(rows) * control_height(ui), measure::gap);
  const Touch touch = ui.touch(name, box);
  int wanted = chosen;
  if (const int by = take_sideways_key(ui, touch)) wanted = std::clamp(chosen + by, 0, count - 1);
  ui.canvas().fill(box, skin.raised, measure::radius);
  for (int i = 0; i < count; ++i) {
    const Box part = box.cell(i, columns, rows);
    const bool under = ui.is_over_item(touch, labels[i], part);
    if (under && touch.pressed) wanted = i;
    if (i == chosen) ui.canvas().fill(part.inset(2), skin.chosen, measure::radius - 2);
    const Argb ink = i == chosen ? skin.accent : under ? skin.text : skin.dim_text;
    ui.canvas().text(labels[i], part.inset(3, 0), {ink, measure::body_text, Align::Centre});
  }
  ui.focus_ring(touch, box, measure::radius);
  return wanted == chosen ? std::nullopt : std::optional(wanted);
}

std::optional<int> chips(Widgets& ui, std::string_view name, Box& area,
                         std::span<const std::string_view> labels, int chosen) {
  const float height = ui.pressable(26);
  constexpr float gap = 5;
  const Skin& skin = ui.skin();
  std::vector<Box> places;
  Box next{area.x, area.y, -gap, height};
  for (const std::string_view label : labels) {
    next = {next.right() + gap, next.y,
            ui.pressable(ui.canvas().text_width(label, measure::small_text) + 22), height};
    if (next.right() > area.right()) next = {area.x, next.bottom() + gap, next.width, height};
    places.push_back(next);
  }
  const Box all = area.cut_top(next.bottom() - area.y, measure::gap);
  const Touch touch = ui.touch(name, all);
  const int count = static_cast<int>(labels.size());
  int wanted = chosen;
  if (const int by = take_sideways_key(ui, touch)) wanted = std::clamp(chosen + by, 0, count - 1);
  for (int i = 0; i < count; ++i) {
    const bool under = ui.is_over_item(touch, labels[i], places[i]);
    if (under && touch.pressed) wanted = i;
    ui.canvas().fill(places[i], i == chosen ? skin.chosen : skin.raised, height / 2);
    const Argb ink = i == chosen ? skin.accent : under ? skin.text : skin.dim_text;
    ui.canvas().text(labels[i], places[i], {ink, measure::small_text, Align::Centre});
  }
  ui.focus_ring(touch, all, measure::radius);
  return wanted == chosen ? std::nullopt : std::optional(wanted);
}

std::optional<float> slider(Widgets& ui, std::string_view name, const Box& box, float value,
                            float key_step) {
  constexpr float knob_side = 14;
  const Skin& skin = ui.skin();
  const Touch touch = ui.touch(name, box, Swipe::Drags);
  Box track = box.centred(box.width - knob_side, 4);
  std::optional<float> moved;
  if (touch.pressed || (touch.held && ui.event().kind == WidgetEvent::Kind::Move)) {
    moved = (ui.pointer().x - track.x) / track.width;
  } else if (const int by = take_sideways_key(ui, touch)) {
    moved = value + static_cast<float>(by) * key_step;
  }
  if (moved) moved = std::clamp(*moved, 0.0F, 1.0F);

  ui.canvas().fill(track, faded(skin.text, 0.18F), 2);
  track.width *= std::clamp(value, 0.0F, 1.0F);
  ui.canvas().fill(track, skin.accent, 2);
  const Box knob = Box{track.right(), track.centre().y, 0, 0}.centred(knob_side, knob_side);
  if (touch.hovered || touch.held) ui.canvas().fill(knob.inset(-4), skin.chosen, knob_side);
  ui.canvas().fill(knob, skin.accent, knob_side / 2);
  ui.focus_ring(touch, knob, knob_side / 2);
  return moved;
}

void progress_bar(Widgets& ui, const Box& box, double fraction) {
  ui.canvas().fill(box, faded(ui.skin().text, 0.18F), box.height / 2);
  Box done = box;
  if (fraction > 0) {
    done.width *= static_cast<float>(std::min(fraction, 1.0));
  } else {
    done.width /= 4;
    done.x += 1.5F * done.width * static_cast<float>(1 + std::sin(3 * ui.now_seconds()));
  }
  ui.canvas().fill(done, ui.skin().accent, box.height / 2);
  ui.redraw_at(ui.now_seconds() + 0.05);
}

void key_cap(Widgets& ui, Box& row, std::string_view key) {
  constexpr float size = 11;
  if (key.empty()) return;
  const float width = std::max(22.0F, ui.canvas().text_width(key, size) + 14);
  const Box cap = row.cut_right(width, 5).centred(width, 20);
  ui.canvas().fill(cap, faded(ui.skin().text, 0.1F), 5);
  ui.canvas().text(key, cap, {faded(ui.skin().text, 0.85F), size, Align::Centre});
}

void paragraph(Widgets& ui, Box& area, std::string_view text, const TextStyle& style,
               int max_lines) {
  for (const std::string_view line : ui.canvas().wrap(text, style.size, area.width)) {
    if (area.height < measure::line / 2) break;
    const bool last = --max_lines <= 0;
    ui.canvas().text(last ? text.substr(line.data() - text.data()) : line,
                     area.cut_top(measure::line), style);
    if (last) break;
  }
}

float paragraph_height(Widgets& ui, float width, std::string_view text, float size) {
  return measure::line * static_cast<float>(ui.canvas().wrap(text, size, width).size());
}

void wrapped_text(Widgets& ui, const Box& box, std::string_view text, const TextStyle& style) {
  const float lines = std::max(1.0F, std::floor(box.height / measure::line));
  Box area = box.centred(box.width, std::min(lines * measure::line,
                                             paragraph_height(ui, box.width, text, style.size)));
  paragraph(ui, area, text, style, static_cast<int>(lines));
}

void placeholder(Widgets& ui, Box& room, std::string_view text) {
  const float width = std::min(room.width - 24, 340.0F);
  const float height =
      std::min(6 * measure::line, paragraph_height(ui, width, text, measure::body_text));
  const Box box = ui.is_on_page() ? room.cut_top(height + 40) : room;
  wrapped_text(ui, box.centred(width, height + 1), text,
               {ui.skin().dim_text, measure::body_text, Align::Centre});
}

}  // namespace petri
