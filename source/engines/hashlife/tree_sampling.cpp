#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "engines/hashlife/population.h"
#include "engines/hashlife/tree.h"

namespace petri::hashlife {
namespace {

// Draws squares onto cleared texels. Places are in texels from the viewport's corner.
class TreeSampler {
 public:
  TreeSampler(const NodeStore& store, const Viewport& viewport, std::uint8_t* texels)
      : store_(store), viewport_(viewport), texels_(texels), counter_(store) {
    if (viewport.shrink >= Leaf::level) return;
    for (int count = 0; count <= 1 << 2 * viewport.shrink; ++count) {
      shades_[count] = viewport.shrink == 0 ? count : density_shade(count, viewport.shrink);
    }
  }

  // The texels across a square.
  Wide side_of(int level) const { return Wide{1} << std::max(0, level - viewport_.shrink); }

  void draw(Id id, int level, Wide x, Wide y) {
    const Wide side = side_of(level);
    if (id == 0 || x >= viewport_.width || y >= viewport_.height || x + side <= 0 ||
        y + side <= 0) {
      return;
    }
    if (side == 1) {
      *texel(x, y) = density_shade(counter_.approximate(id), viewport_.shrink);
    } else if (side == stamp_side && stamp(id, x, y)) {
      return;
    } else if (id < 0 && store_.holds_bytes()) {
      draw_byte_leaf(store_.leaf(id), static_cast<int>(x), static_cast<int>(y));
    } else if (id < 0) {
      draw_leaf(store_.leaf(id), static_cast<int>(x), static_cast<int>(y));
    } else {
      for (int at = 0; at < 4; ++at) {
        draw(store_.node(id).children[at], level - 1, x + at % 2 * (side / 2),
             y + at / 2 * (side / 2));
      }
    }
  }

 private:
  static constexpr int stamp_side = 32;

  struct Drawn {
    Id id = 0;
    const std::uint8_t* texels = nullptr;
  };

  std::uint8_t* texel(Wide x, Wide y) const {
    return texels_ + static_cast<std::ptrdiff_t>(y * viewport_.width + x);
  }

  // Copies a square that has been drawn whole before. Otherwise notes where it is about to be.
  bool stamp(Id id, Wide x, Wide y) {
    if (x < 0 || y < 0 || x + stamp_side > viewport_.width || y + stamp_side > viewport_.height) {
      return false;
    }
    Drawn& drawn = drawn_[static_cast<std::uint32_t>(id) % drawn_.size()];
    if (drawn.id != id) {
      drawn = {id, texel(x, y)};
      return false;
    }
    for (std::ptrdiff_t row = 0; row < stamp_side; ++row) {
      std::memcpy(texel(x, y + row), drawn.texels + row * viewport_.width, stamp_side);
    }
    return true;
  }

  void draw_byte_leaf(const Leaf& leaf, int left, int top) {
    const int shrink = viewport_.shrink;
    const int side = Leaf::byte_side >> shrink;
    for (int y = std::max(0, -top); y < std::min(side, viewport_.height - top); ++y) {
      for (int x = std::max(0, -left); x < std::min(side, viewport_.width - left); ++x) {
        const std::uint8_t* const first = leaf.byte_row(y << shrink) + (x << shrink);
        int count = 0;
        for (int at = 0; at < 1 << 2 * shrink; ++at)
          count += first[(at >> shrink) * Leaf::byte_side + at % (1 << shrink)] != 0 ? 1 : 0;
        *texel(left + x, top + y) = shrink == 0 ? *first : shades_[count];
      }
    }
  }

  void draw_leaf(const Leaf& leaf, int left, int top) {
    const int shrink = viewport_.shrink;
    const int side = Leaf::side >> shrink;
    const int first = std::max(0, -left);
    const int end = std::min(side, viewport_.width - left);
    const auto in_view =
        static_cast<std::uint32_t>(bit_run(first << shrink, (end - first) << shrink));
    for (int y = std::max(0, -top); y < std::min(side, viewport_.height - top); ++y) {
      // Each texel's count, in a field of twice its width: the even texels, then the odd ones.
      std::uint64_t counts = 0;
      for (int row = y << shrink; row < (y + 1) << shrink; ++row) {
        counts += counts_by_texel(leaf.row(row) & in_view);
      }
      const int field_bits = 2 << shrink;
      while (counts != 0) {
        const int field = std::countr_zero(counts) & -field_bits;
        const std::uint64_t count = counts >> field & bit_run(0, field_bits);
        *texel(left + (field % 32 >> shrink) + field / 32, top + y) = shades_[count];
        counts ^= count << field;
      }
    }
  }

  std::uint64_t counts_by_texel(std::uint32_t row) const {
    static constexpr std::array<std::uint32_t, Leaf::level> even_fields = {
        0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0x0000FFFF};
    const int shrink = viewport_.shrink;
    for (int done = 0; done < shrink; ++done) {
      row = (row & even_fields[done]) + (row >> (1 << done) & even_fields[done]);
    }
    return (row & even_fields[shrink]) | std::uint64_t{row >> (1 << shrink) & even_fields[shrink]}
                                             << 32;
  }

  const NodeStore& store_;
  const Viewport& viewport_;
  std::uint8_t* texels_;
  PopulationCounter counter_;
  std::array<std::uint8_t, 257> shades_{};  // By count, for texels smaller than a leaf.
  std::array<Drawn, 1021> drawn_{};
};

}  // namespace

WidePoint texel_at_centre(const Tree& tree, const Viewport& viewport) {
  const auto nearest_border = [&](Wide cells) {
    return (cells + (Wide{1} << viewport.shrink) / 2) >> viewport.shrink;
  };
  return {nearest_border(tree.centre.x - viewport.corner.x),
          nearest_border(tree.centre.y - viewport.corner.y)};
}

void sample(const NodeStore& store, const Tree& tree, const Viewport& viewport,
            std::span<std::uint8_t> texels) {
  std::fill_n(texels.begin(), viewport.texel_count(), 0);
  const auto [x, y] = texel_at_centre(tree, viewport);
  TreeSampler sampler(store, viewport, texels.data());
  const Wide side = sampler.side_of(tree.level - 1);
  for (int at = 0; at < 4; ++at) {
    sampler.draw(store.node(tree.root).children[at], tree.level - 1, x + (at % 2 - 1) * side,
                 y + (at / 2 - 1) * side);
  }
}

}  // namespace petri::hashlife
