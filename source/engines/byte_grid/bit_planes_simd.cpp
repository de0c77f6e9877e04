// A burst of a totalistic rule, with a bit a cell.
//
// The window is cut into eight bands, one above the other, each with its own halo. In a plane,
//
//   bit b of byte x of row y   is the cell at   column x, row y of band b,
//
// so every neighbour is the same bit of a byte nearby, and a cell goes in or out with one shift.
// One plane says which cells are alive. It is rewritten in place, two rows higher each generation.
// A Generations rule also has a plane for each bit of the state.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "base/cpu.h"
#include "engines/byte_grid/byte_burst.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/byte_grid/bit_planes_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/circuits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::bit_planes::HWY_NAMESPACE {
namespace {

using namespace kernels::HWY_NAMESPACE;

constexpr int bands = bit_plane_bands;
using Row = std::array<std::uint8_t, ByteBurst::widest_row>;

// One generation of the alive plane.
struct Pass {
  const Transitions& step;
  ByteRows from;  // At the first row to be made.
  std::int64_t rows;
  // Which bits are on the board: a byte for each column, and one for each row.
  const std::uint8_t* column_masks;
  const std::uint8_t* row_masks;
};

template <Neighbourhood Shape>
HWY_NOINLINE void step_alive(const Pass& pass) {
  const CountPolynomial<std::popcount(neighbour_bits(Shape))> fate(pass.step.birth,
                                                                   pass.step.survival);
  const std::ptrdiff_t stride = pass.from.stride;
  const std::uint8_t* const column_masks = pass.column_masks;
  for (std::int64_t y = 0; y < pass.rows; ++y) {
    const Bits row_mask = every_byte(pass.row_masks[y]);
    std::uint8_t* const row = pass.from.row(y);
    for (std::ptrdiff_t x = 0; x < stride; x += vector_bytes) {
      const auto at = [&](int dx, int dy)
                          HWY_ATTR { return load_bits(row + dy * stride + x + dx); };
      Count count;
      if constexpr (Shape == Neighbourhood::VonNeumann) {
        count = count_of(sum_of(at(0, -1), at(-1, 0), at(1, 0)), {at(0, 1), hn::Zero(Words())});
      } else if constexpr (Shape == Neighbourhood::Hexagonal) {
        count = count_of(sum_of(at(-1, -1), at(0, -1), at(-1, 0)),
                         sum_of(at(1, 0), at(0, 1), at(1, 1)));
      } else {
        const Sum above = sum_of(at(-1, -1), at(0, -1), at(1, -1));
        const Sum below = sum_of(at(-1, 1), at(0, 1), at(1, 1));
        count = count_of(pair_sum(above, below), {at(-1, 0) ^ at(1, 0), at(-1, 0) & at(1, 0)});
      }
      store_bits(row - 2 * stride + x,
                 fate(at(0, 0), count) & row_mask & load_bits(column_masks + x));
    }
  }
}

template <int StatePlanes>
class Window {
 public:
  Window(const ByteBurst& burst, const CellRect& cells, std::uint8_t* scratch)
      : burst_(burst),
        cells_(cells),
        corner_{cells.x - ByteBurst::margin, cells.y - burst.generations()},
        band_rows_(ceil_div(cells.height, bands)),
        rows_(band_rows_ + 2 * burst.generations()),
        width_(in_whole_vectors(cells.width) + 2 * ByteBurst::margin),
        alive_{scratch + (burst.generations() + 1) * width_, width_},
        states_(alive_.row(rows_ + 1)) {}

  std::uint64_t run(ByteRows from, ByteRows to) {
    alignas(max_vector_bytes) Row column_masks;
    for (std::int64_t x = 0; x < width_; ++x)
      column_masks[x] = burst_.has_column(corner_.x + x) ? 255 : 0;
    std::array<std::uint8_t, ByteBurst::scratch_bytes / (2 * max_vector_bytes)> row_masks;
    for (std::int64_t y = 0; y < rows_; ++y) row_masks[y] = gather_row(from, y);

    for (int top = 1; top <= burst_.generations(); ++top, alive_ = alive_.from({0, -2})) {
      // A few rows at a time, which are still in the first-level cache when they age.
      const std::int64_t stretch = StatePlanes == 0 ? rows_ : 8;
      for (std::int64_t y = top; y < rows_ - top; y += stretch) {
        const std::int64_t rows = std::min(stretch, rows_ - top - y);
        const ByteRule& rule = burst_.rule_after(top - 1);
        const Pass pass{*rule.transitions, alive_.from({0, y}), rows, column_masks.data(),
                        &row_masks[y]};
        if (rule.kernel == ByteRule::Kernel::Moore) step_alive<Neighbourhood::Moore>(pass);
        if (rule.kernel == ByteRule::Kernel::Hexagonal) step_alive<Neighbourhood::Hexagonal>(pass);
        if (rule.kernel == ByteRule::Kernel::VonNeumann)
          step_alive<Neighbourhood::VonNeumann>(pass);
        if constexpr (StatePlanes != 0) age(y, rows, rule.states - 1);
      }
    }

    for (std::int64_t x = 0; x < width_; ++x) column_masks[x] = x < cells_.width ? 255 : 0;
    std::uint64_t population = 0;
    for (std::int64_t y = 0; y < band_rows_; ++y) population += scatter_row(to, y, column_masks);
    return population;
  }

 private:
  static constexpr int planes = std::max(StatePlanes, 1);

  // Of a bit of the state.
  std::uint8_t* plane_row(int bit, std::int64_t y) const {
    return StatePlanes == 0 ? alive_.row(y) : states_ + (bit * rows_ + y) * width_;
  }

  // Returns the bands in which the row is on the board.
  std::uint8_t gather_row(ByteRows from, std::int64_t y) const {
    std::array<Row, bands> spare;
    const std::uint8_t* sources[bands];
    unsigned on_board = 0;
    for (int band = 0; band < bands; ++band) {
      const CellPoint start = corner_ + CellPoint{0, band * band_rows_ + y};
      sources[band] = burst_.row_from(from, start, width_, spare[band].data());
      on_board |= (burst_.has_row(start.y) ? 1U : 0) << band;
    }
    for (std::int64_t x = 0; x < width_; x += vector_bytes) {
      Bits alive = hn::Zero(Words());
      for (int bit = 0; bit < planes; ++bit) {
        Bits plane = hn::Zero(Words());
#pragma GCC unroll 8
        for (int band = bands - 1; band >= 0; --band) {
          plane = (plane + plane) |
                  (hn::ShiftRightSame(load_bits(sources[band] + x), bit) & every_byte(1));
        }
        store_bits(plane_row(bit, y) + x, plane);
        alive = bit == 0 ? plane : hn::AndNot(plane, alive);
      }
      store_bits(alive_.row(y) + x, alive);
    }
    return on_board;
  }

  // step_alive has said which cells would live if none were dying. A cell that does not live counts
  // up, and from the last state goes to 0.
  HWY_NOINLINE void age(std::int64_t y, std::int64_t rows, int last_state) const {
    std::uint8_t* const fates = alive_.row(y - 2);
    std::uint8_t* const first = plane_row(0, y);
    const std::int64_t plane_bytes = rows_ * width_;
    Bits last[planes];
    for (int bit = 0; bit < planes; ++bit) last[bit] = every_byte((last_state >> bit & 1) * 255);
    for (std::int64_t at = 0, end = rows * width_; at < end; at += vector_bytes) {
      Bits state[planes];
      Bits dying = hn::Zero(Words());
      Bits is_not_last = hn::Zero(Words());
#pragma GCC unroll 8
      for (int bit = 0; bit < planes; ++bit) {
        state[bit] = load_bits(first + bit * plane_bytes + at);
        if (bit > 0) dying = dying | state[bit];
        is_not_last = is_not_last | (state[bit] ^ last[bit]);
      }
      const Bits lives = hn::AndNot(dying, load_bits(fates + at));
      const Bits counts = hn::AndNot(lives, is_not_last);
      store_bits(fates + at, lives);
      Bits carry = dying | state[0];
#pragma GCC unroll 8
      for (int bit = 0; bit < planes; ++bit) {
        const Bits older = (state[bit] ^ carry) & counts;
        store_bits(first + bit * plane_bytes + at, bit == 0 ? older | lives : older);
        carry = carry & state[bit];
      }
    }
  }

  // `y` counts from the top of a band's own rows. Returns the population.
  std::uint64_t scatter_row(ByteRows to, std::int64_t y, const Row& column_masks) const {
    const auto used_bands = static_cast<int>(ceil_div(cells_.height - y, band_rows_));
    const std::int64_t width = in_whole_vectors(cells_.width);
    std::array<std::uint64_t, ByteBurst::widest_row / 8> occupied;
    for (std::int64_t x = 0; x < width; x += vector_bytes) {
      Bits state[planes];
      Bits any = hn::Zero(Words());
#pragma GCC unroll 8
      for (int bit = 0; bit < planes; ++bit) {
        state[bit] = load_bits(plane_row(bit, burst_.generations() + y) + ByteBurst::margin + x) &
                     load_bits(&column_masks[x]);
        any = any | state[bit];
      }
      hn::StoreU(any & every_byte(bit_run(0, used_bands)), Words(), &occupied[x / 8]);
      for (int band = 0; band < used_bands; ++band) {
        Bits cells = hn::Zero(Words());
#pragma GCC unroll 8
        for (int bit = planes - 1; bit >= 0; --bit) {
          cells = (cells + cells) | (state[bit] & every_byte(1));
          state[bit] = hn::ShiftRight<1>(state[bit]);
        }
        std::uint8_t* const target = to.row(cells_.y + band * band_rows_ + y) + cells_.x + x;
        store_bits(target, cells);
        __builtin_prefetch(target + to.stride);
      }
    }
    return count_bits(std::span(occupied).first(width / 8));
  }

  const ByteBurst& burst_;
  CellRect cells_;
  CellPoint corner_;  // Of the first band's halo.
  std::int64_t band_rows_;
  std::int64_t rows_;  // With the halo, as is the width.
  std::int64_t width_;
  ByteRows alive_;
  std::uint8_t* states_;
};

}  // namespace

std::uint64_t step_window(const ByteBurst& burst, const CellRect& cells, ByteRows from, ByteRows to,
                          std::uint8_t* scratch) {
  const int planes = state_planes_for(burst.rule_after(0).states);
  if (planes == 0) return Window<0>(burst, cells, scratch).run(from, to);
  if (planes == 2) return Window<2>(burst, cells, scratch).run(from, to);
  return Window<8>(burst, cells, scratch).run(from, to);
}

}  // namespace petri::bit_planes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {
namespace bit_planes {

HWY_EXPORT(step_window);

static std::uint64_t step_window(const ByteBurst& burst, const CellRect& cells, ByteRows from,
                                 ByteRows to, std::uint8_t* scratch) {
  return HWY_DYNAMIC_DISPATCH(step_window)(burst, cells, from, to, scratch);
}

}  // namespace bit_planes

std::uint64_t step_in_bit_planes(const ByteBurst& burst, const CellRect& cells, ByteRows from,
                                 ByteRows to, std::uint8_t* scratch) {
  return bit_planes::step_window(burst, cells, from, to, scratch);
}

}  // namespace petri
#endif
