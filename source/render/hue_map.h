#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "render/hue_field.h"

namespace petri {

// The inherited colours of the view. What is added to the board brings its own hue, and cells that
// are born take theirs from the life that was near in the frame before. All of that goes by
// pictures, so it costs the same at any speed and on any engine.
//
// Close up each cell has a hue. Further out a block of up to 8x8 texels shares one, and the tints
// of neighbouring blocks run together.
class HueMap {
 public:
  // Once a picture, before its rows, with the time played so far. Hues change only if the cells
  // have.
  void begin(const Sample& sample, const Ramp& wheel, double seconds,
             double drift_turns_per_second);

  // Before samples whose additions are numbered anew.
  void forget_additions() { last_addition_ = 0; }

  // How many rows ahead of the one that is tinted the heats must have been passed in.
  int lead_rows() const { return side_ + side_ / 4; }
  // For each row in turn from the top. The rows of heat before it are `stride` apart.
  void take_heats(int y, const std::uint8_t* heats, std::size_t stride);
  // Likewise.
  TintRows tints_for(int y);

  std::uint8_t hue_at(int x, int y) const {
    return field_.hue_at(x >> side_bits(), y >> side_bits());
  }

 private:
  int side_bits() const { return std::countr_zero(static_cast<unsigned>(side_)); }
  void follow(const Sample& sample);
  void dye_additions(const Sample& sample, double seconds);
  void find_parents(double reach_blocks, bool wraps);
  void spread(HueField& from, int distance, bool wraps);
  void make_tints(int block_row);
  std::uint8_t* tint_row(int index) { return &tints_[index * tint_stride_ + HueField::margin]; }

  Viewport texels_;
  int side_ = 1;  // Of a block, in texels.
  double patch_cells_ = 0;
  HueField field_;
  // What was last seen of a wider view, for when the camera returns to it.
  HueField remembered_;
  // The heaviest hue within reach of each block, and room to find it.
  HueField parents_;
  HueField halfway_;

  bool is_new_ = false;
  std::uint8_t drift_ = 0;  // Of this picture's births.
  std::optional<double> drifted_steps_;
  std::uint64_t revision_ = 0;
  BigCount generation_;
  std::uint64_t last_addition_ = 0;

  Ramp wheel_;
  std::size_t tint_stride_ = 0;
  std::vector<std::uint8_t> tints_;  // Three channels for two rows of blocks, and two spare rows.
  int tinted_rows_ = 0;
};

}  // namespace petri
