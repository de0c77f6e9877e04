#include "engines/kernels/tree_forms.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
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

// Fills ShuffleStep::kinds for a step with these nodes, and returns a state of each kind.
std::vector<int> sort_into_kinds(const DecisionTree& tree, int states,
                                 std::span<const std::uint32_t> nodes, ByteLookup& kinds) {
  std::vector<int> samples;
  kinds.size = states;
  for (int state = 0; state < states; ++state) {
    const auto like = std::ranges::find_if(samples, [&](int sample) {
      return std::ranges::all_of(nodes, [&](std::uint32_t node) {
        return tree.entries[node + sample] == tree.entries[node + state];
      });
    });
    kinds.bytes[state] = static_cast<std::uint8_t>(like - samples.begin());
    if (like == samples.end()) samples.push_back(state);
  }
  const auto shuffles = [&](std::size_t width) { return (nodes.size() * width + 15) / 16; };
  const bool is_needed = nodes.size() * states > kinds.bytes.size();
  if (is_needed || shuffles(samples.size()) + kinds.shuffles() < shuffles(states)) return samples;
  kinds = {};
  samples.resize(states);
  std::iota(samples.begin(), samples.end(), 0);
  return samples;
}

}  // namespace

// Each state in turn joins the quiet ones if it can.
ByteLookup restless_states(const Rule& rule) {
  ByteLookup restless{.size = rule.states()};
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
                                             const ByteLookup& restless) {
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

std::vector<ShuffleStep> shuffle_steps(const DecisionTree& tree, int states) {
  std::vector<ShuffleStep> steps(tree.order.size());
  StepNodes reached;
  reached.number_of(tree.root);
  for (std::size_t at = 0; at < steps.size(); ++at) {
    const std::vector<std::uint32_t> nodes = reached.take();
    const std::vector<int> asked = sort_into_kinds(tree, states, nodes, steps[at].kinds);
    ByteLookup& entries = steps[at].entries;
    if (nodes.size() * asked.size() > entries.bytes.size()) return {};
    if (at > 0) {
      for (std::uint8_t& entry : steps[at - 1].entries.bytes)
        entry = static_cast<std::uint8_t>(entry * asked.size());
    }
    for (const std::uint32_t node : nodes) {
      for (const int state : asked) {
        const std::uint32_t entry = tree.entries[node + state];
        entries.bytes[entries.size++] =
            static_cast<std::uint8_t>(at + 1 == steps.size() ? entry : reached.number_of(entry));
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
