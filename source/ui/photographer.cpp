#include "ui/photographer.h"

#include <memory>
#include <utility>

#include "ui/board/board_view.h"
#include "ui/board_drawing.h"
#include "ui/graphics/picture_surface.h"

namespace petri {
namespace {

struct BoardInMemory {
  BoardInMemory(PixelRect area, Painter painter)
      : surface(area.width, area.height), view(surface.renderer(), std::move(painter)) {}

  PictureSurface surface;
  BoardView view;
};

}  // namespace

Photographer make_photographer(PixelRect area, Painter painter) {
  return [own = std::make_shared<BoardInMemory>(area, std::move(painter))](
             Game& game, double now_seconds, bool is_filmed) -> const Picture& {
    draw_board(own->view, game, {.now_seconds = now_seconds, .has_time_to_spare = is_filmed});
    return own->surface.picture();
  };
}

}  // namespace petri
