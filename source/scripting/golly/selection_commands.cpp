#include <random>

#include "formats/framed_rle.h"
#include "formats/pattern_file.h"
#include "life/pattern_ops.h"
#include "scripting/golly/cell_arrays.h"
#include "scripting/golly/commands.h"
#include "scripting/golly/put_mode.h"

namespace petri {
namespace {

// Cells on their way through the clipboard, from 0,0. The size includes any empty border.
struct Clipping {
  Pattern cells;
  CellSize size;
  bool has_states = false;
};

void keep_only(ScriptBoard& board, const Pattern& cells) {
  board.edit({.cleared = board.bounds(), .added = cells});
}

int clear_selection(LuaScript& script, Call& call) {
  const CellRect area = script.required_selection();
  ScriptBoard& board = script.board();
  call.integer(1) == 0 ? board.edit({.cleared = area}) : keep_only(board, board.cells_in(area));
  return 0;
}

int copy_selection(LuaScript& script, Call&) {
  const CellRect area = script.required_selection();
  ScriptBoard& board = script.board();
  const Pattern cells = board.cells_in(area).translated(CellPoint{} - area.corner());
  script.host.set_clipboard_text(framed_rle({.rule = board.rule(), .cells = cells},
                                            CellRect::at({}, area.size()), script.checkpoint));
  return 0;
}

int cut_selection(LuaScript& script, Call& call) {
  copy_selection(script, call);
  script.board().edit({.cleared = script.required_selection()});
  return 0;
}

// The size in an RLE header, which may be larger than the cells need.
CellSize declared_size(const std::string& text) {
  for (const std::string_view line : split(text, "\r\n")) {
    if (line.starts_with('#')) continue;
    const std::vector<std::string_view> words = split(line, " ,=");
    if (words.size() < 4 || words[0] != "x" || words[2] != "y") break;
    return {parse_number<int>(words[1]).value_or(0), parse_number<int>(words[3]).value_or(0)};
  }
  return {};
}

Clipping clipping_of(LuaScript& script) {
  const std::string text = script.host.clipboard_text(script.checkpoint);
  const LoadedPattern loaded = read_pattern(
      text, "the clipboard", {.checkpoint = script.checkpoint, .rules = script.request.rules});
  const Pattern& cells = loaded.world.cells;
  const bool has_states =
      (loaded.names_rule ? loaded.world.rule : script.board().rule()).states() > 2;
  const CellSize size = declared_size(text);
  if (CellRect::at({}, size).contains(cells.bounds())) return {cells, size, has_states};
  return {cells.moved_to({}), cells.bounds().size(), has_states};
}

int get_clipping(LuaScript& script, Call& call) {
  const Clipping clipping = clipping_of(script);
  call.give(clipping.size.width, clipping.size.height);
  return 2 + give_cells(call, clipping.cells, clipping.has_states);
}

int paste_clipping(LuaScript& script, Call& call) {
  ScriptBoard& board = script.board();
  const CellPoint corner{call.integer_from(1, -max_coordinate, max_coordinate),
                         call.integer_from(2, -max_coordinate, max_coordinate)};
  const PutMode mode = put_mode_of(call, 3);
  if (mode == PutMode::Not) call.refuse(3, "'and', 'copy', 'or' or 'xor'");
  const Clipping clipping = clipping_of(script);
  const Pattern moved = clipping.cells.translated(corner);
  const CellRect area = CellRect::at(corner, clipping.size).intersected(board.area());
  const Pattern cells = within_states(cropped(moved, area), board.rule());
  if (mode == PutMode::Or || mode == PutMode::Copy) {
    board.edit({.cleared = mode == PutMode::Copy ? area : CellRect(), .added = cells});
    return 0;
  }
  const Pattern changing = mode == PutMode::And ? board.cells_in(area) : cells;
  changing.for_each_cell([&](CellPoint cell, std::uint8_t) {
    script.checkpoint.throw_if_stopped(0);
    board.set_state(cell,
                    put_state(mode, board.state_at(cell), cells.state_at(cell), board.states()));
  });
  return 0;
}

int shrink_selection(LuaScript& script, Call& call) {
  const CellRect bounds = script.board().cells_in(script.required_selection()).bounds();
  if (!bounds.empty()) {
    script.layer().selection = bounds;
  } else if (call.flag(1, false)) {
    script.layer().selection.reset();
  }
  return 0;
}

int fill_selection(LuaScript& script, Call& call) {
  const double density = static_cast<double>(call.integer_from(1, 1, 100)) / 100;
  const CellRect area = script.required_selection();
  ScriptBoard& board = script.board();
  const Pattern soup = Soup(density, Soup::random_seed()).pattern(area, script.checkpoint);
  board.edit({.cleared = area, .added = soup});
  if (board.states() == 2) return 0;
  std::minstd_rand random(Soup::random_seed());
  soup.for_each_cell([&](CellPoint cell, std::uint8_t) {
    script.checkpoint.throw_if_stopped(0);
    board.set_state(cell, static_cast<std::uint8_t>(1 + random() % (board.states() - 1)));
  });
  return 0;
}

// Turns or flips the selection's cells so that they fill `to`, which then is the selection.
void reorient_selection(LuaScript& script, Orientation orientation, const CellRect& to) {
  ScriptBoard& board = script.board();
  const CellRect from = script.required_selection();
  if (!board.area().contains(to)) throw Error("turned, the selection would not fit on the board");
  const CellPoint origin{orientation.negates_x ? to.right() - 1 : to.x,
                         orientation.negates_y ? to.bottom() - 1 : to.y};
  const Pattern cells = reoriented(board.cells_in(from).translated(CellPoint{} - from.corner()),
                                   orientation, script.checkpoint)
                            .translated(origin);
  board.edit({.cleared = from});
  board.edit({.cleared = to, .added = cells});
  script.layer().selection = to;
}

int flip_selection(LuaScript& script, Call& call) {
  const bool is_left_right = call.integer(1) == 0;
  reorient_selection(script, {.negates_x = is_left_right, .negates_y = !is_left_right},
                     script.required_selection());
  return 0;
}

// The cell in the middle, or the first of two, keeps its distance from the corner.
int rotate_selection(LuaScript& script, Call& call) {
  const bool is_clockwise = call.integer(1) == 0;
  const CellRect from = script.required_selection();
  const std::int64_t shift = (from.width - 1) / 2 - (from.height - 1) / 2;
  reorient_selection(script, {true, is_clockwise, !is_clockwise},
                     {from.x + shift, from.y - shift, from.height, from.width});
  return 0;
}

// In each generation the cells on either side of the selection's edge do not see each other, and
// none is born across it.
int advance_selection(LuaScript& script, Call& call) {
  const bool is_inside = call.integer(1) == 0;
  const std::int64_t generations = call.integer(2);
  const CellRect area = script.required_selection();
  ScriptBoard& board = script.board();
  const auto moving_part = [&](const Pattern& cells) {
    const Pattern inside = cropped(cells, area);
    return is_inside ? inside : blended(cells, inside, Blend::Erase);
  };
  const Pattern before = moving_part(board.cells_in(is_inside ? area : board.area()));
  World world{board.rule(), board.topology(), 0, before};
  for (std::int64_t done = 0; done < generations && !world.cells.empty(); ++done) {
    script.checkpoint.throw_if_stopped(0);
    world.cells = moving_part(script.evolver.evolved(world, 1));
  }
  board.edit({.erased = before, .added = world.cells});
  return 0;
}

constexpr ScriptCommand selection_command_list[]{
    {"g.select",
     [](LuaScript& script, Call& call) {
       script.layer().selection = rectangle_on_board(call, 1, script.board().topology());
       return 0;
     }},
    {"g.getselrect",
     [](LuaScript& script, Call& call) {
       return give_rectangle(call, script.selection().value_or(CellRect()));
     }},
    {"g.getclipstr",
     [](LuaScript& script, Call& call) {
       return call.give(script.host.clipboard_text(script.checkpoint));
     }},
    {"g.setclipstr",
     [](LuaScript& script, Call& call) {
       script.host.set_clipboard_text(call.text(1));
       return 0;
     }},
    {"g.clear", clear_selection},
    {"g.copy", copy_selection},
    {"g.cut", cut_selection},
    {"g.getclip", get_clipping},
    {"g.paste", paste_clipping},
    {"g.shrink", shrink_selection},
    {"g.randfill", fill_selection},
    {"g.flip", flip_selection},
    {"g.rotate", rotate_selection},
    {"g.advance", advance_selection},
};

}  // namespace

std::span<const ScriptCommand> golly_selection_commands() {
  return selection_command_list;
}

}  // namespace petri
