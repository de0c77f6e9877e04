#pragma once

#include <optional>

#include "editor/camera.h"

namespace petri {

// A link gives its view in cells, which mean the same on any screen.

// Those that are wholly in view. Nothing if that is the board as it opens anyway.
std::optional<CellRect> view_for_link(const Camera& camera);
// As close as shows them all. Some of them must be on the board.
Camera camera_on_view(Camera camera, const CellRect& view);

}  // namespace petri
