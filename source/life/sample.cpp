#include "life/sample.h"

#include <algorithm>
#include <functional>
#include <span>

namespace petri {
namespace {

// Moves the corner up and left until it is a whole number of texels from `origin`.
Viewport on_grid_through(CellPoint origin, Viewport viewport) {
  const std::int64_t mask = (std::int64_t{1} << viewport.shrink) - 1;
  const CellPoint offset = wrapping_difference(viewport.corner, origin);
  viewport.corner = wrapping_difference(viewport.corner, {offset.x & mask, offset.y & mask});
  return viewport;
}

CellPoint last_texel_of(const CellRect& area, const Viewport& viewport) {
  return viewport.texel_of({area.right() - 1, area.bottom() - 1});
}

// Texels that show cells which are next to each other on the board.
struct TexelSpan {
  int first_texel = 0;
  int count = 0;
  std::int64_t first_cell = 0;
};

// One axis of a view. `period` is 0 if it does not wrap.
struct ViewAxis {
  std::int64_t corner;
  int texels;
  int shrink;
  std::int64_t board_start;
  std::int64_t period;

  // They cover one lap at most.
  std::vector<TexelSpan> spans() const {
    if (period == 0) return {{0, texels, corner}};
    const std::int64_t lap_texels = ceil_div(period, std::int64_t{1} << shrink);
    const std::int64_t into_lap = floor_mod(corner - board_start, period);
    const auto shown = static_cast<int>(std::min<std::int64_t>(texels, lap_texels));
    const auto before_seam =
        static_cast<int>(std::min<std::int64_t>(shown, lap_texels - (into_lap >> shrink)));
    std::vector<TexelSpan> found{{0, before_seam, board_start + into_lap}};
    if (before_seam < shown) found.push_back({before_seam, shown - before_seam, board_start});
    return found;
  }
};

// Fills the texels right of and below the first `columns` and `rows` with copies of those.
void repeat_laps(std::vector<std::uint8_t>& texels, std::size_t width, int columns, int rows) {
  for (std::size_t row = 0; row < rows * width; row += width) {
    for (std::size_t x = columns; x < width; ++x) texels[row + x] = texels[row + x - columns];
  }
  for (std::size_t at = rows * width; at < texels.size(); ++at)
    texels[at] = texels[at - rows * width];
}

// Fills `texels` for the sample's viewport, with a call of `take` for each piece between seams.
void sample_laps(const Sample& sample, const CellRect& board, std::vector<std::uint8_t>& texels,
                 const std::function<void(const Viewport&, std::span<std::uint8_t>)>& take) {
  const Viewport& whole = sample.viewport;
  texels.resize(whole.texel_count());
  if (texels.empty()) return;
  const std::vector<TexelSpan> across =
      ViewAxis{whole.corner.x, whole.width, whole.shrink, board.x, sample.period.width}.spans();
  const std::vector<TexelSpan> down =
      ViewAxis{whole.corner.y, whole.height, whole.shrink, board.y, sample.period.height}.spans();

  std::vector<std::uint8_t> scratch;
  for (const TexelSpan& y : down) {
    for (const TexelSpan& x : across) {
      const Viewport piece{{x.first_cell, y.first_cell}, x.count, y.count, whole.shrink};
      const std::span<std::uint8_t> target =
          std::span(texels).subspan(std::size_t{1} * y.first_texel * whole.width);
      if (piece.width == whole.width) {
        take(piece, target.first(piece.texel_count()));
        continue;
      }
      scratch.resize(piece.texel_count());
      take(piece, scratch);
      for (std::size_t row = 0; row < scratch.size() / x.count; ++row) {
        std::copy_n(&scratch[row * x.count], x.count, &target[row * whole.width + x.first_texel]);
      }
    }
  }
  repeat_laps(texels, whole.width, across.back().first_texel + across.back().count,
              down.back().first_texel + down.back().count);
}

}  // namespace

CellRect Sample::texels_on_board() const {
  const CellRect cells = viewport.cells().intersected(board);
  if (cells.empty()) return {};
  return CellRect::spanning(viewport.texel_of(cells.corner()),
                            viewport.texel_of({cells.right() - 1, cells.bottom() - 1}));
}

void take_sample(Engine& engine, const View& view, Sample& sample) {
  const Topology& topology = engine.topology();
  CellPoint origin = topology.origin();
  sample.board = topology.rect();
  sample.period = {};
  const auto wrap = [](std::int64_t corner, std::int64_t& lap_start, std::int64_t& board_start,
                       std::int64_t& board_side) {
    const std::int64_t period = board_side;
    lap_start = corner - floor_mod(corner - board_start, period);
    board_start = CellRect::everything().x;
    board_side = CellRect::everything().width;
    return period;
  };
  const CellPoint corner = view.viewport.corner;
  if (view.wraps_x && topology.is_plain_torus()) {
    sample.period.width = wrap(corner.x, origin.x, sample.board.x, sample.board.width);
  }
  if (view.wraps_y && topology.is_plain_torus()) {
    sample.period.height = wrap(corner.y, origin.y, sample.board.y, sample.board.height);
  }
  sample.viewport = on_grid_through(origin, view.viewport);
  sample.rule = engine.rule();
  sample.generation = engine.generation();
  sample.is_activity = false;
  sample_laps(sample, topology.rect(), sample.texels,
              [&](const Viewport& piece, auto texels) { engine.sample(piece, texels); });
}

bool sample_activity(Engine& engine, const Sample& sample, std::vector<std::uint8_t>& shades) {
  bool is_known = false;
  sample_laps(sample, engine.topology().rect(), shades, [&](const Viewport& piece, auto texels) {
    is_known = engine.sample_activity(piece, texels);
  });
  return is_known;
}

void unite_texels(std::span<const std::uint8_t> more, std::span<std::uint8_t> all) {
  std::ranges::transform(more, all, all.begin(), std::bit_or<std::uint8_t>());
}

void shade_differences(std::span<const std::uint8_t> one, std::span<const std::uint8_t> other,
                       std::span<std::uint8_t> shades) {
  std::ranges::transform(
      one, other, shades.begin(),
      [](std::uint8_t a, std::uint8_t b) -> std::uint8_t { return a != b ? 255 : 0; });
}

void shade_activity(std::span<const std::uint8_t> shades, Sample& sample) {
  std::ranges::transform(sample.texels, shades, sample.texels.begin(),
                         [](std::uint8_t cells, std::uint8_t shade) -> std::uint8_t {
                           return shade > 0 ? 2 + shade * (Sample::most_active - 1) / 256
                                            : std::min<int>(cells, 1);
                         });
  sample.is_activity = true;
}

Viewport viewport_on_grid(const CellRect& area, CellPoint origin, int shrink) {
  Viewport viewport = on_grid_through(origin, {.corner = area.corner(), .shrink = shrink});
  const CellPoint last = last_texel_of(area, viewport);
  viewport.width = static_cast<int>(last.x) + 1;
  viewport.height = static_cast<int>(last.y) + 1;
  return viewport;
}

Viewport viewport_over(const CellRect& area, const Topology& topology, int max_width,
                       int max_height) {
  if (area.empty()) return {};
  for (int shrink = 0;; ++shrink) {
    const CellPoint last = last_texel_of(
        area, on_grid_through(topology.origin(), {.corner = area.corner(), .shrink = shrink}));
    if ((last.x < max_width && last.y < max_height) || shrink == Viewport::max_shrink)
      return viewport_on_grid(area, topology.origin(), shrink);
  }
}

}  // namespace petri
