#pragma once

#include <minizip/zip.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace petri {

// A zip file in memory, or its end, in the form of a file that minizip can use. That is C, so
// nothing may be thrown through it.
struct ZipBytes {
  std::string bytes;
  std::uint64_t start = 0;  // Of `bytes`, in the whole file.
  std::uint64_t position = 0;

  zlib_filefunc64_def as_file();

  std::size_t read(char* into, std::size_t size);
  bool write(std::string_view more);
  bool seek(std::uint64_t offset, int origin);
};

}  // namespace petri
