#include "engines/packed/tile_pool.h"

#include <fmt/core.h>

#include <bit>

#include "base/error.h"
#include "base/text.h"

namespace petri::packed {

void TilePool::reserve_dense(std::size_t tiles) {
  // Less than a huge page would gain nothing.
  constexpr std::size_t huge_page_tiles = (std::size_t{2} << 20) / tile_bytes;
  if (tiles < huge_page_tiles) return;
  tiles = (tiles + huge_page_tiles - 1) / huge_page_tiles * huge_page_tiles;
  charge(tiles * (tile_bytes + sizeof(Tile)));
  add_slab(tiles, Pages::Use::Dense);
}

void TilePool::equip(Tile& tile) {
  if (free_.empty()) {
    constexpr std::size_t slab_tiles = 16;
    charge(slab_tiles * sizeof(Tile));
    add_slab(slab_tiles, Pages::Use::Sparse);
  }
  tile.layers[0].rows = free_.back().bytes;
  tile.layers[1].rows = free_.back().bytes + layer_bytes;
  tile.resident_pages = free_.back().resident_pages;
  free_.pop_back();
}

void TilePool::reclaim(const Tile& tile) {
  free_.push_back({tile.layers[0].rows, tile.resident_pages});
}

void TilePool::touch(Tile& tile, std::uint32_t pages) {
  const std::uint32_t fresh = pages & ~tile.resident_pages;
  if (fresh == 0) return;
  charge(2 * page_bytes * std::popcount(fresh));
  tile.resident_pages |= fresh;
}

void TilePool::check_room(double bytes) const {
  const double total = static_cast<double>(resident_bytes_) + bytes;
  if (budget_bytes_ != 0 && total > static_cast<double>(budget_bytes_)) {
    throw MemoryError(
        fmt::format("the pattern needs {} and the memory budget is {}; raise --memory",
                    format_bytes(total), format_bytes(static_cast<double>(budget_bytes_))));
  }
  require_memory(bytes, "more room for the pattern", "close other programs or try a smaller one");
}

void TilePool::add_slab(std::size_t tiles, Pages::Use use) {
  std::uint8_t* const bytes = slabs_.emplace_back(tiles * tile_bytes, use).data();
  const std::uint32_t resident = use == Pages::Use::Dense ? UINT32_MAX : 0;
  for (std::size_t slot = tiles; slot-- > 0;)
    free_.push_back({bytes + slot * tile_bytes, resident});
}

void TilePool::charge(std::uint64_t bytes) {
  if (resident_bytes_ + bytes > checked_up_to_bytes_) {
    // Asking the system is slow, so ask for a margin as well.
    std::uint64_t margin = resident_bytes_ / 8 + (std::uint64_t{1} << 19);
    if (budget_bytes_ != 0) {
      margin = std::min(margin, budget_bytes_ - std::min(budget_bytes_, resident_bytes_ + bytes));
    }
    check_room(static_cast<double>(bytes + margin));
    checked_up_to_bytes_ = resident_bytes_ + bytes + margin;
  }
  resident_bytes_ += bytes;
}

}  // namespace petri::packed
