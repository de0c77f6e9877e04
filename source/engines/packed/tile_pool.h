#pragma once

#include <cstdint>
#include <vector>

#include "base/os/memory.h"
#include "engines/packed/tile.h"

namespace petri::packed {

// Hands out zeroed memory for tiles, and counts how much of it is resident.
class TilePool {
 public:
  // A budget of zero leaves the limit to the system.
  TilePool(int planes, std::uint64_t budget_bytes)
      : planes_(planes), tile_bytes_(tile_bytes(planes)), budget_bytes_(budget_bytes) {}

  // Readies huge pages for `tiles` that will be written all over. Throws MemoryError.
  void reserve_dense(std::size_t tiles);
  // Gives the tile its layers. Throws MemoryError.
  void equip(Tile& tile);
  // Takes back the layers of a tile that holds no cells.
  void reclaim(const Tile& tile);
  // Makes ready for writing some rows of squares, given a bit each. Throws MemoryError.
  void touch(Tile& tile, std::uint32_t pages);
  // Throws MemoryError unless `bytes` more would fit.
  void check_room(double bytes) const;

  std::uint64_t resident_bytes() const { return resident_bytes_; }

 private:
  struct Slot {
    std::uint8_t* bytes;
    std::uint32_t resident_pages;
  };

  void add_slab(std::size_t tiles, Pages::Use use);
  // Like check_room, but it seldom asks the system.
  void approve(std::uint64_t bytes);

  int planes_;
  std::size_t tile_bytes_;
  std::uint64_t budget_bytes_;
  std::uint64_t resident_bytes_ = 0;
  std::uint64_t checked_up_to_bytes_ = 0;
  std::vector<Pages> slabs_;
  std::vector<Slot> free_;
};

}  // namespace petri::packed
