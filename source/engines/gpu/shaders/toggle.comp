#version 450
#extension GL_GOOGLE_include_directive : require
// Flips the cells of the piece that are set in a Tiling, a strip to an invocation. `scratch` has
// Tiling::words.

#include "strips.glsl"

// As TilingAxis, but for its length, which is the board's.
struct Axis {
  uint period, margin, repeats, shift;
};

layout(push_constant) uniform Arguments {
  PIECE_ARGUMENTS;
  Axis across;
  Axis down;
  uint row_words;
};

uint small_place(Axis axis, int at, int side) {
  uint place = uint(at) + axis.shift;
  if (place >= uint(side)) place -= uint(side);
  uint past_margin = max(place, axis.margin) - axis.margin;
  return place - axis.period * min(past_margin / axis.period, axis.repeats);
}

void main() {
  ivec2 own = own_strip(left, top, right);
  int strip = own.x;
  int y = own.y;
  if (y >= bottom) return;
  int x = strip * strip_cells;
  uint small_x = small_place(across, x, board_width);
  uint first = small_place(down, y, board_height) * row_words + (small_x >> 5);
  uint bit = small_x & 31u;
  uvec4 words = uvec4(0);
  for (int run = 0; run < 4; ++run) {
    uint bits = scratch[first + run] >> bit | scratch[first + run + 1] << 1 << (31u - bit);
    words |= run_to_strip(bits, 32 * run, 0);
  }
  cells[PLACE(strip, y)] ^= words & strip_mask(strip, left, right);
}
