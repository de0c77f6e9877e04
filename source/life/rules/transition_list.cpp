#include "life/rules/transition_list.h"

#include <bit>
#include <string_view>
#include <unordered_map>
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

// A node stands for the transitions that the cells so far allow, up to the first that the other
// cells cannot rule out. Nodes that decide alike are one.
class TransitionList::TreeMaker {
 public:
  explicit TreeMaker(const TransitionList& list)
      : list_(list),
        tree_{list.order_},
        certain_(list.order_.size() + 1, Matches(list.words_, ~std::uint64_t{0})),
        by_matches_(list.order_.size()) {
    for (std::size_t input = list.order_.size(); input-- > 0;) {
      certain_[input] = certain_[input + 1];
      for (std::size_t state = 0; state < list.states_; ++state) {
        for (std::size_t word = 0; word < list.words_; ++word)
          certain_[input][word] &= list.allowing(input, state)[word];
      }
    }
  }

  std::optional<DecisionTree> make() {
    Matches all = certain_.back();
    tree_.root = node_for(0, 0, all);
    return has_given_up() ? std::nullopt : std::optional(std::move(tree_));
  }

 private:
  // A bit for each transition. Words at the end are left out if they are zero.
  using Matches = std::vector<std::uint64_t>;

  struct NumbersHash {
    template <typename Number>
    std::size_t operator()(const std::vector<Number>& numbers) const {
      return std::hash<std::string_view>()(
          {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
    }
  };
  template <typename Number>
  using MapByList = std::unordered_map<std::vector<Number>, std::uint32_t, NumbersHash>;

  bool has_given_up() const { return work_ > 4'000'000; }

  std::uint32_t node_for(std::size_t input, std::size_t centre, Matches& matches) {
    if (input == list_.order_.size()) {
      if (matches.empty()) return static_cast<std::uint32_t>(centre);
      return list_.outputs_[64 * (matches.size() - 1) + std::countr_zero(matches.back())];
    }
    matches.push_back(centre);
    const auto [known, is_new] = by_matches_[input].try_emplace(matches);
    matches.pop_back();
    std::uint32_t& node = known->second;
    if (!is_new) return node;

    std::vector<std::uint32_t> entries(list_.states_);
    Matches fewer;
    fewer.reserve(matches.size() + 1);
    for (std::size_t state = 0; state < entries.size() && !has_given_up(); ++state) {
      work_ += matches.size() + 16;
      narrow(matches, input, state, fewer);
      entries[state] = node_for(input + 1, input == 0 ? state : centre, fewer);
    }
    const auto [same, is_first] =
        by_entries_.try_emplace(entries, static_cast<std::uint32_t>(tree_.entries.size()));
    if (is_first) tree_.entries.insert(tree_.entries.end(), entries.begin(), entries.end());
    return node = same->second;
  }

  void narrow(const Matches& matches, std::size_t input, std::size_t state, Matches& fewer) const {
    const std::uint64_t* const allowed = list_.allowing(input, state);
    fewer.clear();
    for (std::size_t word = 0; word < matches.size(); ++word) {
      const std::uint64_t bits = matches[word] & allowed[word];
      const std::uint64_t certain = bits & certain_[input + 1][word];
      fewer.push_back(bits & (certain ^ (certain - 1)));
      if (certain != 0) return;
    }
    while (!fewer.empty() && fewer.back() == 0) fewer.pop_back();
  }

  const TransitionList& list_;
  DecisionTree tree_;
  std::size_t work_ = 0;
  // By input, the transitions that allow any states from that one on.
  std::vector<Matches> certain_;
  std::vector<MapByList<std::uint64_t>> by_matches_;  // By input. The centre ends each key.
  MapByList<std::uint32_t> by_entries_;
};

std::optional<DecisionTree> TransitionList::as_tree() const {
  return TreeMaker(*this).make();
}

}  // namespace petri::rule_file
