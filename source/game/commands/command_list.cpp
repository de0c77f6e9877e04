#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "game/board/editing/lively_rule.h"
#include "game/board/files/link_copier.h"
#include "game/game.h"
#include "life/rules/marked_rule.h"

namespace petri {
namespace {

using Commands = std::vector<Command>;

// Ways to make a command.

Command repeating(Command command) {
  command.repeats = true;
  return command;
}

Command switch_of(std::string_view name, std::string_view help, std::string_view keys,
                  const std::function<bool(const Game&)>& is_on,
                  const std::function<void(Game&, bool)>& set) {
  return {name, help, keys, [is_on, set](Game& game) { set(game, !is_on(game)); }, {}, is_on};
}

Command setting(std::string_view name, std::string_view help, std::string_view keys,
                bool Settings::*value) {
  return switch_of(
      name, help, keys, [=](const Game& game) { return game.preferences.settings().*value; },
      [=](Game& game, bool on) {
        game.preferences.settings().*value = on;
        game.messages.say(fmt::format("{}: {}", help, on ? "on" : "off"));
      });
}

Command panel(std::string_view name, std::string_view help, std::string_view keys, Panel which) {
  return switch_of(
      name, help, keys, [=](const Game& game) { return game.host.is_open(which); },
      [=](Game& game, bool open) { game.host.set_open(which, open); });
}

Command needing(bool (*is_met)(const Game&), std::string_view otherwise, Command command) {
  command.why_disabled = [=](const Game& game) {
    return is_met(game) ? std::string_view() : otherwise;
  };
  return command;
}

Command on_selection(Command command) {
  return needing([](const Game& game) { return game.board().selector.has_selection(); },
                 "Select some cells first, with the select tool", std::move(command));
}

Command on_tour(Command command) {
  return needing([](const Game& game) { return game.tour.is_on(); }, "The tour is not running",
                 std::move(command));
}

Command seek_command(std::string_view name, std::string_view help, std::string_view keys,
                     double fraction) {
  return repeating({name, help, keys, [=](Game& game) {
                      game.host.set_open(Panel::Timeline, true);
                      game.board().playback.seek_by(fraction);
                    }});
}

// After its effect, it says what the value now is.
Command saying(std::string (*text)(const Game&), Command command) {
  command.run = [text, run = command.run](Game& game) {
    run(game);
    game.messages.say(text(game));
  };
  return command;
}

template <typename Enum>
Enum next_of(Enum value, Enum last) {
  return value == last ? Enum{} : static_cast<Enum>(static_cast<int>(value) + 1);
}

// The groups.

Commands play_commands() {
  const auto speed = [](const Game& game) { return game.board().playback.speed_label(); };
  const auto step = [](const Game& game) {
    return "A step is " + counted_noun(game.board().playback.step(), "generation");
  };
  return {
      switch_of(
          "play.toggle", "Play or pause", "Space",
          [](const Game& game) { return game.board().playback.is_meant_to_play(); },
          [](Game& game, bool on) { game.board().playback.set_playing(on); }),
      repeating({"play.step", "Step on", ".", [](Game& game) { game.board().playback.step_on(); }}),
      repeating(
          {"play.back", "Step back", ",", [](Game& game) { game.board().playback.step_back(); }}),
      repeating(saying(speed, {"play.faster", "Faster",
                               "+ =", [](Game& game) { game.board().playback.speed_up(); }})),
      repeating(saying(speed, {"play.slower", "Slower", "-",
                               [](Game& game) { game.board().playback.slow_down(); }})),
      saying(speed, switch_of(
                        "play.top_speed", "Top speed", "T",
                        [](const Game& game) { return game.board().playback.is_top_speed(); },
                        [](Game& game, bool on) { game.board().playback.set_top_speed(on); })),
      saying(
          [](const Game& game) -> std::string {
            return game.board().feeding.is_on() ? "Keeping the board alive"
                                                : "Leaving the board to itself";
          },
          switch_of(
              "play.keep_alive", "Keep the board alive", "K",
              [](const Game& game) { return game.board().feeding.is_on(); },
              [](Game& game, bool on) { game.board().feeding.set_on(on); })),
      panel("play.scenes", "Scenes", "F4", Panel::Scenes),
      {"play.surprise", "Surprise me with a scene", "Shift+F4",
       [](Game& game) { game.scenes.start_surprise(); }},
      repeating(saying(step, {"play.longer_step", "Longer step: show every Nth generation", ">",
                              [](Game& game) { game.board().playback.lengthen_step(); }})),
      repeating(saying(step, {"play.shorter_step", "Shorter step", "<",
                              [](Game& game) { game.board().playback.shorten_step(); }})),
      {"play.rewind", "Rewind to the last edit, open or clear", "Ctrl+R",
       [](Game& game) { game.board().playback.rewind(); }},
      panel("play.go_to", "Go to a generation", "Ctrl+G", Panel::GoToGeneration),
      panel("play.timeline", "Timeline", "H", Panel::Timeline),
      seek_command("play.seek_back", "Back along the timeline", "Alt+Left", -0.05),
      seek_command("play.seek_on", "On along the timeline", "Alt+Right", 0.05),
      seek_command("play.seek_start", "To the start of the timeline", "Alt+Home", -1),
      seek_command("play.seek_end", "To the end of the timeline", "Alt+End", 1),
  };
}

Command tool_command(std::string_view name, std::string_view help, std::string_view keys,
                     Tool tool) {
  const auto choose = [=](Game& game) {
    game.toolbox.choose(tool);
    // The toolbar may not be there to show it.
    if (game.host.is_interface_hidden() || game.host.is_fullscreen())
      game.messages.say(std::string(name_of(tool)));
  };
  return {name,   help, keys,
          choose, {},   [=](const Game& game) { return game.toolbox.tool() == tool; }};
}

Command brush_command(std::string_view name, std::string_view help, std::string_view keys, int by) {
  return repeating({name, help, keys, [=](Game& game) {
                      game.toolbox.set_brush_size(game.toolbox.settings().brush_size + by);
                      game.messages.say(
                          fmt::format("Brush size {}", game.toolbox.settings().brush_size));
                    }});
}

void next_symmetry(Game& game) {
  const Symmetry symmetry = next_of(game.toolbox.settings().symmetry, Symmetry::Eightfold);
  game.toolbox.set_symmetry(symmetry, game.board().middle_cell());
  game.messages.say(fmt::format("Symmetry: {}", name_of(symmetry)));
}

void say_heading(Game& game) {
  game.messages.say(fmt::format("Gliders head {}", name_of(game.toolbox.settings().heading)));
}

Command on_states(Command command) {
  return needing([](const Game& game) { return game.board().states.has_choice(); },
                 "This rule has only one state to draw in", std::move(command));
}

Commands draw_commands() {
  return {
      tool_command("tool.pencil", "Pencil", "D", Tool::Pencil),
      tool_command("tool.eraser", "Eraser", "E", Tool::Eraser),
      tool_command("tool.glider", "Glider", "G", Tool::Glider),
      {"tool.heading", "Next glider heading", "",
       [](Game& game) {
         const Heading heading = game.toolbox.settings().heading;
         game.toolbox.set_heading(transformed(heading, Transform::TurnClockwise));
         say_heading(game);
       }},
      tool_command("tool.spray", "Spray soup", "A", Tool::Spray),
      tool_command("tool.line", "Line", "I", Tool::Line),
      tool_command("tool.rectangle", "Rectangle", "B", Tool::Rectangle),
      tool_command("tool.circle", "Circle", "Shift+B", Tool::Circle),
      tool_command("tool.select", "Select", "S", Tool::Select),
      needing([](const Game& game) { return !game.toolbox.settings().stamp.cells.empty(); },
              "There is no stamp yet: paste one, or take one from the library",
              tool_command("tool.stamp", "The last stamp again", "V", Tool::Stamp)),
      brush_command("brush.larger", "Larger brush", "}", 1),
      brush_command("brush.smaller", "Smaller brush", "{", -1),
      on_states(repeating({"state.next", "Draw in the next state", "W",
                           [](Game& game) { game.board().states.move_by(1); }})),
      on_states(repeating({"state.previous", "Draw in the state before", "Q",
                           [](Game& game) { game.board().states.move_by(-1); }})),
      on_states({"state.pick",
                 "Pick a state from the board",
                 "J",
                 [](Game& game) { game.board().states.pick(game.board().pointer.cell()); },
                 {},
                 [](const Game& game) { return game.board().states.awaits_click(); }}),
      {"brush.symmetry",
       "Next symmetry",
       "M",
       next_symmetry,
       {},
       [](const Game& game) { return game.toolbox.settings().symmetry != Symmetry::None; }},
  };
}

bool has_stamp_or_glider(const Game& game) {
  return game.toolbox.holds_stamp() || game.toolbox.tool() == Tool::Glider;
}

// It acts on the stamp or glider in hand, or else on the selection, or else on the glider to come.
Command transform_command(std::string_view name, std::string_view help, std::string_view keys,
                          Transform transform) {
  return {name, help, keys, [=](Game& game) {
            const bool in_hand = has_stamp_or_glider(game);
            if (!in_hand && game.board().selector.has_selection()) {
              game.board().selector.transform(transform);
              return;
            }
            game.toolbox.transform(transform, game.board().frame().rule.grid());
            if (!in_hand) say_heading(game);
          }};
}

std::string stamp_generation(const Game& game) {
  return fmt::format("Stamp at generation {}", game.toolbox.settings().stamp.generations);
}

void advance_stamp_or_selection(Game& game) {
  if (!has_stamp_or_glider(game)) return game.board().selector.advance_inside();
  game.toolbox.advance_stamp(game.board().frame().rule);
  game.messages.say(stamp_generation(game));
}

Commands stamp_commands() {
  return {
      panel("stamp.library", "Pattern library", "L", Panel::Library),
      panel("stamp.file", "Take a file as a stamp", "", Panel::OpenStamp),
      transform_command("stamp.turn", "Turn the glider, stamp or selection", "R",
                        Transform::TurnClockwise),
      transform_command("stamp.turn_back", "Turn it anticlockwise", "Shift+R",
                        Transform::TurnAnticlockwise),
      transform_command("stamp.flip_x", "Flip it left to right", "X", Transform::FlipLeftRight),
      transform_command("stamp.flip_y", "Flip it top to bottom", "Y", Transform::FlipTopBottom),
      needing(
          [](const Game& game) {
            return has_stamp_or_glider(game) || game.board().selector.has_selection();
          },
          "Take a stamp or the glider in hand, or select some cells, first",
          repeating({"stamp.advance", "Advance the stamp or selection a generation", "N",
                     advance_stamp_or_selection})),
      needing(has_stamp_or_glider, "Take a stamp or the glider in hand first",
              repeating(saying(
                  stamp_generation,
                  {"stamp.back", "Take the stamp back a generation", "Shift+N",
                   [](Game& game) { game.toolbox.rewind_stamp(game.board().frame().rule); }}))),
      {"stamp.mode", "Next paste mode: Or, Copy, Xor", "O",
       [](Game& game) {
         const PasteMode mode = next_of(game.toolbox.settings().paste_mode, PasteMode::Xor);
         game.toolbox.set_paste_mode(mode);
         game.messages.say(fmt::format("Paste mode: {}", name_of(mode)));
       }},
  };
}

Commands edit_commands() {
  return {
      needing(
          [](const Game& game) { return game.workspace.can_undo(); }, "Nothing to undo",
          repeating({"edit.undo", "Undo", "Ctrl+Z", [](Game& game) { game.workspace.undo(); }})),
      needing([](const Game& game) { return game.workspace.can_redo(); }, "Nothing to redo",
              repeating({"edit.redo", "Redo", "Ctrl+Shift+Z Ctrl+Y",
                         [](Game& game) { game.workspace.redo(); }})),
      {"edit.select_all", "Select all", "Ctrl+A",
       [](Game& game) { game.board().selector.select_all(); }},
      on_selection(
          {"edit.cut", "Cut", "Ctrl+X", [](Game& game) { game.board().cut_and_paste.cut(); }}),
      on_selection({"edit.copy", "Copy as RLE", "Ctrl+C",
                    [](Game& game) { game.board().cut_and_paste.copy(); }}),
      on_selection({"edit.copy_apgcode", "Copy as an apgcode", "Ctrl+Shift+C",
                    [](Game& game) { game.board().reports.copy_apgcode(); }}),
      {"edit.paste", "Paste", "Ctrl+V", [](Game& game) { game.board().cut_and_paste.paste(); }},
      on_selection({"edit.delete", "Delete the selected cells", "Delete Backspace",
                    [](Game& game) { game.board().selector.delete_cells(); }}),
      on_selection({"edit.fill", "Fill the selection at random", "Ctrl+F",
                    [](Game& game) {
                      game.board().selector.fill_at_random(game.toolbox.settings().state);
                    }}),
      on_selection(panel("edit.to_library", "Save the selection to the library", "Ctrl+L",
                         Panel::SaveToLibrary)),
  };
}

Command nudge_command(std::string_view name, std::string_view help, std::string_view keys,
                      CellPoint by) {
  return on_selection(
      repeating({name, help, keys, [=](Game& game) { game.board().selector.nudge(by); }}));
}

Commands selection_commands() {
  return {
      nudge_command("selection.left", "Nudge it left", "Ctrl+Shift+Left", {-1, 0}),
      nudge_command("selection.right", "Nudge it right", "Ctrl+Shift+Right", {1, 0}),
      nudge_command("selection.up", "Nudge it up", "Ctrl+Shift+Up", {0, -1}),
      nudge_command("selection.down", "Nudge it down", "Ctrl+Shift+Down", {0, 1}),
      on_selection({"selection.shrink", "Shrink it to its cells", "Shift+S",
                    [](Game& game) { game.board().selector.shrink(); }}),
      on_selection({"selection.clear_outside", "Clear everything outside it", "Shift+Delete",
                    [](Game& game) { game.board().selector.clear_outside(); }}),
      on_selection(
          repeating({"selection.advance_outside", "Advance everything outside it", "Shift+O",
                     [](Game& game) { game.board().selector.advance_outside(); }})),
  };
}

Command cursor_command(std::string_view name, std::string_view help, std::string_view keys,
                       PixelPoint by) {
  return {name, help, keys, [=](Game& game) { game.move_cursor(by); }};
}

Commands cursor_commands() {
  return {
      cursor_command("cursor.left", "Cursor left", "Left", {-1, 0}),
      cursor_command("cursor.right", "Cursor right", "Right", {1, 0}),
      cursor_command("cursor.up", "Cursor up", "Up", {0, -1}),
      cursor_command("cursor.down", "Cursor down", "Down", {0, 1}),
      cursor_command("cursor.far_left", "Cursor left by 10", "Shift+Left", {-10, 0}),
      cursor_command("cursor.far_right", "Cursor right by 10", "Shift+Right", {10, 0}),
      cursor_command("cursor.far_up", "Cursor up by 10", "Shift+Up", {0, -10}),
      cursor_command("cursor.far_down", "Cursor down by 10", "Shift+Down", {0, 10}),
      {"cursor.press", "Hold to draw at the cursor; without it, play or pause", "Enter Shift+Enter",
       [](Game& game) { game.press_or_play(); }},
  };
}

Command pan_command(std::string_view name, std::string_view help, std::string_view keys,
                    PixelPoint toward) {
  return repeating({name, help, keys, [=](Game& game) {
                      const PixelRect area = game.board().camera().area();
                      const int pixels = std::max(game.board().camera().zoom().pixels,
                                                  std::min(area.width, area.height) / 8);
                      game.board().navigator.pan({-toward.x * pixels, -toward.y * pixels});
                    }});
}

Commands view_commands() {
  return {
      repeating(
          {"view.zoom_in", "Zoom in", "]",
           [](Game& game) { game.board().navigator.zoom_by(1, game.board().pointer.focus()); }}),
      repeating(
          {"view.zoom_out", "Zoom out", "[",
           [](Game& game) { game.board().navigator.zoom_by(-1, game.board().pointer.focus()); }}),
      repeating({"view.larger_cells", "Larger cells", "PageUp",
                 [](Game& game) { game.board().navigator.enlarge_cells(); }}),
      repeating({"view.smaller_cells", "Smaller cells", "PageDown",
                 [](Game& game) { game.board().navigator.shrink_cells(); }}),
      pan_command("view.pan_left", "Pan left", "Ctrl+Left", {-1, 0}),
      pan_command("view.pan_right", "Pan right", "Ctrl+Right", {1, 0}),
      pan_command("view.pan_up", "Pan up", "Ctrl+Up", {0, -1}),
      pan_command("view.pan_down", "Pan down", "Ctrl+Down", {0, 1}),
      {"view.fit", "Fit the pattern in view", "F",
       [](Game& game) { game.board().navigator.fit_pattern(); }},
      {"view.home", "Show the whole board, or the plane's origin", "Home",
       [](Game& game) { game.board().navigator.show_new_board({}); }},
      switch_of(
          "view.follow", "Follow the pattern", "Shift+F",
          [](const Game& game) { return game.board().navigator.is_following(); },
          [](Game& game, bool on) {
            game.board().navigator.set_following(on);
            game.messages.say(on ? "Following the pattern" : "No longer following");
          }),
      switch_of(
          "view.activity", "Show where cells still change", "Shift+A",
          [](const Game& game) { return game.board().navigator.shows_activity(); },
          [](Game& game, bool on) {
            game.board().navigator.set_shows_activity(on);
            game.messages.say(
                on ? "Bright where cells change as the board runs, dim where they are still"
                   : "Showing the cells");
          }),
      {"view.magnify", "Hold to magnify the cells at the pointer", "Z",
       [](Game& game) { game.magnify(); }},
      panel("view.jump", "Jump to a coordinate", "Ctrl+J", Panel::GoToCell),
      panel("view.minimap", "Minimap", "Shift+M", Panel::Minimap),
  };
}

Commands board_commands() {
  return {
      {"board.clear", "Clear the board", "Ctrl+N",
       [](Game& game) { game.board().changes.clear(); }},
      {"board.random", "Random soup", "Ctrl+Shift+N",
       [](Game& game) { game.board().changes.randomise(); }},
      panel("board.setup", "Board size, edges, density and seed", "Ctrl+B", Panel::Board),
      panel("board.rule", "Choose a rule", "U", Panel::Rule),
      {"board.random_rule", "Random rule that is lively", "Shift+U",
       [](Game& game) {
         const Rule rule = lively_rule(game.board().changes.fresh_soup().seed());
         game.board().changes.set_rule({rule});
         game.messages.say("Rule " + rule.name());
       }},
      needing(
          [](const Game& game) { return without_marks(game.board().frame().rule).states() == 2; },
          "Only a rule with two states can have marks",
          {"board.marks",
           "Marks: history, labels and boundaries",
           "Shift+H",
           [](Game& game) { game.board().changes.toggle_marks(); },
           {},
           [](const Game& game) { return game.board().frame().rule.has_marks(); }}),
      {"board.plane",
       "Unbounded plane",
       "Ctrl+P",
       [](Game& game) { game.board().changes.toggle_plane(); },
       {},
       [](const Game& game) { return game.board().frame().topology.is_plane(); }},
      needing(
          [](const Game& game) { return !game.board().frame().topology.is_plane(); },
          "The unbounded plane has no edges",
          {"board.dead_edges",
           "Dead edges",
           "",
           [](Game& game) { game.board().changes.toggle_dead_edges(); },
           {},
           [](const Game& game) { return game.board().frame().topology.edges == Edges::Dead; }}),
      needing([](const Game& game) { return game.board().navigator.overflows_window(); },
              "Only a board that has outgrown the window that it fitted can be cropped to it",
              {"board.crop", "Crop the board to the window", "",
               [](Game& game) { game.board().changes.crop_to_window(); }}),
      {"board.fit_window",
       "Board fits the window",
       "",
       [](Game& game) { game.board().changes.toggle_fit_to_window(); },
       {},
       [](const Game& game) { return game.board().navigator.fits_window(); }},
  };
}

Commands file_commands() {
  return {
      panel("file.open", "Open a pattern", "Ctrl+O", Panel::Open),
      panel("file.boards", "Your boards", "Ctrl+Shift+O", Panel::Boards),
      {"file.save", "Save", "Ctrl+S",
       [](Game& game) {
         if (!game.board().files.save_again()) game.host.set_open(Panel::SaveAs, true);
       }},
      panel("file.save_as", "Save as", "Ctrl+Shift+S", Panel::SaveAs),
      needing([](const Game& game) { return !game.host.traits().link_address.empty(); },
              "Links are made by Petri in a browser",
              {"file.copy_link", "Copy a link (in a browser)", "Ctrl+Shift+L",
               [](Game& game) {
                 copy_link(game.host, game.board().runner, game.board().selector, game.messages,
                           !game.board().playback.is_meant_to_play());
               }}),
      panel("file.export_png", "Export a PNG of the view or selection", "Ctrl+E", Panel::ExportPng),
      panel("file.export_gif", "Export a looping GIF", "Ctrl+Shift+E", Panel::ExportGif),
  };
}

Command on_tabs(Command command) {
  return needing([](const Game& game) { return game.workspace.tabs().size() > 1; },
                 "There is no other tab", repeating(std::move(command)));
}

Commands tab_commands() {
  return {
      {"tab.new", "New tab", "Shift+T", [](Game& game) { game.workspace.open_empty_tab(); }},
      on_tabs({"tab.next", "Next tab", "Ctrl+Tab Ctrl+PageDown",
               [](Game& game) { game.workspace.show_next(1); }}),
      on_tabs({"tab.previous", "Previous tab", "Ctrl+Shift+Tab Ctrl+PageUp",
               [](Game& game) { game.workspace.show_next(-1); }}),
      {"tab.close", "Close the tab", "Ctrl+W",
       [](Game& game) { game.workspace.close(game.workspace.current_index()); }},
      needing([](const Game& game) { return game.workspace.can_reopen(); },
              "No tab has been closed",
              {"tab.reopen", "Reopen the last closed tab", "Ctrl+Shift+T",
               [](Game& game) { game.workspace.reopen(); }}),
  };
}

Commands study_commands() {
  return {
      {"study.identify", "Identify the selection or board", "Ctrl+I",
       [](Game& game) { game.board().reports.identify(); }},
      {"study.census", "Census of objects", "Ctrl+Shift+I",
       [](Game& game) { game.board().reports.take_census(); }},
      {"study.hunt",
       "Hunt through soups for rare objects",
       "F6",
       [](Game& game) {
         const bool opens = !game.host.is_open(Panel::Hunt);
         if (opens && !game.hunt.can_go_on()) game.hunt.start();
         game.host.set_open(Panel::Hunt, opens);
       },
       {},
       [](const Game& game) { return game.hunt.is_on(); }},
      panel("study.graph", "Population graph", "P", Panel::Graph),
      panel("study.performance", "Performance figures", "F3", Panel::Performance),
      needing([](const Game& game) { return game.benchmark.can_start(); },
              "The benchmark is already running",
              {"study.benchmark", "Run the benchmark", "",
               [](Game& game) { game.benchmark.start(game.board().playback); }}),
      panel("study.info", "Edit the name, author and comments", "F2", Panel::Info),
  };
}

void next_theme(Game& game) {
  const auto index = static_cast<std::size_t>(&game.board().appearance.theme() - themes().data());
  const Theme& theme = themes()[(index + 1) % themes().size()];
  game.board().appearance.set_theme(theme);
  game.messages.say(fmt::format("Theme: {}", theme.title));
}

Commands look_commands() {
  return {
      {"look.theme", "Next theme", "Ctrl+T", next_theme},
      setting("look.plain", "Plain two-colour look", "C", &Settings::plain_look),
      setting("look.reduced_flashing", "Reduced flashing", "Shift+C", &Settings::reduced_flashing),
      setting("look.cell_borders", "Cell borders", "#", &Settings::cell_borders),
      setting("look.heavy_grid", "Every tenth grid line heavier", "", &Settings::heavy_grid),
      setting("look.glow", "Glow", "Shift+G", &Settings::glow),
      panel("look.settings", "Settings", "Ctrl+,", Panel::Settings),
  };
}

Commands window_commands() {
  return {
      panel("help.keys", "Help", "F1 ?", Panel::Help),
      {"help.tour", "Take the tour", "Shift+F1", [](Game& game) { game.start_tour(); }},
      on_tour({"help.tour_next", "Next part of the tour", "Ctrl+Enter",
               [](Game& game) { game.tour.next(); }}),
      on_tour({"help.tour_end", "End the tour", "", [](Game& game) { game.tour.leave(); }}),
      panel("help.palette", "Search all commands", "Ctrl+K", Panel::Palette),
      panel("window.menu", "Menu", "F10", Panel::Menu),
      switch_of(
          "window.fullscreen", "Fullscreen", "F11 Alt+Enter",
          [](const Game& game) { return game.host.is_fullscreen(); },
          [](Game& game, bool on) { game.host.set_fullscreen(on); }),
      switch_of(
          "window.hide_interface", "Hide the interface", "Tab",
          [](const Game& game) { return game.host.is_interface_hidden(); },
          [](Game& game, bool on) { game.host.set_interface_hidden(on); }),
      switch_of(
          "window.ambient", "Ambient mode", "F8",
          [](const Game& game) { return game.ambient.is_on(); },
          [](Game& game, bool on) { game.set_ambient(on); }),
      {"window.escape", "Cancel, close, let go or pause", "Esc", [](Game& game) { game.escape(); }},
      needing([](const Game& game) { return game.host.traits().can_quit; },
              "Close the page to leave; your boards are kept",
              {"window.quit", "Quit", "Ctrl+Q", [](Game& game) { game.request_quit(); }}),
  };
}

Commands every_group() {
  Commands all;
  const auto add = [&](std::string_view group, Commands commands) {
    for (Command& command : commands) {
      command.group = group;
      all.push_back(std::move(command));
    }
  };
  add("Play", play_commands());
  add("Draw", draw_commands());
  add("Stamps", stamp_commands());
  add("Edit", edit_commands());
  add("Selection", selection_commands());
  add("Cursor", cursor_commands());
  add("View", view_commands());
  add("Board", board_commands());
  add("Files", file_commands());
  add("Tabs", tab_commands());
  add("Study", study_commands());
  add("Look", look_commands());
  add("Window", window_commands());
  return all;
}

}  // namespace

std::span<const Command> all_commands() {
  static const Commands commands = every_group();
  return commands;
}

}  // namespace petri
