#include "formats/patterns/macrocell_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "base/os/memory.h"
#include "formats/rule_search.h"
#include "life/node_memo.h"

namespace petri {
namespace {

// Gives equal squares one number. A soup has a square for every 48 cells, too many for a map with
// an allocation each.
class SquareNumbers {
 public:
  struct Key {
    // Four child numbers or states; for an 8x8 leaf, its cells in the first two.
    std::array<std::uint32_t, 4> parts{};
    std::uint32_t level = 0;

    friend bool operator==(const Key&, const Key&) = default;
  };

  // The square's number, and whether it is new.
  std::pair<std::uint32_t, bool> find_or_add(const Key& key) {
    if (2 * keys_.size() >= slots_.size()) grow();
    std::uint32_t& slot = slot_for(key);
    if (slot != 0) return {slot, false};
    keys_.push_back(key);
    return {slot = static_cast<std::uint32_t>(keys_.size()), true};
  }

 private:
  std::uint32_t& slot_for(const Key& key) {
    std::uint64_t hash = key.level;
    for (const std::uint32_t part : key.parts) {
      hash = std::rotl((hash ^ part) * 0x9E3779B97F4A7C15U, 29);
    }
    for (;; ++hash) {
      std::uint32_t& slot = slots_[hash & (slots_.size() - 1)];
      if (slot == 0 || keys_[slot - 1] == key) return slot;
    }
  }

  void grow() {
    const std::size_t slot_count = std::max<std::size_t>(1024, 2 * slots_.size());
    require_memory(static_cast<double>(slot_count) * (sizeof(std::uint32_t) + sizeof(Key) / 2.0),
                   "saving as macrocell", "save as .petri or .rle");
    slots_.assign(slot_count, 0);
    keys_.reserve(slot_count / 2);
    for (std::uint32_t index = 0; index < keys_.size(); ++index) slot_for(keys_[index]) = index + 1;
  }

  std::vector<Key> keys_;             // By number, from 1.
  std::vector<std::uint32_t> slots_;  // Numbers by hash; 0 is free.
};

// A row of a leaf: "." and "*" for each of eight cells.
constexpr auto leaf_row_texts = [] {
  std::array<std::array<char, 8>, 256> table{};
  for (unsigned row = 0; row < table.size(); ++row) {
    for (int x = 0; x < 8; ++x) table[row][x] = ".*"[row >> x & 1];
  }
  return table;
}();

// Each function writes a square, children first, and returns its number.
class MacrocellEncoder {
 public:
  MacrocellEncoder(TextSink& sink, bool two_state, double block_count, const Checkpoint& checkpoint)
      : sink_(sink), two_state_(two_state), block_count_(block_count), checkpoint_(checkpoint) {}

  std::uint32_t write_node(const NodePtr& node) {
    if (!node) return 0;
    const double done_after = blocks_done_ + node->block_count();
    const auto write_new = [&] {
      if (node->is_leaf()) {
        if (leaves_++ % 64 == 0) checkpoint_.throw_if_stopped(blocks_done_ / block_count_);
        return write_part(node->block(), 0, 0, Block::level);
      }
      return write_branch(node->level(), [&](int at) { return write_node(node->children()[at]); });
    };
    const std::uint32_t number = written_.get({memo_key(node)}, write_new);
    blocks_done_ = done_after;
    return number;
  }

 private:
  std::uint32_t write_part(const Block& block, int x, int y, int level) {
    if (level == 0) return block.state(x, y);
    if (level == 3) {
      std::uint64_t bitmap = 0;
      for (int row = 0; row < 8; ++row) bitmap |= (block.rows[y + row] >> x & 255) << 8 * row;
      if (bitmap == 0) return 0;
      if (two_state_) return write_leaf(bitmap);
    }
    const int half = 1 << (level - 1);
    return write_branch(level, [&](int at) {
      return write_part(block, x + (at & 1) * half, y + (at >> 1) * half, level - 1);
    });
  }

  std::uint32_t write_leaf(std::uint64_t bitmap) {
    const auto [number, is_new] = numbers_.find_or_add(
        {{static_cast<std::uint32_t>(bitmap), static_cast<std::uint32_t>(bitmap >> 32)}, 3});
    if (!is_new) return number;
    char* out = sink_.room();
    for (; bitmap != 0; bitmap >>= 8) {
      std::memcpy(out, leaf_row_texts[bitmap & 255].data(), 8);
      out += std::bit_width(bitmap & 255);
      *out++ = '$';
    }
    *out++ = '\n';
    sink_.advance_to(out);
    return number;
  }

  template <typename WriteChild>
  std::uint32_t write_branch(std::uint32_t level, WriteChild write_child) {
    const std::array children{write_child(0), write_child(1), write_child(2), write_child(3)};
    if (children == std::array<std::uint32_t, 4>{}) return 0;
    const auto [number, is_new] = numbers_.find_or_add({children, level});
    if (!is_new) return number;
    constexpr int max_number_length = 10;
    char* out = sink_.room();
    out = std::to_chars(out, out + max_number_length, level).ptr;
    for (const std::uint32_t child : children) {
      *out++ = ' ';
      out = std::to_chars(out, out + max_number_length, child).ptr;
    }
    *out++ = '\n';
    sink_.advance_to(out);
    return number;
  }

  TextSink& sink_;
  bool two_state_;
  double block_count_;
  const Checkpoint& checkpoint_;
  double blocks_done_ = 0;
  std::uint64_t leaves_ = 0;
  SquareNumbers numbers_;
  NodeMemo<1, std::uint32_t> written_;
};

// The smallest square that holds the cells and whose south-east quarter starts at 0,1.
NodePtr macrocell_root(const Pattern& cells, const Checkpoint& checkpoint) {
  const CellRect bounds = cells.bounds();
  const std::int64_t reach =
      std::max({-bounds.x, bounds.right(), 1 - bounds.y, bounds.bottom() - 1, std::int64_t{1}});
  const int level = std::max(
      Block::level, 1 + static_cast<int>(std::bit_width(static_cast<std::uint64_t>(reach - 1))));
  const std::int64_t half = std::int64_t{1} << (level - 1);
  if (level == Block::level) return cells.square_at({-half, 1 - half}, level);
  // The root straddles the grid of any tree that came from a macrocell file; its quarters do not.
  return branch_of(level, [&](int at) {
    return cells.square_at(quadrant_corner({-half, 1 - half}, level, at), level - 1, checkpoint);
  });
}

}  // namespace

void write_macrocell(Writing& writing) {
  TextSink& sink = writing.sink;
  const World& world = writing.world;
  if (world.rule.alternates()) {
    writing.warnings.emplace_back(
        "Golly cannot open a macrocell file with this B0 rule; it can open .rle");
  }
  sink.write(fmt::format("[M2] (petri)\n#R {}\n", full_rule_name(world.rule, world.topology)));
  if (world.generation != 0) sink.write(fmt::format("#G {}\n", world.generation.to_string()));
  write_info(sink, writing.info);
  sink.write(rule_as_comments(world.rule));
  if (world.cells.empty()) return;
  const NodePtr root = macrocell_root(world.cells, writing.checkpoint.stage(0, 0));
  MacrocellEncoder(sink, world.rule.states() == 2, root->block_count(), writing.checkpoint)
      .write_node(root);
}

}  // namespace petri
