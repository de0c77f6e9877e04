#include "simulation/runner/activity_watch.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engines/catalogue.h"
#include "life/differences.h"
#include "life/edit.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

constexpr double most_cells_to_run = 1 << 22;
constexpr int generations_ahead = 2;

Pattern cells_about_to_change(const World& world, const Workers& workers) {
  const EngineOptions options{direct_engine_for(world.rule, world.topology), workers};
  return differences(world.cells, advanced(world, generations_ahead, options).cells);
}

// At the coordinates of `area`, which may lie across seams. Nothing if there are too many to run.
std::optional<Pattern> changing_cells_in(const CellRect& area, Engine& engine, double board_bytes) {
  constexpr double most_board_bytes = 1 << 20;
  const Topology& topology = engine.topology();
  if (topology.is_bounded() && topology.size.area() <= most_cells_to_run) {
    const Pattern on_board = cells_about_to_change(engine.snapshot(), engine.workers());
    Pattern in_area;
    for (const auto& [piece, offset] : pieces_on_board(area, topology)) {
      const Pattern part = cropped(on_board, piece.translated(offset));
      in_area = blended(in_area, part.translated(CellPoint{} - offset), Blend::Or);
    }
    return in_area;
  }
  const int reach = generations_ahead * engine.rule().reach();
  const CellRect inner = area.intersected(CellRect::everything().grown(-2 * reach));
  if (inner.empty() || (inner.size().area() > most_cells_to_run && board_bytes > most_board_bytes))
    return std::nullopt;
  const Pattern cells = copy_across_seams(engine, inner.grown(reach));
  if (cells.block_count() * Block::side * Block::side > 2 * most_cells_to_run) return std::nullopt;
  const World world{engine.rule(), Topology::plane(), engine.generation(), cells};
  return cropped(cells_about_to_change(world, engine.workers()), inner);
}

}  // namespace

void ActivityWatch::convert(Engine& engine, double board_bytes, Sample& sample) {
  const bool has_moved = std::exchange(viewport_, sample.viewport) != sample.viewport;
  if (has_moved) past_ = {};
  const bool is_new = std::exchange(revision_, sample.revision) != sample.revision || has_moved;
  if (is_new && !sample.texels.empty() && !look_ahead(engine, board_bytes, sample) &&
      !ask_engine(engine, sample))
    compare_with_past(sample);
  shade_activity(shades_, sample);
}

// What an engine knows may be coarser than a texel.
bool ActivityWatch::ask_engine(Engine& engine, const Sample& sample) {
  if (!sample_activity(engine, sample, shades_)) return false;
  std::ranges::transform(
      shades_, sample.texels, shades_.begin(),
      [](std::uint8_t shade, std::uint8_t cells) -> std::uint8_t { return cells > 0 ? shade : 0; });
  return true;
}

bool ActivityWatch::look_ahead(Engine& engine, double board_bytes, const Sample& sample) {
  const std::optional<Pattern> changing =
      changing_cells_in(sample.viewport.cells().intersected(sample.board), engine, board_bytes);
  if (!changing) return false;
  shades_.resize(sample.texels.size());
  petri::sample(*changing, sample.viewport, shades_);
  for (std::uint8_t& shade : shades_) shade = shade > 0 ? 255 : 0;
  return true;
}

void ActivityWatch::compare_with_past(const Sample& sample) {
  std::vector<std::uint8_t>& past = past_[sample.generation.is_odd() ? 1 : 0];
  shades_.assign(sample.texels.size(), 0);
  if (!past.empty()) shade_differences(past, sample.texels, shades_);
  past = sample.texels;
}

}  // namespace petri
