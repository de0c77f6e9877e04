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

void HeatMap::paint(const Sample& sample, const Look& look, const std::optional<Ageing>& ageing,
                    const Smoothing& smoothing, PixelRows pixels, double gain) {
  if (sample.texels.empty()) return;
  const std::size_t width = viewport_.width;
  const Ramp ramp = ramp_for(look, viewport_.shrink > 0 || sample.is_activity, gain);
  const StateHeats state_heats =
      sample.is_activity ? activity_heats() : state_heats_for(look, sample.rule.states());
  const std::vector<std::uint32_t> own_colours =
      own_colours_for(look, sample.is_activity ? Rule() : sample.rule);
  const CellRect board = sample.texels_on_board();
  const std::vector<std::uint32_t> off_board(width, look.theme->off_board.pixel());
  PaddedRows texels(sample, stride_, contrast_.follow(sample));

  for (int y = 0; y < viewport_.height; ++y) {
    const ShadeRows rows = texels.around(y);
    std::uint8_t* const heats = &rows_[2 * stride_ * y];
    auto* const out = static_cast<std::uint8_t*>(pixels.first_row) + y * pixels.pitch_bytes;
    const auto paint_off_board = [&](std::size_t from, std::size_t to) {
      std::memcpy(out + from * sizeof(off_board[0]), off_board.data(),
                  (to - from) * sizeof(off_board[0]));
    };
    if (y < board.y || y >= board.bottom()) {
      std::fill_n(heats, 2 * stride_, 0);
      paint_off_board(0, width);
      continue;
    }
    if (viewport_.shrink > 0 && !sample.is_activity) {
      heat_by_density(rows, viewport_.shrink, width, heats);
    } else if (ageing) {
      heat_by_age(rows.shades, *ageing, width, heats);
    } else {
      heat_by_state(rows.shades, state_heats, width, heats);
    }
    const std::size_t last_row = viewport_.height - 1;
    const std::uint8_t* next = &rows_[2 * stride_ * std::min<std::size_t>(y + 1, last_row)];
    const std::uint8_t* next_texels =
        &sample.texels[width * std::min<std::size_t>(y + 1 + lone_distance, last_row)];
    show_heat({heats, heats + stride_, out, {next, next + stride_, next_texels}}, smoothing, ramp,
              width);
    for (std::size_t x = 0; !own_colours.empty() && viewport_.shrink == 0 && x < width; ++x) {
      std::memcpy(out + x * sizeof(own_colours[0]), &own_colours[rows.shades[x]],
                  sizeof(own_colours[0]));
    }
    paint_off_board(0, board.x);
    paint_off_board(board.right(), width);
  }
}

double HeatMap::mean_light(const Look& look) const {
  const Ramp ramp = ramp_for(look, viewport_.shrink > 0);
  const auto sum_at = [&](int knot) { return ramp.red[knot] + ramp.green[knot] + ramp.blue[knot]; };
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
