#include "ui/hud/toolbar.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace petri {
namespace {

BarItem optional_button(Icon icon, std::string_view command) {
  return {.icon = icon, .command = command, .optional = true};
}

BarItem narrow_button(Icon icon, std::string_view command) {
  return {.icon = icon, .command = command, .width = 24};
}

BarItem play_button(const Toolbar::Parts& parts, float width = 0) {
  return {.icon = parts.playback.is_meant_to_play() ? icons::pause : icons::play,
          .command = "play.toggle",
          .width = width,
          .prominent = true};
}

Icon heading_icon(const Toolbar::Parts& parts) {
  constexpr std::array headings{icons::north_east, icons::south_east, icons::south_west,
                                icons::north_west};
  return headings.at(static_cast<std::size_t>(parts.toolbox.settings().heading));
}

BarItems play_items(const Toolbar::Parts& parts) {
  return {{icons::menu, "window.menu"},
          BarItem::divider(),
          optional_button(icons::step_back, "play.back"),
          play_button(parts, 36),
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

BarItems in_one_row(std::initializer_list<BarItems> groups) {
  BarItems row;
  for (const BarItems& group : groups) {
    if (!row.empty()) row.push_back(BarItem::divider());
    row.insert(row.end(), group.begin(), group.end());
  }
  return row;
}

BarItems brush_items(const ToolSettings& tools) {
  const bool has_no_brush = !uses_brush(tools.tool);
  return {{.icon = icons::minus, .command = "brush.smaller", .width = 20, .is_idle = has_no_brush},
          {.label = std::to_string(tools.brush_size), .width = 18, .is_idle = has_no_brush},
          {.icon = icons::plus, .command = "brush.larger", .width = 20, .is_idle = has_no_brush},
          BarItem::divider(),
          {.icon = icons::symmetries.at(static_cast<std::size_t>(tools.symmetry)),
           .command = "brush.symmetry",
           .is_idle = !draws(tools.tool)}};
}

BarItems shape_items() {
  return {{icons::line, "tool.line"},
          {icons::rectangle, "tool.rectangle"},
          {icons::circle, "tool.circle"}};
}

std::optional<BarItem> shape_in_hand(const Toolbar::Parts& parts) {
  for (const BarItem& shape : shape_items()) {
    if (parts.commands.is_checked(command_named(shape.command))) return shape;
  }
  return std::nullopt;
}

// The shapes share a button, which brings up a bar with all three.
BarItem shapes_button(const Toolbar::Parts& parts) {
  return shape_in_hand(parts).value_or(
      BarItem{.icon = icons::line, .command = "tool.line", .name = "Line, rectangle or circle"});
}

// The brush's size and the symmetry follow the tools that use them.
BarItems drawing_items(const Toolbar::Parts& parts) {
  // The key's own command would turn these instead.
  const bool has_other_to_turn = parts.toolbox.holds_stamp() || parts.selector.has_selection();
  BarItems tools = brush_items(parts.toolbox.settings());
  tools.insert(tools.begin(), {{icons::pencil, "tool.pencil"},
                               {icons::eraser, "tool.eraser"},
                               {icons::spray, "tool.spray"},
                               {icons::pour, "tool.pour"},
                               shapes_button(parts)});
  return in_one_row({tools,
                     {{icons::glider, "tool.glider"},
                      {heading_icon(parts), has_other_to_turn ? "tool.heading" : "stamp.turn"},
                      {icons::select, "tool.select"},
                      {icons::library, "stamp.library"}}});
}

BarItems essential(BarItems items) {
  std::erase_if(items, [](const BarItem& item) { return item.optional; });
  return items;
}

// A bar with room for so many buttons has those up to that rank, and the rest are in the tray.
struct RankedItem {
  int rank = 0;
  BarItem item;
};

// The first half is the upper row, if there are two, and the ranks take turns between the halves.
std::vector<RankedItem> thumb_items(const Toolbar::Parts& parts, const BarItem& more) {
  // Once chosen, the glider's button shows its heading and turns it.
  const BarItem glider =
      parts.toolbox.tool() == Tool::Glider
          ? BarItem{.icon = heading_icon(parts), .command = "tool.heading", .is_on = true}
          : BarItem{icons::glider, "tool.glider"};
  return {{3, {icons::pencil, "tool.pencil"}},
          {5, {icons::eraser, "tool.eraser"}},
          {7, glider},
          {11, {icons::pour, "tool.pour"}},
          {15, {icons::spray, "tool.spray"}},
          {19, {icons::select, "tool.select"}},
          {17, {icons::library, "stamp.library"}},
          {13, {icons::random, "board.random"}},
          {9, {icons::clear, "board.clear"}},
          {1, more},
          {2, {icons::menu, "window.menu"}},
          {6, {icons::undo, "edit.undo"}},
          {12, {icons::redo, "edit.redo"}},
          {8, {icons::minus, "play.slower"}},
          {4, play_button(parts)},
          {10, {icons::plus, "play.faster"}},
          {14, {icons::step, "play.step"}},
          {18, {icons::top_speed, "play.top_speed"}},
          {16, {icons::scenes, "play.scenes"}}};
}

// Those that are always in the tray, and close it.
BarItems tray_items() {
  return {{icons::line, "tool.line"},         {icons::rectangle, "tool.rectangle"},
          {icons::circle, "tool.circle"},     {icons::hand, "tool.hand"},
          {icons::sprout, "play.keep_alive"}, {icons::restart, "play.rewind"},
          {icons::fit, "view.fit"},           {icons::fullscreen, "window.fullscreen"}};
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
      {{{.label = name, .width = name_width, .optional = true}},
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

// It has no button of its own to show that it is in hand.
BarItems label_tool_items() {
  return {{icons::label, "tool.label"},
          {.label = "Placing labels", .width = 100},
          {icons::close, "window.escape"}};
}

// Empty unless there is a stamp or the label tool in hand, or a selection.
BarItems option_items(Canvas& canvas, const Toolbar::Parts& parts) {
  if (parts.toolbox.holds_stamp()) return stamp_items(canvas, parts.toolbox.settings());
  if (parts.toolbox.tool() == Tool::Label) return label_tool_items();
  return parts.selector.has_selection() ? selection_items() : BarItems();
}

// Options take the places of the tools, so that no other button moves. The last one ends them, and
// lies where `more` did, which a second tap can do no harm to. Returns those that have no room.
BarItems replace_tools(std::span<BarItem> tools, BarItems options, const BarItem& more) {
  std::erase_if(options, [](const BarItem& item) { return item.command.empty(); });
  tools.back() = options.back();
  options.pop_back();
  const auto room = std::ssize(tools) - 1;
  BarItems rest;
  if (std::ssize(options) > room) {
    rest.assign(options.begin() + room - 1, options.end());
    options[room - 1] = more;
  }
  options.resize(room, {.label = " "});
  std::ranges::move(options, tools.begin());
  return rest;
}

}  // namespace

void Toolbar::show_for_thumbs(Widgets& ui, Box& area) {
  constexpr int enough_for_one_row = 14;
  const int places = thumb_places(ui, area);
  const bool has_one_row = places >= enough_for_one_row || ui.window().width > ui.window().height;
  const int last_rank = std::max(3, has_one_row ? places : 2 * places);
  const BarItem more{
      .icon = icons::more, .is_on = is_tray_open_, .name = "More tools", .on_press = [this] {
        is_tray_open_ = !is_tray_open_;
      }};
  BarItems bar;
  BarItems tray;
  for (auto& [rank, item] : thumb_items(parts_, more))
    (rank <= last_rank ? bar : tray).push_back(std::move(item));
  for (BarItem& item : tray_items()) tray.push_back(std::move(item));
  const auto menu = std::ranges::find(bar, "window.menu", &BarItem::command);
  const BarItems options = option_items(ui.canvas(), parts_);
  if (!options.empty()) tray = replace_tools({bar.begin(), menu}, options, more);
  if (tray.empty()) close_tray();
  for (BarItems* const items : {&bar, &tray}) {
    for (BarItem& item : *items) {
      if (!item.on_press) item.on_press = [this] { close_tray(); };
    }
  }
  // The tray's button stands for the tool in hand, if that is in the tray.
  const auto in_hand = std::ranges::find_if(tray, [&](const BarItem& item) {
    return item.command.starts_with("tool.") &&
           parts_.commands.is_checked(command_named(item.command));
  });
  if (in_hand != tray.end() && !is_tray_open_) {
    BarItem& button = *std::ranges::find(bar, more.name, &BarItem::name);
    button.icon = in_hand->icon;
    button.is_on = true;
  }
  // In one row the menu and the tray's button are at the ends.
  if (has_one_row) std::rotate(bar.begin(), menu, bar.end());
  const bool was_open = is_tray_open_;
  left_ = show_bar(ui, parts_.commands, area, in_thumb_rows(ui, area, bar)).x;
  if (!was_open) return;

  std::vector<BarItems> rows = in_thumb_rows(ui, area, tray);
  if (options.empty())
    rows.push_back(in_thumb_rows(ui, area, brush_items(parts_.toolbox.settings())).front());
  const Box card = show_bar(ui, parts_.commands, area, rows);
  ui.block(ui.window());
  if (ui.take_key(SDLK_ESCAPE) ||
      (ui.is_pending(WidgetEvent::Kind::Press) && !card.contains(ui.pointer()))) {
    close_tray();
    ui.take_event();
  }
}

void Toolbar::show_for_page(Widgets& ui, Box& area) const {
  BarItems row{
      {.icon = icons::restart, .command = "link.restart", .name = "Back to the start"},
      play_button(parts_),
      {icons::step, "play.step"},
      {icons::minus, "play.slower"},
      {.label = parts_.playback.speed_label(), .width = 72, .optional = true},
      {icons::plus, "play.faster"},
      {.icon = icons::open_outside, .command = "link.open_in_full", .name = "Open in Petri"}};
  const auto is_too_wide = [&] {
    return bar_width(row, ui.pressable(bar_button_width)) + 2 * bar_padding > area.width;
  };
  if (is_too_wide()) row = essential(row);
  if (is_too_wide()) row.erase(row.begin() + 3, row.end() - 1);  // Those for the speed.
  show_bar(ui, parts_.commands, area, {&row, 1}, BarEdge::Bottom);
}

void Toolbar::show(Widgets& ui, Box& area) {
  if (ui.is_for_thumbs()) return show_for_thumbs(ui, area);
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
  if (ui.is_for_thumbs() || (parts_.gestures.is_open() && !parts_.toolbox.holds_passing_tool()))
    return;
  for (const BarItems& row :
       {shape_in_hand(parts_) ? shape_items() : BarItems(), option_items(ui.canvas(), parts_)}) {
    if (!row.empty()) show_bar(ui, parts_.commands, area, {&row, 1});
  }
}

}  // namespace petri
