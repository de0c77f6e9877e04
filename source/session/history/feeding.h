#pragma once

#include <functional>
#include <memory>

#include "session/document.h"
#include "session/history/poured.h"

namespace petri {

// The stretch of wall-clock time, and of generations, that one feeding stands for.
struct FeedingTime {
  double from_seconds = 0;
  double to_seconds = 0;
  double generations = 1;
};

// Makes the cells that keep a board alive. The same time must always give the same edit, on any
// thread, since History keeps only the time.
using Feeder = std::shared_ptr<const std::function<Edit(const FeedingTime&)>>;

// New life that joins the board as it leaves `generation`. So the board at any generation, and a
// keyframe or change made there, comes before that generation's feeding.
struct Feeding {
  BigCount generation;
  Feeder feeder;  // Null if it is all poured.
  FeedingTime time;
  Poured poured;  // Unlike the feeder's cells, this is the player's work.

  // Seeds the board and advances it one generation, even if it was empty.
  void apply_to(Document& document) const;
};

}  // namespace petri
