#include "game/scripts/tab_layers.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace petri {

Layer layer_of(const Tab& tab) {
  Layer layer{.name = tab.name()};
  if (layer.name.empty()) layer.name = unnamed_layer;
  if (!tab.board) return layer;
  const Board& board = *tab.board;
  if (board.selector.has_selection()) layer.selection = board.selector.selection().area();
  layer.view = view_of(board);
  if (board.playback.step() > 1) layer.step = {static_cast<std::int64_t>(board.playback.step()), 1};
  return layer;
}

LayerView view_of(const Board& board) {
  return {board.navigator.view_point().centre,
          static_cast<int>(std::lround(std::log2(board.camera().zoom().cell_pixels())))};
}

void look_from(Board& board, const LayerView& view) {
  constexpr int closest = std::countr_zero(unsigned{Zoom::max_pixels});
  const int magnification = std::clamp(view.magnification, -Viewport::max_shrink, closest);
  Camera camera = board.camera();
  camera.set_zoom({1 << std::max(magnification, 0), std::max(-magnification, 0)},
                  camera.area().centre());
  board.navigator.look_as(camera);
  board.navigator.jump_to(view.centre);
}

}  // namespace petri
