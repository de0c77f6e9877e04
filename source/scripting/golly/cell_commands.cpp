#include <algorithm>

#include "base/text.h"
#include "formats/pattern_file.h"
#include "scripting/golly/cell_arrays.h"
#include "scripting/golly/commands.h"
#include "scripting/golly/put_mode.h"

namespace petri {
namespace {

CellPoint cell_on_board(const Call& call, ScriptBoard& board) {
  const CellPoint cell{call.integer(1), call.integer(2)};
  if (!board.area().contains(cell)) refuse_cell_off_board(cell, board.topology());
  return cell;
}

int get_cell(LuaScript& script, Call& call) {
  ScriptBoard& board = script.board();
  return call.give(board.state_at(cell_on_board(call, board)));
}

int set_cell(LuaScript& script, Call& call) {
  ScriptBoard& board = script.board();
  const CellPoint cell = cell_on_board(call, board);
  board.set_state(cell, CellArray::checked_state(call.integer(3), board.states()));
  return 0;
}

int put_cells(LuaScript& script, Call& call) {
  ScriptBoard& board = script.board();
  const CellArray cells(call, 1);
  const CellTransform transform(call, 2);
  const PutMode mode = put_mode_of(call, 8);
  const CellRect area = board.area();
  const int states = board.states();
  // A cell that has no state is only alive, and its opposite is dead under any rule.
  const int mode_states = mode == PutMode::Not && !cells.has_states() ? 2 : states;
  cells.for_each([&](CellPoint listed, std::uint8_t state) {
    const CellPoint cell = transform(listed);
    if (!area.contains(cell)) refuse_cell_off_board(cell, board.topology());
    CellArray::checked_state(state, states);
    const bool only_adds = mode == PutMode::Or && state != 0;
    board.set_state(cell,
                    only_adds ? state : put_state(mode, board.state_at(cell), state, mode_states));
  });
  return 0;
}

Pattern cells_in_rectangle(LuaScript& script, const std::optional<CellRect>& area) {
  return area ? script.board().cells_in(*area) : Pattern();
}

int get_cells(LuaScript& script, Call& call) {
  const std::optional<CellRect> area = rectangle_on_board(call, 1, script.board().topology());
  return give_cells(call, cells_in_rectangle(script, area), script.board().states() > 2);
}

// A sum, so that the order of the cells does not matter.
int hash_cells(LuaScript& script, Call& call) {
  const std::optional<CellRect> area = rectangle_on_board(call, 1, script.board().topology());
  if (!area) call.refuse(1, "a rectangle with four numbers");
  std::uint64_t sum = 0;
  script.board().cells_in(*area).for_each_block([&](CellPoint corner, const Block& block) {
    script.checkpoint.throw_if_stopped(0);
    const CellPoint offset = wrapping_difference(corner, area->corner());
    block.for_each_cell([&](int x, int y, std::uint8_t state) {
      std::uint64_t mixed = CellPointHash()(wrapping_sum(offset, {x, y})) + state;
      mixed *= 0xD6E8FEB86659FD93U;
      mixed ^= mixed >> 29;
      sum += mixed * mixed + mixed;
    });
  });
  return call.give(sum >> 11);  // A number with a fraction can hold it too.
}

int evolve_cells(LuaScript& script, Call& call) {
  ScriptBoard& board = script.board();
  const std::int64_t generations = call.integer(2);
  if (generations < 0) call.refuse(2, "0 or more");
  const World world{board.rule(), board.topology(), 0,
                    CellArray(call, 1).pattern_for(board.rule(), board.topology())};
  return give_cells(call, script.evolver.evolved(world, generations), board.states() > 2);
}

int join_cells(LuaScript&, Call& call) {
  const std::array parts{CellArray(call, 1), CellArray(call, 2)};
  CellArrayWriter joined(call, static_cast<double>(parts[0].size() + parts[1].size()),
                         parts[0].has_states() || parts[1].has_states());
  for (const CellArray& part : parts)
    part.for_each([&](CellPoint cell, std::uint8_t state) { joined.add(cell, state); });
  return joined.finish();
}

int transform_cells(LuaScript&, Call& call) {
  const CellArray cells(call, 1);
  const CellTransform transform(call, 2);
  CellArrayWriter moved(call, static_cast<double>(cells.size()), cells.has_states());
  cells.for_each([&](CellPoint cell, std::uint8_t state) { moved.add(transform(cell), state); });
  return moved.finish();
}

bool has_states_in(const std::string& rle) {
  return rle.find_first_of(".ABCDEFGHIJKLMNOPQRSTUVWX") != std::string::npos;
}

// The text is the body of a file: rows of dots and stars, or else RLE.
int parse_cells(LuaScript&, Call& call) {
  const std::string body = call.text(1);
  const CellTransform transform(call, 2);
  const bool is_picture = body.find('*') != std::string::npos;
  const bool has_header = trimmed(body).starts_with('#') || body.find('=') != std::string::npos;
  std::string file = body;
  if (is_picture && !has_header) {
    file = "#Life 1.05\n#P 0 0\n";
    for (const std::string_view row : split(body, " \t\r\n")) (file += row) += '\n';
  } else if (!has_header) {
    std::erase_if(file, [](char letter) { return letter == ' ' || letter == '\t'; });
    // Old files mark live cells with further letters.
    if (!has_states_in(body))
      std::replace_if(
          file.begin(), file.end(), [](char letter) { return letter >= 'p' && letter <= 'y'; },
          'o');
    file = "x = 0, y = 0\n" + file + "!";
  }
  static const ReadOptions any_state{.rule = Rule::parse("//256")};
  const Pattern cells = read_pattern(file, "the text", any_state).world.cells;
  const bool has_states = has_header ? cells.max_state() > 1 : !is_picture && has_states_in(body);
  return give_cells(call, cells, has_states, transform);
}

int get_rectangle(LuaScript& script, Call& call) {
  return give_rectangle(call, script.board().bounds());
}

constexpr ScriptCommand cell_command_list[]{
    {"g.getcell", get_cell},          {"g.setcell", set_cell}, {"g.putcells", put_cells},
    {"g.getcells", get_cells},        {"g.hash", hash_cells},  {"g.evolve", evolve_cells},
    {"g.transform", transform_cells}, {"g.join", join_cells},  {"g.parse", parse_cells},
    {"g.getrect", get_rectangle},
};

}  // namespace

std::span<const ScriptCommand> golly_cell_commands() {
  return cell_command_list;
}

}  // namespace petri
