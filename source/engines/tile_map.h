#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "base/geometry.h"

namespace petri {

// The tiles of the plane that are in use. An index counts tiles, not cells. Entries never move in
// memory.
template <typename Tile>
class TileMap {
 public:
  struct Entry {
    CellPoint index;
    Tile tile{};
  };

  // In the order in which they were added.
  std::size_t size() const { return entries_.size(); }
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
    return entry;
  }

  template <typename Predicate>
  void erase_if(Predicate unwanted) {
    std::erase_if(entries_, [&](const std::unique_ptr<Entry>& entry) {
      if (!unwanted(*entry)) return false;
      by_index_.erase(entry->index);
      return true;
    });
  }

 private:
  std::vector<std::unique_ptr<Entry>> entries_;
  std::unordered_map<CellPoint, Entry*, CellPointHash> by_index_;
};

}  // namespace petri
