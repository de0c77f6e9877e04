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
constexpr int enough_stack_rows = 160;
constexpr int stack_rows = enough_stack_rows + Sheet::column_rows + Column::margin_rows;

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
  HWY_INLINE std::uint64_t& rows(int strip, int word) { return rows_[1 + strip][1 + word]; }
  // Call it for the strips whose rows are set.
  HWY_INLINE void list(std::uint64_t strips) { strips_ |= strips; }

  // Adds what is within `margin` cells, at most a halo, of a place one patch high or less.
  HWY_INLINE void add(const CellRect& cells, int margin) {
    const auto left = static_cast<unsigned>(std::max<std::int64_t>(cells.x - margin, 0));
    const auto right = static_cast<unsigned>(std::min<std::int64_t>(cells.right() + margin, Sheet::side) - 1);
    const auto top = static_cast<int>(cells.y - margin);
    const std::uint64_t run = bit_run(0, cells.height + 2 * margin);
    for (unsigned strip = left / strip_width; strip <= right / strip_width; ++strip) {
      std::uint64_t* const words = &rows(static_cast<int>(strip), top >> 6);
      words[0] |= run << (top & 63);
      words[1] |= run >> 1 >> (~top & 63);
      list(std::uint64_t{1} << strip);
    }
  }

  void add(const Sheet::Patches& patches, int margin) {
    for (int row = 0; row < std::ssize(patches); ++row) {
      for_each_run(patches[row], [&](int first, int count) {
        add(CellRect{first * patch_side, row * patch_side, count * patch_side, patch_side}, margin);
      });
    }
  }

  HWY_INLINE std::uint64_t take_strips() {
    return std::exchange(strips_, 0) & bit_run(0, strip_count);
  }
  // A bit for each word of the strip that has any rows set.
  HWY_INLINE std::uint64_t words_of(int strip) {
    const hn::ScalableTag<std::uint64_t> tag;
    std::uint64_t words = 0;
#pragma GCC unroll 16
    for (int word = 0; word < words_down; word += hn::MaxLanes(tag)) {
      std::uint8_t mask[8];
      hn::StoreMaskBits(tag, hn::Eq(hn::LoadU(tag, &rows(strip, word)), hn::Zero(tag)), mask);
      words |= std::uint64_t{mask[0]} << word;
    }
    return words ^ bit_run(0, words_down);
  }

 private:
  std::uint64_t rows_[strip_count + 2][words_down + 2]{};
  std::uint64_t strips_ = 0;
};

// Rows of a strip that are due, within one word of DueRows.
struct Run {
  std::int16_t strip;
  std::int16_t top;    // In the sheet.
  std::int16_t count;  // Without the halo.
  std::int16_t place;  // Of its top in the column.

  // Of its halo, in the sheet.
  HWY_INLINE int left() const { return strip * strip_width - reach; }
  // Its cells that lie within these columns of the sheet.
  HWY_INLINE std::uint32_t bits_within(std::int64_t x, std::int64_t width) const {
    const std::int64_t first = std::clamp<std::int64_t>(x - left(), 0, 32);
    const std::int64_t end = std::clamp<std::int64_t>(x + width - left(), 0, 32);
    return static_cast<std::uint32_t>((std::uint64_t{1} << end) - (std::uint64_t{1} << first));
  }
};

// The runs of some neighbouring strips with their halos, stacked in a column.
struct Stack {
  Column column;
  int rows = 0;
  std::size_t run_count = 0;
  std::array<Run, (enough_stack_rows + Sheet::side) / 2> runs;

  std::span<const Run> used_runs() const { return {runs.data(), run_count}; }
};

HWY_INLINE bool has_any(Rows rows, std::uint32_t bits) {
  return !hn::AllTrue(RowTag(), hn::Eq(rows & hn::Set(RowTag(), bits), hn::Zero(RowTag())));
}

// Where a step changed a run: a bit for each row of its word, and all the flips laid together.
struct Changes {
  std::uint64_t rows;
  Rows columns;
};

// Returns the strips.
HWY_INLINE std::uint64_t make_due(Run run, const Changes& changes, DueRows& next) {
  static_assert(reach == 2);
  const std::uint64_t left = has_any(changes.columns, bit_run(reach, reach)) ? 1 : 0;
  const std::uint64_t right = has_any(changes.columns, bit_run(strip_width, reach)) ? 1 : 0;
  const auto add = [&](int word, std::uint64_t bits) {
    next.rows(run.strip - 1, word) |= bits & -left;
    next.rows(run.strip, word) |= bits;
    next.rows(run.strip + 1, word) |= bits & -right;
  };
  const std::uint64_t rows = changes.rows;
  const int word = run.top >> 6;
  add(word, rows << 2 | rows << 1 | rows | rows >> 1 | rows >> 2);
  if (std::rotl(rows, 2) % 16 != 0) {
    add(word - 1, rows << 62 | rows << 63);
    add(word + 1, rows >> 62 | rows >> 63);
  }
  return (left | (rows != 0 ? 2 : 0) | right << 2) << run.strip >> 1;
}

// A bit for each four bits, set if any of those is.
HWY_INLINE unsigned quarters_of(std::uint64_t bits) {
  bits |= bits >> 1;
  bits = (bits | bits >> 2) & 0x1111111111111111U;
  bits = (bits | bits >> 3) & 0x0303030303030303U;
  bits = (bits | bits >> 6) & 0x000F000F000F000FU;
  return static_cast<unsigned>(bits * 0x0001001001001000U >> 48);
}

HWY_INLINE void note_restless(Run run, const Changes& changes, Sheet::Restless& restless) {
  static_assert(quarter_side == 4 && strip_width % quarter_side == 0);
  HWY_ALIGN std::uint32_t lanes[row_lanes];
  hn::Store(changes.columns, RowTag(), lanes);
  std::uint32_t columns = 0;
  for (const std::uint32_t lane : lanes) columns |= lane;
  const unsigned x = run.strip * strip_width;
  const unsigned across = quarters_of(std::uint64_t{columns} >> reach << x % patch_side);
  for (unsigned down = quarters_of(changes.rows); down != 0;) {
    const int first = std::countr_zero(down) & ~3;
    const int row = (run.top >> 6) * 4 + first / 4;
#pragma GCC unroll 3
    for (unsigned at = 0; at < 3; ++at) {
      const unsigned patch = (x / patch_side + at) % 64;
      const unsigned is_changed = (across >> 4 * at & 15) != 0 ? 1 : 0;
      restless.patches[row] |= std::uint64_t{is_changed} << patch;
      restless.quarters[row][patch] |= (down >> first << 4 | (across >> 4 * at & 15)) & -is_changed;
    }
    down &= ~(15U << first);
  }
}

// Most rules have one plane, and gain much from knowing it.
template <bool HasOnePlane>
class StripBurst {
 public:
  StripBurst(const Burst& burst, const Sheet& sheet, std::uint8_t* scratch)
      : burst_(burst),
        sheet_(sheet),
        board_(sheet.board()),
        has_dead_edges_(board_.size() != CellSize{Sheet::side, Sheet::side}) {
    auto* const rows = reinterpret_cast<std::uint32_t*>(scratch + Sheet::bytes_for(planes()));
    const auto column = [&](int index) -> Column {
      return {rows + Column::margin_rows + index * planes() * stack_rows, stack_rows};
    };
    stacks_[0].column = column(0);
    stacks_[1].column = column(1);
    results_ = {column(2), column(3)};
    const std::int64_t top = std::max<std::int64_t>(board_.y, reach);
    const std::int64_t bottom = std::min<std::int64_t>(board_.bottom(), Sheet::side - reach);
    for (int word = 0; word < words_down; ++word)
      allowed_rows_[word] = bits_within({top, 0, bottom - top, 1}, 64 * word);
  }

  void run() {
    Sheet::Patches restless = sheet_.load();
    const int odd_one = burst_.generations % 2;
    if (odd_one != 0) {
      due_[0].add(sheet_.own_patches(), burst_.generations - 1);
      step(1, burst_.from_odd_generation, due_[0], [](Run, const Changes&) {});
    }
    if (burst_.generations == 1) return sheet_.store(nullptr);

    const bool from_odd = burst_.from_odd_generation != (odd_one != 0);
    DueRows* due = &due_[0];
    DueRows* next = &due_[1];
    sheet_.take_parts(restless, [&](const CellRect& cells) HWY_ATTR { due->add(cells, reach + odd_one); });
    due->add(restless, reach + odd_one);
    for (int left = burst_.generations / reach; left > 1; --left, std::swap(due, next)) {
      step(reach, from_odd, *due, [next](Run run, const Changes& changes) HWY_ATTR {
        next->list(make_due(run, changes, *next));
      });
    }
    Sheet::Restless still_restless;
    step(reach, from_odd, *due, [&](Run run, const Changes& changes) HWY_ATTR {
      note_restless(run, changes, still_restless);
    });
    sheet_.store(&still_restless);
  }

 private:
  HWY_INLINE int planes() const { return HasOnePlane ? 1 : burst_.kernel->planes(); }

  // A stack is put back only when the next one has taken its halos.
  template <typename Note>
  HWY_NOINLINE void step(int generations, bool from_odd_generation, DueRows& due, Note note) {
    Stack* waiting = &stacks_[0];
    Stack* fresh = &stacks_[1];
    std::uint64_t strips = due.take_strips();
    for (gather(strips, due, *waiting); waiting->run_count != 0; std::swap(fresh, waiting)) {
      gather(strips, due, *fresh);
      Column cells = waiting->column;
      for (int done = 0; done < generations; ++done) {
        if (done != 0 && has_dead_edges_) clear_outside(*waiting, cells);
        burst_.kernel->step(cells, results_[done], waiting->rows, from_odd_generation != (done != 0));
        cells = results_[done];
      }
      scatter(*waiting, cells, note);
    }
  }

  // Takes strips from the first, until it has enough rows.
  HWY_NOINLINE void gather(std::uint64_t& strips, DueRows& due, Stack& stack) const {
    int place = -reach;
    Run* end = stack.runs.data();
    for (; strips != 0 && place < enough_stack_rows; strips &= strips - 1) {
      const int strip = std::countr_zero(strips);
      int bottom = -2 * reach;
      for (std::uint64_t words = due.words_of(strip); words != 0; words &= words - 1) {
        const int word = std::countr_zero(words);
        const std::uint64_t rows = std::exchange(due.rows(strip, word), 0) & allowed_rows_[word];
        for_each_run(rows, [&](int first, int count) {
          const int top = 64 * word + first;
          // Runs that are close share their halos.
          place += std::min(top - bottom, 2 * reach);
          *end++ = {static_cast<std::int16_t>(strip), static_cast<std::int16_t>(top),
                    static_cast<std::int16_t>(count), static_cast<std::int16_t>(place)};
          place += count;
          bottom = top + count;
        });
      }
    }
    stack.run_count = end - stack.runs.data();
    stack.rows = place + reach;

    for (int plane = 0; plane < planes(); ++plane) {
      const std::uint32_t* const first_column = sheet_.column(0).plane(plane) - reach;
      std::uint32_t* const first_place = stack.column.plane(plane) - reach;
      for (const Run run : stack.used_runs()) {
        const std::uint32_t* const source =
            first_column + (run.left() >> 5) * Sheet::column_rows + run.top;
        const int shift = run.left() & 31;
        const auto copy = [&](int y) HWY_ATTR {
          const Rows left = hn::LoadU(RowTag(), source + y);
          const Rows right = hn::LoadU(RowTag(), source + Sheet::column_rows + y);
          hn::StoreU(hn::ShiftRightSame(left, shift) | hn::ShiftLeftSame(right, 32 - shift),
                     RowTag(), first_place + run.place + y);
        };
        // Most runs fit in this many, which then takes no branch that is hard to foresee.
        constexpr int usual_rows = 16;
        for (int y = 0; y < usual_rows; y += row_lanes) copy(y);
        for (int y = usual_rows; y < run.count + 2 * reach; y += row_lanes) copy(y);
      }
    }
  }

  // Kills what was born just past a dead edge.
  void clear_outside(const Stack& stack, Column cells) const {
    for (const Run run : stack.used_runs()) {
      const std::uint32_t inside = run.bits_within(board_.x, board_.width);
      for (int plane = 0; plane < planes(); ++plane) {
        std::uint32_t* const rows = cells.plane(plane) + run.place;
        for (int y = -1; inside != UINT32_MAX && y <= run.count; ++y) rows[y] &= inside;
        if (run.top == board_.y) rows[-1] = 0;
        if (run.top + run.count == board_.bottom()) rows[run.count] = 0;
      }
    }
  }

  template <typename Note>
  HWY_INLINE void scatter(const Stack& stack, const Column after, Note note) const {
    const RowTag tag;
    const Column before = stack.column;
    const Column first_column = sheet_.column(0);
    const int plane_count = planes();
    const bool has_dead_edges = has_dead_edges_;
    for (const Run run : stack.used_runs()) {
      Rows own = hn::Set(tag, bit_run(reach, strip_width));
      if (has_dead_edges) own = own & hn::Set(tag, run.bits_within(board_.x, board_.width));
      const int shift = run.left() & 31;
      const std::ptrdiff_t target = (run.left() >> 5) * Sheet::column_rows + run.top;
      Changes changes{0, hn::Zero(tag)};
      int y = 0;
      do {
        const Rows wanted = hn::IfThenElseZero(hn::FirstN(tag, run.count - y), own);
        Rows changed = hn::Zero(tag);
        for (int plane = 0; plane < plane_count; ++plane) {
          const Rows flips = wanted & (hn::LoadU(tag, before.plane(plane) + run.place + y) ^
                                       hn::LoadU(tag, after.plane(plane) + run.place + y));
          std::uint32_t* const left = first_column.plane(plane) + target + y;
          std::uint32_t* const right = left + Sheet::column_rows;
          hn::StoreU(hn::LoadU(tag, left) ^ hn::ShiftLeftSame(flips, shift), tag, left);
          hn::StoreU(hn::LoadU(tag, right) ^ hn::ShiftRightSame(flips, 32 - shift), tag, right);
          changed = changed | flips;
        }
        std::uint8_t mask[8];
        hn::StoreMaskBits(tag, hn::Ne(changed, hn::Zero(tag)), mask);
        changes.rows |= std::uint64_t{mask[0]} << (run.top % 64 + y);
        changes.columns = changes.columns | changed;
        y += row_lanes;
      } while (y < run.count);
      note(run, changes);
    }
  }

  const Burst& burst_;
  const Sheet& sheet_;
  CellRect board_;
  bool has_dead_edges_;
  std::array<std::uint64_t, words_down> allowed_rows_;
  std::array<DueRows, 2> due_;
  std::array<Stack, 2> stacks_;
  std::array<Column, reach> results_;  // Of each generation of a step.
};

}  // namespace

std::size_t scratch_bytes(int planes) {
  return Sheet::bytes_for(planes) + (4 * planes + 1) * stack_rows * sizeof(std::uint32_t);
}

void step_strips(const Burst& burst, Tile& tile, const SquareMask& squares, std::uint8_t* scratch) {
  const Sheet sheet(scratch, *burst.grid, tile, squares);
  if (burst.kernel->planes() == 1) return StripBurst<true>(burst, sheet, scratch).run();
  StripBurst<false>(burst, sheet, scratch).run();
}

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::packed {

HWY_EXPORT(step_strips);

std::size_t strip_scratch_bytes(int planes) {
  return HWY_STATIC_DISPATCH(scratch_bytes)(planes);
}

void step_strips(const Burst& burst, Tile& tile, const SquareMask& squares, std::uint8_t* scratch) {
  HWY_DYNAMIC_DISPATCH(step_strips)(burst, tile, squares, scratch);
}

}  // namespace petri::packed
#endif
