#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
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
  // Node numbers, where 0 is empty; at level 1, cell states. An 8x8 leaf has its cells in the first
  // two, a byte a row.
  std::array<std::uint32_t, 4> children{};
  std::int16_t level = 0;
  bool is_leaf : 1 = false;
  bool has_cells : 1 = false;
  bool has_parent = false;

  std::uint64_t bitmap() const { return children[0] | std::uint64_t{children[1]} << 32; }
};

class MacrocellReader {
 public:
  explicit MacrocellReader(Reading& reading) : reading_(reading) {}

  Pattern read() {
    // Few lines are shorter, and room that is not used costs nothing.
    constexpr std::size_t short_line_bytes = 16;
    make_room(reading_.size_bytes() / short_line_bytes);
    reading_.for_each_line(
        "a macrocell node", [&](const Line& line) { read_line(line); },
        CharacterSet("0123456789 .*$"));
    if (!first_frame_) check_one_root();
    const auto root = static_cast<std::uint32_t>(first_frame_.value_or(nodes_.size() - 1));
    built_.resize(nodes_.size());
    build_in_order(root);
    return centred(root);
  }

 private:
  void make_room(std::size_t count) {
    reading_.spend_memory(count * sizeof(MacrocellNode));
    nodes_.reserve(count);
  }

  void read_line(const Line& line) {
    if (line.text.empty() || line.text.starts_with('[')) return;
    if (line.is_comment()) return read_directive(line.text);
    last_line_ = line.text.data();
    if (nodes_.size() == nodes_.capacity()) make_room(2 * nodes_.size());
    nodes_.push_back(is_digit(line.text.front()) ? read_branch(line.text) : read_leaf(line.text));
  }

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
    std::uint64_t bitmap = 0;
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
      bitmap |= std::uint64_t{mark == '*'} << (8 * y + x++);
    }
    return {
        .children = {static_cast<std::uint32_t>(bitmap), static_cast<std::uint32_t>(bitmap >> 32)},
        .level = 3,
        .is_leaf = true,
        .has_cells = bitmap != 0};
  }

  // Nearly all are a few bare digits. No branch could guess how many, so eight bytes are read as
  // one word. They may pass the end of the line, which is never followed by a digit.
  [[gnu::always_inline]] std::int64_t take_number(std::string_view& text) const {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t word = 0;
    if (reading_.text_from(text.data()).size() < sizeof word) return take_unusual_number(text);
    std::memcpy(&word, text.data(), sizeof word);
    word ^= 0x3030303030303030U;
    const std::uint64_t others = (word | (word + 0x0606060606060606U)) & 0xF0F0F0F0F0F0F0F0U;
    const int digits = std::countr_zero(others) / 8;
    if (digits == 0 || digits == 8) return take_unusual_number(text);
    text.remove_prefix(digits);
    // Neighbours are joined into numbers of two digits, then four, then eight.
    word <<= 64 - 8 * digits;
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FFU;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFFU;
    return static_cast<std::uint32_t>(word * 10000 + (word >> 32));
  }

  [[gnu::noinline]] std::int64_t take_unusual_number(std::string_view& text) const {
    const auto number = take_integer(text);
    if (!number || *number < 0) fail_in_branch(number ? text.data() - 1 : text.data());
    return *number;
  }

  [[noreturn]] void fail_in_branch(const char* at) const {
    reading_.fail_unexpected(at, "in a macrocell node (expected a level and four node numbers)");
  }

  [[noreturn]] void fail_undefined(const char* at, std::int64_t number) const {
    reading_.fail(at, fmt::format("node {} is used before it is defined", number));
  }

  [[gnu::always_inline]] std::uint32_t take_node_number(std::string_view& text) const {
    skip_blanks(text);
    const char* const at = text.data();
    const std::int64_t number = take_number(text);
    if (number >= std::ssize(nodes_)) fail_undefined(at, number);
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
    }
    node.has_cells =
        (node.children[0] | node.children[1] | node.children[2] | node.children[3]) != 0;
    skip_blanks(line);
    if (!line.empty()) fail_in_branch(line.data());
    return node;
  }

  [[noreturn]] void fail_level(const char* at, std::uint32_t number, int parent_level) const {
    reading_.fail(at, fmt::format("node {} has level {}, but a node of level {} needs children "
                                  "of level {}",
                                  number, nodes_[number].level, parent_level, parent_level - 1));
  }

  // An empty child becomes node 0.
  std::uint32_t adopt(std::uint32_t number, int parent_level, const char* at) {
    MacrocellNode& child = nodes_[number];
    // No branch could guess which are node 0, whose level fits any parent.
    if (number * std::int64_t{child.level - (parent_level - 1)} != 0)
      fail_level(at, number, parent_level);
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
    if (node.is_leaf) {
#pragma GCC unroll 8
      for (int row = 0; row < 8; ++row)
        block.rows[y + row] |= (node.bitmap() >> 8 * row & 255) << x;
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
  const NodePtr& build(std::uint32_t number) {
    const MacrocellNode& node = nodes_[number];
    NodePtr& built = built_[number];
    if (built || !node.has_cells) return built;
    if (node.level > Block::level) {
      reading_.spend_memory(2 * sizeof(PatternNode));
      return built = branch_of(node.level, [&](int at) { return build(node.children[at]); });
    }
    Block block;
    draw(block, number, 0, 0);
    reading_.spend_memory_on_block(!block.states.empty());
    return built = PatternNode::leaf(std::move(block));
  }

  // In the file's order children are ready before their parents, and can be fetched in good time.
  void build_in_order(std::uint32_t end) {
    constexpr std::uint32_t lead = 12;
    const auto children_of = [&](std::uint32_t number) {
      return number < end && nodes_[number].level >= Block::level ? nodes_[number].children
                                                                  : nodes_[0].children;
    };
    for (std::uint32_t number = 1; number < end; ++number) {
      for (const std::uint32_t child : children_of(number + 2 * lead)) {
        __builtin_prefetch(&nodes_[child]);
        __builtin_prefetch(&built_[child]);
      }
      for (const std::uint32_t child : children_of(number + lead)) {
        if (const PatternNode* const built = built_[child].get()) {
          __builtin_prefetch(built);
          __builtin_prefetch(built + 1);
        }
      }
      const MacrocellNode& node = nodes_[number];
      if (node.has_parent && node.level >= Block::level && node.level < PatternNode::max_level)
        build(number);
    }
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
