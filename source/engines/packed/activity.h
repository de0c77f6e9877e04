#pragma once

#include <vector>

#include "engines/packed/rhythm.h"
#include "engines/packed/tile_grid.h"

namespace petri::packed {

// Keeps track of where things are happening, so that a burst costs nothing anywhere else.
class Activity {
 public:
  explicit Activity(TileGrid& grid) : grid_(grid) {}

  // Whether the board repeats every two bursts from now on.
  bool is_asleep() const { return changed_tiles_.empty(); }

  // The tile has changed patches.
  void list_as_changed(Tile& tile);
  // The back layer says nothing of the future any more: everything that holds cells must run.
  void wake_all();
  // Only what does not repeat every two generations must. The last burst must have been finished.
  void wake_restless();

  // Marks the squares that the coming burst must compute, making tiles where life may spread, and
  // returns their tiles. If it throws, call wake_all() before the next burst.
  const std::vector<Tile*>& begin_burst();
  // Finds what stays active, and removes tiles that have emptied.
  void end_burst(const Rhythm& rhythm);

 private:
  void let_go_now(const Tile& tile);
  void list_or_let_go(Tile& tile);
  void list_as_awake(Tile& tile);
  void wake_own_squares(Tile& tile);
  void wake_neighbours(const Tile& tile);
  void wake(const CellRect& area);

  TileGrid& grid_;
  std::vector<Tile*> changed_tiles_;  // Those with changed patches.
  std::vector<Tile*> awake_;
};

}  // namespace petri::packed
