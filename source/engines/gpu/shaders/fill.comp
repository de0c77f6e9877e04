#version 450
#extension GL_GOOGLE_include_directive : require
// Replaces the piece with a soup, a strip to an invocation. This is Soup::word, and must give its
// cells. A density of 0 clears the piece.

#include "strips.glsl"

// A uvec2 is a 64-bit number, low half first: not every device has a type for those.
layout(push_constant) uniform Arguments {
  PIECE_ARGUMENTS;
  uvec2 key;
  uvec2 threshold;
  bool is_solid;
};

uvec2 plus(uvec2 a, uvec2 b) {
  uint carry;
  uint low = uaddCarry(a.x, b.x, carry);
  return uvec2(low, a.y + b.y + carry);
}

uvec2 product(uint a, uint b) {
  uvec2 result;
  umulExtended(a, b, result.y, result.x);
  return result;
}

uvec2 times(uvec2 a, uvec2 b) {
  return product(a.x, b.x) + uvec2(0, a.x * b.y + a.y * b.x);
}

// The upper 64 bits of the product.
uvec2 times_high(uvec2 a, uvec2 b) {
  uvec2 first = plus(product(a.y, b.x), uvec2(product(a.x, b.x).y, 0));
  uvec2 second = plus(product(a.x, b.y), uvec2(first.x, 0));
  return plus(plus(product(a.y, b.y), uvec2(first.y, 0)), uvec2(second.y, 0));
}

uvec2 xor_shifted(uvec2 value, int distance) {
  return value ^ uvec2(value.x >> distance | value.y << (32 - distance), value.y >> distance);
}

uvec2 scrambled(uvec2 value) {
  value = times(xor_shifted(value, 30), uvec2(0x1CE4E5B9u, 0xBF58476Du));
  value = times(xor_shifted(value, 27), uvec2(0x133111EBu, 0x94D049BBu));
  return xor_shifted(value, 31);
}

uvec2 soup_word(int column, int y) {
  if (is_solid) return uvec2(~0u);
  uvec2 counter = scrambled(key ^ uvec2(column, y));
  uvec2 alive = uvec2(0);
  uvec2 open = uvec2(~0u);
  uvec2 digits = threshold;
  while (open != uvec2(0) && digits != uvec2(0)) {
    counter = plus(counter, uvec2(0x7F4A7C15u, 0x9E3779B9u));
    uvec2 other = counter ^ uvec2(0xDE82EF95u, 0xD1342543u);
    uvec2 settled = open & (times(counter, other) ^ times_high(counter, other));
    alive |= settled & (0u - (digits.y >> 31));
    open ^= settled;
    digits = uvec2(digits.x << 1, digits.y << 1 | digits.x >> 31);
  }
  return alive;
}

void main() {
  ivec2 own = own_strip(left, top, right);
  int strip = own.x;
  int y = own.y;
  if (y >= bottom) return;
  uvec4 words = uvec4(0);
  for (int x = strip * strip_cells & -64; x < (strip + 1) * strip_cells; x += 64) {
    uvec2 runs = soup_word(x >> 6, y);
    words |= run_to_strip(runs.x, x, strip) | run_to_strip(runs.y, x + 32, strip);
  }
  uvec4 mask = strip_mask(strip, left, right);
  cells[PLACE(strip, y)] = cells[PLACE(strip, y)] & ~mask | words & mask;
}
