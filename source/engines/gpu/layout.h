#pragma once

#include <algorithm>
#include <cstdint>

#include "base/geometry.h"
#include "life/block.h"

// How a board lies in the device's memory. shaders/strips.glsl is the other half of this, and
// docs/gpu.md gives the reasons.
//
// A row is cut into strips of 112 cells. A strip is four 32-bit words: its column x is bit
// 2 + x / 4 of word x % 4. That leaves two bits at each end of each word, which are stored as 0.
// A step fills them, in its registers, with eight columns of the strips either side.
//
// A row has a ghost strip at each end. On a torus, the eight columns left and right of the board
// are copies of those across the seam, so whatever reads cells must keep to the board's width.
//
// Devices limit the size of a buffer, so the rows are cut into bands of whole blocks. A band has
// eight ghost rows above and below, which copy its neighbours', and five more that are read but
// never matter. Within dead edges, the ghosts that are off the board stay 0.
namespace petri::gpu {

inline constexpr int strip_cells = 112;
inline constexpr int strip_bytes = 16;
// The ghosts are this deep, so a pass over the board can make this many generations.
inline constexpr int max_pass_generations = 8;
inline constexpr int ghost_rows = max_pass_generations;
inline constexpr int extra_band_rows = 2 * ghost_rows + 5;
// A block crosses to or from the device as its x, its y and its rows.
inline constexpr int block_record_words = 2 + 2 * Block::side;

// Rows and columns are counted from the board's top left.
class Layout {
 public:
  Layout(CellSize size, std::uint64_t max_buffer_bytes) : size_(size) {
    const auto rows = static_cast<std::int64_t>(max_buffer_bytes / row_bytes()) - extra_band_rows;
    band_rows_ = rows >= size.height ? size.height : rows / Block::side * Block::side;
  }

  // False if the board is so wide that no band fits a buffer. Nothing about bands then holds.
  bool fits_buffers() const { return band_rows_ > 0; }

  CellRect rect() const { return CellRect::at({}, size_); }
  std::int64_t strips() const { return ceil_div(size_.width, strip_cells); }
  std::int64_t row_strips() const { return strips() + 2; }
  std::uint64_t row_bytes() const { return row_strips() * strip_bytes; }

  int bands() const { return static_cast<int>(ceil_div(size_.height, band_rows_)); }
  int band_of(std::int64_t y) const { return static_cast<int>(y / band_rows_); }
  CellRect band_rect(int band) const {
    return rect().intersected({0, band * band_rows_, size_.width, band_rows_});
  }
  std::uint64_t band_bytes(int band) const {
    return (band_rect(band).height + extra_band_rows) * row_bytes();
  }
  // Of row y in a band's buffer, which may be one of its ghosts.
  std::uint64_t first_byte(int band, std::int64_t y) const {
    return (y - band * band_rows_ + ghost_rows) * row_bytes();
  }

  // Of both copies: a pass reads one and writes the other.
  double board_bytes() const {
    const std::int64_t band_count = fits_buffers() ? ceil_div(size_.height, band_rows_) : 1;
    return 2 * static_cast<double>(row_bytes()) *
           static_cast<double>(size_.height + band_count * extra_band_rows);
  }

 private:
  CellSize size_;
  std::int64_t band_rows_ = 0;
};

}  // namespace petri::gpu
