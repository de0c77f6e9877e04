#version 450
#extension GL_GOOGLE_include_directive : require
// Blends blocks in, from any corner. For each, `scratch` has its x and y and then its rows, with no
// cell that is off the board. Neighbours share strips, so the writes are atomic.

#include "strips.glsl"

layout(binding = 1, std430) buffer Words { uint cell_words[]; };

layout(push_constant) uniform Arguments {
  PIECE_ARGUMENTS;
  int blocks;
  int blend;
};

// As Blend in block.h.
const int blend_or = 0;
const int blend_xor = 1;

void main() {
  int block = invocation() >> 6;
  if (block >= blocks) return;
  int record = block * (2 + 2 * block_side);
  int row = invocation() & 63;
  int x = int(scratch[record]);
  int y = int(scratch[record + 1]) + row;
  if (y < top || y >= bottom) return;
  uvec2 runs = uvec2(scratch[record + 2 + 2 * row], scratch[record + 3 + 2 * row]);
  for (int strip = strip_of(max(x, 0)); strip * strip_cells < x + block_side; ++strip) {
    uvec4 words = run_to_strip(runs.x, x, strip) | run_to_strip(runs.y, x + 32, strip);
    for (int word = 0; word < 4; ++word) {
      if (words[word] == 0) continue;
      int place = 4 * PLACE(strip, y) + word;
      if (blend == blend_or) {
        atomicOr(cell_words[place], words[word]);
      } else if (blend == blend_xor) {
        atomicXor(cell_words[place], words[word]);
      } else {
        atomicAnd(cell_words[place], ~words[word]);
      }
    }
  }
}
