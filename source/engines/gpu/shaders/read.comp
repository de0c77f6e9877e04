#version 450
#extension GL_GOOGLE_include_directive : require
// Copies blocks out, cut to the piece. `scratch` has the x and y of each, and then takes their rows.

#include "strips.glsl"

layout(push_constant) uniform Arguments {
  PIECE_ARGUMENTS;
  int blocks;
};

void main() {
  int block = invocation() >> 6;
  if (block >= blocks) return;
  int x = int(scratch[2 * block]);
  int y = int(scratch[2 * block + 1]) + (invocation() & 63);
  uvec2 row = uvec2(0);
  if (y >= top && y < bottom) {
    for (int strip = strip_of(x); strip * strip_cells < min(x + block_side, right); ++strip) {
      uvec4 words = cells[PLACE(strip, y)] & strip_mask(strip, left, right);
      row |= uvec2(strip_to_run(words, x, strip), strip_to_run(words, x + 32, strip));
    }
  }
  scratch[2 * (blocks + invocation())] = row.x;
  scratch[2 * (blocks + invocation()) + 1] = row.y;
}
