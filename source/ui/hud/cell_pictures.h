#pragma once

#include "life/sample.h"
#include "ui/widgets/widgets.h"

namespace petri {

// A sample with no past, stretched over the box.
void draw_cells(Widgets& ui, const Box& box, const Sample& cells, const Look& look);
// The middle of a square sample, with a whole number of pixels to each cell.
void draw_close_up(Widgets& ui, const Box& box, const Sample& cells, const Look& look);

}  // namespace petri
