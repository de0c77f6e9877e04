// The kernel for busy rectangles. It copies each slice (see slice.h) into the scratch memory in
// interleaved form (see interleaving-inl.h), goes down it once for each generation, and copies it
// out again.
//
// A generation makes line y from lines y to y + 2, so the picture moves up by a row each time and
// uses up the halo above it.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "engines/packed/kernels.h"
#include "engines/packed/slice.h"
#include "engines/packed/window_rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/packed/dense_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/circuits-inl.h"
#include "engines/packed/dense_generation-inl.h"
#include "engines/packed/scattering-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {
namespace {

// With sanitizers, GCC takes many minutes over the hundreds of ready-made gates.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
using OtherCircuit = kernels::HWY_NAMESPACE::TableCircuit;
#else
using OtherCircuit = RuleGates;
#endif

// The scratch memory holds a chunk of plain lines between two of padding, and then the slice. That
// has room to move up, and four more lines may be read past its end.
constexpr int chunk_lines = 32;
constexpr int plain_bytes = (chunk_lines + 2) * plain_line_bytes;
constexpr int first_area_line = max_burst * block_lines;
static_assert(plain_bytes + (first_area_line + 4) * line_bytes +
                  WindowRows::most_rows * row_bytes <=
              dense_scratch_bytes);

// `part` is given within the source's window, and starts on a patch. It copies whole vectors, so it
// also writes noise on the right.
HWY_INLINE void gather_band(const WindowRows& source, const CellRect& part, std::uint8_t* plain) {
  for (std::int64_t y = part.y; y < part.bottom();) {
    const WindowRows::Run run = source.run_from(y);
    const std::int64_t rows = std::min(run.rows, part.bottom() - y);
    for (std::int64_t at = 0; 8 * at < part.width; at += vector_bytes) {
      const std::uint8_t* from = run.first + part.x / 8 + at;
      std::uint8_t* to = plain + at;
#pragma GCC unroll 4
      for (std::int64_t row = 0; row < rows; ++row, from += row_bytes, to += plain_line_bytes) {
        store_bits(to, load_bits(from));
      }
    }
    for (const WindowRows::Fringe& fringe : run.fringes) {
      const std::int64_t x = fringe.patch * patch_side - part.x;
      if (x < 0 || x >= part.width) continue;
      const std::uint16_t* from = fringe.rows.data() + run.first_fringe_row;
      std::uint8_t* to = plain + x / 8;
#pragma GCC unroll 4
      for (std::int64_t row = 0; row < rows; ++row, ++from, to += plain_line_bytes) {
        std::memcpy(to, from, side_bytes);
      }
    }
    y += rows;
    plain += rows * plain_line_bytes;
  }
}

// `part` is given within the tile. It reads whole vectors, so it needs padding on either side.
HWY_INLINE void scatter_band(Tile& tile, Layer& back, const CellRect& part, std::uint8_t* plain) {
  const std::uint64_t patches = patch_columns(part.x, part.width);
  Planes rows{plain - (halo + part.x) / 8, 0, 1};
  for (std::int64_t y = part.y; y < part.bottom();) {
    const std::int64_t count = std::min(part.bottom() - y, patch_side - y % patch_side);
    write_patch_rows(tile, back, y, count, patches, rows, plain_line_bytes);
    y += count;
    rows.bytes += count * plain_line_bytes;
  }
}

class SliceBurst {
 public:
  SliceBurst(const Burst& burst, Tile& tile, const Slice& slice, std::uint8_t* scratch)
      : burst_(burst),
        tile_(tile),
        slice_(slice),
        window_(slice.window(burst.generations)),
        band_slots_(slice.band_slots()),
        bands_(slice.bands()),
        lines_(slice.lines(burst.generations)),
        plain_(scratch + plain_line_bytes),
        area_{scratch + plain_bytes + first_area_line * line_bytes, lines_} {}

  HWY_NOINLINE void gather(const WindowRows& source) const {
    const CellRect whole = window_.translated(CellPoint{} - source.window().corner());
    for (int y = 0; y < lines_; y += chunk_lines) {
      const int rows = std::min(chunk_lines, lines_ - y);
      for (int band = 0; band < bands_; ++band) {
        const std::int64_t top = band * lines_ + y;
        gather_band(source,
                    {whole.x, top, whole.width, std::min<std::int64_t>(rows, whole.height - top)},
                    plain_band(band));
      }
      interleave_lines(plain_, area_.line(y), rows);
    }
  }

  void step(Prefetch& prefetch) {
    const LineEnds ends = line_ends();
    const std::array steps{burst_.rule->transitions(burst_.from_odd_generation),
                           burst_.rule->transitions(!burst_.from_odd_generation)};
    prefetch.bytes_per_line = bands_ * row_bytes / max_burst;
    for (int done = 0; done < burst_.generations; ++done) {
      if (bands_ == 1) {
        area_.lines -= 2;
      } else {
        join_bands();
      }
      run_with_circuit<DenseGeneration, OtherCircuit>(steps[done % 2], area_, &ends, &prefetch);
      area_.first_line = area_.line(-block_lines);
      if (burst_.grid->has_dead_edges()) {
        const CellRect inside = board().translated({0, -(done + 1)});
        for (const std::int64_t y : {inside.y - 1, inside.bottom()}) clear_row(y);
      }
    }
  }

  void scatter(bool copies_sides) const {
    const CellRect& cells = slice_.cells;
    Layer& back = burst_.grid->back(tile_);
    for (std::int64_t row = cells.y / patch_side; row * patch_side < cells.bottom(); ++row) {
      back.occupied[row] &= ~patch_columns(cells.x, cells.width);
    }
    for (int y = 0; y < area_.lines; y += chunk_lines) {
      const int rows = std::min(chunk_lines, area_.lines - y);
      make_lines_plain(area_.line(y), plain_, rows);
      for (int band = 0; band < bands_; ++band) {
        const CellRect part =
            cells.intersected({cells.x, cells.y + band * lines_ + y, cells.width, rows});
        if (part.empty()) break;
        scatter_band(tile_, back, part, plain_band(band) + slice_.margin / 8);
        if (copies_sides) back.copy_sides({0, part.y, tile_.area.width, part.height});
      }
    }
  }

 private:
  std::uint8_t* plain_band(int band) const { return plain_ + band * band_slots_ * slot_cells / 8; }

  // Within the window, and as far round it as matters.
  CellRect board() const {
    const CellRect placed = window_.translated(tile_.area.corner());
    return burst_.grid->within_dead_edges(placed.grown(tile_side))
        .translated(CellPoint{} - placed.corner());
  }

  LineEnds line_ends() const {
    LineEnds ends;
    if (slice_.margin == 0) {
      ends.is_ring = true;
      ends.slots_across = band_slots_ - 1;
      ends.first_slots = slice_.in_each_band(0);
    } else if (burst_.grid->has_dead_edges()) {
      for (const std::int64_t x : {board().x - 1, board().right()}) {
        if (x < 0 || x >= window_.width) continue;
        ends.walls[ends.wall_count++] = {word_offset_bytes(x), slice_.in_each_band(x / slot_cells)};
      }
    }
    return ends;
  }

  // The two lines after a band's last are the first two of the next band, or of the first.
  void join_bands() const {
    const int last_start = (bands_ - 1) * band_slots_;
    const Bits others = hn::Set(Words(), bit_run(0, last_start));
    for (int at = 0; at < 2 * line_bytes; at += vector_bytes) {
      const Bits bits = load_bits(area_.first_line + at);
      store_bits(area_.line(lines_) + at, (hn::ShiftRightSame(bits, band_slots_) & others) |
                                              hn::ShiftLeftSame(bits, last_start));
    }
  }

  // `y` counts down through all the bands.
  void clear_row(std::int64_t y) const {
    if (y < 0 || y >= bands_ * lines_) return;
    const Bits band = hn::Set(Words(), bit_run(y / lines_ * band_slots_, band_slots_));
    std::uint8_t* const row = area_.line(y % lines_);
    for (int at = 0; at < line_bytes; at += vector_bytes) {
      store_bits(row + at, hn::AndNot(band, load_bits(row + at)));
    }
  }

  const Burst& burst_;
  Tile& tile_;
  Slice slice_;
  CellRect window_;  // The cells with their halo.
  int band_slots_;
  int bands_;
  int lines_;
  std::uint8_t* plain_;
  Area area_;
};

}  // namespace

void step_dense(const Burst& burst, const DenseJob& job, std::uint8_t* scratch) {
  const TileGrid& grid = *burst.grid;
  Tile& tile = *job.tile;
  Slice rest = Slice::of(grid, tile.cells_of(job.squares), job.is_ring, 8 * vector_bytes);
  const WindowRows source(grid, tile, rest.window(burst.generations));
  const bool has_sides = rest.cells.width == tile.area.width && rest.cells.height == tile_side;
  Prefetch prefetch;
  if (job.upcoming != nullptr) {
    prefetch = {grid.front(*job.upcoming).row(rest.cells.y), grid.back(tile).row(rest.cells.y),
                rest.cells.height * row_bytes};
  }
  while (!rest.cells.empty()) {
    const Slice slice = first_slice(rest);
    rest = after_slice(rest, slice);
    SliceBurst slice_burst(burst, tile, slice, scratch);
    slice_burst.gather(source);
    slice_burst.step(prefetch);
    slice_burst.scatter(has_sides && rest.cells.empty());
  }
}

int vector_bits() {
  return 8 * vector_bytes;
}

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::packed {

HWY_EXPORT(step_dense);
HWY_EXPORT(vector_bits);

void step_dense(const Burst& burst, const DenseJob& job, std::uint8_t* scratch) {
  HWY_DYNAMIC_DISPATCH(step_dense)(burst, job, scratch);
}

int vector_bits() {
  return HWY_DYNAMIC_DISPATCH(vector_bits)();
}

}  // namespace petri::packed
#endif
