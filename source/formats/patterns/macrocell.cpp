#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "formats/limits.h"
#include "formats/patterns/macrocell_writer.h"
#include "formats/read/reading.h"
#include "life/node_memo.h"

namespace petri {
namespace {

// A line of the file. Squares smaller than a Block stay in this form until a Block is drawn.
struct MacrocellNode {
  std::uint64_t bitmap = 0;  // An 8x8 leaf's cells, a byte a row.
  // Node numbers, where 0 is empty; at level 1, cell states.
  std::array<std::uint32_t, 4> children{};
  std::int16_t level = 0;
  bool has_cells = false;
  bool has_parent = false;
};

class MacrocellReader {
 public:
  explicit MacrocellReader(Reading& reading) : reading_(reading) {}

  Pattern read() {
    reading_.for_each_line("a macrocell node", [&](const Line& line) {
      if (line.text.empty() || line.text.starts_with('[')) return;
      if (line.is_comment()) return read_directive(line.text);
      last_line_ = line.text.data();
      if (nodes_.size() == nodes_.capacity()) {
        reading_.spend_memory(2 * nodes_.size() * sizeof(MacrocellNode));
      }
      nodes_.push_back(is_digit(line.text.front()) ? read_branch(line.text) : read_leaf(line.text));
    });
    if (!first_frame_) check_one_root();
    built_.resize(nodes_.size());
    return centred(first_frame_.value_or(nodes_.size() - 1));
  }

 private:
  void read_directive(std::string_view line) {
    std::string_view rest = line;
    const std::string tag = lower_case(take_word(rest));
    skip_blanks(rest);
    if (tag == "#r") {
      if (nodes_.size() > 1) reading_.fail(line.data(), "the rule must come before the nodes");
      reading_.set_rule(rest);
    } else if (tag == "#g") {
      reading_.set_generation(rest);
    } else if (tag == "#frames") {
      take_word(rest);
      reading_.set_generation(take_word(rest));
    } else if (tag == "#frame") {
      if (first_frame_) return;
      take_word(rest);
      first_frame_ = take_node_number(rest);
      reading_.warn_of_omission(line.data(),
                                "the file holds a timeline; its first frame was opened");
    } else {
      reading_.add_tagged_comment(line);
    }
  }

  MacrocellNode read_leaf(std::string_view line) const {
    MacrocellNode node{.level = 3};
    int x = 0;
    int y = 0;
    for (const char& mark : line) {
      if (mark == '$') {
        x = 0;
        y = std::min(y + 1, 8);
        continue;
      }
      if ((mark | 4) != '.') {  // '*' and '.' differ in that bit.
        reading_.fail_unexpected(&mark, "in a macrocell leaf (expected '.', '*' or $)");
      }
      if (x >= 8 || y >= 8) reading_.fail(&mark, "a macrocell leaf has only 8x8 cells");
      node.bitmap |= std::uint64_t{mark == '*'} << (8 * y + x++);
    }
    node.has_cells = node.bitmap != 0;
    return node;
  }

  // Nearly all are a few bare digits, and those are read in place.
  std::int64_t take_number(std::string_view& text) const {
    constexpr std::size_t most_digits = 18;
    const std::size_t end = std::min(text.size(), most_digits);
    std::int64_t value = 0;
    std::size_t digits = 0;
    for (; digits < end && is_digit(text[digits]); ++digits)
      value = 10 * value + (text[digits] - '0');
    if (digits == 0 || digits == most_digits) return take_unusual_number(text);
    text.remove_prefix(digits);
    return value;
  }

  [[gnu::noinline]] std::int64_t take_unusual_number(std::string_view& text) const {
    const auto number = take_integer(text);
    if (!number || *number < 0) fail_in_branch(number ? text.data() - 1 : text.data());
    return *number;
  }

  [[noreturn]] void fail_in_branch(const char* at) const {
    reading_.fail_unexpected(at, "in a macrocell node (expected a level and four node numbers)");
  }

  std::uint32_t take_node_number(std::string_view& text) const {
    skip_blanks(text);
    const char* const at = text.data();
    const std::int64_t number = take_number(text);
    if (number >= std::ssize(nodes_)) {
      reading_.fail(at, fmt::format("node {} is used before it is defined", number));
    }
    return static_cast<std::uint32_t>(number);
  }

  MacrocellNode read_branch(std::string_view line) {
    const char* const start = line.data();
    const std::int64_t level = take_number(line);
    if (level < 1 || level > max_macrocell_level) {
      reading_.fail(start, fmt::format("a node's level must be from 1 to {}", max_macrocell_level));
    }
    MacrocellNode node{.level = static_cast<std::int16_t>(level)};
    for (std::uint32_t& child : node.children) {
      skip_blanks(line);
      const char* const at = line.data();
      if (level == 1) {
        const std::int64_t state = take_number(line);
        if (state >= reading_.states()) reading_.fail_state(at, state);
        child = static_cast<std::uint32_t>(state);
      } else {
        child = adopt(take_node_number(line), node.level, at);
      }
      node.has_cells |= child != 0;
    }
    skip_blanks(line);
    if (!line.empty()) fail_in_branch(line.data());
    return node;
  }

  // An empty child becomes node 0.
  std::uint32_t adopt(std::uint32_t number, int parent_level, const char* at) {
    MacrocellNode& child = nodes_[number];
    if (number != 0 && child.level != parent_level - 1) {
      reading_.fail(at, fmt::format("node {} has level {}, but a node of level {} needs children "
                                    "of level {}",
                                    number, child.level, parent_level, parent_level - 1));
    }
    child.has_parent = true;
    return child.has_cells ? number : 0;
  }

  // Children come first, so a file that is cut short is a well-formed tree of part of the cells.
  // The nodes that are left without a parent give it away, though some programs leave spare ones.
  void check_one_root() {
    bool has_unused = false;
    for (std::size_t number = 1; number + 1 < nodes_.size(); ++number) {
      if (nodes_[number].has_parent) continue;
      has_unused = true;
      if (nodes_[number].level < nodes_.back().level + (reading_.is_strict() ? 0 : 1)) continue;
      reading_.fail(last_line_,
                    "the last node is not the root of the others; the file seems to be "
                    "cut short");
    }
    if (has_unused)
      reading_.warn_of_omission(
          last_line_,
          "some nodes are not part of this root; if cells are missing, the file was cut short");
  }

  void draw(Block& block, std::uint32_t number, int x, int y) const {
    const MacrocellNode& node = nodes_[number];
    if (node.bitmap != 0) {
#pragma GCC unroll 8
      for (int row = 0; row < 8; ++row) block.rows[y + row] |= (node.bitmap >> 8 * row & 255) << x;
      return;
    }
    // No branch could guess which quadrants have cells.
    unsigned quadrants = 0;
#pragma GCC unroll 4
    for (int at = 0; at < 4; ++at) {
      quadrants |= static_cast<unsigned>(node.children[at] != 0) << at;
      if (node.level > 1) __builtin_prefetch(&nodes_[node.children[at]]);
    }
    for (; quadrants != 0; quadrants &= quadrants - 1) {
      const int quadrant = std::countr_zero(quadrants);
      const std::uint32_t child = node.children[quadrant];
      const int child_x = x + ((quadrant & 1) << (node.level - 1));
      const int child_y = y + ((quadrant >> 1) << (node.level - 1));
      if (node.level == 1) {
        block.set(child_x, child_y, static_cast<std::uint8_t>(child));
      } else {
        draw(block, child, child_x, child_y);
      }
    }
  }

  // A node below a Block's level fills the top left of one.
  NodePtr build(std::uint32_t number) {
    const MacrocellNode& node = nodes_[number];
    NodePtr& built = built_[number];
    if (built || !node.has_cells) return built;
    if (node.level > Block::level) {
      for (const std::uint32_t child : node.children) {
        __builtin_prefetch(&nodes_[child]);
        __builtin_prefetch(&built_[child]);
      }
      reading_.spend_memory(2 * sizeof(PatternNode));
      return built = branch_of(node.level, [&](int at) { return build(node.children[at]); });
    }
    Block block;
    draw(block, number, 0, 0);
    reading_.spend_memory_on_block(!block.states.empty());
    return built = PatternNode::leaf(std::move(block));
  }

  // The part of one of the root's children that touches the centre and lies in range.
  NodePtr build_near_centre(std::uint32_t number, int quadrant) {
    while (nodes_[number].level >= PatternNode::max_level) {
      std::array<std::uint32_t, 4> others = nodes_[number].children;
      number = std::exchange(others[3 - quadrant], 0);
      if (others != std::array<std::uint32_t, 4>{}) reading_.fail_out_of_range(last_line_);
    }
    return build(number);
  }

  // The root's south-east child starts at 0,1.
  Pattern centred(std::uint32_t number) {
    const MacrocellNode& node = nodes_[number];
    if (!node.has_cells) return {};
    const int level = std::min<int>(node.level, PatternNode::max_level);
    const NodePtr root = node.level == level ? build(number) : branch_of(level, [&](int at) {
      return build_near_centre(node.children[at], at);
    });
    const std::int64_t half = std::int64_t{1} << (level - 1);
    const CellPoint origin{-half, 1 - half};
    if (!CellRect::everything().contains(origin + root->first()) ||
        !CellRect::everything().contains(origin + root->last())) {
      reading_.fail_out_of_range(last_line_);
    }
    return {root, origin};
  }

  Reading& reading_;
  std::vector<MacrocellNode> nodes_{1};  // By number.
  std::vector<NodePtr> built_;
  std::optional<std::uint32_t> first_frame_;
  const char* last_line_ = nullptr;
};

Pattern read_macrocell(Reading& reading) {
  return MacrocellReader(reading).read();
}

}  // namespace

constinit const PatternFormat macrocell_format{
    .name = "macrocell",
    .extensions = {".mc"},
    .is_header = [](std::string_view line) { return take_prefix(line, "[m2]"); },
    .resembles_cells = resembles_macrocell,
    .read = read_macrocell,
    .label = "Macrocell",
    .write = write_macrocell,
    .layout = PatternFormat::Layout::Tree,
};

}  // namespace petri
