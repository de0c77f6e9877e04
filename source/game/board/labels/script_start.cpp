#include "game/board/labels/script_start.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

namespace petri {

BoardSetup setup_by_script(BoardSetup setup, const BoardStart& start, const GameOptions& flags) {
  constexpr double usual_steps_per_second = 60;
  constexpr double longest_step = 1 << 20;
  if (setup.view || start.keeps_view) return setup;
  const ScriptStart script = read_viewer_script(start.board.facts.info.comments).start;
  if (script.follows_pattern && !start.view && !start.zoom_px) setup.is_following = true;
  if (flags.speed || start.names_pace || !(script.steps_per_second || script.step)) return setup;
  const double step = std::clamp(std::floor(script.step.value_or(1)), 1.0, longest_step);
  setup.step = static_cast<std::uint64_t>(step);
  setup.speed = std::clamp(script.steps_per_second.value_or(usual_steps_per_second) * step,
                           slowest_speed, fastest_capped_speed);
  setup.is_top_speed = false;
  return setup;
}

bool script_names_pace(const PatternInfo& info) {
  const ScriptStart script = read_viewer_script(info.comments).start;
  return script.steps_per_second || script.step;
}

Camera camera_by_script(const Camera& camera, const ScriptStart& script, const BoardStart& start,
                        double pixels_per_point) {
  const bool names_zoom = script.zoom && !start.zoom_px;
  if (!names_zoom && !script.x && !script.y) return camera;
  const Zoom zoom = names_zoom ? Zoom::nearest(*script.zoom * pixels_per_point) : camera.zoom();
  const CellRect bounds = start.board.bounds();
  const bool is_plane = camera.topology().is_plane();

  // The script counts the corners of cells, and a ScriptPoint their middles.
  const auto looking_at = [&](std::optional<double> x, std::optional<double> y) {
    const auto along = [&](std::optional<double> named, std::int64_t first, std::int64_t count) {
      if (!named) return std::pair(first + count / 2, count % 2 == 0 ? -0.5 : 0.0);
      return std::pair(is_plane ? count / 2 : 0, *named - 0.5);
    };
    const auto [column, across] = along(x, bounds.x, bounds.width);
    const auto [row, down] = along(y, bounds.y, bounds.height);
    const double half_pixel = 0.5 / zoom.cell_pixels();  // To the middle of the middle pixel.
    const ScriptPoint middle =
        ScriptPoint{{column, row}}.moved(across + half_pixel, down + half_pixel);
    const CellRect board = camera.topology().rect();
    Camera moved = camera;
    moved.place({{std::clamp(middle.cell.x, board.x, board.right() - 1), middle.x_fraction + 0.5},
                 {std::clamp(middle.cell.y, board.y, board.bottom() - 1), middle.y_fraction + 0.5}},
                camera.area().centre(), zoom);
    return moved;
  };
  // A pattern that was saved after it had run may have left the place that its script names.
  const Camera named = looking_at(script.x, script.y);
  return bounds.empty() || !named.pieces_of(bounds).empty() ? named : looking_at({}, {});
}

}  // namespace petri
