#pragma once

#include "game/board/labels/label_layout.h"
#include "render/theme.h"
#include "ui/graphics/canvas.h"

namespace petri {

// Draws labels and arrows over the board, within the canvas's present pass.
void draw_annotations(Canvas& canvas, const ShownAnnotations& shown, const Theme& theme,
                      const PixelRect& area);

}  // namespace petri
