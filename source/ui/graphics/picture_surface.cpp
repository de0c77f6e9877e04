#include "ui/graphics/picture_surface.h"

#include <SDL.h>

namespace petri {

PictureSurface::PictureSurface(int width_px, int height_px)
    : picture_{width_px, height_px,
               std::vector<std::uint32_t>(static_cast<std::size_t>(width_px) * height_px)},
      surface_(SDL_CreateRGBSurfaceWithFormatFrom(picture_.pixels.data(), width_px, height_px, 32,
                                                  width_px * int{sizeof(std::uint32_t)},
                                                  SDL_PIXELFORMAT_RGB888)),
      renderer_(surface_ ? SDL_CreateSoftwareRenderer(surface_.get()) : nullptr) {
  if (!renderer_) throw_sdl_error("draw the picture");
}

const Picture& PictureSurface::picture() const {
  SDL_RenderFlush(renderer());
  return picture_;
}

}  // namespace petri
