#include "life/rules/transition_list.h"

#include <bit>
#include <map>
#include <tuple>
#include <utility>

namespace petri::rule_file {

TransitionList::TransitionList(std::span<const Transition> transitions,
                               std::span<const StateSet> sets, std::vector<CellPoint> order,
                               std::size_t states)
    : order_(std::move(order)),
      states_(states),
      words_((transitions.size() + 63) / 64),
      allowed_(order_.size() * states * words_) {
  std::vector<std::vector<std::uint8_t>> members(sets.size());
  for (std::size_t number = 0; number < transitions.size(); ++number) {
    outputs_.push_back(transitions[number].output);
    const std::uint64_t bit = std::uint64_t{1} << number % 64;
    for (std::size_t input = 0; input < order_.size(); ++input) {
      const std::uint32_t set = transitions[number].inputs[input];
      for (std::size_t state = 0, end = members[set].empty() ? states : 0; state < end; ++state) {
        if (sets[set][state]) members[set].push_back(static_cast<std::uint8_t>(state));
      }
      for (const std::uint8_t state : members[set])
        allowed_[(input * states + state) * words_ + number / 64] |= bit;
    }
  }
}

std::uint8_t TransitionList::next(Surroundings cells) const {
  std::array<const std::uint64_t*, 9> rows{};
  for (std::size_t input = 0; input < order_.size(); ++input)
    rows[input] = allowing(input, cells.centre[order_[input].y * cells.stride + order_[input].x]);
  for (std::size_t word = 0; word < words_; ++word) {
    std::uint64_t matching = ~std::uint64_t{0};
    for (std::size_t input = 0; input < order_.size() && matching != 0; ++input)
      matching &= rows[input][word];
    if (matching != 0) return outputs_[64 * word + std::countr_zero(matching)];
  }
  return *cells.centre;
}

// A node stands for the transitions that the cells so far allow. Nodes that decide alike are one.
class TransitionList::TreeMaker {
 public:
  explicit TreeMaker(const TransitionList& list) : list_(list), tree_{list.order_} {}

  std::optional<DecisionTree> make() {
    tree_.root = node_for(0, 0, Matches(list_.words_, ~std::uint64_t{0}));
    return has_given_up() ? std::nullopt : std::optional(std::move(tree_));
  }

 private:
  using Matches = std::vector<std::uint64_t>;

  bool has_given_up() const { return work_ > 4'000'000; }

  std::uint32_t node_for(std::size_t input, std::size_t centre, const Matches& matches) {
    if (input == list_.order_.size()) {
      for (std::size_t word = 0; word < matches.size(); ++word) {
        if (matches[word] != 0) return list_.outputs_[64 * word + std::countr_zero(matches[word])];
      }
      return static_cast<std::uint32_t>(centre);
    }
    const auto [known, is_new] = by_matches_.try_emplace({input, centre, matches});
    if (!is_new) return known->second;

    std::vector<std::uint32_t> entries(list_.states_);
    Matches fewer(matches.size());
    for (std::size_t state = 0; state < entries.size() && !has_given_up(); ++state) {
      work_ += matches.size() + 16;
      const std::uint64_t* const allowed = list_.allowing(input, state);
      for (std::size_t word = 0; word < matches.size(); ++word)
        fewer[word] = matches[word] & allowed[word];
      entries[state] = node_for(input + 1, input == 0 ? state : centre, fewer);
    }
    const auto [same, is_first] =
        by_entries_.try_emplace(entries, static_cast<std::uint32_t>(tree_.entries.size()));
    if (is_first) tree_.entries.insert(tree_.entries.end(), entries.begin(), entries.end());
    return known->second = same->second;
  }

  const TransitionList& list_;
  DecisionTree tree_;
  std::size_t work_ = 0;
  std::map<std::tuple<std::size_t, std::size_t, Matches>, std::uint32_t> by_matches_;
  std::map<std::vector<std::uint32_t>, std::uint32_t> by_entries_;
};

std::optional<DecisionTree> TransitionList::as_tree() const {
  return TreeMaker(*this).make();
}

}  // namespace petri::rule_file
