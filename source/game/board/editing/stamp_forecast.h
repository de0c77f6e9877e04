#pragma once

#include "life/edit.h"

namespace petri {

// What a stamp will do to a board that is otherwise left alone.
struct StampForecast {
  // Every cell that will at some time be there because of it, for a few hundred generations or
  // until a collision has ended.
  Pattern path;
  // How the collision ends, if there is one and it does: the cells that are new, and that are gone.
  Pattern made;
  Pattern destroyed;
};

// The part of a board that a forecast needs.
struct StampSite {
  World world;
  CellRect area = CellRect::everything();  // Nothing is known of the cells outside it.
};

// All of a small board, or else a few hundred cells each way. Throws an Error if the stamp's images
// lie too far apart.
StampSite site_of(const Edit& stamp, Engine& engine, const Checkpoint& checkpoint = {});

// Where a board `is_running`, what the stamp does to anything but ash depends on the moment of the
// click, so its path ends there. One that grows large has a short path.
StampForecast forecast_of(const Edit& stamp, const StampSite& site, bool is_running,
                          const Checkpoint& checkpoint = {});

}  // namespace petri
