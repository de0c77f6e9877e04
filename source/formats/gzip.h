#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/checkpoint.h"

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
class GzipPacker {
 public:
  using Output = std::function<void(std::string_view)>;

  explicit GzipPacker(Output output);
  GzipPacker(const GzipPacker&) = delete;
  GzipPacker& operator=(const GzipPacker&) = delete;
  ~GzipPacker();

  void write(std::string_view bytes) { pack(bytes, false); }
  void finish() { pack({}, true); }

 private:
  void pack(std::string_view bytes, bool last);

  Output output_;
  std::unique_ptr<z_stream_s> stream_;
};

}  // namespace petri
