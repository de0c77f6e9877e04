#include "ui/hud/toolbar.h"

#include <algorithm>
#include <array>

namespace petri {
namespace {

BarItem optional_button(Icon icon, std::string_view command) {
  return {.icon = icon, .command = command, .optional = true};
}

BarItem narrow_button(Icon icon, std::string_view command) {
  return {.icon = icon, .command = command, .width = 24};
}

BarItems play_items(const Toolbar::Parts& parts) {
  return {{icons::menu, "window.menu"},
          BarItem::divider(),
          optional_button(icons::step_back, "play.back"),
          {.icon = parts.playback.is_meant_to_play() ? icons::pause : icons::play,
           .command = "play.toggle",
           .width = 36,
           .prominent = true},
          {icons::step, "play.step"},
          BarItem::divider(),
          narrow_button(icons::minus, "play.slower"),
          {.label = parts.playback.speed_label(), .width = 72},
          narrow_button(icons::plus, "play.faster"),
          {icons::top_speed, "play.top_speed"},
          {icons::sprout, "play.keep_alive"}};
}

BarItems view_items(const Toolbar::Parts& parts) {
  return {narrow_button(icons::minus, "view.smaller_cells"),
          {.label = parts.camera.zoom().label(), .width = 42},
          narrow_button(icons::plus, "view.larger_cells"),
          optional_button(icons::fit, "view.fit"),
          {icons::hand, "tool.hand"}};
}

BarItems board_items() {
  return {{icons::clear, "board.clear"},
          {icons::random, "board.random"},
          {icons::undo, "edit.undo"},
          optional_button(icons::redo, "edit.redo")};
}

BarItems window_items() {
  return {optional_button(icons::fullscreen, "window.fullscreen"), {icons::help, "help.keys"}};
}

// The brush's size and the symmetry follow the tools that use them.
BarItems drawing_items(const Toolbar::Parts& parts) {
  const ToolSettings& tools = parts.toolbox.settings();
  const bool has_no_brush = !uses_brush(tools.tool);
  constexpr std::array headings{icons::north_east, icons::south_east, icons::south_west,
                                icons::north_west};
  // The key's own command would turn these instead.
  const bool has_other_to_turn = parts.toolbox.holds_stamp() || parts.selector.has_selection();
  return {{icons::pencil, "tool.pencil"},
          {icons::eraser, "tool.eraser"},
          {icons::spray, "tool.spray"},
          {icons::pour, "tool.pour"},
          {icons::line, "tool.line"},
          {icons::rectangle, "tool.rectangle"},
          {icons::circle, "tool.circle"},
          {.icon = icons::minus, .command = "brush.smaller", .width = 20, .is_idle = has_no_brush},
          {.label = std::to_string(tools.brush_size), .width = 18, .is_idle = has_no_brush},
          {.icon = icons::plus, .command = "brush.larger", .width = 20, .is_idle = has_no_brush},
          BarItem::divider(),
          {.icon = icons::symmetries.at(static_cast<std::size_t>(tools.symmetry)),
           .command = "brush.symmetry",
           .is_idle = !draws(tools.tool)},
          BarItem::divider(),
          {icons::glider, "tool.glider"},
          {headings.at(static_cast<std::size_t>(tools.heading)),
           has_other_to_turn ? "tool.heading" : "stamp.turn"},
          {icons::select, "tool.select"},
          {icons::library, "stamp.library"}};
}

BarItems essential(BarItems items) {
  std::erase_if(items, [](const BarItem& item) { return item.optional; });
  return items;
}

BarItems in_one_row(std::initializer_list<BarItems> groups) {
  BarItems row;
  for (const BarItems& group : groups) {
    if (!row.empty()) row.push_back(BarItem::divider());
    row.insert(row.end(), group.begin(), group.end());
  }
  return row;
}

// The rest is in the menu. Pouring does what the spray does and more, and two fingers do what the
// hand does, so those show only while they are in use.
BarItems thumb_items(const Toolbar::Parts& parts) {
  const Tool tool = parts.toolbox.tool();
  return {
      {icons::pencil, "tool.pencil"},
      {icons::eraser, "tool.eraser"},
      {icons::glider, "tool.glider"},
      tool == Tool::Spray ? BarItem{icons::spray, "tool.spray"} : BarItem{icons::pour, "tool.pour"},
      tool == Tool::Hand ? BarItem{icons::hand, "tool.hand"}
                         : BarItem{icons::select, "tool.select"},
      {icons::library, "stamp.library"},
      {icons::random, "board.random"},
      {icons::clear, "board.clear"},
      {icons::menu, "window.menu"},
      {icons::undo, "edit.undo"},
      {icons::minus, "play.slower"},
      {.icon = parts.playback.is_meant_to_play() ? icons::pause : icons::play,
       .command = "play.toggle",
       .prominent = true},
      {icons::plus, "play.faster"},
      {icons::step, "play.step"},
      {icons::top_speed, "play.top_speed"},
      {icons::scenes, "play.scenes"}};
}

// In one row if a thumb's buttons fit, and otherwise in two.
std::vector<BarItems> fitted_to(const Widgets& ui, const Box& area, BarItems items) {
  std::erase_if(items, [](const BarItem& item) { return item.command.empty(); });
  if (bar_width(items, ui.unshrunk(measure::thumb)) + 2 * bar_padding <= area.width) return {items};
  const auto middle = items.begin() + std::ssize(items) / 2;
  return {{items.begin(), middle}, {middle, items.end()}};
}

BarItems transform_items() {
  return {{icons::turn, "stamp.turn"},
          {icons::flip_across, "stamp.flip_x"},
          {icons::flip_down, "stamp.flip_y"}};
}

BarItems stamp_items(Canvas& canvas, const ToolSettings& tools) {
  const std::string name = tools.stamp.name.empty() ? "Stamp" : tools.stamp.name;
  const float name_width = std::min(canvas.text_width(name, 12) + 16, 140.0F);
  return in_one_row(
      {{{.label = name, .width = name_width}},
       transform_items(),
       {{icons::step_back, "stamp.back"},
        {icons::step, "stamp.advance"},
        {.command = "stamp.mode", .label = std::string(name_of(tools.paste_mode)), .width = 44},
        {icons::close, "window.escape"}}});
}

BarItems selection_items() {
  const BarItems edits{{icons::cut, "edit.cut"},
                       {icons::copy, "edit.copy"},
                       {icons::clear, "edit.delete"},
                       {icons::random, "edit.fill"}};
  return in_one_row({edits,
                     transform_items(),
                     {{icons::step, "stamp.advance"},
                      {icons::fit, "selection.shrink"},
                      {icons::sparkle, "study.identify"},
                      {icons::save, "edit.to_library"},
                      {icons::close, "window.escape"}}});
}

}  // namespace

void Toolbar::show(Widgets& ui, Box& area) {
  if (ui.is_for_thumbs()) {
    left_ = show_bar(ui, parts_.commands, area, fitted_to(ui, area, thumb_items(parts_))).x;
    return;
  }
  const BarItems play = play_items(parts_);
  const BarItems view = view_items(parts_);
  const BarItems drawing = drawing_items(parts_);
  const BarItems all = in_one_row({play, view, drawing, board_items(), window_items()});
  const std::vector<BarItems> layouts[] = {
      {all},
      {essential(all)},
      {in_one_row({play, view, window_items()}), in_one_row({drawing, board_items()})},
      {play, drawing, in_one_row({board_items(), view, window_items()})}};
  const auto fits = [&](const BarItems& row) {
    return bar_width(row, bar_button_width - 1) + 2 * bar_padding <= area.width;
  };
  const auto* const layout =
      std::find_if(std::begin(layouts), std::end(layouts) - 1,
                   [&](const auto& rows) { return std::ranges::all_of(rows, fits); });
  left_ = show_bar(ui, parts_.commands, area, *layout).x;
}

void Toolbar::show_options(Widgets& ui, Box& area) const {
  const auto show_row = [&](const BarItems& row) {
    show_bar(ui, parts_.commands, area,
             ui.is_for_thumbs() ? fitted_to(ui, area, row) : std::vector<BarItems>{row});
  };

  if (parts_.toolbox.holds_stamp()) {
    show_row(stamp_items(ui.canvas(), parts_.toolbox.settings()));
  } else if (parts_.selector.has_selection() && !parts_.gestures.is_open()) {
    show_row(selection_items());
  }
}

}  // namespace petri
