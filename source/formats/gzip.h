#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/checkpoint.h"
#include "formats/limits.h"

struct z_stream_s;

namespace petri {

inline bool is_gzip(std::string_view bytes) {
  return bytes.starts_with("\x1F\x8B");
}

struct Gunzipped {
  std::string text;
  bool has_tail = false;  // Whether anything but padding follows the gzip data.
};

// Throws an Error that starts with `name` if the data is damaged, cut short or unpacks to more than
// `max_bytes`.
Gunzipped gunzip(std::string_view packed, std::string_view name, std::uint64_t max_bytes,
                 const Checkpoint& checkpoint);

// Packs a stream of bytes. Its header holds no name or time, so equal input gives equal output.
// Where the result would unpack to more than a file of its size may, pieces are stored unpacked.
class GzipPacker {
 public:
  using Output = std::function<void(std::string_view)>;
  using Limit = std::uint64_t (*)(std::uint64_t packed_bytes);

  explicit GzipPacker(Output output, Limit max_bytes = max_unpacked_bytes);
  GzipPacker(const GzipPacker&) = delete;
  GzipPacker& operator=(const GzipPacker&) = delete;
  ~GzipPacker();

  void write(std::string_view bytes);
  void finish();

 private:
  void pack(std::string_view bytes, int flush);
  void set_level(int level);

  Output output_;
  Limit max_bytes_;
  int level_;
  std::uint64_t unpacked_bytes_ = 0;
  std::uint64_t packed_bytes_ = 0;
  std::unique_ptr<z_stream_s> stream_;
};

}  // namespace petri
