// The kernel that follows activity closely, for any rule.
//
// It takes a Sheet through the burst two generations at a time. A cell can differ after those only
// if, two generations before, something within two cells of it differed. So it computes just the
// rows that are due for that reason, in strips of 28 cells, which with their halos make a Column.
// Still lifes and blinkers cost nothing, even right beside a glider.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "engines/packed/kernels.h"
#include "engines/packed/sheet.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/packed/strips_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
// Most runs of rows are short, so wider vectors would go to waste.
using RowTag = hn::CappedTag<std::uint32_t, 8>;
using Rows = hn::Vec<RowTag>;
constexpr int row_lanes = hn::MaxLanes(RowTag());

constexpr int reach = 2;  // The generations in a step, and the width of a strip's halo.
constexpr int strip_width = 32 - 2 * reach;
constexpr int strip_count = ceil_div(Sheet::side, strip_width);
constexpr int words_down = Sheet::side / 64;

// Calls visit(first, count) for each run of set bits.
template <typename Visit>
HWY_INLINE void for_each_run(std::uint64_t bits, Visit visit) {
  while (bits != 0) {
    const int first = std::countr_zero(bits);
    const std::uint64_t carried = bits + (bits & -bits);
    visit(first, std::countr_zero(carried) - first);
    bits &= carried;
  }
}

// The rows of each strip that a step must compute, as words of 64. There is a spare strip and a
// spare word all round, which are never taken.
class DueRows {
 public:
  HWY_INLINE void add(int strip, int word, std::uint64_t rows) {
    const std::uint64_t any = rows != 0 ? 1 : 0;
    rows_[1 + strip][1 + word] |= rows;
    words_[1 + strip] |= any << (1 + word);
    strips_ |= any << (1 + strip);
  }

  // Adds whatever is within `margin` cells of these patches.
  void add(const Sheet::Patches& patches, int margin) {
    for (int row = 0; row < std::ssize(patches); ++row) {
      if (patches[row] == 0) continue;
      std::uint64_t strips = 0;
      for_each_run(patches[row], [&](int first, int count) {
        const int left = std::max(first * patch_side - margin, 0) / strip_width;
        const int right = std::min((first + count) * patch_side + margin, Sheet::side) - 1;
        strips |= bit_run(left, right / strip_width - left + 1);
      });
      const int top = std::max(row * patch_side - margin, 0);
      const int bottom = std::min((row + 1) * patch_side + margin, Sheet::side);
      const int split = std::min(bottom, (top | 63) + 1);
      for (; strips != 0; strips &= strips - 1) {
        add(std::countr_zero(strips), top / 64, bit_run(top % 64, split - top));
        if (split < bottom) add(std::countr_zero(strips), split / 64, bit_run(0, bottom - split));
      }
    }
  }

  HWY_INLINE std::uint64_t take_strips() {
    return std::exchange(strips_, 0) >> 1 & bit_run(0, strip_count);
  }
  HWY_INLINE std::uint64_t take_words(int strip) {
    return std::exchange(words_[1 + strip], 0) >> 1 & bit_run(0, words_down);
  }
  HWY_INLINE std::uint64_t take_rows(int strip, int word) {
    return std::exchange(rows_[1 + strip][1 + word], 0);
  }

 private:
  std::uint64_t rows_[strip_count + 2][words_down + 2]{};
  std::uint64_t words_[strip_count + 2]{};
  std::uint64_t strips_ = 0;
};

// The due rows of one strip with their halos, stacked in a column.
struct Stack {
  struct Run {
    int top;    // In the sheet. A run lies within one word of DueRows.
    int count;  // Without the halo.
    int place;  // Of its top in the column.
  };

  Column column;
  int strip = 0;
  int rows = 0;
  std::size_t run_count = 0;
  std::array<Run, Sheet::side / 2> runs;

  std::span<const Run> used_runs() const { return {runs.data(), run_count}; }
  // Of the strip's halo, in the sheet.
  int left() const { return strip * strip_width - reach; }
};

class StripBurst {
 public:
  StripBurst(const Burst& burst, const Sheet& sheet, std::uint8_t* scratch)
      : burst_(burst),
        planes_(burst.kernel->planes()),
        sheet_(sheet),
        board_(sheet.board()),
        has_dead_edges_(board_.size() != CellSize{Sheet::side, Sheet::side}) {
    auto* const rows = reinterpret_cast<std::uint32_t*>(scratch + Sheet::bytes_for(planes_));
    const auto column = [&](int index) -> Column {
      return {rows + Column::margin_rows + index * planes_ * Sheet::column_rows,
              Sheet::column_rows};
    };
    stacks_[0].column = column(0);
    stacks_[1].column = column(1);
    results_ = {column(2), column(3)};
    const CellRect rows_to_make =
        board_.intersected({0, reach, Sheet::side, Sheet::side - 2 * reach});
    for (int word = 0; word < words_down; ++word) {
      const CellRect part = rows_to_make.intersected({0, 64 * word, Sheet::side, 64});
      allowed_rows_[word] = bit_run(part.y % 64, part.height);
    }
  }

  void run() {
    const Sheet::Patches restless = sheet_.load();
    const int odd_one = burst_.generations % 2;
    if (odd_one != 0) {
      due_[0].add(sheet_.own_patches(), burst_.generations - 1);
      step(1, burst_.from_odd_generation, due_[0], nullptr);
    }
    if (burst_.generations == 1) return sheet_.store(sheet_.own_patches());
    due_[0].add(restless, reach + odd_one);
    const int steps = burst_.generations / reach;
    for (int done = 0; done < steps; ++done) {
      notes_restless_ = done + 1 == steps;
      step(reach, burst_.from_odd_generation != (odd_one != 0), due_[done % 2],
           notes_restless_ ? nullptr : &due_[1 - done % 2]);
    }
    sheet_.store(restless_);
  }

 private:
  // A strip is put back only when the next one has taken its halo from it.
  HWY_NOINLINE void step(int generations, bool from_odd_generation, DueRows& due, DueRows* next) {
    Stack* fresh = &stacks_[0];
    Stack* waiting = &stacks_[1];
    waiting->run_count = 0;
    for (std::uint64_t strips = due.take_strips(); strips != 0 || waiting->run_count != 0;
         strips &= strips - 1, std::swap(fresh, waiting)) {
      fresh->run_count = 0;
      if (strips != 0) gather(std::countr_zero(strips), due, *fresh);
      if (waiting->run_count == 0) continue;
      Column cells = waiting->column;
      for (int done = 0; done < generations; ++done) {
        if (done != 0 && has_dead_edges_) clear_outside(*waiting, cells);
        burst_.kernel->step(cells, results_[done], waiting->rows,
                            from_odd_generation != (done != 0));
        cells = results_[done];
      }
      scatter(*waiting, cells, next);
    }
  }

  HWY_INLINE void gather(int strip, DueRows& due, Stack& stack) const {
    stack.strip = strip;
    int place = -reach;
    int bottom = -2 * reach;
    std::size_t count = 0;
    for (std::uint64_t words = due.take_words(strip); words != 0; words &= words - 1) {
      const int word = std::countr_zero(words);
      for_each_run(due.take_rows(strip, word) & allowed_rows_[word], [&](int first, int rows) {
        const int top = 64 * word + first;
        // Runs that are close share their halos.
        place += std::min(top - bottom, 2 * reach);
        stack.runs[count++] = {top, rows, place};
        place += rows;
        bottom = top + rows;
      });
    }
    stack.run_count = count;
    stack.rows = place + reach;

    const int shift = stack.left() & 31;
    for (int plane = 0; plane < planes_; ++plane) {
      const std::uint32_t* const source = sheet_.column(stack.left() >> 5).plane(plane);
      std::uint32_t* const target = stack.column.plane(plane);
      for (const Stack::Run run : stack.used_runs()) {
        for (int y = -reach; y < std::max(run.count + reach, 16 - reach); y += row_lanes) {
          const std::uint32_t* const at = source + run.top + y;
          hn::StoreU(
              hn::ShiftRightSame(hn::LoadU(RowTag(), at), shift) |
                  hn::ShiftLeftSame(hn::LoadU(RowTag(), at + Sheet::column_rows), 32 - shift),
              RowTag(), target + run.place + y);
        }
      }
    }
  }

  // The cells of the strip that lie within these columns of the sheet.
  static HWY_INLINE std::uint32_t bits_of(const Stack& stack, std::int64_t x, std::int64_t width) {
    return static_cast<std::uint32_t>(bits_within({x, 0, width, 1}, stack.left()));
  }

  // Kills what was born just past a dead edge.
  void clear_outside(const Stack& stack, Column cells) const {
    const std::uint32_t inside = bits_of(stack, board_.x, board_.width);
    const Stack::Run first = stack.used_runs().front();
    const Stack::Run last = stack.used_runs().back();
    for (int plane = 0; plane < planes_; ++plane) {
      std::uint32_t* const rows = cells.plane(plane);
      for (int y = 0; inside != UINT32_MAX && y < stack.rows; ++y) rows[y] &= inside;
      if (first.top == board_.y) rows[first.place - 1] = 0;
      if (last.top + last.count == board_.bottom()) rows[last.place + last.count] = 0;
    }
  }

  static HWY_INLINE bool has_any(Rows rows, std::uint32_t bits) {
    return !hn::AllTrue(RowTag(), hn::Eq(rows & hn::Set(RowTag(), bits), hn::Zero(RowTag())));
  }

  HWY_INLINE void scatter(const Stack& stack, Column cells, DueRows* next) {
    const RowTag tag;
    const Rows own =
        hn::Set(tag, bits_of(stack, board_.x, board_.width) & bit_run(reach, strip_width));
    const int shift = stack.left() & 31;
    const Column target = sheet_.column(stack.left() >> 5);
    for (const Stack::Run run : stack.used_runs()) {
      Rows changed_columns = hn::Zero(tag);
      std::uint64_t changed_rows = 0;
      for (int y = 0; y < run.count; y += row_lanes) {
        const Rows wanted = hn::IfThenElseZero(hn::FirstN(tag, run.count - y), own);
        Rows changed = hn::Zero(tag);
        for (int plane = 0; plane < planes_; ++plane) {
          const Rows flips = wanted & (hn::LoadU(tag, stack.column.plane(plane) + run.place + y) ^
                                       hn::LoadU(tag, cells.plane(plane) + run.place + y));
          std::uint32_t* const left = target.plane(plane) + run.top + y;
          std::uint32_t* const right = left + Sheet::column_rows;
          hn::StoreU(hn::LoadU(tag, left) ^ hn::ShiftLeftSame(flips, shift), tag, left);
          hn::StoreU(hn::LoadU(tag, right) ^ hn::ShiftRightSame(flips, 32 - shift), tag, right);
          changed = changed | flips;
        }
        std::uint8_t mask[8];
        hn::StoreMaskBits(tag, hn::Ne(changed, hn::Zero(tag)), mask);
        changed_rows |= std::uint64_t{mask[0]} << y;
        changed_columns = changed_columns | changed;
      }
      changed_rows <<= run.top % 64;
      if (next != nullptr)
        make_due(stack.strip, run.top / 64, changed_rows, changed_columns, *next);
      if (notes_restless_) note_restless(stack, run.top / 64, changed_rows, changed_columns);
    }
  }

  static HWY_INLINE void make_due(int strip, int word, std::uint64_t rows, Rows columns,
                                  DueRows& next) {
    static_assert(reach == 2);
    const std::uint64_t left = has_any(columns, bit_run(reach, reach)) ? UINT64_MAX : 0;
    const std::uint64_t right = has_any(columns, bit_run(strip_width, reach)) ? UINT64_MAX : 0;
    const auto add = [&](int at, std::uint64_t bits) {
      next.add(strip - 1, at, bits & left);
      next.add(strip, at, bits);
      next.add(strip + 1, at, bits & right);
    };
    add(word, rows << 2 | rows << 1 | rows | rows >> 1 | rows >> 2);
    if (rows << 62 != 0) add(word - 1, rows << 62 | rows << 63);
    if (rows >> 62 != 0) add(word + 1, rows >> 62 | rows >> 63);
  }

  HWY_INLINE void note_restless(const Stack& stack, int word, std::uint64_t rows, Rows columns) {
    std::uint64_t patches = 0;
    const int first = stack.strip * strip_width / patch_side;
    for (int patch = first; patch < std::min(first + 3, 64); ++patch) {
      patches |= std::uint64_t{has_any(columns, bits_of(stack, patch * patch_side, patch_side))}
                 << patch;
    }
    for (int row = 0; row < 4; ++row)
      restless_[4 * word + row] |= (rows >> row * patch_side & 0xFFFF) != 0 ? patches : 0;
  }

  const Burst& burst_;
  int planes_;
  const Sheet& sheet_;
  CellRect board_;
  bool has_dead_edges_;
  std::array<std::uint64_t, words_down> allowed_rows_;
  std::array<DueRows, 2> due_;
  std::array<Stack, 2> stacks_;
  std::array<Column, reach> results_;  // Of each generation of a step.
  bool notes_restless_ = false;
  Sheet::Patches restless_{};
};

}  // namespace

void step_strips(const Burst& burst, Tile& tile, const SquareMask& squares, std::uint8_t* scratch) {
  const Sheet sheet(scratch, *burst.grid, tile, squares);
  StripBurst(burst, sheet, scratch).run();
}

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::packed {

HWY_EXPORT(step_strips);

std::size_t strip_scratch_bytes(int planes) {
  return Sheet::bytes_for(planes) + (4 * planes + 1) * Sheet::column_rows * sizeof(std::uint32_t);
}

void step_strips(const Burst& burst, Tile& tile, const SquareMask& squares, std::uint8_t* scratch) {
  HWY_DYNAMIC_DISPATCH(step_strips)(burst, tile, squares, scratch);
}

}  // namespace petri::packed
#endif
