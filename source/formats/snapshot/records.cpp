#include "formats/snapshot/records.h"

#include <zstd.h>
#include <zstd_errors.h>

#include <bit>
#include <memory>

namespace petri::snapshot {
namespace {

static_assert(std::endian::native == std::endian::little);

// It ends the content, so that the checksum covers a record's kind and place.
std::string seal_of(Kind kind, std::uint32_t number) {
  Encoder seal;
  seal.put(kind);
  seal.put(number);
  return seal.bytes();
}

}  // namespace

CellRect Decoder::take_rect() {
  const CellRect rect{take<std::int64_t>(), take<std::int64_t>(), take<std::int64_t>(),
                      take<std::int64_t>()};
  if (rect == CellRect{}) return rect;

  if (!CellRect::everything().contains(rect.corner()) || rect.empty() ||
      rect.width > max_coordinate - rect.x + 1 || rect.height > max_coordinate - rect.y + 1) {
    throw Damaged("a rectangle lies outside the coordinate range");
  }
  return rect;
}

std::string preamble() {
  Encoder start;
  start.put_bytes(magic);
  start.put(version);
  return start.bytes();
}

std::string packed_record(Kind kind, std::uint32_t number, std::string_view content) {
  if (content.size() > max_record_bytes / 2)
    throw Error("its comments are too long for a snapshot; save as .rle or .mc");
  const std::string sealed = std::string(content) + seal_of(kind, number);
  const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                        ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);

  std::string record(record_prefix_bytes + ZSTD_compressBound(sealed.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), &record[record_prefix_bytes],
                     record.size() - record_prefix_bytes, sealed.data(), sealed.size());
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  Encoder prefix;
  prefix.put(kind);
  prefix.put(static_cast<std::uint32_t>(size));
  record.resize(record_prefix_bytes + size);
  return record.replace(0, record_prefix_bytes, prefix.bytes());
}

std::string unpacked_record(Kind kind, std::uint32_t number, std::string_view frame) {
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > max_record_bytes) throw Damaged("a record has an impossible size");
  std::string content(size, '\0');
  const std::size_t result = ZSTD_decompress(content.data(), size, frame.data(), frame.size());
  if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
  if (result != size) throw Damaged("a record fails its checksum");
  const std::string seal = seal_of(kind, number);
  if (!content.ends_with(seal)) throw Damaged("a record is out of place");
  content.resize(size - seal.size());
  return content;
}

}  // namespace petri::snapshot
