#include "engines/kernels/column_kernel.h"

#include <algorithm>

#include "life/rules/marked_rule.h"
#include "life/rules/range_rule.h"

namespace petri {
namespace {

ColumnStep column_step_of(const Rule& rule, const LifeLike& plain, bool from_odd_generation) {
  using enum ColumnStep::Fate;
  ColumnStep step{.state_count = rule.states(),
                  .square_mask = rule.square_mask(),
                  .transitions = plain.transitions(from_odd_generation)};
  if (!plain.is_totalistic()) {
    step.fate = AnySquare;
    step.squares = square_table_of(step.transitions);
  } else if (plain.neighbourhood() != Neighbourhood::Moore) {
    step.fate = plain.neighbourhood() == Neighbourhood::Hexagonal ? Hexagonal : VonNeumann;
  }
  if (rule.states() > 2)
    step.states = rule.has_marks() ? ColumnStep::States::History : ColumnStep::States::Dying;
  return step;
}

// With only its live cells counting, a range rule of one cell is a Generations rule of any square.
ColumnStep column_step_of(const RangeRule& rule, bool from_odd_generation) {
  ColumnStep step;
  step.fate = ColumnStep::Fate::AnySquare;
  step.states = rule.states() > 2 ? ColumnStep::States::Dying : ColumnStep::States::Two;
  step.state_count = rule.states();
  for (unsigned square = 0; square < 512; ++square) {
    std::array<std::uint8_t, 9> cells{};
    for (int bit = 0; bit < 9; ++bit) cells[bit] = square >> bit & 1;
    step.transitions.alive_next[square] = rule.next({&cells[4], 3}, from_odd_generation) == 1;
  }
  step.squares = square_table_of(step.transitions);
  return step;
}

}  // namespace

bool is_plain_life_like(const Rule& rule) {
  const auto* const life_like = rule.as<LifeLike>();
  return life_like != nullptr && rule.states() == 2 && life_like->counts_eight_neighbours();
}

bool ColumnKernel::runs(const Rule& rule) {
  return rule.reach() == 1 && rule.grid() != Grid::Triangular;
}

ColumnKernel::ColumnKernel(const Rule& rule) : planes_(planes_for(rule.states())) {
  const Rule plain = without_marks(rule);
  const auto* const life_like = plain.as<LifeLike>();
  if (life_like != nullptr) {
    steps_ = {column_step_of(rule, *life_like, false), column_step_of(rule, *life_like, true)};
    if (rule.marks() != Marks::Super) return;
  }
  if (const auto* const range = rule.as<RangeRule>(); range != nullptr && !range->weighs_states()) {
    steps_ = {column_step_of(*range, false), column_step_of(*range, true)};
    return;
  }
  caches_[0] = std::make_shared<FateCache>(rule, false);
  caches_[1] = rule.alternates() ? std::make_shared<FateCache>(rule, true) : caches_[0];
}

int ColumnKernel::cost() const {
  if (caches_[0]) return 100;
  return planes_ + (steps_[0].fate == ColumnStep::Fate::AnySquare ? 3 : 0);
}

// Super is History wherever it has no state above 6, which is nearly everywhere.
bool ColumnKernel::step_as_history(const ColumnStep& step, Column from, Column to,
                                   std::size_t rows) const {
  constexpr int history_planes = planes_for(7);
  if (step.states != ColumnStep::States::History) return false;
  std::uint32_t higher = 0;
  for (std::size_t y = 0; y < rows; ++y)
    higher |= (from.plane(2)[y] & from.plane(3)[y]) | from.plane(4)[y] | from.plane(5)[y];
  if (higher != 0) return false;
  step_life_like_words(step, from, to, rows, 1);
  for (int plane = history_planes; plane < planes_; ++plane)
    std::fill_n(to.plane(plane), rows + Column::margin_rows, 0);
  return true;
}

// In bytes, the rows follow each other as one long row.
void ColumnKernel::step_by_cells(const FateCache& cache, Column from, Column to,
                                 std::size_t rows) const {
  constexpr std::size_t width = 32;
  constexpr std::size_t chunk_rows = 64;
  const auto planes_at = [&](Column column, std::ptrdiff_t row) -> Planes {
    return {reinterpret_cast<std::uint8_t*>(column.rows + row), 4 * column.plane_stride, planes_};
  };
  std::array<std::uint8_t, (chunk_rows + 4) * width> before;
  std::array<std::uint8_t, chunk_rows * width> after;
  for (std::size_t first = 0; first < rows; first += chunk_rows) {
    const std::size_t pairs = (std::min(chunk_rows, rows - first) + 1) / 2;
    states_from_planes(planes_at(from, static_cast<std::ptrdiff_t>(first) - 2), pairs + 2,
                       before.data());
    cache.step_row(&before[2 * width], width, static_cast<int>(2 * pairs * width), after.data());
    planes_from_states(after.data(), pairs, planes_at(to, static_cast<std::ptrdiff_t>(first)));
  }
}

}  // namespace petri
