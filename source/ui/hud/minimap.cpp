#include <algorithm>
#include <cmath>

#include "life/edit.h"
#include "ui/hud/cell_pictures.h"
#include "ui/hud/side_panels.h"
#include "ui/widgets/controls.h"

namespace petri {
namespace {

constexpr float minimap_padding = 5;

// One direction of the map. Cells are doubles here: a map has far fewer than 2^53 pixels.
struct MapAxis {
  double first_cell = 0;
  double cells = 1;
  float first_point = 0;
  float points = 0;

  float point_of(std::int64_t cell) const {
    const double share = std::clamp((static_cast<double>(cell) - first_cell) / cells, 0.0, 1.0);
    return first_point + points * static_cast<float>(share);
  }
  std::int64_t cell_at(float point) const {
    const double share = std::clamp((point - first_point) / points, 0.0F, 1.0F);
    const auto limit = static_cast<double>(max_coordinate - 1024);
    return static_cast<std::int64_t>(std::clamp(first_cell + cells * share, -limit, limit));
  }
};

}  // namespace

bool minimap_is_useful(const Frame& frame, const Camera& camera) {
  const Sample& map = frame.minimap;
  if (map.texels.empty() || frame.topology != camera.topology()) return false;
  if (camera.topology().is_bounded()) return !camera.shows_whole_board();
  // The map's outermost texels reach a little past the pattern.
  const CellRect all = map.viewport.cells();
  const std::int64_t texel = std::int64_t{1} << std::min(map.viewport.shrink, 60);
  const CellRect inner{all.x + texel, all.y + texel,
                       std::max<std::int64_t>(1, all.width - 2 * texel),
                       std::max<std::int64_t>(1, all.height - 2 * texel)};
  return !frame.population.is_zero() && !camera.visible_cells().contains(inner);
}

float minimap_side(const Widgets& ui) {
  return ui.is_for_thumbs() ? ui.unscaled(90) : 140;
}

Box minimap_box(const Widgets& ui, const Viewport& map, const Box& area) {
  const float texel = minimap_side(ui) / static_cast<float>(std::max({map.width, map.height, 1}));
  const float width = std::max(34.0F, texel * static_cast<float>(map.width)) + 2 * minimap_padding;
  const float height =
      std::max(34.0F, texel * static_cast<float>(map.height)) + 2 * minimap_padding;
  return {area.right() - width, area.bottom() - height, width, height};
}

void show_minimap(Widgets& ui, Navigator& navigator, const Sample& map, const Look& look,
                  const Box& box) {
  const Viewport& texels = map.viewport;
  const Box picture = box.inset(minimap_padding);
  const MapAxis x{static_cast<double>(texels.corner.x), std::ldexp(texels.width, texels.shrink),
                  picture.x, picture.width};
  const MapAxis y{static_cast<double>(texels.corner.y), std::ldexp(texels.height, texels.shrink),
                  picture.y, picture.height};
  ui.card(box, measure::radius);
  const Touch touch = ui.touch_part("minimap", box, Swipe::Drags);
  if (touch.pressed || (touch.held && ui.event().kind == WidgetEvent::Kind::Move)) {
    navigator.jump_to({x.cell_at(ui.pointer().x), y.cell_at(ui.pointer().y)});
  }
  ui.tooltip(touch, box,
             ui.is_for_thumbs() ? "Tap or drag to look there" : "Click or drag to look there");
  if (!ui.canvas().is_visible()) return;

  draw_cells(ui, picture, map, look);
  const Camera& camera = navigator.camera();
  for (const BoardPiece& piece : pieces_on_board(camera.visible_cells(), camera.topology())) {
    const CellRect seen = piece.area.translated(piece.offset);
    Box frame{x.point_of(seen.x), y.point_of(seen.y)};
    frame.width = x.point_of(seen.right()) - frame.x;
    frame.height = y.point_of(seen.bottom()) - frame.y;
    frame = frame.centred(std::max(frame.width, 6.0F), std::max(frame.height, 6.0F));
    ui.canvas().outline(frame.kept_within(picture), look.theme->overlay.pixel(), 0, 1.5F);
  }
}

}  // namespace petri
