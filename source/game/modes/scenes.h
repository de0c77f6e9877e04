#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "game/board/feeder.h"
#include "life/new_board.h"

namespace petri {

// Something to watch.
struct Scene {
  enum class CameraMove { None, Drift, Follow };

  std::string_view name;  // As --scene takes it, so none may ever change.
  std::string_view title;
  std::string_view summary;
  std::string_view rule;
  Pattern (*start)(CellSize board, std::uint64_t seed);
  double speed = 60;
  std::string_view theme;
  int cell_size_px = 2;
  // A scene that is fed never ends, and so is lively enough for ambient mode.
  std::optional<FeedingStyle> feeding;
  // A scene that the camera follows is on the plane, and any other on a torus that fits the window.
  CameraMove camera = CameraMove::None;

  NewBoard board(CellSize window_cells, std::uint64_t seed) const;
};

std::span<const Scene> scenes();
// By name or title, in any letter case. Null if there is none.
const Scene* find_scene(std::string_view name);

}  // namespace petri
