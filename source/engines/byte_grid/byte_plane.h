#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engines/byte_grid/byte_tile.h"
#include "engines/byte_grid/sliced_engine.h"

namespace petri {

// The byte engine on the unbounded plane: a ByteTile wherever there are cells or may soon be.
class BytePlane final : public SlicedEngine {
 public:
  using SlicedEngine::SlicedEngine;

  void sample(const Viewport& viewport, std::span<std::uint8_t> texels) override;
  Pattern copy(const CellRect& area) override;
  std::vector<CellRect> parts() override;
  EngineLoad load() override;
  EngineStats stats() override;
  CellRect bounds() override;
  double snapshot_bytes() override;
  void paste(const Pattern& cells, Blend blend) override;
  void clear(const CellRect& area) override;
  void fill(const Soup& soup, const Checkpoint& checkpoint) override;

 private:
  Slice step_slice(std::uint64_t most_generations) override;

  // At least those that meet `area`.
  std::vector<ByteTileMap::Entry*> tiles_near(const CellRect& area) const;
  void require_room_for(double tiles);
  void add_tiles_in_reach();
  void add_tiles_under(const Pattern& cells);
  void discard_next_generation();

  ByteTileMap tiles_;
  int phase_ = 0;
  std::uint64_t steps_ = 0;
  // There is known to be memory for this many tiles.
  double approved_tiles_ = 0;
  // How much of the next generation has been made.
  std::size_t next_tiles_ = 0;
  std::uint64_t next_population_ = 0;
};

}  // namespace petri
