#include "render/hue_map.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace petri {
namespace {

constexpr int spare_tint_row = 6;

int block_side_for(const Viewport& texels) {
  if (texels.texel_count() <= 20'000 || texels.shrink + 3 > Viewport::max_shrink) return 1;
  if (texels.texel_count() <= 100'000) return 2;
  return texels.texel_count() <= 1'000'000 ? 4 : 8;
}

double cells_under(const Viewport& viewport) {
  return std::ldexp(static_cast<double>(viewport.texel_count()), 2 * viewport.shrink);
}

// Steps of the golden angle keep any few hues far apart. That of a source also drifts, so that its
// ash shows where it has been.
std::uint8_t hue_of(const Addition& addition, double seconds) {
  constexpr double source_turns_per_second = 1.0 / 50;
  const double turns = static_cast<double>(addition.origin) * (2 - std::numbers::phi) +
                       (addition.is_fed ? seconds * source_turns_per_second : 0);
  return static_cast<std::uint8_t>(std::lround(256 * (turns - std::floor(turns))));
}

}  // namespace

void HueMap::begin(const Sample& sample, const Ramp& wheel, double seconds,
                   double drift_turns_per_second) {
  is_new_ = std::exchange(revision_, sample.revision) != sample.revision ||
            sample.generation != generation_ || sample.viewport != texels_;
  wheel_ = wheel;
  tinted_rows_ = 0;
  follow(sample);
  dye_additions(sample, seconds);
  if (!is_new_) return;
  const double steps = std::floor(256 * drift_turns_per_second * seconds);
  drift_ = static_cast<std::uint8_t>(std::lround(steps - drifted_steps_.value_or(steps)));
  drifted_steps_ = steps;
  const BigCount before = std::exchange(generation_, sample.generation);
  const auto is_whole = [&](int texels, std::int64_t period) {
    return period > 0 && texels >= period >> texels_.shrink;
  };
  find_parents(std::ldexp(std::abs((generation_ - before).to_double()), -field_.blocks().shrink),
               is_whole(texels_.width, sample.period.width) &&
                   is_whole(texels_.height, sample.period.height));
}

// The blocks stay on their grid, so in a pan they may lie up to half a block off their texels.
void HueMap::follow(const Sample& sample) {
  if (std::exchange(texels_, sample.viewport) == sample.viewport) return;
  side_ = block_side_for(texels_);
  const int shrink = texels_.shrink + side_bits();
  Viewport blocks{texels_.corner, static_cast<int>(ceil_div(texels_.width, side_)),
                  static_cast<int>(ceil_div(texels_.height, side_)), shrink};
  if (field_.blocks().texel_count() > 0 && field_.blocks().shrink == shrink) {
    const std::int64_t cells = std::int64_t{1} << shrink;
    const CellPoint moved = wrapping_difference(blocks.corner, field_.blocks().corner);
    blocks.corner = wrapping_difference(
        blocks.corner, {shortest_way(moved.x, cells), shortest_way(moved.y, cells)});
  }
  tint_stride_ = (ceil_div(texels_.width, HueField::margin) + 4) * HueField::margin;
  tints_.resize((spare_tint_row + 2) * tint_stride_);
  if (blocks == field_.blocks()) return;

  // Patches suit the first view, and then keep their size within reason.
  const double fitting_patch_cells = std::sqrt(cells_under(texels_)) / 6;
  if (patch_cells_ == 0) patch_cells_ = fitting_patch_cells;
  patch_cells_ = std::clamp(patch_cells_, fitting_patch_cells / 8, fitting_patch_cells * 8);
  HueField next(blocks);
  next.lay_ground(patch_cells_, sample.period);
  next.take_from(remembered_, sample.period);
  next.take_from(field_, sample.period);
  if (cells_under(field_.blocks()) >= cells_under(remembered_.blocks()))
    remembered_ = std::move(field_);
  field_ = std::move(next);
  if (parents_.blocks().width != blocks.width || parents_.blocks().height != blocks.height)
    parents_ = halfway_ = HueField(blocks);
}

void HueMap::dye_additions(const Sample& sample, double seconds) {
  for (const Addition& addition : sample.additions) {
    if (addition.number <= last_addition_) continue;
    last_addition_ = addition.number;
    field_.dye(addition.cells, hue_of(addition, seconds), sample.period);
  }
}

// Each pass looks three times as far, which leaves no gap. Beyond 13 blocks nothing can be traced.
void HueMap::find_parents(double reach_blocks, bool wraps) {
  spread(field_, 1, wraps);
  if (reach_blocks > 1) spread(parents_, 3, wraps);
  if (reach_blocks > 8) spread(parents_, 9, wraps);
}

// Across, and then down. A hue from beyond the next block loses weight on its way.
void HueMap::spread(HueField& from, int distance, bool wraps) {
  const int width = field_.blocks().width;
  const int height = field_.blocks().height;
  const auto toll = static_cast<std::uint8_t>(distance > 1 ? 4 * distance : 0);
  const auto index_of = [&](int index, int count) {
    return wraps ? static_cast<int>(floor_mod(index, count)) : std::clamp(index, 0, count - 1);
  };
  for (const int side : {-distance, width}) {
    for (int outside = side; outside < side + distance; ++outside) {
      const int inside = index_of(outside, width);
      for (int y = 0; y < height; ++y) {
        const HueRow row = from.row(y);
        row.hues[outside] = row.hues[inside];
        row.weights[outside] = row.weights[inside];
      }
    }
  }
  for (int y = 0; y < height; ++y) {
    const HueRow row = from.row(y);
    take_heaviest({row + -distance, row, row + distance}, toll, width, halfway_.row(y));
  }
  for (int y = 0; y < height; ++y) {
    take_heaviest({halfway_.row(index_of(y - distance, height)), halfway_.row(y),
                   halfway_.row(index_of(y + distance, height))},
                  toll, width, parents_.row(y));
  }
}

void HueMap::take_heats(int y, const std::uint8_t* heats, std::size_t stride) {
  const int rows = y % side_ + 1;
  if (!is_new_ || (rows < side_ && y + 1 < texels_.height)) return;
  std::uint8_t* const hottest = tint_row(spare_tint_row);
  hottest_in_blocks(heats - (rows - 1) * stride, stride, rows, side_, texels_.width, hottest);
  inherit_hues(hottest, parents_.row(y / side_), drift_, field_.blocks().width,
               field_.row(y / side_));
}

TintRows HueMap::tints_for(int y) {
  const int upper = std::max(0, y - side_ / 4) / side_;
  const int lower = std::min(texels_.height - 1, y + side_ / 4) / side_;
  while (tinted_rows_ <= lower) make_tints(tinted_rows_++);
  return {tint_row(3 * (upper % 2)), tint_row(3 * (lower % 2)), tint_stride_};
}

void HueMap::make_tints(int block_row) {
  int index = 3 * (block_row % 2);
  for (const ShuffleTable* channel : {&wheel_.red, &wheel_.green, &wheel_.blue}) {
    // The row for tints that still stand for this many texels each.
    const auto row_for = [&](int texels) {
      return tint_row(texels == 1 ? index : spare_tint_row + (texels == 4 ? 1 : 0));
    };
    tint_by_hue(field_.row(block_row).hues, *channel, field_.blocks().width, row_for(side_));
    for (int texels = side_; texels > 1; texels /= 2) {
      const std::size_t width = ceil_div(texels_.width, texels);
      std::uint8_t* const narrow = row_for(texels);
      narrow[-1] = narrow[0];
      narrow[width] = narrow[width - 1];
      stretch_tints(narrow, width, row_for(texels / 2));
    }
    ++index;
  }
}

}  // namespace petri
