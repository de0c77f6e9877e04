#include "ui/photographer.h"

#include <SDL.h>

#include <memory>
#include <utility>

#include "formats/image_file.h"
#include "ui/board/board_view.h"
#include "ui/board_drawing.h"

namespace petri {
namespace {

RendererHandle renderer_on(const SurfaceHandle& surface) {
  RendererHandle renderer(surface ? SDL_CreateSoftwareRenderer(surface.get()) : nullptr);
  if (!renderer) throw_sdl_error("draw the film");
  return renderer;
}

struct PictureInMemory {
  PictureInMemory(PixelRect area, Painter painter)
      : picture{area.width, area.height,
                std::vector<std::uint32_t>(static_cast<std::size_t>(area.width) * area.height)},
        surface(SDL_CreateRGBSurfaceWithFormatFrom(picture.pixels.data(), area.width, area.height,
                                                   32, area.width * int{sizeof(std::uint32_t)},
                                                   SDL_PIXELFORMAT_RGB888)),
        renderer(renderer_on(surface)),
        view(renderer.get(), std::move(painter)) {}

  Picture picture;
  SurfaceHandle surface;
  RendererHandle renderer;
  BoardView view;
};

}  // namespace

Photographer make_photographer(PixelRect area, Painter painter) {
  return [own = std::make_shared<PictureInMemory>(area, std::move(painter))](
             Game& game, double now_seconds, bool is_filmed) -> const Picture& {
    draw_board(own->view, game, {.now_seconds = now_seconds, .has_time_to_spare = is_filmed});
    SDL_RenderFlush(own->renderer.get());
    return own->picture;
  };
}

}  // namespace petri
