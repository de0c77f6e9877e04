#version 450
#extension GL_GOOGLE_include_directive : require
// Finds the piece's population, how many of its blocks have cells, and their bounds. Those are the
// first six words of `scratch`, which start as 0. The left and top are stored inverted, so that all
// four bounds are maxima.

#include "strips.glsl"

layout(push_constant) uniform Arguments {
  PIECE_ARGUMENTS;
};

#include "squares.glsl"

const uint sums = 2;
const uint findings = 6;
shared uint found[findings];

void survey(Square block) {
  uint population = 0;
  uvec2 columns = uvec2(0);
  int first_row = block.bottom;
  int end_row = 0;
  for (int strip = strip_of(block.left); strip * strip_cells < block.right; ++strip) {
    uvec4 mask = strip_mask(strip, block.left, block.right);
    uvec4 in_any_row = uvec4(0);
    for (int y = block.top; y < block.bottom; ++y) {
      uvec4 words = cells[PLACE(strip, y)] & mask;
      uint count = count_bits(words);
      population += count;
      in_any_row |= words;
      first_row = count != 0 ? min(first_row, y) : first_row;
      end_row = count != 0 ? max(end_row, y + 1) : end_row;
    }
    columns |= uvec2(strip_to_run(in_any_row, block.left, strip),
                     strip_to_run(in_any_row, block.left + 32, strip));
  }
  if (population == 0) return;
  int first_column = columns.x != 0 ? findLSB(columns.x) : 32 + findLSB(columns.y);
  int last_column = columns.y != 0 ? 32 + findMSB(columns.y) : findMSB(columns.x);
  atomicAdd(found[0], population);
  atomicAdd(found[1], 1);
  atomicMax(found[2], ~uint(block.left + first_column));
  atomicMax(found[3], ~uint(first_row));
  atomicMax(found[4], uint(block.left + last_column + 1));
  atomicMax(found[5], uint(end_row));
}

void main() {
  uint own = gl_LocalInvocationIndex;
  if (own < findings) found[own] = 0;
  barrier();
  survey(block_number(invocation()));
  barrier();
  if (own < sums) {
    atomicAdd(scratch[own], found[own]);
  } else if (own < findings) {
    atomicMax(scratch[own], found[own]);
  }
}
