#pragma once

#include <cstdint>
#include <vector>

#include "life/sample.h"
#include "render/hue.h"

namespace petri {

// A hue and its weight (see hue.h) for each block of a grid over the board. Each row has a margin
// at either end, for kernels that look sideways.
class HueField {
 public:
  static constexpr int margin = heat_row_padding;

  HueField() = default;
  // Each texel of `blocks` is a block. All have no weight.
  explicit HueField(const Viewport& blocks);

  const Viewport& blocks() const { return blocks_; }
  HueRow row(int y) {
    std::uint8_t* const hues = &bytes_[2 * stride_ * y + margin];
    return {hues, hues + stride_};
  }
  std::uint8_t hue_at(int x, int y) const { return bytes_[2 * stride_ * y + margin + x]; }

  // The hues of cells that came from nowhere: broad patches, as symmetric about 0,0 as a square.
  void lay_ground(double patch_cells, CellSize period);
  // Takes over the blocks that `other` also covers, at whatever zoom.
  void take_from(HueField& other, CellSize period);
  // Gives the blocks that hold these cells a hue that outweighs any other.
  void dye(const Pattern& cells, std::uint8_t hue, CellSize period);

 private:
  Viewport blocks_;
  std::size_t stride_ = 0;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace petri
