#include "formats/read/long_runs.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace petri {

std::uint64_t LongRuns::close_band(std::int64_t band) {
  if (runs_.empty()) return blocks_;
  // A column, the state that a row has from there on, and the row. A run's end sorts first.
  std::vector<std::tuple<std::int64_t, std::uint8_t, int>> changes;
  for (const Run& run : std::exchange(runs_, {})) {
    changes.emplace_back(run.first_column, run.state, run.row);
    changes.emplace_back(run.end_column, 0, run.row);
  }
  std::ranges::sort(changes);

  std::vector<Stretch> stretches;
  Block block;
  for (std::size_t at = 0; at + 1 < changes.size(); ++at) {
    const auto [column, state, row] = changes[at];
    for (int x = 0; x < Block::side; ++x) block.set(x, row, state);
    const std::int64_t end = std::get<0>(changes[at + 1]);
    NodePtr leaf = end > column ? PatternNode::leaf(block) : nullptr;
    if (!leaf) continue;
    reading_.spend_memory_on_block(leaf->max_state() > 1);
    stretches.push_back({column, end, std::move(leaf)});
    blocks_ += end - column;
  }
  rows_.push_back({band, std::move(stretches)});
  return blocks_;
}

// Each pass joins pairs of rows and of columns into the squares of the next level.
Pattern LongRuns::build(CellPoint origin) {
  if (rows_.empty()) return {};
  const auto is_one_square = [&] {
    return rows_.back().index == 0 && rows_.back().stretches.back().end == 1;
  };
  for (int level = Block::level + 1; !is_one_square(); ++level) {
    std::vector<Row> parents;
    for (std::size_t at = 0; at < rows_.size(); ++at) {
      std::array<Row, 2> pair;
      const std::int64_t index = rows_[at].index;
      pair[index % 2] = std::move(rows_[at]);
      if (index % 2 == 0 && at + 1 < rows_.size() && rows_[at + 1].index == index + 1)
        pair[1] = std::move(rows_[++at]);
      parents.push_back({index / 2, parents_of(pair[0], pair[1], level)});
    }
    rows_ = std::move(parents);
  }
  return {rows_.back().stretches.back().node, origin};
}

NodePtr LongRuns::node_at(const Row& row, std::int64_t column) {
  const auto found = std::ranges::upper_bound(row.stretches, column, {}, &Stretch::end);
  return found != row.stretches.end() && found->first <= column ? found->node : nullptr;
}

std::vector<LongRuns::Stretch> LongRuns::parents_of(const Row& north, const Row& south, int level) {
  std::vector<std::int64_t> cuts;
  for (const Row* const row : {&north, &south}) {
    for (const Stretch& stretch : row->stretches) {
      cuts.insert(cuts.end(), {stretch.first / 2, (stretch.first + 1) / 2, stretch.end / 2,
                               (stretch.end + 1) / 2});
    }
  }
  std::ranges::sort(cuts);
  std::vector<Stretch> parents;
  for (std::size_t at = 0; at + 1 < cuts.size(); ++at) {
    if (cuts[at] == cuts[at + 1]) continue;
    const std::int64_t west = 2 * cuts[at];
    NodePtr node = PatternNode::branch(level, {node_at(north, west), node_at(north, west + 1),
                                               node_at(south, west), node_at(south, west + 1)});
    if (!node) continue;
    reading_.spend_memory(2 * sizeof(PatternNode));
    parents.push_back({cuts[at], cuts[at + 1], std::move(node)});
  }
  return parents;
}

}  // namespace petri
