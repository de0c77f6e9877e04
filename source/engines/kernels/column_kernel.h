#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "engines/kernels/fate_cache.h"
#include "engines/kernels/square_table.h"
#include "engines/kernels/state_planes.h"
#include "life/rules/life_like.h"

namespace petri {

// Rows of 32 cells, one above the other, in the planes of state_planes.h. Cell x is bit x.
//
// Small windows from anywhere can be stacked in one column and stepped together, which fills any
// vector. A generation spoils the outermost cells of each, so they come with halos.
struct Column {
  // A kernel may read this many rows past either end, and write as many past the last.
  static constexpr std::size_t margin_rows = 16;

  std::uint32_t* rows;
  std::ptrdiff_t plane_stride = 0;  // In rows.

  std::uint32_t* plane(int index) const { return rows + index * plane_stride; }
};

// One generation of a Life-like rule, in the forms that the vector code needs.
struct ColumnStep {
  // How it finds which cells would be alive next, and what it then does with the further states.
  enum class Fate { Moore, Hexagonal, VonNeumann, AnySquare };
  enum class States { Two, Dying, History };

  Fate fate = Fate::Moore;
  States states = States::Two;
  int state_count = 2;
  unsigned square_mask = 0;
  Transitions transitions;
  SquareTable squares{};
};

// A row may also be several words wide, up to this many, and `from` then needs a row's more margin.
inline constexpr int most_row_words = 32;
void step_life_like_words(const ColumnStep& step, Column from, Column to, std::size_t words,
                          int row_words);

// Whether it is a two-state B/S rule of eight neighbours, which the circuits run.
bool is_plain_life_like(const Rule& rule);

// Steps columns under one rule, with the best kernel for its kind. Threads may share one.
class ColumnKernel {
 public:
  // Any rule of the 3x3 square.
  static bool runs(const Rule& rule);

  explicit ColumnKernel(const Rule& rule);

  int planes() const { return planes_; }
  // About how long a row takes, beside one under Life.
  int cost() const;

  // Every bit of `from` belongs to a state that the rule has, even where it is spoilt.
  void step(Column from, Column to, std::size_t rows, bool from_odd_generation) const {
    const int parity = from_odd_generation ? 1 : 0;
    if (!caches_[0]) return step_life_like_words(steps_[parity], from, to, rows, 1);
    if (!step_as_history(steps_[parity], from, to, rows))
      step_by_cells(*caches_[parity], from, to, rows);
  }

  // Null unless they are all that the rule needs.
  const std::array<ColumnStep, 2>* steps() const { return caches_[0] ? nullptr : &steps_; }

 private:
  bool step_as_history(const ColumnStep& step, Column from, Column to, std::size_t rows) const;
  void step_by_cells(const FateCache& cache, Column from, Column to, std::size_t rows) const;

  int planes_;
  // From even and odd generations. A Life-like rule has steps, any other caches, and Super both.
  std::array<ColumnStep, 2> steps_;
  std::array<std::shared_ptr<const FateCache>, 2> caches_;
};

}  // namespace petri
