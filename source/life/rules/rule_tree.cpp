// A @TREE section: a decision diagram that asks for one cell's state at each depth.

#include <fmt/format.h>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/geometry.h"
#include "base/text.h"
#include "life/rules/life_like.h"
#include "life/rules/rule_sections.h"

namespace petri::rule_file {
namespace {

// A tree of four neighbours starts at the fifth.
constexpr std::array<CellPoint, 9> tree_order{
    {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {0, 0}}};

class TreeReader {
 public:
  explicit TreeReader(const Section& section) : section_(section) {}

  Logic read() {
    for (const Line& line : section_.lines)
      line.text.find('=') != std::string_view::npos ? read_setting(line) : read_node(line);
    if (depths_.empty()) section_.fail(section_.heading, "the tree has no nodes");
    const Line& last = section_.lines.back();
    if (depths_.size() != promised_nodes_) {
      section_.fail(
          last, fmt::format("the tree has {} nodes, but num_nodes is {}; the file may be cut short",
                            depths_.size(), promised_nodes_));
    }
    if (depths_.back() != neighbours_ + 1)
      section_.fail(last,
                    fmt::format("the last node must be the root, of depth {}", neighbours_ + 1));

    const auto root = static_cast<std::uint32_t>(entries_.size() - states_);
    return {static_cast<int>(states_), Grid::Square,
            neighbours_ == 8 ? 511 : neighbour_bits(Neighbourhood::VonNeumann) | centre_bit,
            DecisionTree{
                {tree_order.end() - neighbours_ - 1, tree_order.end()}, std::move(entries_), root}};
  }

 private:
  void read_setting(const Line& line) {
    const std::vector<std::string_view> words = split(line.text, "= \t");
    const std::uint32_t value =
        words.size() == 2 ? parse_number<std::uint32_t>(words[1]).value_or(0) : 0;
    if (!depths_.empty()) section_.fail(line, "settings must come before the nodes");
    if (line.text.starts_with("num_states") && value >= 2 && value <= 256) {
      states_ = value;
    } else if (line.text.starts_with("num_neighbors") && (value == 4 || value == 8)) {
      neighbours_ = value;
    } else if (line.text.starts_with("num_nodes") && value > 0) {
      promised_nodes_ = value;
    } else {
      section_.fail(line,
                    "expected num_states from 2 to 256, num_neighbors of 4 or 8, or num_nodes");
    }
  }

  void read_node(const Line& line) {
    if (states_ == 0 || neighbours_ == 0 || promised_nodes_ == 0)
      section_.fail(line, "num_states, num_neighbors and num_nodes must come first");
    const std::vector<std::string_view> words = split(line.text, " \t");
    const std::uint32_t depth = parse_number<std::uint32_t>(words[0]).value_or(0);
    if (words.size() != states_ + 1 || depth < 1 || depth > neighbours_ + 1) {
      section_.fail(line, fmt::format("expected a depth from 1 to {} and {} numbers",
                                      neighbours_ + 1, states_));
    }
    for (const std::string_view word : std::span(words).subspan(1)) {
      const std::uint32_t value = parse_number<std::uint32_t>(word).value_or(UINT32_MAX);
      if (depth == 1 && value >= states_)
        section_.fail(line, fmt::format("'{:.20}' is not a state from 0 to {}", word, states_ - 1));
      if (depth > 1 && (value >= depths_.size() || depths_[value] != depth - 1)) {
        section_.fail(line,
                      fmt::format("'{:.20}' is not an earlier node of depth {}", word, depth - 1));
      }
      entries_.push_back(depth == 1 ? value : value * states_);
    }
    depths_.push_back(depth);
  }

  const Section& section_;
  std::uint32_t states_ = 0;
  std::uint32_t neighbours_ = 0;
  std::uint32_t promised_nodes_ = 0;
  std::vector<std::uint32_t> depths_;
  std::vector<std::uint32_t> entries_;  // See DecisionTree.
};

}  // namespace

Logic read_tree(const Section& section) {
  return TreeReader(section).read();
}

}  // namespace petri::rule_file
