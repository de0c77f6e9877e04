#include "engines/byte_grid/byte_plane.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engines/byte_grid/byte_areas.h"
#include "engines/limits.h"
#include "life/parts.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "life/pattern_size.h"

namespace petri {
namespace {

// With the shares of the map and the allocator.
constexpr double byte_tile_bytes = sizeof(ByteTileMap::Entry) + 160;

// The tile's cells that lie in `area`, as a rectangle counted from its corner.
CellRect byte_tile_part(const ByteTileMap::Entry& entry, int phase, const CellRect& area) {
  const CellRect part = byte_tile_bounds(entry, phase).intersected(area);
  return CellRect::at(part.corner() - byte_tile_corner(entry), part.size());
}

}  // namespace

SlicedEngine::Slice BytePlane::step_slice() {
  if (areas_done_ == 0) {
    areas_ = byte_areas_to_step(tiles_, phase_, rule().reach(), topology());
    for (const CellRect& area : areas_) add_tiles_under(area);
  }
  const std::size_t first = areas_done_;
  std::size_t end = first;
  std::int64_t cells = 0;
  for (; end < areas_.size() && (cells < slice_cells() / 2 || end < first + workers().threads());
       ++end) {
    cells += areas_[end].width * areas_[end].height + ByteTile::area;
  }
  sum_over(static_cast<std::int64_t>(end - first), cells, [&](std::int64_t at) {
    step_byte_area(byte_rule(), tiles_, phase_, areas_[first + at], topology());
    return 0;
  });
  areas_done_ = end;
  if (end < areas_.size()) return {cells, static_cast<double>(end) / areas_.size()};
  end_generation();
  return {cells, 1};
}

void BytePlane::end_generation() {
  areas_done_ = 0;
  for (const auto& entry : tiles_) {
    if (!CellRect::everything().contains(byte_tile_bounds(*entry, 1 - phase_)))
      refuse_to_leave_range();
  }
  population_ = finish_byte_areas(tiles_, phase_);
  phase_ = 1 - phase_;
  // Not every generation, since many an empty tile is soon needed again.
  if (++steps_ % 16 == 0)
    tiles_.erase_if([](const ByteTileMap::Entry& entry) { return entry.tile.is_idle(); });
}

std::optional<BigCount> BytePlane::odd_population() {
  std::uint64_t population = 0;
  for (const auto& entry : tiles_)
    population += count_byte_rows(entry->tile.cells(phase_), ByteTile::whole.size(), 1);
  return population;
}

void BytePlane::sample(const Viewport& viewport, std::span<std::uint8_t> texels) {
  std::fill_n(texels.begin(), viewport.texel_count(), 0);
  const CellRect cells = viewport.cells();
  // A tube's texels start at its edge, and so need not fit the tiles.
  if (viewport.shrink > 0 && topology().is_tube())
    return petri::sample(copy(cells), viewport, texels);
  const bool texels_hold_tiles = viewport.shrink >= Block::level;
  std::vector<std::uint64_t> populations(texels_hold_tiles ? viewport.texel_count() : 0);
  for (const auto& entry : tiles_) {
    const CellRect seen = byte_tile_bounds(*entry, phase_).intersected(cells);
    if (seen.empty()) continue;
    if (texels_hold_tiles) {
      const CellPoint texel = viewport.texel_of(seen.corner());
      const std::size_t at = texel.y * viewport.width + texel.x;
      populations[at] += entry->tile.phases[phase_].population;
      texels[at] = density_shade(static_cast<double>(populations[at]), viewport.shrink);
      continue;
    }
    const std::int64_t whole_texels = -(std::int64_t{1} << viewport.shrink);
    const CellRect area = seen.united({seen.x & whole_texels, seen.y & whole_texels, 1, 1});
    const ByteRows rows = entry->tile.cells(phase_).from(area.corner() - byte_tile_corner(*entry));
    sample_byte_rows(rows, area, viewport, texels);
  }
}

Pattern BytePlane::copy(const CellRect& area) {
  std::vector<PlacedLeaf> leaves;
  for (ByteTileMap::Entry* const entry : tiles_near(area)) {
    const CellRect part = byte_tile_part(*entry, phase_, area);
    if (part.empty()) continue;
    Block block = read_byte_block(entry->tile.cells(phase_), part, rule().states() > 2);
    leaves.push_back({byte_tile_corner(*entry), PatternNode::leaf(std::move(block))});
  }
  return pattern_from_leaves(std::move(leaves));
}

std::vector<ByteTileMap::Entry*> BytePlane::tiles_near(const CellRect& area) const {
  std::vector<ByteTileMap::Entry*> near;
  if (CellSize{area.width / ByteTile::side + 2, area.height / ByteTile::side + 2}.area() >
      static_cast<double>(tiles_.size())) {
    for (const auto& entry : tiles_) near.push_back(entry.get());
    return near;
  }
  for (std::int64_t y = area.y >> Block::level; y * ByteTile::side < area.bottom(); ++y) {
    for (std::int64_t x = area.x >> Block::level; x * ByteTile::side < area.right(); ++x) {
      if (ByteTileMap::Entry* const entry = tiles_.find({x, y})) near.push_back(entry);
    }
  }
  return near;
}

std::vector<CellRect> BytePlane::parts() {
  std::vector<CellPoint> corners;
  for (const auto& entry : tiles_) {
    if (entry->tile.phases[phase_].population != 0) corners.push_back(byte_tile_corner(*entry));
  }
  return parts_holding(std::move(corners), topology().rect());
}

EngineLoad BytePlane::load() {
  const auto cells = static_cast<double>(tiles_.size() * ByteTile::area);
  return {cells, cells};
}

EngineStats BytePlane::stats() {
  return {byte_engine.name, population_,
          static_cast<std::uint64_t>(tiles_.size() * byte_tile_bytes)};
}

CellRect BytePlane::bounds() {
  CellRect found;
  for (const auto& entry : tiles_) found = found.united(byte_tile_bounds(*entry, phase_));
  return found.empty() ? CellRect{} : found;
}

double BytePlane::snapshot_bytes() {
  PatternSizeEstimate estimate;
  for (const auto& entry : tiles_) {
    if (entry->tile.phases[phase_].population == 0) continue;
    estimate.add_blocks(byte_tile_corner(*entry), 1, rule().states() > 2);
  }
  return estimate.bytes();
}

void BytePlane::paste(const Pattern& pattern, Blend blend) {
  const Pattern cells = cropped(pattern, topology().rect());
  areas_done_ = 0;
  if (blend != Blend::Erase) add_tiles_under(cells);
  const CellRect area = cells.bounds();
  for (const auto& entry : tiles_) {
    const CellPoint corner = byte_tile_corner(*entry);
    if (ByteTile::whole.translated(corner).intersected(area).empty()) continue;
    population_ += entry->tile.blend(phase_, cells.block_at(corner), blend);
  }
}

void BytePlane::clear(const CellRect& area) {
  areas_done_ = 0;
  for (const auto& entry : tiles_) {
    const CellRect part = byte_tile_part(*entry, phase_, area);
    if (part.empty()) continue;
    const Block doomed = read_byte_block(entry->tile.cells(phase_), part, false);
    population_ += entry->tile.blend(phase_, doomed, Blend::Erase);
  }
  if (population_ == 0) tiles_ = {};
}

void BytePlane::fill(const Soup& /*soup*/, const Checkpoint& /*checkpoint*/) {
  refuse_to_fill_the_plane();
}

// Asking the system is slow, so room is approved some way ahead, though never past the budget.
void BytePlane::require_room_for(double tiles) {
  if (tiles <= approved_tiles_) return;
  const double budget_tiles = static_cast<double>(setup().memory_budget_bytes) / byte_tile_bytes;
  double ahead = tiles + std::clamp(tiles, 64.0, 2048.0);
  if (budget_tiles > 0) ahead = std::max(tiles, std::min(ahead, std::floor(budget_tiles)));
  require_room(ahead * byte_tile_bytes, tiles_.size() * byte_tile_bytes,
               "the pattern at a byte a cell", "try a smaller pattern or more memory");
  approved_tiles_ = ahead;
}

void BytePlane::add_tiles_under(const Pattern& cells) {
  // A macrocell file may stand for more blocks than could ever be visited.
  require_room_for(cells.block_count());
  cells.for_each_block([&](CellPoint corner, const Block& /*block*/) {
    add_tiles_under(CellRect::at(corner, {Block::side, Block::side}));
  });
}

void BytePlane::add_tiles_under(const CellRect& area) {
  const CellRect indexes = byte_tiles_under(area);
  for (std::int64_t at = 0; at < indexes.width * indexes.height; ++at) {
    require_room_for(tiles_.size() + 1.0);
    tiles_.obtain({indexes.x + at % indexes.width, indexes.y + at / indexes.width});
  }
}

}  // namespace petri
