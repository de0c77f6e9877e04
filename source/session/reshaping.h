#pragma once

#include "base/checkpoint.h"
#include "life/world.h"

namespace petri {

// The cells that the last changes of size left outside a board.
struct CutOff {
  Pattern cells;
  // While there are any: rings_of the board that they and the rest were last whole on.
  CellSize rings;
};

struct CutBoard {
  World world;
  CutOff cut_off;
  CellPoint centred_by;  // How far a pattern from the plane was moved to fit.
};

// The board with a new size or new edges, and the cells that were cut off back on it. Cells keep
// their places, with two exceptions. A pattern from the plane is centred if only that makes it fit.
// And if something lies across the seam of a torus, or would be pushed together there, the torus is
// opened where it is empty, and the cells on the emptier side of that move so as to stay joined to
// the rest.
CutBoard reshaped(const CutBoard& board, const Topology& topology,
                  const Checkpoint& checkpoint = {});

// Whether cells with these bounds are sure to pass loses_no_cell.
bool fits_with_room(const CellRect& bounds, const Rule& rule, const Topology& from,
                    const Topology& to);

// Whether reshaping would keep every cell that is on the board, and push none into another's way.
bool loses_no_cell(const CutBoard& board, const Topology& topology,
                   const Checkpoint& checkpoint = {});

}  // namespace petri
