#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "life/edit.h"

namespace petri {

// What the pour tool does along a line. `round` counts the times that it has poured since it was
// pressed. The same arguments must always give the same cells, on any thread, since History keeps
// only those.
struct Spout {
  std::function<Pattern(CellPoint from, CellPoint to, std::uint64_t round)> cells;
  bool clears = false;  // Whether they are erased, and not added.
};

struct PourMove {
  std::shared_ptr<const Spout> spout;
  CellPoint from;
  CellPoint to;
};

// What joins the board at one moment of a pour.
struct Poured {
  std::vector<PourMove> moves;
  std::uint64_t round = 0;

  // `edit`, and then these moves.
  Edit after(Edit edit = {}) const;
};

}  // namespace petri
