#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "editor/camera.h"
#include "game/board/appearance.h"
#include "game/board/feeder.h"
#include "life/new_board.h"

namespace petri {

// A slow move of the camera. A zoom of 1 is the scene's own cell size.
struct CameraPath {
  double first_zoom = 1;
  double last_zoom = first_zoom;
  double zooming_seconds = 30;
  // Cells a second, and where it starts.
  double drift_x = 0;
  double drift_y = 0;
  double x = 0.5;
  double y = 0.5;
  double lag = 0;  // How far left of that point it looks, as a share of the window.

  // With the zoom in place of the cell's size. It ends with its zoom, or else zooms to and fro.
  Glide at(double seconds, bool ends) const;
};

// Something to watch.
struct Scene {
  std::string_view name;  // As --scene takes it, so none may ever change.
  std::string_view title;
  std::string_view summary;
  std::string_view rule;
  Pattern (*start)(CellSize board, std::uint64_t seed);
  double speed = 60;
  std::string_view theme;
  int cell_size_points = 2;
  SceneLook look;
  std::optional<FeedingStyle> feeding;
  std::optional<CameraPath> camera;
  std::optional<double> lasts_seconds;  // Then it starts again.
  bool is_on_plane = false;             // Or else on a torus that fits the window.

  // Whether it is one for ambient mode, which has no use for a bright screen.
  bool is_lively() const;
  NewBoard board(CellSize window_cells, std::uint64_t seed) const;
};

std::span<const Scene> scenes();
// By name or title, in any letter case. Null if there is none.
const Scene* find_scene(std::string_view name);

}  // namespace petri
