#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"

namespace petri {

// Its message does not yet name the file.
class TooLargeToWrite : public Error {
 public:
  using Error::Error;
};

// Gathers text and passes it on in large pieces. Throws TooLargeToWrite in place of passing on more
// than `max_bytes`.
class TextSink {
 public:
  using Output = std::function<void(std::string_view)>;
  static constexpr std::size_t room_bytes = 1024;

  TextSink(Output output, std::uint64_t max_bytes)
      : output_(std::move(output)), max_bytes_(max_bytes), buffer_(piece_bytes + room_bytes) {}

  // Where up to room_bytes may be written. advance_to() then says how far that went.
  char* room() {
    if (used_ >= piece_bytes) flush();
    return buffer_.data() + used_;
  }
  void advance_to(const char* end) { used_ = end - buffer_.data(); }

  void write(std::string_view text) {
    if (text.size() >= piece_bytes) {
      flush();
      return pass_on(text);
    }
    while (!text.empty()) {
      char* const out = room();
      const std::size_t count = text.copy(out, room_bytes);
      advance_to(out + count);
      text.remove_prefix(count);
    }
  }

  void flush() { pass_on({buffer_.data(), std::exchange(used_, 0)}); }

  std::uint64_t written_bytes() const { return flushed_bytes_ + used_; }

 private:
  static constexpr std::size_t piece_bytes = 1 << 16;

  void pass_on(std::string_view text);

  Output output_;
  std::uint64_t max_bytes_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
  std::uint64_t flushed_bytes_ = 0;
};

}  // namespace petri
