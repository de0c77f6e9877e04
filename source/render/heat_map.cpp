#include "render/heat_map.h"

#include <algorithm>
#include <cstring>

#include "render/palette.h"

namespace petri {
namespace {

// How many texels a view has moved along one axis, the shorter way round a torus.
std::int64_t texels_moved(std::int64_t cells, std::int64_t period, int shrink) {
  constexpr std::int64_t out_of_sight = 1 << 30;
  if (period > 0) cells = shortest_way(cells, period);
  return std::clamp(cells / (std::int64_t{1} << shrink), -out_of_sight, out_of_sight);
}

// The rows of a sample around the one being painted, with the zeros that kernels may read beyond.
class PaddedRows {
 public:
  PaddedRows(const Sample& sample, std::size_t stride,
             const std::optional<Contrast::Table>& contrast)
      : sample_(sample),
        contrast_(contrast),
        stride_(stride + 2 * heat_row_padding),
        bytes_(stride_ * row_count) {
    for (int y = 0; y < lone_distance; ++y) load(y);
  }

  // For each row in turn from the top.
  ShadeRows around(int y) {
    load(y + lone_distance);
    return {row(y - lone_distance), row(y), row(y + lone_distance)};
  }

 private:
  static constexpr int row_count = 2 * lone_distance + 1;

  std::uint8_t* row(int y) {
    return &bytes_[(y + row_count) % row_count * stride_ + heat_row_padding];
  }

  void load(int y) {
    const std::size_t width = sample_.viewport.width;
    if (y < sample_.viewport.height && contrast_) {
      std::ranges::transform(std::span(&sample_.texels[y * width], width), row(y),
                             [&table = *contrast_](std::uint8_t shade) { return table[shade]; });
    } else if (y < sample_.viewport.height) {
      std::copy_n(&sample_.texels[y * width], width, row(y));
    } else {
      std::fill_n(row(y), width, 0);
    }
  }

  const Sample& sample_;
  std::optional<Contrast::Table> contrast_;
  std::size_t stride_;
  std::vector<std::uint8_t> bytes_;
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
        texels_(sample, stride, contrast),
        states_(sample.is_activity ? activity_heats()
                                   : state_heats_for(look, sample.rule.states())),
        passed_(step.takes_passage && sample.passed.size() == sample.texels.size() ? stride : 0) {
    states_.fading = step.state_fading;
  }

  void heat(int y, std::uint8_t* heats) {
    const ShadeRows rows = texels_.around(y);
    const std::size_t width = sample_.viewport.width;
    if (y < board_.y || y >= board_.bottom()) {
      std::fill_n(heats, 2 * stride_, 0);
    } else if (sample_.viewport.shrink > 0 && !sample_.is_activity) {
      heat_by_density(rows, sample_.viewport.shrink, width, heats);
    } else if (step_.ageing) {
      heat_by_age(rows.shades, *step_.ageing, width, heats);
      if (passed_.empty()) return;
      std::copy_n(&sample_.passed[y * width], width, passed_.data());
      heat_by_passage(passed_.data(), width, heats);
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
  std::vector<std::uint8_t> passed_;  // A padded row.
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
  const TintedRamp colours = step.hue_seconds ? tinted_ramp_for(*look.theme, zoomed_out, step.gain)
                                              : TintedRamp{ramp_for(look, zoomed_out, step.gain)};
  if (!step.hue_seconds) hues_.reset();
  if (step.hue_seconds && !hues_) hues_.emplace();
  HueMap* const hues = hues_ ? &*hues_ : nullptr;
  if (hues != nullptr) hues->begin(sample, colours.wheel, step.hue_seconds.value_or(0));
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

double HeatMap::mean_light(const Look& look) const {
  const bool zoomed_out = viewport_.shrink > 0;
  const TintedRamp colours =
      hues_ ? tinted_ramp_for(*look.theme, zoomed_out) : TintedRamp{ramp_for(look, zoomed_out)};
  // A tint fills about two channels.
  const auto sum_at = [&, &ramp = colours.ramp](int knot) {
    return ramp.red[knot] + ramp.green[knot] + ramp.blue[knot] +
           (colours.tinting.darkens ? -2 : 2) * colours.tinting.strength[knot];
  };
  // An odd stride, so that it does not keep meeting the same part of a regular pattern.
  const int stride = static_cast<int>(std::sqrt(viewport_.texel_count() / 16384)) | 1;
  double light = 0;
  double count = 0;
  for (int y = 0; y < viewport_.height; y += stride) {
    const std::uint8_t* const shown = &rows_[(2 * y + 1) * stride_];
    for (int x = y % stride; x < viewport_.width; x += stride, ++count)
      light += std::abs(sum_at(std::min(shown[x] + 8, 255) / heat::per_knot) - sum_at(0));
  }
  return count > 0 ? light / count : 0;
}

}  // namespace petri
