#include "life/soup.h"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "base/os/memory.h"
#include "life/node_memo.h"
#include "life/pattern_builder.h"

namespace petri {
namespace {

constexpr std::uint64_t golden_step = 0x9E3779B97F4A7C15U;

// The SplitMix64 finaliser.
std::uint64_t scrambled(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
  value = (value ^ value >> 27) * 0x94D049BB133111EBU;
  return value ^ value >> 31;
}

// One multiplication a word: enough for a counter that starts at a well-scrambled value.
std::uint64_t next_random_word(std::uint64_t& counter) {
  __extension__ using Wide = unsigned __int128;
  counter += golden_step;
  const Wide product = static_cast<Wide>(counter) * (counter ^ 0xD1342543DE82EF95U);
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

}  // namespace

Soup::Soup(double density, std::uint64_t seed)
    : density_(density),
      seed_(seed),
      key_(scrambled(seed + golden_step)),
      threshold_(density > 0 && density < 1 ? static_cast<std::uint64_t>(std::ldexp(density, 64))
                                            : 0) {}

std::uint64_t Soup::random_seed() {
  return std::random_device()() % 1'000'000'000;
}

// Each cell is alive if its own random fraction is below the density. All 64 fractions are drawn
// and compared one binary digit at a time, and each digit settles half of the cells still open.
std::uint64_t Soup::word(std::int64_t column, std::int64_t y) const {
  if (density_ >= 1) return ~std::uint64_t{0};
  std::uint64_t counter = scrambled(
      key_ ^ ((static_cast<std::uint64_t>(y) << 32) + static_cast<std::uint64_t>(column)));
  std::uint64_t alive = 0;
  std::uint64_t open = ~std::uint64_t{0};
  std::uint64_t digits = threshold_;
  const auto compare_digit = [&] {
    const std::uint64_t settled = open & next_random_word(counter);
    alive |= settled & (0 - (digits >> 63));
    open ^= settled;
    digits <<= 1;
  };
  // Ten digits nearly always suffice, and taking them unasked saves a mispredicted branch.
#pragma GCC unroll 10
  for (int digit = 0; digit < 10; ++digit) compare_digit();
  while (open != 0 && digits != 0) compare_digit();
  return alive;
}

Pattern Soup::pattern(const CellRect& area, const Checkpoint& checkpoint) const {
  if (density_ <= 0 || area.empty()) return {};
  const CellSize blocks{ceil_div(area.width, Block::side), ceil_div(area.height, Block::side)};
  require_memory(blocks.area() * 1.4 * sizeof(Block),
                 fmt::format("a {}x{} soup", area.width, area.height), "try a smaller area");
  std::vector<PlacedLeaf> leaves;
  BlockCounter counter(checkpoint, blocks.area());
  for (std::int64_t top = 0; top < area.height; top += Block::side) {
    for (std::int64_t left = 0; left < area.width; left += Block::side) {
      counter.count();
      Block block;
      for (int y = 0; y < Block::side; ++y) block.rows[y] = word(left / Block::side, top + y);
      block.crop({0, 0, area.width - left, area.height - top});
      leaves.push_back({area.corner() + CellPoint{left, top}, PatternNode::leaf(block)});
    }
  }
  return pattern_from_leaves(std::move(leaves));
}

}  // namespace petri
