#pragma once

#include <gif_lib.h>

#include <cstdint>
#include <memory>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include "base/os/files.h"

namespace petri {

struct PlayedGif {
  int width = 0;
  int height = 0;
  std::vector<std::vector<std::uint32_t>> frames;  // As a viewer shows them, in 0xRRGGBB.
  std::vector<int> hundredths;

  double seconds() const {
    return std::accumulate(hundredths.begin(), hundredths.end(), 0) / 100.0;
  }
};

// As giflib reads it. It has no frames if that fails.
inline PlayedGif play_gif(const std::string& path) {
  std::istringstream bytes(read_file(path, 1 << 30));
  const InputFunc take = [](GifFileType* gif, GifByteType* to, int count) {
    return static_cast<int>(static_cast<std::istringstream*>(gif->UserData)
                                ->read(reinterpret_cast<char*>(to), count)
                                .gcount());
  };
  const std::shared_ptr<GifFileType> gif(DGifOpen(&bytes, take, nullptr),
                                         [](GifFileType* file) { DGifCloseFile(file, nullptr); });
  if (!gif || DGifSlurp(gif.get()) != GIF_OK) return {};
  PlayedGif played{gif->SWidth, gif->SHeight};
  std::vector<std::uint32_t> screen(static_cast<std::size_t>(gif->SWidth) * gif->SHeight);
  for (int frame = 0; frame < gif->ImageCount; ++frame) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif.get(), frame, &control);
    const GifImageDesc& area = gif->SavedImages[frame].ImageDesc;
    for (int at = 0; at < area.Width * area.Height; ++at) {
      const int index = gif->SavedImages[frame].RasterBits[at];
      if (index == control.TransparentColor) continue;
      const GifColorType colour = area.ColorMap->Colors[index];
      screen[(area.Top + at / area.Width) * gif->SWidth + area.Left + at % area.Width] =
          colour.Red << 16 | colour.Green << 8 | colour.Blue;
    }
    played.frames.push_back(screen);
    played.hundredths.push_back(control.DelayTime);
  }
  return played;
}

}  // namespace petri
