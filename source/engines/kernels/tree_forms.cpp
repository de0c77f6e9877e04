#include "engines/kernels/tree_forms.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <unordered_map>
#include <utility>

namespace petri {
namespace {

// The nodes of one step of a tree, numbered in the order in which they are met.
class StepNodes {
 public:
  std::uint32_t number_of(std::uint32_t node) {
    const auto [known, is_new] = numbers_.try_emplace(node, nodes_.size());
    if (is_new) nodes_.push_back(node);
    return known->second;
  }
  std::vector<std::uint32_t> take() {
    numbers_.clear();
    return std::exchange(nodes_, {});
  }

 private:
  std::vector<std::uint32_t> nodes_;
  std::unordered_map<std::uint32_t, std::uint32_t> numbers_;
};

class QuietnessCheck {
 public:
  explicit QuietnessCheck(const DecisionTree& tree)
      : tree_(tree), last_visits_(std::max<std::size_t>(256, tree.entries.size())) {}

  // A neighbour whose state is known.
  struct Given {
    CellPoint cell;
    std::uint8_t state = 0;
  };

  // Whether cells in any of these states keep them among neighbours of the same. After a
  // millisecond or so in all, it always says no.
  bool all_stay(std::span<const std::uint8_t> states, Given given) {
    return std::all_of(states.rbegin(), states.rend(), [&](std::uint8_t centre) {
      return work_ < 1'000'000 && stays(centre, states, given);
    });
  }

 private:
  bool stays(std::uint8_t centre, std::span<const std::uint8_t> neighbours, Given given) {
    nodes_.assign(1, tree_.root);
    for (const CellPoint cell : tree_.order) {
      std::span states = neighbours;
      if (cell == given.cell) states = {&given.state, 1};
      if (cell == CellPoint{}) states = {&centre, 1};
      ++visit_;
      work_ += nodes_.size() * states.size();
      next_nodes_.clear();
      for (const std::uint32_t node : nodes_) {
        for (const std::uint8_t state : states) {
          const std::uint32_t next = tree_.entries[node + state];
          if (std::exchange(last_visits_[next], visit_) != visit_) next_nodes_.push_back(next);
        }
      }
      nodes_.swap(next_nodes_);
    }
    return nodes_.size() == 1 && nodes_.front() == centre;
  }

  const DecisionTree& tree_;
  std::vector<std::uint32_t> last_visits_;
  std::vector<std::uint32_t> nodes_;
  std::vector<std::uint32_t> next_nodes_;
  std::uint32_t visit_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

// Each state in turn joins the quiet ones if it can.
ShuffleTable restless_states(const Rule& rule) {
  ShuffleTable restless{.size = rule.states()};
  std::fill(restless.bytes.begin() + 1, restless.bytes.end(), 255);
  if (rule.tree() == nullptr) return restless;
  QuietnessCheck check(*rule.tree());
  std::vector<std::uint8_t> quiet{0};
  for (int state = 1; state < rule.states(); ++state) {
    quiet.push_back(static_cast<std::uint8_t>(state));
    if (check.all_stay(quiet, {})) {
      restless.bytes[state] = 0;
    } else {
      quiet.pop_back();
    }
  }
  return restless;
}

std::vector<CellPoint> neighbours_changed_by(std::uint8_t state, const DecisionTree& tree,
                                             const ShuffleTable& restless) {
  std::vector<std::uint8_t> quiet;
  for (int other = 0; other < restless.size; ++other) {
    if (restless.bytes[other] == 0) quiet.push_back(static_cast<std::uint8_t>(other));
  }
  QuietnessCheck check(tree);
  std::vector<CellPoint> changed;
  for (const CellPoint cell : tree.order) {
    if (cell != CellPoint{} && !check.all_stay(quiet, {cell, state}))
      changed.push_back(CellPoint{} - cell);
  }
  return changed;
}

std::vector<ShuffleTable> shuffle_steps(const DecisionTree& tree, int states) {
  std::vector<ShuffleTable> steps(tree.order.size());
  StepNodes reached;
  reached.number_of(tree.root);
  for (ShuffleTable& step : steps) {
    const std::vector<std::uint32_t> nodes = reached.take();
    if (nodes.size() * states > step.bytes.size()) return {};
    for (const std::uint32_t node : nodes) {
      for (const std::uint32_t entry : std::span(tree.entries).subspan(node, states)) {
        step.bytes[step.size++] = static_cast<std::uint8_t>(
            &step == &steps.back() ? entry : reached.number_of(entry) * states);
      }
    }
  }
  return steps;
}

TripleTree TripleTree::from(const DecisionTree& tree, int states) {
  constexpr std::size_t most_entries = 1 << 17;
  if (states * states * states > 1 << 16) return {};
  TripleTree triples;
  StepNodes reached;
  reached.number_of(tree.root);
  std::size_t previous_start = 0;
  for (std::size_t first = 0; first < tree.order.size(); first += 3) {
    std::array<Digit, 3>& digits = triples.steps.emplace_back();
    const std::size_t cells = std::min<std::size_t>(3, tree.order.size() - first);
    std::uint32_t node_size = 1;
    for (std::size_t at = cells; at-- > 0; node_size *= states)
      digits[at] = {tree.order[first + at], static_cast<std::uint16_t>(node_size)};

    const auto start = static_cast<std::uint32_t>(triples.entries.size());
    for (std::uint32_t& entry : std::span(triples.entries).subspan(previous_start))
      entry = start + reached.number_of(entry) * node_size;
    std::vector<std::uint32_t> ends = reached.take();
    if (start + ends.size() * node_size > most_entries) return {};
    for (std::size_t at = 0; at < cells; ++at) {
      for (const std::uint32_t node : std::exchange(ends, {})) {
        const std::span children = std::span(tree.entries).subspan(node, states);
        ends.insert(ends.end(), children.begin(), children.end());
      }
    }
    triples.entries.insert(triples.entries.end(), ends.begin(), ends.end());
    previous_start = start;
  }
  return triples;
}

}  // namespace petri
