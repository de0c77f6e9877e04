#include <fmt/format.h>

#include "game/commands/command_list.h"
#include "game/commands/command_makers.h"
#include "game/game.h"

namespace petri {
namespace {

template <typename Enum>
Enum next_of(Enum value, Enum last) {
  return value == last ? Enum{} : static_cast<Enum>(static_cast<int>(value) + 1);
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

Command label_command() {
  Command command = tool_command(
      "tool.label", "Labels: add, edit, move or delete text on the board", "Shift+L", Tool::Label);
  command.run = [](Game& game) {
    game.toolbox.choose(Tool::Label);
    game.messages.show(
        {.text = "Click to place a label or edit one. Drag one to move it; right-click deletes it",
         .holds =
             [&game] {
               return game.toolbox.tool() == Tool::Label && !game.host.is_open(Panel::Label);
             },
         .text_for_thumbs = "Tap to place a label or edit one. Drag one to move it"});
  };
  return command;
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

Command nudge_command(std::string_view name, std::string_view help, std::string_view keys,
                      CellPoint by) {
  return on_selection(
      repeating({name, help, keys, [=](Game& game) { game.board().selector.nudge(by); }}));
}

Command cursor_command(std::string_view name, std::string_view help, std::string_view keys,
                       PixelPoint by) {
  return {name, help, keys, [=](Game& game) { game.move_cursor(by); }};
}

}  // namespace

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
      tool_command("tool.pour", "Pour life for as long as you hold", "Shift+D", Tool::Pour),
      tool_command("tool.line", "Line", "I", Tool::Line),
      tool_command("tool.rectangle", "Rectangle", "B", Tool::Rectangle),
      tool_command("tool.circle", "Circle", "Shift+B", Tool::Circle),
      tool_command("tool.select", "Select", "S", Tool::Select),
      tool_command("tool.hand", "Hand: drag to pan", "Shift+P", Tool::Hand),
      label_command(),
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
      anywhere(needing([](const Game& game) { return game.workspace.can_redo(); },
                       "Nothing to redo",
                       repeating({"edit.redo", "Redo", "Ctrl+Shift+Z Ctrl+Y",
                                  [](Game& game) { game.workspace.redo(); }}))),
      {"edit.select_all", "Select all", "Ctrl+A",
       [](Game& game) { game.board().selector.select_all(); }},
      on_selection(copying(
          {"edit.cut", "Cut", "Ctrl+X", [](Game& game) { game.board().cut_and_paste.cut(); }})),
      on_selection(copying({"edit.copy", "Copy as RLE", "Ctrl+C",
                            [](Game& game) { game.board().cut_and_paste.copy(); }})),
      on_selection(copying({"edit.copy_apgcode", "Copy as an apgcode", "Ctrl+Shift+C",
                            [](Game& game) { game.board().reports.copy_apgcode(); }})),
      {"edit.paste", "Paste", "Ctrl+V", [](Game& game) { game.board().cut_and_paste.paste(); }},
      on_selection({"edit.delete", "Delete the selected cells", "Delete Backspace",
                    [](Game& game) { game.board().selector.delete_cells(); }}),
      on_selection({"edit.fill", "Fill the selection at random", "Ctrl+F",
                    [](Game& game) {
                      game.board().selector.fill_at_random(game.toolbox.settings().state);
                    }}),
      keeping(on_selection(panel("edit.to_library", "Save the selection to the library", "Ctrl+L",
                                 Panel::SaveToLibrary))),
  };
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

}  // namespace petri
