#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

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

  TransitionList(std::span<const Transition> transitions, std::span<const StateSet> sets,
                 std::size_t inputs, std::size_t states)
      : states_(states),
        words_((transitions.size() + 63) / 64),
        allowed_(inputs * states * words_) {
    std::vector<std::vector<std::uint8_t>> members(sets.size());
    for (std::size_t number = 0; number < transitions.size(); ++number) {
      outputs_.push_back(transitions[number].output);
      for (std::size_t input = 0; input < inputs; ++input) {
        const std::uint32_t set = transitions[number].inputs[input];
        for (std::size_t state = 0, end = members[set].empty() ? states : 0; state < end; ++state) {
          if (sets[set][state]) members[set].push_back(static_cast<std::uint8_t>(state));
        }
        for (const std::uint8_t state : members[set])
          allowed_[(input * states + state) * words_ + number / 64] |= std::uint64_t{1}
                                                                       << number % 64;
      }
    }
  }

  // The first input stays as it is if none matches.
  std::uint8_t output_for(std::span<const std::uint8_t> inputs) const {
    for (std::size_t word = 0; word < words_; ++word) {
      std::uint64_t matching = ~std::uint64_t{0};
      for (std::size_t input = 0; input < inputs.size() && matching != 0; ++input) {
        matching &= allowed_[(input * states_ + inputs[input]) * words_ + word];
      }
      if (matching != 0) return outputs_[64 * word + std::countr_zero(matching)];
    }
    return inputs[0];
  }

 private:
  std::size_t states_;
  std::size_t words_;
  std::vector<std::uint64_t> allowed_;
  std::vector<std::uint8_t> outputs_;
};

}  // namespace petri::rule_file
