#version 450
#extension GL_GOOGLE_include_directive : require
// Fills the ghost columns of a torus, a row to an invocation: the eight cells left of the board and
// the eight right of it. A narrow board goes round more than once in those.

#include "strips.glsl"

layout(push_constant) uniform Arguments {
  PIECE_ARGUMENTS;
};

const int ghost_columns = 8;

// The ghost_columns cells from column x, which is on the board.
uint run_round_board(int x, int y) {
  uint run = 0;
  if (board_width >= ghost_columns) {
    int strip = strip_of(x);
    run = strip_to_run(cells[PLACE(strip, y)], x, strip) |
          strip_to_run(cells[PLACE(strip + 1, y)], x, strip + 1);
  } else {
    uint lap = strip_to_run(cells[PLACE(0, y)], 0, 0) & (1u << board_width) - 1;
    for (int start = -x; start < ghost_columns; start += board_width) run |= shifted(lap, start);
  }
  return run & (1u << ghost_columns) - 1;
}

void main() {
  int y = top + invocation();
  if (y >= bottom) return;
  int laps = quotient(ghost_columns + board_width - 1, board_width);
  uint before = run_round_board(laps * board_width - ghost_columns, y);
  uint after = run_round_board(0, y);
  int last = strip_of(board_width - 1);
  uvec4 kept = cells[PLACE(last, y)] & strip_mask(last, 0, board_width);
  cells[PLACE(-1, y)] = run_to_strip(before, -ghost_columns, -1);
  cells[PLACE(last, y)] = kept | run_to_strip(after, board_width, last);
  cells[PLACE(last + 1, y)] = run_to_strip(after, board_width, last + 1);
}
