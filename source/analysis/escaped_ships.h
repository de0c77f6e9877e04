#pragma once

#include <cstdint>
#include <vector>

#include "analysis/course.h"
#include "analysis/objects.h"
#include "engines/soup_plane/soup_plane.h"

namespace petri::analysis {

// Over a third of the work on a soup of Life would go on gliders that have left it. So ships are
// taken off the plane while nothing can touch them, and put back, where they have got to, as soon
// as something could. Times are the soup's generations, and even.
class EscapedShips {
 public:
  // Afterwards the plane can go on for `generations` without the ships that are here.
  void update(SoupPlane& plane, ObjectFinder& finder, std::int64_t now, std::int64_t generations);
  void put_back(SoupPlane& plane, std::int64_t now);
  std::uint64_t population(std::int64_t now) const;

 private:
  struct Ship {
    const Cycle* cycle;
    CellPoint corner;
    std::int64_t start;  // When its first phase was there.

    // The envelope holds all that it covers from `now` to `end`.
    Course course(std::int64_t now, std::int64_t end) const;
    bool is_safe_from(const CellRect& area, std::int64_t now, std::int64_t generations) const;
  };

  // False, with some of them added, unless the cells are all ships that are safe.
  bool add(Cells cells, const CellRect& rest, ObjectFinder& finder, std::int64_t now,
           std::int64_t generations);

  std::vector<Ship> ships_;
  std::int64_t next_try_ = 0;  // At taking more.
};

}  // namespace petri::analysis
