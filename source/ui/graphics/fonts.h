#pragma once

#include <SDL_ttf.h>

#include <map>
#include <string>
#include <string_view>

#include "ui/graphics/sdl_handles.h"

namespace petri {

// The bytes of the font file that fonts/CMakeLists.txt embeds.
std::string_view embedded_font();

// The embedded font at every size that has been asked for.
class Fonts {
 public:
  Fonts();
  Fonts(const Fonts&) = delete;
  Fonts& operator=(const Fonts&) = delete;
  ~Fonts();

  int width_pixels(const std::string& text, int size_pixels);
  // White text on a clear ground, or null if there is nothing to see.
  SurfaceHandle render(const std::string& text, int size_pixels);
  // From the top of a rendered line to half-way up its capitals.
  int middle_pixels(int size_pixels);

 private:
  TTF_Font* at_size(int size_pixels);

  std::map<int, std::unique_ptr<TTF_Font, ReleaseWith<TTF_CloseFont>>> by_size_;
};

}  // namespace petri
