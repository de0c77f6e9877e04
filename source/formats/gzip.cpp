#include "formats/gzip.h"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "base/os/memory.h"
#include "base/text.h"

namespace petri {
namespace {

constexpr int gzip_window_bits = 16 + MAX_WBITS;
constexpr std::size_t gzip_piece_bytes = 1 << 16;
// Pattern text has so few symbols that the usual level searches many times longer for little.
constexpr int gzip_level = 2;

void offer_input(z_stream& stream, std::string_view bytes) {
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
}

// Runs one call of zlib, such as inflate, and returns what it made.
class ZlibOutput {
 public:
  std::string_view fill(z_stream& stream, int (*step)(z_stream*, int), int argument, int& status) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer_.data());
    stream.avail_out = static_cast<uInt>(buffer_.size());
    status = step(&stream, argument);
    return {buffer_.data(), buffer_.size() - stream.avail_out};
  }

 private:
  std::array<char, gzip_piece_bytes> buffer_;
};

// The last four bytes give the size, but may be wrong, so they are believed only for a small one.
std::size_t likely_unpacked_bytes(std::string_view packed) {
  constexpr std::size_t most_bytes = 16 << 20;
  std::size_t bytes = 0;
  for (std::size_t back = 1; back <= std::min<std::size_t>(4, packed.size()); ++back)
    bytes = bytes << 8 | static_cast<unsigned char>(packed[packed.size() - back]);
  return std::min(bytes, most_bytes);
}

void append_unpacked(std::string& text, std::string_view more, std::string_view name,
                     std::uint64_t max_bytes) {
  const std::size_t size = text.size() + more.size();
  if (size > max_bytes) {
    throw Error(
        fmt::format("{}: unpacks to more than {}, the limit for a gzip file of its size; "
                    "unpack it first",
                    name, format_bytes(static_cast<double>(max_bytes))));
  }
  if (size > text.capacity()) {
    require_memory(2.0 * static_cast<double>(text.capacity()), fmt::format("{}: unpacking", name),
                   "free some memory");
  }
  text += more;
}

}  // namespace

Gunzipped gunzip(std::string_view packed, std::string_view name, std::uint64_t max_bytes,
                 const Checkpoint& checkpoint) {
  z_stream stream{};
  if (inflateInit2(&stream, gzip_window_bits) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  const auto total = static_cast<double>(packed.size());
  std::string text;
  text.reserve(likely_unpacked_bytes(packed));
  ZlibOutput output;
  while (true) {
    checkpoint.throw_if_stopped(1 - static_cast<double>(packed.size()) / total);
    const std::string_view piece = packed.substr(0, gzip_piece_bytes);
    offer_input(stream, piece);
    int status = Z_OK;
    append_unpacked(text, output.fill(stream, inflate, Z_NO_FLUSH, status), name, max_bytes);
    packed.remove_prefix(piece.size() - stream.avail_in);
    if (status == Z_STREAM_END) {
      if (!is_gzip(packed))
        return {std::move(text), packed.find_first_not_of('\0') != std::string_view::npos};
      inflateReset(&stream);  // Files joined with cat are one file.
    } else if (status == Z_MEM_ERROR) {
      throw std::bad_alloc();
    } else if (status != Z_OK) {
      throw Error(fmt::format("{}: the gzip data is {}; get a whole copy of the file", name,
                              status == Z_BUF_ERROR ? "cut short" : "damaged"));
    }
  }
}

GzipPacker::GzipPacker(Output output, Limit max_bytes)
    : output_(std::move(output)),
      max_bytes_(max_bytes),
      level_(gzip_level),
      stream_(std::make_unique<z_stream>()) {
  constexpr int memory_level = 8;
  if (deflateInit2(stream_.get(), level_, Z_DEFLATED, gzip_window_bits, memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
}

GzipPacker::~GzipPacker() {
  deflateEnd(stream_.get());
}

void GzipPacker::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::string_view piece = bytes.substr(0, gzip_piece_bytes);
    bytes.remove_prefix(piece.size());
    unpacked_bytes_ += piece.size();
    set_level(unpacked_bytes_ > max_bytes_(packed_bytes_) ? Z_NO_COMPRESSION : gzip_level);
    pack(piece, Z_NO_FLUSH);
  }
}

void GzipPacker::finish() {
  pack({}, Z_FINISH);
}

void GzipPacker::pack(std::string_view bytes, int flush) {
  offer_input(*stream_, bytes);
  ZlibOutput output;
  int status = Z_OK;
  do {
    const std::string_view packed = output.fill(*stream_, deflate, flush, status);
    packed_bytes_ += packed.size();
    output_(packed);
  } while (stream_->avail_out == 0);
}

void GzipPacker::set_level(int level) {
  if (std::exchange(level_, level) == level) return;
  pack({}, Z_BLOCK);
  const auto change = [](z_stream* stream, int to) {
    return deflateParams(stream, to, Z_DEFAULT_STRATEGY);
  };
  int status = Z_OK;
  ZlibOutput output;
  const std::string_view packed = output.fill(*stream_, change, level, status);
  packed_bytes_ += packed.size();
  output_(packed);
}

}  // namespace petri
