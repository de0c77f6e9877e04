#include "life/pattern_ops.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "life/node_memo.h"

namespace petri {
namespace {

NodePtr crop_node(const NodePtr& node, CellPoint corner, const CellRect& keep, NodeMemo<5>& memo) {
  if (!node) return nullptr;
  const CellRect bounds = node_bounds(*node, corner);
  const CellRect kept = bounds.intersected(keep);
  if (kept == bounds) return node;
  if (kept.empty()) return nullptr;
  const CellRect local = CellRect::at(wrapping_difference(kept.corner(), corner), kept.size());
  const auto word = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
  return memo.get(
      {memo_key(node), word(local.x), word(local.y), word(local.width), word(local.height)}, [&] {
        if (node->is_leaf()) {
          Block block = node->block();
          block.crop(local);
          return PatternNode::leaf(std::move(block));
        }
        return branch_of(node->level(), [&](int at) {
          const CellPoint inner = quadrant_corner(corner, node->level(), at);
          return crop_node(node->children()[at], inner, keep, memo);
        });
      });
}

Block blend_blocks(Block result, const Block& new_cells, Blend blend) {
  if (result.states.empty() && new_cells.states.empty()) {
    for (int y = 0; y < Block::side; ++y) {
      result.rows[y] = blend_bits(result.rows[y], new_cells.rows[y], blend);
    }
    return result;
  }
  new_cells.for_each_cell([&](int x, int y, std::uint8_t state) {
    const bool set = blend_bits(result.state(x, y) != 0 ? 1 : 0, 1, blend) != 0;
    result.set(x, y, set ? state : 0);
  });
  return result;
}

NodePtr blend_nodes(const NodePtr& old_node, const NodePtr& new_node, Blend blend,
                    NodeMemo<2>& memo) {
  if (!new_node) return old_node;
  if (!old_node) return blend == Blend::Erase ? nullptr : new_node;
  if (old_node == new_node) return blend == Blend::Or ? old_node : nullptr;
  return memo.get({memo_key(old_node), memo_key(new_node)}, [&] {
    if (old_node->is_leaf()) {
      return PatternNode::leaf(blend_blocks(old_node->block(), new_node->block(), blend));
    }
    return branch_of(old_node->level(), [&](int at) {
      return blend_nodes(old_node->children()[at], new_node->children()[at], blend, memo);
    });
  });
}

// Rebuilds a tree with each block changed, and quadrant i of each branch taken from source[i].
struct TreeMap {
  std::array<int, 4> source;
  std::function<Block(const Block&)> change;
  NodeMemo<1> memo;

  NodePtr operator()(const NodePtr& node) {
    if (!node) return nullptr;
    const auto rebuild = [&] {
      if (node->is_leaf()) return PatternNode::leaf(change(node->block()));
      return branch_of(node->level(),
                       [&](int at) { return (*this)(node->children()[source[at]]); });
    };
    return node.use_count() == 1 ? rebuild() : memo.get({memo_key(node)}, rebuild);
  }
};

// Swaps the two off-diagonal quarters of every square, from the whole block down to 2x2.
void transpose_rows(std::array<std::uint64_t, Block::side>& rows) {
  std::uint64_t left_halves = bit_run(0, 32);
  for (int half = 32; half > 0; half /= 2, left_halves ^= left_halves << half) {
    for (int y = 0; y < Block::side; y = (y + half + 1) & ~half) {
      const std::uint64_t swapped = (rows[y] >> half ^ rows[y + half]) & left_halves;
      rows[y] ^= swapped << half;
      rows[y + half] ^= swapped;
    }
  }
}

std::uint64_t mirrored_row(std::uint64_t row) {
  row = (row >> 1 & 0x5555555555555555U) | (row & 0x5555555555555555U) << 1;
  row = (row >> 2 & 0x3333333333333333U) | (row & 0x3333333333333333U) << 2;
  return __builtin_bswap64((row >> 4 & 0x0F0F0F0F0F0F0F0FU) | (row & 0x0F0F0F0F0F0F0F0FU) << 4);
}

Block reoriented_block(const Block& block, Orientation orientation) {
  Block result{.rows = block.rows};
  if (orientation.swaps_x_and_y) transpose_rows(result.rows);
  if (orientation.negates_x) std::ranges::transform(result.rows, result.rows.begin(), mirrored_row);
  if (orientation.negates_y) std::ranges::reverse(result.rows);
  if (block.states.empty()) return result;
  block.for_each_cell([&](int x, int y, std::uint8_t state) {
    if (orientation.swaps_x_and_y) std::swap(x, y);
    result.set(orientation.negates_x ? 63 - x : x, orientation.negates_y ? 63 - y : y, state);
  });
  return result;
}

// The smallest square that holds `area`, on the grid of `pattern` if one such is large enough.
std::pair<CellPoint, int> square_around(const CellRect& area, const Pattern& pattern) {
  const auto longest = static_cast<std::uint64_t>(std::max(area.width, area.height));
  const int level = std::max(Block::level, static_cast<int>(std::bit_width(longest - 1)));
  if (level == PatternNode::max_level) return {area.corner(), level};
  const CellPoint offset = wrapping_difference(area.corner(), pattern.origin());
  const auto mask = static_cast<std::int64_t>(bit_run(0, level));
  return {area.corner() - CellPoint{offset.x & mask, offset.y & mask}, level + 1};
}

}  // namespace

Pattern cropped(const Pattern& pattern, const CellRect& keep) {
  NodeMemo<5> memo;
  return {crop_node(pattern.root(), pattern.origin(), keep, memo), pattern.origin()};
}

Pattern blended(const Pattern& old_cells, const Pattern& new_cells, Blend blend,
                const Checkpoint& checkpoint) {
  if (new_cells.empty()) return old_cells;
  if (old_cells.empty()) return blend == Blend::Erase ? Pattern() : new_cells;
  // Only the smaller pattern is cut to a new grid.
  const Pattern& larger = old_cells.block_count() < new_cells.block_count() ? new_cells : old_cells;
  const auto [corner, level] = square_around(old_cells.bounds().united(new_cells.bounds()), larger);
  NodeMemo<2> memo;
  return {blend_nodes(old_cells.square_at(corner, level, checkpoint),
                      new_cells.square_at(corner, level, checkpoint), blend, memo),
          corner};
}

Pattern with_states(const Pattern& pattern,
                    const std::function<std::uint8_t(std::uint8_t)>& new_state) {
  std::array<std::uint8_t, 256> table{};
  for (int state = 1; state <= pattern.max_state(); ++state) table[state] = new_state(state);
  const auto change = [&](const Block& block) {
    if (block.states.empty() && table[1] == 1) return block;
    Block result;
    block.for_each_cell([&](int x, int y, std::uint8_t old) { result.set(x, y, table[old]); });
    return result;
  };
  return {TreeMap{{0, 1, 2, 3}, change}(pattern.root()), pattern.origin()};
}

Pattern reoriented(const Pattern& pattern, Orientation orientation, const Checkpoint& checkpoint) {
  if (pattern.empty()) return {};
  std::array<int, 4> source{};
  for (int at = 0; at < 4; ++at) {
    const int unflipped = at ^ (orientation.negates_x ? 1 : 0) ^ (orientation.negates_y ? 2 : 0);
    source[at] = orientation.swaps_x_and_y ? unflipped / 2 + unflipped % 2 * 2 : unflipped;
  }
  CellPoint origin = pattern.origin();
  if (orientation.swaps_x_and_y) std::swap(origin.x, origin.y);
  const auto last = static_cast<std::int64_t>(bit_run(0, pattern.root()->level()));
  const CellPoint negated = wrapping_difference({}, wrapping_sum(origin, {last, last}));

  BlockCounter counter(checkpoint, pattern.block_count());
  const auto change = [&](const Block& block) {
    counter.count();
    return reoriented_block(block, orientation);
  };
  return {
      TreeMap{source, change}(pattern.root()),
      {orientation.negates_x ? negated.x : origin.x, orientation.negates_y ? negated.y : origin.y}};
}

}  // namespace petri
