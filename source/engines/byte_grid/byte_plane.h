#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engines/byte_grid/byte_tile.h"
#include "engines/byte_grid/sliced_engine.h"

namespace petri {

// The byte engine on the unbounded plane or a tube: a ByteTile wherever there are cells or may soon
// be.
class BytePlane final : public SlicedEngine {
 public:
  using SlicedEngine::SlicedEngine;

  void sample(const Viewport& viewport, std::span<std::uint8_t> texels) override;
  Pattern copy(const CellRect& area) override;
  std::vector<CellRect> parts() override;
  EngineLoad load() override;
  EngineStats stats() override;
  CellRect bounds() override;
  std::optional<BigCount> odd_population() override;
  double snapshot_bytes() override;
  void paste(const Pattern& pattern, Blend blend) override;
  void clear(const CellRect& area) override;
  void fill(const Soup& soup, const Checkpoint& checkpoint) override;

 private:
  Slice step_slice() override;
  void end_generation();

  // At least those that meet `area`.
  std::vector<ByteTileMap::Entry*> tiles_near(const CellRect& area) const;
  void require_room_for(double tiles);
  void add_tiles_under(const Pattern& cells);
  void add_tiles_under(const CellRect& area);

  ByteTileMap tiles_;
  int phase_ = 0;
  std::uint64_t steps_ = 0;
  // There is known to be memory for this many tiles.
  double approved_tiles_ = 0;
  // Those of the next generation, and how many have been stepped. After an edit it begins again.
  std::vector<CellRect> areas_;
  std::size_t areas_done_ = 0;
};

}  // namespace petri
