#pragma once

#include <SDL_render.h>

#include <memory>
#include <string>

#include "base/error.h"

namespace petri {

template <auto release>
struct ReleaseWith {
  void operator()(auto* handle) const { release(handle); }
};

using WindowHandle = std::unique_ptr<SDL_Window, ReleaseWith<SDL_DestroyWindow>>;
using RendererHandle = std::unique_ptr<SDL_Renderer, ReleaseWith<SDL_DestroyRenderer>>;
using TextureHandle = std::unique_ptr<SDL_Texture, ReleaseWith<SDL_DestroyTexture>>;
using SurfaceHandle = std::unique_ptr<SDL_Surface, ReleaseWith<SDL_FreeSurface>>;
using SdlText = std::unique_ptr<char, ReleaseWith<SDL_free>>;

[[noreturn]] inline void throw_sdl_error(const char* action) {
  throw Error(std::string("cannot ") + action + ": " + SDL_GetError());
}

}  // namespace petri
