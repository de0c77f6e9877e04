#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the texels over the piece to `scratch`, four to a word, with each row starting a new word.
// A texel is at most a block, and has the value that viewport.h gives it.

#include "strips.glsl"

layout(push_constant) uniform Arguments {
  PIECE_ARGUMENTS;
  int shrink;
};

#include "squares.glsl"

void main() {
  int across = ((right - left - 1) >> (shrink + 2)) + 1;
  int row = quotient(invocation(), across);
  int x = left + ((invocation() - row * across) << (shrink + 2));
  int y = top + (row << shrink);
  if (y >= bottom) return;
  uint texels = 0;
  for (int texel = 0; texel < 4; ++texel) {
    uint population = population_of(square_at(x + (texel << shrink), y, 1 << shrink));
    bool is_plain = shrink == 0 || population == 0;
    texels |= (is_plain ? population : 1 + (population * 254 >> 2 * shrink)) << 8 * texel;
  }
  scratch[invocation()] = texels;
}
