#pragma once

#include <span>

#include "editor/camera.h"
#include "life/sample.h"
#include "ui/graphics/argb.h"
#include "ui/graphics/sdl_handles.h"

namespace petri {

// The cells as a gliding camera sees them: sharp, but placed and scaled to a fraction of a pixel.
// A graphics card enlarges them by a whole number and filters the rest of the way. The software
// renderer knows only whole pixels, so for that they are scaled by `render`.
class GlidePicture {
 public:
  explicit GlidePicture(SDL_Renderer* renderer);

  // Whether make() takes the texels from memory, and not from the texture.
  bool needs_texels() const { return is_in_software_; }
  // There is then no picture if the camera is not gliding, or these texels do not fill its view.
  void make(const Camera& camera, const Viewport& viewport, SDL_Texture* texture,
            std::span<const Argb> texels);
  bool exists() const { return exists_; }
  void draw(double opacity) const;

 private:
  SDL_Renderer* renderer_;
  bool is_in_software_ = true;
  bool exists_ = false;
  TextureHandle texture_;
  SDL_Rect used_{};
  SDL_FRect place_{};
};

}  // namespace petri
