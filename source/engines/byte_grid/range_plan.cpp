#include "engines/byte_grid/range_plan.h"

#include <algorithm>
#include <utility>

#include "life/rules/marked_rule.h"

namespace petri {
namespace {

// Differences of the weights undo the summing.
std::vector<RangePlan::Term> range_terms(const RangeShape& shape, bool is_odd_place, int passes,
                                         int stride) {
  const int first = -shape.reach() - RangePlan::max_lag;
  const int side = shape.side() + 2 * RangePlan::max_lag;
  std::vector<int> weights(side * side);
  const auto at = [&](int dx, int dy) -> int& { return weights[(dy - first) * side + dx - first]; };
  const auto for_each_place = [&](int from, auto visit) {
    for (int dy = from; dy <= shape.reach(); ++dy) {
      for (int dx = from; dx <= shape.reach(); ++dx) visit(dx, dy);
    }
  };
  for_each_place(-shape.reach(),
                 [&](int dx, int dy) { at(dx, dy) = shape.weight(dx, dy, is_odd_place); });
  for (int pass = 0; pass < passes; ++pass) {
    for_each_place(first, [&](int dx, int dy) {
      at(dx, dy) += at(dx + stride, dy + stride) - at(dx + stride, dy) - at(dx, dy + stride);
    });
  }
  std::vector<RangePlan::Term> terms;
  for_each_place(first, [&](int dx, int dy) {
    if (at(dx, dy) != 0) terms.push_back({dx, dy, at(dx, dy)});
  });
  return terms;
}

}  // namespace

RangePlan::RangePlan(const Rule& rule) : plain(without_marks(rule)), range(*plain.as<RangeRule>()) {
  const RangeShape& shape = range.shape();
  constexpr std::size_t terms_for_a_pass = 6;  // That would take as long.
  std::size_t least_cost = SIZE_MAX;
  for (const auto& [tried_passes, tried_stride] : {std::pair{0, 1}, {1, 1}, {1, 2}, {2, 1}}) {
    std::vector<Term> tried = range_terms(shape, false, tried_passes, tried_stride);
    const std::size_t cost = tried.size() + terms_for_a_pass * tried_passes;
    if (cost >= least_cost) continue;
    least_cost = cost;
    passes = tried_passes;
    stride = tried_stride;
    terms[0] = std::move(tried);
  }
  if (shape.grid() == Grid::Triangular) terms[1] = range_terms(shape, true, passes, stride);

  if (!rule.has_marks() && !range.weighs_states()) edges = RangeEdges::of(shape);
  if (edges && !edges->is_square && edges->accesses() > 2 * static_cast<int>(least_cost))
    edges.reset();
}

// A step must first go through the rows within reach of those that it is asked for.
std::int64_t RangePlan::band_rows() const {
  return std::max(64, (edges ? 8 : 32) * range.reach());
}

std::int64_t RangePlan::cost() const {
  return edges ? 2 + edges->accesses() / 8 : 4 + std::ssize(terms[0]) / 2;
}

}  // namespace petri
