#pragma once

#include "formats/image_file.h"
#include "ui/graphics/sdl_handles.h"

namespace petri {

// A renderer that draws into memory. It needs no display.
class PictureSurface {
 public:
  // Throws an Error.
  PictureSurface(int width_px, int height_px);

  SDL_Renderer* renderer() const { return renderer_.get(); }
  // With all that has been drawn so far.
  const Picture& picture() const;

 private:
  Picture picture_;
  SurfaceHandle surface_;
  RendererHandle renderer_;
};

}  // namespace petri
