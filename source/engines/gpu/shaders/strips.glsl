// What every kernel shares: the buffers, the first arguments, and the layout that layout.h describes.

const int strip_cells = 112;
const int ghost_rows = 8;
const int block_side = 64;
// The bits of a strip's words that hold its own cells. The others are stored as 0.
const uint own_bits = 0x3FFFFFFCu;

layout(local_size_x = 64) in;

layout(binding = 0, std430) buffer Cells { uvec4 cells[]; };
layout(binding = 2, std430) buffer Scratch { uint scratch[]; };

// Each kernel's arguments start with these: the board, the band in `cells`, and the piece of that
// band to work on. Columns and rows are counted from the board's top left.
#define PIECE_ARGUMENTS \
  int board_width;      \
  int board_height;     \
  int row_strips;       \
  int band_top;         \
  int left;             \
  int top;              \
  int right;            \
  int bottom

// Where a strip of a row is in `cells`. Strip -1 and the rows just outside the band are ghosts.
#define PLACE(strip, y) (((y) - band_top + ghost_rows) * row_strips + (strip) + 1)

// A dispatch has two dimensions only because one may be too short.
int invocation() {
  return int(gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x +
             gl_GlobalInvocationID.x);
}

// Neither may be negative.
int quotient(int value, int divisor) {
  return int(uint(value) / uint(divisor));
}

int strip_of(int x) {
  return quotient(x, strip_cells);
}

// For a kernel that takes a piece a strip at a time: this invocation's strip, and its row.
ivec2 own_strip(int left, int top, int right) {
  int across = strip_of(right - 1) - strip_of(left) + 1;
  int row = quotient(invocation(), across);
  return ivec2(strip_of(left) + invocation() - row * across, top + row);
}

// The bits of a strip that hold the columns from `from` up to `to`.
uvec4 strip_mask(int strip, int from, int to) {
  const ivec4 rounding = ivec4(3, 2, 1, 0);
  ivec4 first = (clamp(from - strip * strip_cells, 0, strip_cells) + rounding) >> 2;
  ivec4 end = (clamp(to - strip * strip_cells, 0, strip_cells) + rounding) >> 2;
  return (uvec4(4) << end) - (uvec4(4) << first);
}

// Left by a positive distance and right by a negative one, however far.
uint shifted(uint bits, int distance) {
  if (abs(distance) >= 32) return 0;
  return distance >= 0 ? bits << distance : bits >> -distance;
}

// Bits 0, 4, 8, ... as one byte.
uint gather_fourths(uint bits) {
  bits &= 0x11111111u;
  bits = (bits | bits >> 3) & 0x03030303u;
  bits = (bits | bits >> 6) & 0x000F000Fu;
  return (bits | bits >> 12) & 0xFFu;
}

uint scatter_fourths(uint bits) {
  bits &= 0xFFu;
  bits = (bits | bits << 12) & 0x000F000Fu;
  bits = (bits | bits << 6) & 0x03030303u;
  return (bits | bits << 3) & 0x11111111u;
}

// A run is the 32 cells from column x, with the leftmost in bit 0. This is the part of one that
// falls in a strip.
uvec4 run_to_strip(uint run, int x, int strip) {
  int offset = x - strip * strip_cells;
  uvec4 words;
  for (int word = 0; word < 4; ++word) {
    int first = (word - offset) & 3;
    words[word] = shifted(gather_fourths(run >> first), ((offset + first) >> 2) + 2);
  }
  return words & own_bits;
}

uint strip_to_run(uvec4 words, int x, int strip) {
  int offset = x - strip * strip_cells;
  uint run = 0;
  for (int word = 0; word < 4; ++word) {
    int first = (word - offset) & 3;
    run |= scatter_fourths(shifted(words[word], -((offset + first) >> 2) - 2)) << first;
  }
  return run;
}

uint count_bits(uvec4 words) {
  ivec4 counts = bitCount(words);
  return uint(counts.x + counts.y + counts.z + counts.w);
}
