#include "analysis/area_index.h"

#include <algorithm>
#include <cstdint>

#include "life/edit.h"

namespace petri::analysis {

template <typename Visit>
void AreaIndex::for_each_square(CellRect area, Visit visit) const {
  constexpr int level = 5;
  const auto on_board = [&](const CellRect& part) {
    for (std::int64_t y = part.y >> level; y <= (part.bottom() - 1) >> level; ++y) {
      for (std::int64_t x = part.x >> level; x <= (part.right() - 1) >> level; ++x)
        visit(CellPointHash()({x, y}));
    }
  };
  if (!topology_.is_plain_torus() || topology_.rect().contains(area)) return on_board(area);
  area.width = std::min(area.width, topology_.size.width);
  area.height = std::min(area.height, topology_.size.height);
  for (const BoardPiece& piece : pieces_on_board(area, topology_))
    on_board(piece.area.translated(piece.offset));
}

AreaIndex::AreaIndex(const std::vector<CellRect>& areas, const Topology& topology)
    : topology_(topology) {
  entries_.reserve(2 * areas.size());
  for (std::size_t at = 0; at < areas.size(); ++at)
    for_each_square(areas[at], [&](std::size_t key) { entries_.emplace_back(key, at); });
  std::ranges::sort(entries_);
}

std::vector<std::size_t> AreaIndex::around(const CellRect& area) const {
  std::vector<std::size_t> places;
  for_each_square(area, [&](std::size_t key) {
    for (auto entry = std::ranges::lower_bound(entries_, std::pair(key, std::size_t{0}));
         entry != entries_.end() && entry->first == key; ++entry) {
      places.push_back(entry->second);
    }
  });
  std::ranges::sort(places);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  return places;
}

}  // namespace petri::analysis
