// The kernel for busy rectangles, which it steps in interleaved form (see interleaving-inl.h).
//
// A generation makes line y from lines y to y + 2, so the picture moves up by a row each time and
// uses up the halo above it. The result is written two lines before its source, which is free by
// then, so the whole burst streams through one buffer.
//
// The lines go through in chunks that fit the first-level cache. A chunk is gathered, each
// generation in turn goes as far as the one before allows, and what has come through them all is
// scattered.

#include <algorithm>
#include <array>
#include <cstdint>

#include "engines/packed/kernels.h"
#include "engines/packed/window_rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/packed/dense_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/circuits-inl.h"
#include "engines/packed/dense_generation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {
namespace {

// With sanitizers, GCC takes many minutes over the hundreds of ready-made gates.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
using OtherCircuit = kernels::HWY_NAMESPACE::TableCircuit;
#else
using OtherCircuit = RuleGates;
#endif

constexpr int chunk_lines = 16;
// The scratch memory holds a line of padding, a seam for each generation, and the area with room to
// move up. A seam is the two lines after the last, which are the first two of the next band. It is
// set aside before the next generation overwrites those.
constexpr int first_seam_line = 1;
constexpr int first_area_line = first_seam_line + 4 * max_burst;
static_assert((first_area_line + WindowRows::most_rows / bands + 2) * line_bytes <=
              dense_scratch_bytes);

// Copies the first two lines, moving each band up by `Bands`.
template <int Bands>
void copy_two_lines(const Area from, const Area to) {
  for (int line = 0; line < 2; ++line) {
    for (int at = 0; at < from.width_bytes; at += vector_bytes) {
#pragma GCC unroll 8
      for (int index = 0; index < bands; ++index) {
        const Bits bits = load_bits(from.plane(line, index) + at);
        store_bits(to.plane(line, index) + at, hn::ShiftRight<Bands>(bits));
      }
    }
  }
}

// Puts the bytes at each end of a line beyond the other end, where the first and last planes look.
void join_ends(const Area area, const LineRange range) {
#pragma GCC unroll 4
  for (int line = range.begin; line < range.end; ++line) {
    area.plane(line, bands - 1)[-1] = area.plane(line, bands - 1)[area.width_bytes - 1];
    area.plane(line, 0)[area.width_bytes] = area.plane(line, 0)[0];
  }
}

// Kills what was born just outside the board, which is given within the area.
void clear_outside(const Area area, const LineRange range, const CellRect& board) {
  for (const std::int64_t x : {board.x - 1, board.right()}) {
    if (x < 0 || x >= area.width_bytes * 8) continue;
    for (int line = range.begin; line < range.end; ++line) area.plane(line, x % 8)[x / 8] = 0;
  }
  for (const std::int64_t y : {board.y - 1, board.bottom()}) {
    if (y < 0 || y >= area.lines * bands || !range.contains(y % area.lines)) continue;
    const Bits band = every_byte(1U << y / area.lines);
    for (int index = 0; index < bands; ++index) {
      std::uint8_t* const plane = area.plane(y % area.lines, index);
      for (int at = 0; at < area.width_bytes; at += vector_bytes) {
        store_bits(plane + at, hn::AndNot(band, load_bits(plane + at)));
      }
    }
  }
}

class DenseBurst {
 public:
  DenseBurst(const Burst& burst, const DenseJob& job, std::uint8_t* scratch)
      : burst_(burst),
        job_(job),
        scratch_(scratch),
        cells_(job.tile->cells_of(job.squares)),
        margin_(job.is_ring ? 0 : halo),
        window_{cells_.x - margin_, cells_.y - burst.generations, cells_.width + 2 * margin_,
                cells_.height + 2 * burst.generations},
        lines_(2 * static_cast<int>(ceil_div(window_.height, 2 * bands))),
        width_bytes_(static_cast<int>(job.squares.width * square_side + 2 * margin_) / 8),
        steps_{burst.rule->transitions(burst.from_odd_generation),
               burst.rule->transitions(!burst.from_odd_generation)} {}

  void run() {
    const TileGrid& grid = *burst_.grid;
    Tile& tile = *job_.tile;
    const WindowRows source(grid, tile, window_);
    const Scatterer scatterer(tile, grid.back(tile), cells_, margin_);
    if (job_.upcoming != nullptr) {
      prefetch_ = {grid.front(tile).row(window_.y), grid.front(*job_.upcoming).row(window_.y),
                   grid.back(tile).row(cells_.y), lines_};
    }
    // By whole chunks, so that a full tile is scattered by whole patches.
    const auto lag = static_cast<int>(chunk_lines * ceil_div(2 * burst_.generations, chunk_lines));
    for (int line = 0; line < lines_ + lag; line += chunk_lines) {
      gather(source, area_after(0), chunk_at(line));
      for (int done = 0; done < burst_.generations; ++done) {
        if (job_.is_ring) join_ends(area_after(done), chunk_at(line - 2 * done));
        step(done, chunk_at(line - 2 * (done + 1)));
      }
      scatterer.write(area_after(burst_.generations), chunk_at(line - lag));
    }
  }

 private:
  Area area_at(int scratch_line) const {
    return {scratch_ + scratch_line * line_bytes, lines_, width_bytes_};
  }
  Area area_after(int generations) const { return area_at(first_area_line - 2 * generations); }
  LineRange chunk_at(int line) const {
    return {std::max(line, 0), std::min(line + chunk_lines, lines_)};
  }

  // Makes some lines of the generation that follows `done` others.
  HWY_INLINE void step(int done, const LineRange range) {
    if (range.empty()) return;
    const Area area = area_after(done);
    const Area seam = area_at(first_seam_line + 2 * done);
    if (range.begin == 0) copy_two_lines<1>(area, seam);
    if (range.end == lines_) {
      copy_two_lines<0>(seam, {area.plane(lines_, 0), 2, width_bytes_});
      if (job_.is_ring) join_ends(area, {lines_, lines_ + 2});
    }
    run_with_circuit<DenseGeneration, OtherCircuit>(steps_[done % 2], area, range, &prefetch_);
    if (burst_.grid->has_dead_edges()) {
      const CellPoint corner = job_.tile->area.corner() + window_.corner() + CellPoint{0, done + 1};
      clear_outside(area_after(done + 1), range,
                    burst_.grid->extent().translated(CellPoint{} - corner));
    }
  }

  const Burst& burst_;
  const DenseJob& job_;
  std::uint8_t* scratch_;
  CellRect cells_;
  int margin_;
  CellRect window_;  // The cells with their halo.
  int lines_;
  int width_bytes_;
  std::array<Transitions, 2> steps_;
  Prefetch prefetch_;
};

}  // namespace

void step_dense(const Burst& burst, const DenseJob& job, std::uint8_t* scratch) {
  DenseBurst(burst, job, scratch).run();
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
