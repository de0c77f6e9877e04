#include "engines/byte_grid/range_edges.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace petri {
namespace {

bool is_in_shape(const RangeShape& shape, int dx, int dy) {
  return std::max(std::abs(dx), std::abs(dy)) <= shape.reach() && shape.weight(dx, dy) != 0;
}

// Row by row: the cells that the shape gains as it moves down, or else those that it loses.
std::vector<CellPoint> edge_of(const RangeShape& shape, bool is_gained) {
  std::vector<CellPoint> edge;
  for (int dy = -shape.reach() - 1; dy <= shape.reach(); ++dy) {
    for (int dx = -shape.reach(); dx <= shape.reach(); ++dx) {
      if (is_in_shape(shape, dx, dy) == is_gained && is_in_shape(shape, dx, dy + 1) != is_gained)
        edge.push_back({dx, dy});
    }
  }
  return edge;
}

// Takes a run wherever one starts, and single cells elsewhere.
std::vector<RangeEdges::Term> terms_for_edge(const std::vector<CellPoint>& edge,
                                             const RangeEdges& plan) {
  std::vector<bool> is_taken(edge.size());
  const auto take_run = [&](CellPoint cell, CellPoint direction) {
    std::vector<std::size_t> run;
    for (std::size_t at = 0; at < edge.size() && std::ssize(run) < plan.run_length; ++at) {
      if (is_taken[at] || edge[at] != cell) continue;
      run.push_back(at);
      cell = cell + direction;
    }
    if (std::ssize(run) < plan.run_length) return false;
    for (const std::size_t at : run) is_taken[at] = true;
    return true;
  };
  std::vector<RangeEdges::Term> terms;
  for (std::size_t at = 0; at < edge.size(); ++at) {
    if (is_taken[at]) continue;
    int table = static_cast<int>(plan.directions.size());
    while (table > 0 && !take_run(edge[at], plan.directions[table - 1])) --table;
    terms.push_back({table, static_cast<int>(edge[at].x), static_cast<int>(edge[at].y)});
  }
  return terms;
}

}  // namespace

std::optional<RangeEdges> RangeEdges::of(const RangeShape& shape) {
  if (shape.side() > INT8_MAX || shape.grid() == Grid::Triangular) return std::nullopt;
  bool is_square = true;
  for (int dy = -shape.reach(); dy <= shape.reach(); ++dy) {
    for (int dx = -shape.reach(); dx <= shape.reach(); ++dx) {
      if (shape.weight(dx, dy) != 0 && shape.weight(dx, dy) != 1) return std::nullopt;
      is_square = is_square && shape.weight(dx, dy) == 1;
    }
  }
  const std::vector<CellPoint> gained = edge_of(shape, true);
  const std::vector<CellPoint> lost = is_square ? std::vector<CellPoint>() : edge_of(shape, false);
  if (gained.size() > INT8_MAX) return std::nullopt;

  const auto planned = [&](int run_length, std::vector<CellPoint> directions) {
    RangeEdges plan{is_square, run_length, std::move(directions)};
    plan.gained = terms_for_edge(gained, plan);
    plan.lost = terms_for_edge(lost, plan);
    return plan;
  };
  constexpr int longest_run = 16;
  RangeEdges best = planned(1, {});
  for (int length = 2; length <= std::min(shape.side(), longest_run); ++length) {
    for (const RangeEdges& plan : {planned(length, {{1, 0}}), planned(length, {{1, 1}, {-1, 1}})}) {
      if (plan.accesses() < best.accesses()) best = plan;
    }
  }
  return best;
}

// A store counts double.
int RangeEdges::accesses() const {
  return static_cast<int>(directions.size() * (run_length + 2) + gained.size() + lost.size());
}

}  // namespace petri
