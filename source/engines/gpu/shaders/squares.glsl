// For the kernels that read a piece a square at a time. Include it after the arguments.

// The part of a square that is in the piece.
struct Square {
  int left, top, right, bottom;
};

Square square_at(int x, int y, int side) {
  return Square(max(x, left), max(y, top), min(x + side, right), min(y + side, bottom));
}

// The piece's blocks, row by row. One past the last has no rows.
Square block_number(int number) {
  int across = ((right - 1) >> 6) - (left >> 6) + 1;
  int row = quotient(number, across);
  return square_at(((left >> 6) + number - row * across) * block_side,
                   ((top >> 6) + row) * block_side, block_side);
}

uint population_of(Square square) {
  uint population = 0;
  if (square.left >= square.right) return 0;
  for (int strip = strip_of(square.left); strip * strip_cells < square.right; ++strip) {
    uvec4 mask = strip_mask(strip, square.left, square.right);
    for (int y = square.top; y < square.bottom; ++y)
      population += count_bits(cells[PLACE(strip, y)] & mask);
  }
  return population;
}
