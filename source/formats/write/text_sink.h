#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

namespace petri {

// Gathers text and passes it on in large pieces.
class TextSink {
 public:
  using Output = std::function<void(std::string_view)>;
  static constexpr std::size_t room_bytes = 1024;

  explicit TextSink(Output output)
      : output_(std::move(output)), buffer_(piece_bytes + room_bytes) {}

  // Where up to room_bytes may be written. advance_to() then says how far that went.
  char* room() {
    if (used_ >= piece_bytes) flush();
    return buffer_.data() + used_;
  }
  void advance_to(const char* end) { used_ = end - buffer_.data(); }

  void write(std::string_view text) {
    if (text.size() >= piece_bytes) {
      flush();
      output_(text);
      flushed_bytes_ += text.size();
      return;
    }
    while (!text.empty()) {
      char* const out = room();
      const std::size_t count = text.copy(out, room_bytes);
      advance_to(out + count);
      text.remove_prefix(count);
    }
  }

  void flush() {
    output_({buffer_.data(), used_});
    flushed_bytes_ += used_;
    used_ = 0;
  }

  std::uint64_t written_bytes() const { return flushed_bytes_ + used_; }

 private:
  static constexpr std::size_t piece_bytes = 1 << 16;

  Output output_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
  std::uint64_t flushed_bytes_ = 0;
};

}  // namespace petri
