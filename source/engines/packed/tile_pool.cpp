#include "engines/packed/tile_pool.h"

#include <algorithm>
#include <bit>

#include "base/error.h"
#include "engines/limits.h"

namespace petri::packed {
namespace {

void require_system_room(double bytes) {
  require_memory(bytes, "more room for the pattern", "close other programs or try a smaller one");
}

}  // namespace

void TilePool::reserve_dense(std::size_t tiles) {
  tiles -= std::min(tiles, free_.size());
  // Less than a huge page would gain nothing.
  const std::size_t huge_page_tiles = ceil_div(2 << 20, static_cast<std::int64_t>(tile_bytes_));
  if (tiles < huge_page_tiles) return;
  tiles = (tiles + huge_page_tiles - 1) / huge_page_tiles * huge_page_tiles;
  add_slab(tiles, Pages::Use::Dense);
}

void TilePool::equip(Tile& tile) {
  if (free_.empty()) {
    const std::size_t slab_tiles = 16 / planes_;
    // `ulimit -v` counts pages that are never written. Leave some of it for saving the cells.
    constexpr std::size_t slabs_between_checks = 4;
    if ((slabs_.size() + 1) % slabs_between_checks == 0) {
      const std::uint64_t coming_bytes = slabs_between_checks * slab_tiles * tile_bytes_;
      const std::uint64_t spare_bytes = coming_bytes / 4 + resident_bytes_ / 8;
      require_system_room(static_cast<double>(coming_bytes + spare_bytes));
    }
    add_slab(slab_tiles, Pages::Use::Sparse);
  }
  tile.layers[0].rows = free_.back().bytes;
  tile.layers[1].rows = free_.back().bytes + tile_bytes_ / 2;
  tile.resident_pages = free_.back().resident_pages;
  free_.pop_back();
}

void TilePool::reclaim(const Tile& tile) {
  free_.push_back({tile.layers[0].rows, tile.resident_pages});
}

void TilePool::touch(Tile& tile, std::uint32_t pages) {
  const std::uint32_t fresh = pages & ~tile.resident_pages;
  if (fresh == 0) return;
  const std::uint64_t cost_bytes = 2 * page_bytes * planes_ * std::popcount(fresh);
  approve(cost_bytes);
  resident_bytes_ += cost_bytes;
  tile.resident_pages |= fresh;
  // A page that is read first is lent as shared zeros, and replacing those interrupts every core.
  for (std::uint32_t left = fresh; left != 0; left &= left - 1) {
    for (const Layer& layer : tile.layers) {
      for (int plane = 0; plane < planes_; ++plane)
        *layer.row(std::countr_zero(left) * square_side, plane) = 0;
    }
  }
}

void TilePool::check_room(double bytes) const {
  require_budget(static_cast<double>(resident_bytes_) + bytes, budget_bytes_, "the pattern");
  require_system_room(bytes);
}

void TilePool::add_slab(std::size_t tiles, Pages::Use use) {
  const bool dense = use == Pages::Use::Dense;
  const std::uint64_t cost_bytes = tiles * (tile_notes_bytes + (dense ? tile_bytes_ : 0));
  approve(cost_bytes);
  std::uint8_t* const bytes = slabs_.emplace_back(tiles * tile_bytes_, use).data();
  resident_bytes_ += cost_bytes;
  const std::uint32_t resident = dense ? UINT32_MAX : 0;
  for (std::size_t slot = tiles; slot-- > 0;)
    free_.push_back({bytes + slot * tile_bytes_, resident});
}

void TilePool::approve(std::uint64_t bytes) {
  if (resident_bytes_ + bytes > checked_up_to_bytes_) {
    // Asking the system is slow, so ask for a margin as well.
    std::uint64_t margin = resident_bytes_ / 8 + (std::uint64_t{1} << 19);
    if (budget_bytes_ != 0) {
      margin = std::min(margin, budget_bytes_ - std::min(budget_bytes_, resident_bytes_ + bytes));
    }
    check_room(static_cast<double>(bytes + margin));
    checked_up_to_bytes_ = resident_bytes_ + bytes + margin;
  }
}

}  // namespace petri::packed
