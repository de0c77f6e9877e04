#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "base/geometry.h"

namespace petri {

// The tiles of the plane that are in use, each linked to those around it so that a step needs no
// look-ups. An index counts tiles, not cells. Entries never move in memory.
template <typename Tile>
class TileMap {
 public:
  struct Entry {
    CellPoint index;
    // The 3x3 tiles around this one, row by row, with itself in the middle. Null where none is.
    std::array<Entry*, 9> around{};
    Tile tile{};
  };

  static constexpr CellPoint offset_of(int direction) {
    return {direction % 3 - 1, direction / 3 - 1};
  }

  // In the order in which they were added.
  std::size_t size() const { return entries_.size(); }
  Entry& operator[](std::size_t position) const { return *entries_[position]; }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

  Entry* find(CellPoint index) const {
    const auto found = by_index_.find(index);
    return found == by_index_.end() ? nullptr : found->second;
  }

  // Adds the tile if it is missing.
  Entry& obtain(CellPoint index) {
    if (Entry* const found = find(index)) return *found;
    Entry& entry = *entries_.emplace_back(std::make_unique<Entry>());
    entry.index = index;
    by_index_.emplace(index, &entry);
    for (int direction = 0; direction < 9; ++direction) {
      Entry* const other = find(index + offset_of(direction));
      entry.around[direction] = other;
      if (other != nullptr) other->around[8 - direction] = &entry;
    }
    return entry;
  }

  template <typename Predicate>
  void erase_if(Predicate unwanted) {
    std::erase_if(entries_, [&](const std::unique_ptr<Entry>& entry) {
      if (!unwanted(*entry)) return false;
      for (int direction = 0; direction < 9; ++direction) {
        if (Entry* const other = entry->around[direction]) other->around[8 - direction] = nullptr;
      }
      by_index_.erase(entry->index);
      return true;
    });
  }

 private:
  std::vector<std::unique_ptr<Entry>> entries_;
  std::unordered_map<CellPoint, Entry*, CellPointHash> by_index_;
};

}  // namespace petri
