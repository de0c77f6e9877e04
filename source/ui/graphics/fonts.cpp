#include "ui/graphics/fonts.h"

namespace petri {

Fonts::Fonts() {
  if (TTF_Init() != 0) throw_sdl_error("start the text renderer");
}

Fonts::~Fonts() {
  by_size_.clear();
  TTF_Quit();
}

TTF_Font* Fonts::at_size(int size_pixels) {
  auto& font = by_size_[size_pixels];
  if (!font) {
    const std::string_view file = embedded_font();
    SDL_RWops* const bytes = SDL_RWFromConstMem(file.data(), static_cast<int>(file.size()));
    font.reset(TTF_OpenFontRW(bytes, SDL_TRUE, size_pixels));
    if (!font) throw_sdl_error("read the embedded font");
    TTF_SetFontHinting(font.get(), TTF_HINTING_LIGHT_SUBPIXEL);
  }
  return font.get();
}

int Fonts::width_pixels(const std::string& text, int size_pixels) {
  int width = 0;
  TTF_SizeUTF8(at_size(size_pixels), text.c_str(), &width, nullptr);
  return width;
}

SurfaceHandle Fonts::render(const std::string& text, int size_pixels) {
  constexpr SDL_Color white{255, 255, 255, 255};
  return SurfaceHandle(TTF_RenderUTF8_Blended(at_size(size_pixels), text.c_str(), white));
}

int Fonts::middle_pixels(int size_pixels) {
  TTF_Font* const font = at_size(size_pixels);
  int capital_height = 0;
  TTF_GlyphMetrics(font, 'H', nullptr, nullptr, nullptr, &capital_height, nullptr);
  return TTF_FontAscent(font) - (capital_height + 1) / 2;
}

}  // namespace petri
