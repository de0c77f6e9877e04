#include "formats/snapshot/records.h"

#include <zstd.h>
#include <zstd_errors.h>

#include <bit>
#include <memory>

#include "life/world.h"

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

std::string sealed_content(std::string_view frame) {
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > max_record_bytes) throw Damaged("a record has an impossible size");
  std::string content(size, '\0');
  const std::size_t result = ZSTD_decompress(content.data(), size, frame.data(), frame.size());
  if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
  constexpr char checksum_flag = 4;
  if (result != size || (frame[frame_magic.size()] & checksum_flag) == 0)
    throw Damaged("a record fails its checksum");
  return content;
}

}  // namespace

BigCount Decoder::take_big_count() {
  const std::optional<BigCount> count = BigCount::parse(take_text(), max_generation_digits);
  if (!count) throw Damaged("a count is not a number");
  return *count;
}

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
  std::string content = sealed_content(frame);
  const std::string seal = seal_of(kind, number);
  if (!content.ends_with(seal)) throw Damaged("a record is out of place");
  content.resize(content.size() - seal.size());
  return content;
}

std::optional<FrameFacts> intact_frame(std::string_view bytes) {
  constexpr std::size_t seal_bytes = sizeof(Kind) + sizeof(std::uint32_t);
  const std::size_t size = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
  if (!bytes.starts_with(frame_magic) || ZSTD_isError(size) != 0) return std::nullopt;
  try {
    const std::string content = sealed_content(bytes.substr(0, size));
    if (content.size() < seal_bytes) return std::nullopt;
    Decoder seal(std::string_view(content).substr(content.size() - seal_bytes));
    return FrameFacts{seal.take<Kind>(), seal.take<std::uint32_t>(),
                      static_cast<std::uint32_t>(size)};
  } catch (const Damaged&) {
    return std::nullopt;
  }
}

bool is_start_of_frame(std::string_view bytes) {
  if (bytes.size() <= frame_magic.size()) return frame_magic.starts_with(bytes);
  return bytes.starts_with(frame_magic) &&
         ZSTD_getErrorCode(ZSTD_findFrameCompressedSize(bytes.data(), bytes.size())) ==
             ZSTD_error_srcSize_wrong;
}

}  // namespace petri::snapshot
