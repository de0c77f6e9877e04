#version 450
#extension GL_GOOGLE_include_directive : require
// Adds each block's population to that of its square, of 2^shrink cells a side. `scratch` has the
// squares that meet the piece, row by row.

#include "strips.glsl"

layout(push_constant) uniform Arguments {
  PIECE_ARGUMENTS;
  int shrink;
};

#include "squares.glsl"

void main() {
  Square block = block_number(invocation());
  uint population = population_of(block);
  if (population == 0) return;
  int across = ((right - 1) >> shrink) - (left >> shrink) + 1;
  int row = (block.top >> shrink) - (top >> shrink);
  atomicAdd(scratch[row * across + (block.left >> shrink) - (left >> shrink)], population);
}
