#include "ui/hud/toolbar.h"

#include <algorithm>
#include <array>

#include "commands/game.h"
#include "ui/hud/button_bar.h"

namespace petri {
namespace {

BarItem optional_button(Icon icon, std::string_view command) {
  return {.icon = icon, .command = command, .optional = true};
}

BarItem narrow_button(Icon icon, std::string_view command) {
  return {.icon = icon, .command = command, .width = 24};
}

BarItems play_items(const Game& game) {
  return {{icons::menu, "window.menu"},
          BarItem::divider(),
          optional_button(icons::step_back, "play.back"),
          {.icon = game.playback.is_playing() ? icons::pause : icons::play,
           .command = "play.toggle",
           .width = 36,
           .prominent = true},
          {icons::step, "play.step"},
          BarItem::divider(),
          narrow_button(icons::minus, "play.slower"),
          {.label = game.playback.speed_label(), .width = 72},
          narrow_button(icons::plus, "play.faster"),
          {icons::top_speed, "play.top_speed"},
          BarItem::divider(),
          narrow_button(icons::minus, "view.smaller_cells"),
          {.label = game.camera().zoom().label(), .width = 42},
          narrow_button(icons::plus, "view.larger_cells"),
          optional_button(icons::fit, "view.fit")};
}

BarItems drawing_items(const Game& game, bool& shows_brush_options) {
  constexpr std::array headings{icons::north_east, icons::south_east, icons::south_west,
                                icons::north_west};
  // The key's own command would turn these instead.
  const bool has_other_to_turn = game.toolbox.holds_stamp() || game.selector.has_selection();
  return {{icons::pencil, "tool.pencil"},
          {icons::eraser, "tool.eraser"},
          {icons::glider, "tool.glider"},
          {headings.at(static_cast<std::size_t>(game.toolbox.settings().heading)),
           has_other_to_turn ? "tool.heading" : "stamp.turn"},
          {icons::spray, "tool.spray"},
          {icons::line, "tool.line"},
          {icons::rectangle, "tool.rectangle"},
          {icons::select, "tool.select"},
          {.icon = icons::brush, .label = "Brush size and symmetry", .flag = &shows_brush_options},
          {icons::library, "stamp.library"},
          BarItem::divider(),
          {icons::clear, "board.clear"},
          {icons::random, "board.random"},
          {icons::undo, "edit.undo"},
          optional_button(icons::redo, "edit.redo"),
          {.width = BarItem::divider().width, .optional = true},
          optional_button(icons::fullscreen, "window.fullscreen"),
          optional_button(icons::help, "help.keys")};
}

BarItems essential(BarItems items) {
  std::erase_if(items, [](const BarItem& item) { return item.optional; });
  return items;
}

BarItems in_one_row(BarItems first, const BarItems& second) {
  first.push_back(BarItem::divider());
  first.insert(first.end(), second.begin(), second.end());
  return first;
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
      in_one_row({{.label = name, .width = name_width}}, transform_items()),
      {{icons::step, "stamp.advance"},
       {.command = "stamp.mode", .label = std::string(name_of(tools.paste_mode)), .width = 44},
       {icons::close, "window.escape"}});
}

BarItems selection_items() {
  const BarItems edits{{icons::cut, "edit.cut"},
                       {icons::copy, "edit.copy"},
                       {icons::clear, "edit.delete"},
                       {icons::random, "edit.fill"}};
  return in_one_row(in_one_row(edits, transform_items()), {{icons::sparkle, "study.identify"},
                                                           {icons::save, "edit.to_library"},
                                                           {icons::close, "window.escape"}});
}

BarItems brush_items(const ToolSettings& tools) {
  return {narrow_button(icons::minus, "brush.smaller"),
          {.label = "Brush " + std::to_string(tools.brush_size), .width = 60},
          narrow_button(icons::plus, "brush.larger"),
          BarItem::divider(),
          {.command = "brush.symmetry",
           .label = "Symmetry: " + std::string(name_of(tools.symmetry)),
           .width = 186}};
}

}  // namespace

void Toolbar::show(Widgets& ui, Game& game, Box& area) {
  const BarItems play = play_items(game);
  const BarItems drawing = drawing_items(game, shows_brush_options_);
  const std::vector<BarItems> layouts[] = {{in_one_row(play, drawing)},
                                           {essential(in_one_row(play, drawing))},
                                           {play, drawing},
                                           {essential(play), essential(drawing)}};
  const auto fits = [&](const BarItems& row) {
    return bar_width(row, bar_button_width - 1) + 2 * bar_padding <= area.width;
  };
  const auto* const layout =
      std::find_if(std::begin(layouts), std::end(layouts) - 1,
                   [&](const auto& rows) { return std::ranges::all_of(rows, fits); });
  left_ = show_bar(ui, game, area, *layout).x;
}

void Toolbar::show_options(Widgets& ui, Game& game, Box& area) const {
  const auto show_row = [&](const BarItems& row) { show_bar(ui, game, area, {&row, 1}); };
  if (shows_brush_options_) show_row(brush_items(game.toolbox.settings()));
  if (game.toolbox.holds_stamp()) {
    show_row(stamp_items(ui.canvas(), game.toolbox.settings()));
  } else if (game.selector.has_selection() && !game.gestures.is_open()) {
    show_row(selection_items());
  }
}

}  // namespace petri
