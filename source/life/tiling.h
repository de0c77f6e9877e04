#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "life/pattern.h"

// A huge torus whose every cell can be read off a small one.
//
// Tile a torus with a square of cells. As it runs, all the tiles stay alike, except near the seam,
// where the last one was cut short. That disturbance spreads by at most a cell a generation. So for
// a while it is the same torus as a small one that has a few tiles, with the middle one repeated:
//
//   small   | margin | tile |               margin |
//   huge    | margin | tile | tile | tile | margin |
//
// The same holds down the board as across it. Cells are counted from the top left.
namespace petri {

struct TilingAxis {
  // So many cells from any place lie side by side on both tori.
  static constexpr std::int64_t run_cells = 128;

  // It holds for `margin` generations.
  static TilingAxis of(std::int64_t length, std::int64_t period, std::int64_t margin) {
    const std::int64_t spare = length - (2 * margin + period + run_cells);
    return {length, period, margin, std::max<std::int64_t>(spare, 0) / period};
  }

  std::int64_t length = 0;
  std::int64_t period = 0;
  std::int64_t margin = 0;
  std::int64_t repeats = 0;  // The tiles that the small torus leaves out.
  std::int64_t shift = 0;    // From 0 up to `length`: how far the huge one is turned.

  std::int64_t small_length() const { return length - repeats * period; }
  // engines/gpu/shaders/toggle.comp has its own version of this.
  std::int64_t small_place(std::int64_t at) const {
    const std::int64_t place = floor_mod(at + shift, length);
    return place - period * std::clamp<std::int64_t>((place - margin) / period, 0, repeats);
  }
};

// It is cheap to copy.
class Tiling {
 public:
  // `small` has the cells of the small torus, which between the margins must repeat.
  Tiling(const TilingAxis& across, const TilingAxis& down, const Pattern& small);

  // The cell that was at `by` is then at 0,0.
  Tiling shifted(CellPoint by) const;

  const TilingAxis& across() const { return across_; }
  const TilingAxis& down() const { return down_; }

  // The small torus at a bit a cell. Each row goes on round it for a run and a word more.
  std::span<const std::uint64_t> words() const { return *words_; }
  std::int64_t row_words() const { return row_words_; }

  // To read many cells: the row for a y of the huge torus, and from that, 64 cells at a time.
  const std::uint64_t* row(std::int64_t y) const {
    return words_->data() + down_.small_place(y) * row_words_;
  }
  static std::uint64_t word_at(const std::uint64_t* row, std::int64_t small_x) {
    const std::uint64_t* const words = row + (small_x >> 6);
    const std::int64_t bit = small_x & 63;
    return words[0] >> bit | words[1] << 1 << (63 - bit);
  }

  Pattern pattern(const CellRect& area) const;

 private:
  TilingAxis across_;
  TilingAxis down_;
  std::int64_t row_words_;
  std::shared_ptr<const std::vector<std::uint64_t>> words_;
};

}  // namespace petri
