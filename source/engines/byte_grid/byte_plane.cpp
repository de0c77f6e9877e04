#include "engines/byte_grid/byte_plane.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engines/limits.h"
#include "life/parts.h"
#include "life/pattern_builder.h"
#include "life/pattern_size.h"

namespace petri {
namespace {

// With the shares of the map and the allocator.
constexpr double byte_tile_bytes = sizeof(ByteTileMap::Entry) + 160;

CellPoint byte_tile_corner(const ByteTileMap::Entry& entry) {
  return {entry.index.x * ByteTile::side, entry.index.y * ByteTile::side};
}

CellRect byte_tile_bounds(const ByteTileMap::Entry& entry, int phase) {
  return entry.tile.phases[phase].bounds.translated(byte_tile_corner(entry));
}

// The tile's cells that lie in `area`, as a rectangle counted from its corner.
CellRect byte_tile_part(const ByteTileMap::Entry& entry, int phase, const CellRect& area) {
  const CellRect part = byte_tile_bounds(entry, phase).intersected(area);
  return CellRect::at(part.corner() - byte_tile_corner(entry), part.size());
}

}  // namespace

SlicedEngine::Slice BytePlane::step_slice(std::uint64_t /*most_generations*/) {
  const ByteRule& rule = byte_rule();
  if (next_tiles_ == 0) add_tiles_in_reach();
  constexpr std::int64_t cells_a_tile = 4 * ByteTile::area;  // It is copied and compared as well.
  const std::size_t first = next_tiles_;
  const std::int64_t count =
      std::min<std::size_t>(tiles_.size() - first, slice_cells() / cells_a_tile);
  std::atomic<bool> out_of_range = false;
  next_population_ += sum_over(count, count * ByteTile::area, [&](std::int64_t at) {
    ByteTileMap::Entry& entry = tiles_[first + at];
    step_byte_tile(rule, entry, phase_);
    if (!CellRect::everything().contains(byte_tile_bounds(entry, 1 - phase_))) out_of_range = true;
    return entry.tile.phases[1 - phase_].population;
  });
  next_tiles_ += count;
  if (out_of_range) {
    discard_next_generation();
    refuse_to_leave_range();
  }
  const Slice slice{count * cells_a_tile, static_cast<double>(next_tiles_) / tiles_.size()};
  if (next_tiles_ < tiles_.size()) return slice;

  phase_ = 1 - phase_;
  population_ = std::exchange(next_population_, 0);
  next_tiles_ = 0;
  // Not every generation, since many an empty tile is soon needed again.
  if (++steps_ % 16 == 0) {
    tiles_.erase_if([](const ByteTileMap::Entry& entry) { return entry.tile.is_idle(); });
  }
  return slice;
}

void BytePlane::sample(const Viewport& viewport, std::span<std::uint8_t> texels) {
  std::fill_n(texels.begin(), viewport.texel_count(), 0);
  const CellRect cells = viewport.cells();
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
  return parts_holding(std::move(corners), CellRect::everything());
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

void BytePlane::paste(const Pattern& cells, Blend blend) {
  discard_next_generation();
  if (blend != Blend::Erase) add_tiles_under(cells);
  const CellRect area = cells.bounds();
  for (const auto& entry : tiles_) {
    const CellPoint corner = byte_tile_corner(*entry);
    if (ByteTile::whole.translated(corner).intersected(area).empty()) continue;
    population_ += entry->tile.blend(phase_, cells.block_at(corner), blend);
  }
}

void BytePlane::clear(const CellRect& area) {
  discard_next_generation();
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

void BytePlane::add_tiles_in_reach() {
  const std::size_t count = tiles_.size();
  const int reach = rule().reach();
  for (std::size_t position = 0; position < count; ++position) {
    const ByteTileMap::Entry& entry = tiles_[position];
    for (int direction = 0; direction < 9; ++direction) {
      const CellPoint offset = ByteTileMap::offset_of(direction);
      if (entry.around[direction] != nullptr || !entry.tile.reaches(phase_, offset, reach))
        continue;
      require_room_for(tiles_.size() + 1.0);
      tiles_.obtain(entry.index + offset);
    }
  }
}

void BytePlane::add_tiles_under(const Pattern& cells) {
  // A macrocell file may stand for more blocks than could ever be visited.
  require_room_for(cells.block_count());
  cells.for_each_block([&](CellPoint corner, const Block& /*block*/) {
    constexpr int reach = Block::side - 1;
    for (const CellPoint offset : {CellPoint{0, 0}, {reach, 0}, {0, reach}, {reach, reach}}) {
      require_room_for(tiles_.size() + 1.0);
      tiles_.obtain({(corner.x + offset.x) >> Block::level, (corner.y + offset.y) >> Block::level});
    }
  });
}

void BytePlane::discard_next_generation() {
  for (std::size_t at = 0; at < next_tiles_; ++at) tiles_[at].tile.forget_past(phase_);
  next_tiles_ = 0;
  next_population_ = 0;
}

}  // namespace petri
