#pragma once

#include "editor/tools.h"
#include "session/history/feeding.h"

namespace petri {

// How a board is kept alive. Sources drift over it like comets. Each clears the cells ahead of it,
// which brings change to a board that is full, and sheds sparks of soup.
struct FeedingStyle {
  int sources = 7;
  double size = 1;    // Of a source, times the usual.
  double sparks = 1;  // How many, times the usual.
  double spark_density = 0.45;
  double clearing = 1;  // How widely a source clears its way, times the usual.
  double sweeping = 1;  // How widely a fast source clears its wake, times the usual.
  Symmetry symmetry = Symmetry::None;

  friend bool operator==(const FeedingStyle&, const FeedingStyle&) = default;
};

// The sources stay within `area`, or the middle of one that is vast.
Feeder feeder_over(const CellRect& area, const FeedingStyle& style, std::uint64_t seed);

}  // namespace petri
