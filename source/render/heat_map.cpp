#include "render/heat_map.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

#include "render/palette.h"

namespace petri {
namespace {

// How many texels a view has moved along one axis, the shorter way round a torus.
std::int64_t texels_moved(std::int64_t cells, std::int64_t period, int shrink) {
  constexpr std::int64_t out_of_sight = 1 << 30;
  if (period > 0) cells = shortest_way(cells, period);
  return std::clamp(cells / (std::int64_t{1} << shrink), -out_of_sight, out_of_sight);
}

// Rows of texels that kernels may read past the ends of. Most are simply where they lie, with the
// next rows for padding. `is_exact` has copies made of all, padded with zeros.
class PaddedRows {
 public:
  PaddedRows(std::span<const std::uint8_t> texels, std::size_t width, int distance, bool is_exact,
             const std::optional<Contrast::Table>& contrast = std::nullopt)
      : texels_(texels),
        width_(width),
        distance_(distance),
        is_exact_(is_exact),
        contrast_(contrast),
        stride_(width + 3 * heat_row_padding),
        copies_(stride_ * (2 * distance + 1)),
        rows_(2 * distance + 1, &copies_[heat_row_padding]) {
    for (int y = -distance; y < distance; ++y) load(y);
  }

  // For each row in turn from the top.
  ShadeRows around(int y) {
    load(y + distance_);
    return {rows_[slot_of(y - distance_)], rows_[slot_of(y)], rows_[slot_of(y + distance_)]};
  }

 private:
  int slot_of(int y) const { return (y + distance_) % (2 * distance_ + 1); }

  void load(int y) {
    const int slot = slot_of(y);
    std::uint8_t* const copy = &copies_[slot * stride_ + heat_row_padding];
    const std::size_t first = y * width_;
    rows_[slot] = copy;
    if (y < 0 || first >= texels_.size()) {
      std::fill_n(copy, width_, 0);
    } else if (contrast_) {
      std::ranges::transform(texels_.subspan(first, width_), copy,
                             [&table = *contrast_](std::uint8_t shade) { return table[shade]; });
    } else if (is_exact_ || first < heat_row_padding || first + stride_ > texels_.size()) {
      std::copy_n(&texels_[first], width_, copy);
    } else {
      rows_[slot] = &texels_[first];
    }
  }

  std::span<const std::uint8_t> texels_;
  std::size_t width_;
  int distance_;
  bool is_exact_;
  std::optional<Contrast::Table> contrast_;
  std::size_t stride_;
  std::vector<std::uint8_t> copies_;
  std::vector<const std::uint8_t*> rows_;
};

// Brings one row of heat after another up to date, from the top.
class RowHeater {
 public:
  RowHeater(const Sample& sample, const Look& look, const HeatStep& step, std::size_t stride,
            const std::optional<Contrast::Table>& contrast)
      : sample_(sample),
        step_(step),
        board_(sample.texels_on_board()),
        stride_(stride),
        texels_(sample.texels, sample.viewport.width, lone_distance, sample.viewport.shrink > 0,
                contrast),
        states_(sample.is_activity
                    ? activity_heats()
                    : state_heats_for(look, sample.rule.states(), step.hue_seconds.has_value())) {
    if (step.takes_passage && sample.passed.size() == sample.texels.size())
      passed_.emplace(sample.passed, sample.viewport.width, track_distance, false);
    states_.fading = step.state_fading;
  }

  void heat(int y, std::uint8_t* heats) {
    const ShadeRows rows = texels_.around(y);
    const ShadeRows passed = passed_ ? passed_->around(y) : ShadeRows();
    const std::size_t width = sample_.viewport.width;
    if (y < board_.y || y >= board_.bottom()) {
      std::fill_n(heats, 2 * stride_, 0);
    } else if (sample_.viewport.shrink > 0 && !sample_.is_activity) {
      heat_by_density(rows, sample_.viewport.shrink, width, heats);
    } else if (step_.ageing) {
      heat_by_age(rows.shades, *step_.ageing, width, heats);
      if (passed_) heat_by_passage(passed, width, heats);
    } else {
      heat_by_state(rows.shades, states_, width, heats);
    }
  }

 private:
  const Sample& sample_;
  const HeatStep& step_;
  CellRect board_;
  std::size_t stride_;
  PaddedRows texels_;
  StateHeats states_;
  std::optional<PaddedRows> passed_;
};

}  // namespace

void HeatMap::follow(const Sample& sample) {
  const Viewport& to = sample.viewport;
  if (to == viewport_) return;
  const std::size_t stride = ceil_div(to.width, heat_row_padding) * heat_row_padding;
  const CellPoint cells = wrapping_difference(to.corner, viewport_.corner);
  const CellPoint moved{texels_moved(cells.x, sample.period.width, to.shrink),
                        texels_moved(cells.y, sample.period.height, to.shrink)};
  CellRect kept;  // In the new viewport's texels.
  if (to.shrink == viewport_.shrink) {
    kept = CellRect{-moved.x, -moved.y, viewport_.width, viewport_.height}.intersected(
        {0, 0, to.width, to.height});
  }
  // Panning works in place, since a second buffer would crowd the cache.
  std::vector<std::uint8_t> resized;
  if (stride != stride_ || to.height != viewport_.height) resized.resize(2 * stride * to.height);
  std::uint8_t* const target = resized.empty() ? rows_.data() : resized.data();
  for (int done = 0; done < 2 * to.height; ++done) {
    const int half_row = moved.y >= 0 ? done : 2 * to.height - 1 - done;
    std::uint8_t* const row = target + half_row * stride;
    if (half_row < 2 * kept.y || half_row >= 2 * kept.bottom()) {
      std::fill_n(row, stride, heat::unknown);
      continue;
    }
    std::memmove(row + kept.x, &rows_[(half_row + 2 * moved.y) * stride_ + kept.x + moved.x],
                 kept.width);
    std::fill_n(row, kept.x, heat::unknown);
    std::fill(row + kept.right(), row + stride, heat::unknown);
  }
  if (!resized.empty()) rows_ = std::move(resized);
  stride_ = stride;
  viewport_ = to;
}

void HeatMap::paint(const Sample& sample, const Look& look, const HeatStep& step,
                    PixelRows pixels) {
  if (sample.texels.empty()) return;
  const std::size_t width = viewport_.width;
  const int last_row = viewport_.height - 1;
  const bool zoomed_out = viewport_.shrink > 0 || sample.is_activity;
  const std::vector<std::uint32_t> own_colours =
      zoomed_out ? std::vector<std::uint32_t>() : own_colours_for(look, sample.rule);
  if (!step.hue_seconds) hues_.reset();
  if (step.hue_seconds && !hues_) hues_.emplace();
  const TintedRamp colours = this->colours(sample, look, step.gain);
  HueMap* const hues = hues_ ? &*hues_ : nullptr;
  if (hues != nullptr)
    hues->begin(sample, colours.wheel, step.hue_seconds.value_or(0), look.hue_turns_per_second);
  const int lead_rows = hues != nullptr ? hues->lead_rows() : 0;
  const CellRect board = sample.texels_on_board();
  const std::vector<std::uint32_t> off_board(width, look.theme->off_board.pixel());
  RowHeater heater(sample, look, step, stride_, contrast_.follow(sample));

  for (int y = 0, heated = 0; y <= last_row; ++y) {
    for (; heated <= std::min(y + lead_rows, last_row); ++heated) {
      heater.heat(heated, heats_of(heated));
      if (hues != nullptr) hues->take_heats(heated, heats_of(heated), 2 * stride_);
    }
    auto* const out = static_cast<std::uint8_t*>(pixels.first_row) + y * pixels.pitch_bytes;
    const auto paint_off_board = [&](std::size_t from, std::size_t to) {
      std::memcpy(out + from * sizeof(off_board[0]), off_board.data(),
                  (to - from) * sizeof(off_board[0]));
    };
    if (y < board.y || y >= board.bottom()) {
      paint_off_board(0, width);
      continue;
    }
    const ShowRow row{
        heats_of(y),
        heats_of(y) + stride_,
        out,
        {heats_of(std::min(heated, last_row)), heats_of(std::min(y + 1, last_row)) + stride_,
         &sample.texels[width * std::min(heated + lone_distance, last_row)]}};
    if (hues != nullptr) {
      show_tinted_heat(row, step.smoothing, colours.ramp, hues->tints_for(y), colours.tinting,
                       width);
    } else {
      show_heat(row, step.smoothing, colours.ramp, width);
    }
    for (std::size_t x = 0; !own_colours.empty() && x < width; ++x) {
      std::memcpy(out + x * sizeof(own_colours[0]), &own_colours[sample.texels[y * width + x]],
                  sizeof(own_colours[0]));
    }
    paint_off_board(0, board.x);
    paint_off_board(board.right(), width);
  }
}

TintedRamp HeatMap::colours(const Sample& sample, const Look& look, double gain) const {
  const bool zoomed_out = sample.viewport.shrink > 0 || sample.is_activity;
  return hues_ ? tinted_ramp_for(*look.theme, zoomed_out, gain)
               : TintedRamp{ramp_for(look, zoomed_out, gain)};
}

HeatShares HeatMap::shares(const CellRect& watched, CellSize period) const {
  CellRect texels{0, 0, viewport_.width, viewport_.height};
  if (!watched.empty() && period == texels.size() && viewport_.shrink == 0)
    texels = watched.translated(CellPoint{} - viewport_.corner);
  HeatShares shares{};
  if (texels.empty() || rows_.empty()) return shares;
  // An odd stride, so that it does not keep meeting the same part of a regular pattern.
  const int stride = static_cast<int>(std::ceil(std::sqrt(texels.size().area() / 8192))) | 1;
  const auto share = static_cast<float>(stride * stride / texels.size().area());
  for (std::int64_t down = 0; down < texels.height; down += stride) {
    const auto y = static_cast<int>(floor_mod(texels.y + down, viewport_.height));
    const std::uint8_t* const shown = &rows_[(2 * y + 1) * stride_];
    const std::int64_t first = down / stride % stride;
    auto x = static_cast<int>(floor_mod(texels.x + first, viewport_.width));
    for (std::int64_t across = first; across < texels.width; across += stride) {
      const int knot = std::min(shown[x] + 8, 255) / heat::per_knot;
      if (knot > 0) shares[knot][hues_ ? (hues_->hue_at(x, y) + 8) / 16 % 16 : 0] += share;
      for (x += stride; x >= viewport_.width;) x -= viewport_.width;
    }
  }
  return shares;
}

}  // namespace petri
