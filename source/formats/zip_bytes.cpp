#include "formats/zip_bytes.h"

#include "base/failure.h"

namespace petri {
namespace {

ZipBytes& zip_bytes_of(void* opaque) {
  return *static_cast<ZipBytes*>(opaque);
}

}  // namespace

zlib_filefunc64_def ZipBytes::as_file() {
  return {
      .zopen64_file = [](void* self, const void*, int) { return self; },
      .zread_file = [](void* self, void*, void* into, unsigned long size) -> unsigned long {
        return zip_bytes_of(self).read(static_cast<char*>(into), size);
      },
      .zwrite_file =
          [](void* self, void*, const void* more, unsigned long size) {
            return zip_bytes_of(self).write({static_cast<const char*>(more), size}) ? size : 0;
          },
      .ztell64_file = [](void* self, void*) -> ZPOS64_T { return zip_bytes_of(self).position; },
      .zseek64_file = [](void* self, void*, ZPOS64_T offset,
                         int origin) { return zip_bytes_of(self).seek(offset, origin) ? 0L : -1L; },
      .zclose_file = [](void*, void*) { return 0; },
      .zerror_file = [](void*, void*) { return 0; },
      .opaque = this};
}

std::size_t ZipBytes::read(char* into, std::size_t size) {
  const std::size_t copied = bytes.copy(into, size, position - start);
  position += copied;
  return copied;
}

bool ZipBytes::write(std::string_view more) {
  if (failure_of([&] { bytes.replace(position - start, more.size(), more); })) return false;
  position += more.size();
  return true;
}

bool ZipBytes::seek(std::uint64_t offset, int origin) {
  const std::uint64_t end = start + bytes.size();
  if (origin != ZLIB_FILEFUNC_SEEK_SET) offset += origin == ZLIB_FILEFUNC_SEEK_END ? end : position;
  if (offset < start || offset > end) return false;
  position = offset;
  return true;
}

}  // namespace petri
