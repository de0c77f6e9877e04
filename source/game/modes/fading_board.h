#pragma once

#include "editor/camera.h"
#include "render/theme.h"
#include "simulation/frame.h"

namespace petri {

// The board from before a scene, which runs on while it fades away.
struct FadingBoard {
  const Frame* frame = nullptr;
  Camera camera;
  Look look;
  double opacity = 1;
};

}  // namespace petri
