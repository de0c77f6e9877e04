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
#include <cstring>
#include <span>
#include <utility>

#include "engines/packed/due_rows.h"
#include "engines/packed/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/packed/strips_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/packed/sheet-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {
namespace {

// Most runs of rows are short, so wider vectors would go to waste.
using RowTag = hn::CappedTag<std::uint32_t, 8>;
using Rows = hn::Vec<RowTag>;
constexpr int row_lanes = hn::MaxLanes(RowTag());

constexpr int enough_stack_rows = 160;
constexpr int stack_rows =
    enough_stack_rows + strip_count * (64 + 2 * reach) + 3 * Column::margin_rows;

// Rows of a strip that are due, within one word of DueRows.
struct Run {
  std::int16_t strip;
  std::int16_t top;    // In the sheet.
  std::int16_t count;  // Without the halo.
  std::int16_t place;  // Of its top in the column.

  // Of its halo, in the sheet.
  HWY_INLINE int left() const { return strip * strip_width - reach; }
  // The byte where that starts, from the start of the sheet, and the bit within it.
  HWY_INLINE std::ptrdiff_t byte() const { return top * row_bytes + (left() >> 3); }
  HWY_INLINE int bit() const { return left() & 7; }
};

// The runs of some words of DueRows with their halos, stacked in a column.
struct Stack {
  Column column;
  int rows = 0;
  std::size_t run_count = 0;
  std::array<Run, stack_rows / 2> runs;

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

HWY_INLINE void make_due(Run run, const Changes& changes, DueRows& next) {
  static_assert(reach == 2);
  const std::uint64_t left = has_any(changes.columns, bit_run(reach, reach)) ? 1 : 0;
  const std::uint64_t right = has_any(changes.columns, bit_run(strip_width, reach)) ? 1 : 0;
  const std::uint64_t strips = (left | 2 | right << 2) << run.strip >> 1;
  const auto add = [&](int word, std::uint64_t bits) {
    next.rows(word, run.strip - 1) |= bits & -left;
    next.rows(word, run.strip) |= bits;
    next.rows(word, run.strip + 1) |= bits & -right;
    next.list(word, bits != 0 ? strips : 0);
  };
  const std::uint64_t rows = changes.rows;
  const int word = run.top >> 6;
  add(word, rows << 2 | rows << 1 | rows | rows >> 1 | rows >> 2);
  if (std::rotl(rows, 2) % 16 != 0) {
    add(word - 1, rows << 62 | rows << 63);
    add(word + 1, rows >> 62 | rows >> 63);
  }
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

// Each burst leaves these clear for the next, which costs less than clearing them whole.
struct Notes {
  std::array<DueRows, 2> due;
  Sheet::Restless restless;
};
constexpr std::size_t notes_bytes = ceil_div(sizeof(Notes), 64) * 64;

// Most rules have one plane, and gain much from knowing it.
template <bool HasOnePlane>
class StripBurst {
 public:
  StripBurst(const Burst& burst, const Sheet& sheet, Notes& notes, std::uint8_t* scratch)
      : burst_(burst),
        sheet_(sheet),
        notes_(notes),
        board_(sheet.board()),
        has_dead_edges_(board_.size() != CellSize{sheet_side, sheet_side}) {
    auto* const rows = reinterpret_cast<std::uint32_t*>(scratch + Sheet::bytes_for(planes()));
    const auto column = [&](int index) -> Column {
      return {rows + Column::margin_rows + index * planes() * stack_rows, stack_rows};
    };
    stacks_[0].column = column(0);
    stacks_[1].column = column(1);
    results_ = {column(2), column(3)};
    const std::int64_t top = std::max<std::int64_t>(board_.y, reach);
    const std::int64_t bottom = std::min<std::int64_t>(board_.bottom(), sheet_side - reach);
    for (int word = 0; word < words_down; ++word)
      allowed_rows_[word] = bits_within({top, 0, bottom - top, 1}, 64 * word);
    for (int strip = 0; strip < strip_count; ++strip) {
      const std::int64_t left = strip * strip_width - reach;
      const auto before = [&](std::int64_t x) {
        return std::uint64_t{1} << std::clamp<std::int64_t>(x - left, 0, 32);
      };
      on_board_[strip] = static_cast<std::uint32_t>(before(board_.right()) - before(board_.x));
    }
  }

  StripWork run() {
    DueRows* due = &notes_.due[0];
    DueRows* next = &notes_.due[1];
    const int odd_one = burst_.generations % 2;
    sheet_.load([&](const CellRect& cells) HWY_ATTR {
      if (burst_.generations > 1) due->add(cells, reach + odd_one);
    });
    if (odd_one != 0) {
      next->add(sheet_.own_patches(), burst_.generations - 1);
      step(1, burst_.from_odd_generation, *next, [](Run, const Changes&) {});
    }
    if (burst_.generations == 1) {
      sheet_.store(nullptr);
      return {};
    }

    const bool from_odd = burst_.from_odd_generation != (odd_one != 0);
    for (int left = burst_.generations / reach; left > 1; --left, std::swap(due, next)) {
      step(reach, from_odd, *due,
           [next](Run run, const Changes& changes) HWY_ATTR { make_due(run, changes, *next); });
    }
    const StripWork work = step(reach, from_odd, *due,
                                [&](Run run, const Changes& changes)
                                    HWY_ATTR { note_restless(run, changes, notes_.restless); });
    sheet_.store(&notes_.restless);
    notes_.restless.clear();
    return work;
  }

 private:
  HWY_INLINE int planes() const { return HasOnePlane ? 1 : burst_.kernel->planes(); }

  // A stack is put back only when the next one has taken its halos.
  template <typename Note>
  HWY_NOINLINE StripWork step(int generations, bool from_odd_generation, DueRows& due, Note note) {
    Stack* waiting = &stacks_[0];
    Stack* fresh = &stacks_[1];
    int word = 0;
    StripWork work;
    for (gather(word, due, *waiting); waiting->run_count != 0; std::swap(fresh, waiting)) {
      gather(word, due, *fresh);
      Column cells = waiting->column;
      for (int done = 0; done < generations; ++done) {
        if (done != 0 && has_dead_edges_) clear_outside(*waiting, cells);
        burst_.kernel->step(cells, results_[done], waiting->rows,
                            from_odd_generation != (done != 0));
        cells = results_[done];
      }
      scatter(*waiting, cells, note);
      work.runs += static_cast<std::int64_t>(waiting->run_count);
      work.rows += waiting->rows;
    }
    return work;
  }

  // Takes the due rows from `word` down, until it has enough.
  HWY_NOINLINE void gather(int& word, DueRows& due, Stack& stack) const {
    int place = -reach;
    Run* end = stack.runs.data();
    for (; word < words_down && place < enough_stack_rows; ++word) {
      const int first_row = 64 * word;
      for (std::uint64_t strips = due.take_strips(word); strips != 0; strips &= strips - 1) {
        const int strip = std::countr_zero(strips);
        int bottom = -2 * reach;
        for_each_run(std::exchange(due.rows(word, strip), 0) & allowed_rows_[word], [&](int top,
                                                                                        int count) {
          // Runs that are close share their halos.
          place += std::min(top - bottom, 2 * reach);
          *end++ = {static_cast<std::int16_t>(strip), static_cast<std::int16_t>(first_row + top),
                    static_cast<std::int16_t>(count), static_cast<std::int16_t>(place)};
          place += count;
          bottom = top + count;
        });
      }
    }
    stack.run_count = end - stack.runs.data();
    stack.rows = place + reach;

    for (int plane = 0; plane < planes(); ++plane) {
      const std::uint8_t* const sheet = sheet_.row(-reach, plane);
      std::uint32_t* const column = stack.column.plane(plane) - reach;
      for (const Run run : stack.used_runs()) {
        // Most runs take one turn, so the CPU can foresee the loop's end.
        constexpr int rows_a_turn = 12;
        const std::uint8_t* source = sheet + run.byte();
        std::uint32_t* target = column + run.place;
        const int bit = run.bit();
        for (int left = run.count + 2 * reach; left > 0; left -= rows_a_turn) {
#pragma GCC unroll 12
          for (int y = 0; y < rows_a_turn; ++y, source += row_bytes)
            *target++ = static_cast<std::uint32_t>(load_word(source) >> bit);
        }
      }
    }
  }

  // Kills what was born just past a dead edge.
  void clear_outside(const Stack& stack, Column cells) const {
    for (const Run run : stack.used_runs()) {
      const std::uint32_t inside = on_board_[run.strip];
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
    const int plane_count = planes();
    std::uint8_t* const first_row = sheet_.row(0);
    for (const Run run : stack.used_runs()) {
      const Rows own = hn::Set(tag, on_board_[run.strip] & bit_run(reach, strip_width));
      // Without its halo, a row lies within four bytes.
      const unsigned x = run.strip * strip_width;
      Changes changes{0, hn::Zero(tag)};
      int y = 0;
      do {
        const Rows wanted = hn::IfThenElseZero(hn::FirstN(tag, run.count - y), own);
        Rows changed = hn::Zero(tag);
        for (int plane = 0; plane < plane_count; ++plane) {
          const Rows flips = wanted & (hn::LoadU(tag, before.plane(plane) + run.place + y) ^
                                       hn::LoadU(tag, after.plane(plane) + run.place + y));
          changed = changed | flips;
          HWY_ALIGN std::uint32_t lanes[row_lanes];
          hn::Store(hn::ShiftLeftSame(hn::ShiftRight<reach>(flips), x % 8), tag, lanes);
          // Reading them back from memory is quicker than taking them out of the vector.
          std::uint8_t* target =
              first_row + plane * Sheet::plane_stride_bytes + (run.top + y) * row_bytes + x / 8;
#pragma GCC unroll 8
          for (const volatile std::uint32_t& lane : lanes) {
            std::uint32_t cells = 0;
            std::memcpy(&cells, target, sizeof cells);
            cells ^= lane;
            std::memcpy(target, &cells, sizeof cells);
            target += row_bytes;
          }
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
  Notes& notes_;
  CellRect board_;
  bool has_dead_edges_;
  std::array<std::uint64_t, words_down> allowed_rows_;
  std::array<std::uint32_t, strip_count> on_board_;
  std::array<Stack, 2> stacks_;
  std::array<Column, reach> results_;  // Of each generation of a step.
};

}  // namespace

std::size_t scratch_bytes(int planes) {
  return notes_bytes + Sheet::bytes_for(planes) +
         (4 * planes + 1) * stack_rows * sizeof(std::uint32_t);
}

StripWork step_strips(const Burst& burst, Tile& tile, const SquareMask& squares,
                      std::uint8_t* scratch) {
  Notes& notes = *reinterpret_cast<Notes*>(scratch);
  scratch += notes_bytes;
  const Sheet sheet(scratch, *burst.grid, tile, squares);
  if (burst.kernel->planes() == 1) return StripBurst<true>(burst, sheet, notes, scratch).run();
  return StripBurst<false>(burst, sheet, notes, scratch).run();
}

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::packed {

HWY_EXPORT(step_strips);

std::size_t strip_scratch_bytes(int planes) {
  return HWY_STATIC_DISPATCH(scratch_bytes)(planes);
}

StripWork step_strips(const Burst& burst, Tile& tile, const SquareMask& squares,
                      std::uint8_t* scratch) {
  return HWY_DYNAMIC_DISPATCH(step_strips)(burst, tile, squares, scratch);
}

}  // namespace petri::packed
#endif
