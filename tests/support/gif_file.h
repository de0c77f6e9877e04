#pragma once

#include <gif_lib.h>

#include <memory>
#include <sstream>
#include <string>

#include "base/os/files.h"

namespace petri {

// With all its frames read by giflib, or null.
inline std::shared_ptr<GifFileType> read_gif(const std::string& path) {
  std::istringstream bytes(read_file(path, 1 << 30));
  const InputFunc take = [](GifFileType* gif, GifByteType* to, int count) {
    return static_cast<int>(static_cast<std::istringstream*>(gif->UserData)
                                ->read(reinterpret_cast<char*>(to), count)
                                .gcount());
  };
  std::shared_ptr<GifFileType> gif(DGifOpen(&bytes, take, nullptr),
                                   [](GifFileType* file) { DGifCloseFile(file, nullptr); });
  return gif && DGifSlurp(gif.get()) == GIF_OK ? gif : nullptr;
}

}  // namespace petri
