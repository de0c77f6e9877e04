#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "life/rules/decision_tree.h"

namespace petri::rule_file {

using StateSet = std::bitset<256>;

struct Transition {
  std::array<std::uint32_t, 9> inputs{};  // Each is the number of a StateSet.
  std::uint8_t output = 0;
};

// Finds the first transition that matches. For each input and state it keeps a bit for each
// transition that allows it, so 64 are tried at a time.
class TransitionList {
 public:
  // That keeps a list within 64 MiB.
  static std::size_t most_transitions(std::size_t inputs, std::size_t states) {
    return std::min<std::size_t>(1 << 20, (std::size_t{8} << 26) / (inputs * states));
  }

  // `order` says where the inputs lie. The first is the cell itself.
  TransitionList(std::span<const Transition> transitions, std::span<const StateSet> sets,
                 std::vector<CellPoint> order, std::size_t states);

  // A cell stays as it is if none matches.
  std::uint8_t next(Surroundings cells) const;

  // Nothing if that would take more than a few milliseconds.
  std::optional<DecisionTree> as_tree() const;

 private:
  class TreeMaker;

  const std::uint64_t* allowing(std::size_t input, std::size_t state) const {
    return allowed_.data() + (input * states_ + state) * words_;
  }

  std::vector<CellPoint> order_;
  std::size_t states_;
  std::size_t words_;
  std::vector<std::uint64_t> allowed_;
  std::vector<std::uint8_t> outputs_;
};

}  // namespace petri::rule_file
