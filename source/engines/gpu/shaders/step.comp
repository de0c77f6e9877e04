#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
// One pass: takes the piece through several generations, from `cells` to `next`. An invocation
// marches down one strip, two rows at a time, with every generation in its registers. docs/gpu.md
// explains the method.

#include "strips.glsl"
#include "circuits.glsl"

// Not `restrict`: a compiler that knows the two apart moves each load down to where it is needed,
// and then waits for it.
layout(binding = 1, std430) buffer Next { uvec4 next[]; };

layout(push_constant) uniform Arguments {
  PIECE_ARGUMENTS;
  int march_rows;
  // scratch[pass] is set if any cell is alive before this pass, and scratch[pass + 1] after it.
  int pass;
  uint all_set;  // See pair_sum.
};

layout(constant_id = 0) const int generations = 8;
layout(constant_id = 1) const bool has_dead_edges = false;
// Under B0 the first, third, ... generations of a pass have one rule, and the others another.
layout(constant_id = 2) const uint first_birth = 0;
layout(constant_id = 3) const uint first_survival = 0;
layout(constant_id = 4) const uint second_birth = 0;
layout(constant_id = 5) const uint second_survival = 0;
// With two pairs of rows in each turn of the loop, the stages can change registers by turns instead
// of being moved back to the same ones.
layout(constant_id = 7) const int pairs_in_a_turn = 1;

// What a generation remembers of the last two rows that it was given.
struct Stage {
  Sum upper, lower;
  uvec4 lower_cells;
};

struct Neighbours {
  uvec4 left, own, right;
};

Neighbours strips_around(int place) {
  return Neighbours(cells[place - 1], cells[place], cells[place + 1]);
}

// A strip, with eight columns of each neighbour in its spare bits.
uvec4 with_halo(Neighbours strips) {
  return strips.left >> 28 | strips.own | strips.right << 28;
}

uint if_on_board(int y) {
  return uint(y) < uint(board_height) ? ~0u : 0u;
}

// Returns its live cells, all in one word.
uint store(int place, uvec4 words) {
  next[place] = words;
  return words.x | words.y | words.z | words.w;
}

void main() {
  int march = quotient(invocation(), row_strips - 2);
  int strip = invocation() - march * (row_strips - 2);
  int first_row = top + march * march_rows;
  int rows = min(march_rows, bottom - first_row);
  // Once the board has died, both copies are left for the host to find the very generation.
  if (rows <= 0 || scratch[pass] == 0) return;

  uvec4 columns = with_halo(Neighbours(strip_mask(strip - 1, 0, board_width),
                                       strip_mask(strip, 0, board_width),
                                       strip_mask(strip + 1, 0, board_width)));
  Stage stages[ghost_rows];
  [[unroll]] for (int at = 0; at < generations; ++at)
    stages[at] = Stage(Sum(uvec4(0), uvec4(0)), Sum(uvec4(0), uvec4(0)), uvec4(0));
  uint alive = 0;

  // Each generation comes out one row behind the last, so rows y and y + 1 go in, and those
  // `generations` higher come out. The two after are loaded meanwhile.
  int y = first_row - generations;
  int place = PLACE(strip, y);
  Neighbours coming_upper = strips_around(place);
  Neighbours coming_lower = strips_around(place + row_strips);
  while (y - generations - first_row < rows) {
    [[unroll]] for (int turn = 0; turn < pairs_in_a_turn; ++turn) {
      uvec4 upper = with_halo(coming_upper);
      uvec4 lower = with_halo(coming_lower);
      coming_upper = strips_around(place + 2 * row_strips);
      coming_lower = strips_around(place + 3 * row_strips);

      [[unroll]] for (int at = 0; at < generations; ++at) {
        uvec2 rule = (at & 1) == 0 ? uvec2(first_birth, first_survival)
                                   : uvec2(second_birth, second_survival);
        Stage before = stages[at];
        stages[at] = Stage(row_sum(upper), row_sum(lower), lower);
        PairSum pair = pair_sum(before.lower, stages[at].upper, all_set);
        lower = next_cells(rule, upper, pair, stages[at].lower);
        upper = next_cells(rule, before.lower_cells, pair, before.upper);
        if (has_dead_edges) {
          upper &= columns & if_on_board(y - at - 1);
          lower &= columns & if_on_board(y - at);
        }
      }

      int row = y - generations - first_row;
      int target = place - generations * row_strips;
      if (uint(row) < uint(rows)) {
        alive |= store(target, upper & columns & own_bits);
        if (row + 1 < rows) alive |= store(target + row_strips, lower & columns & own_bits);
      }
      y += 2;
      place += 2 * row_strips;
    }
  }
  if (alive != 0) scratch[pass + 1] = 1;
}
