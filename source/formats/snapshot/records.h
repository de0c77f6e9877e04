#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/big_count.h"
#include "base/error.h"
#include "base/geometry.h"

// The framing of a snapshot. docs/files.md describes the format.
namespace petri::snapshot {

inline constexpr std::string_view magic = "\x89PETRI\r\n";
inline constexpr std::uint32_t version = 1;
inline constexpr std::size_t preamble_bytes = magic.size() + sizeof version;

enum class Kind : std::uint8_t { Header = 1, Cells, End, Drawing };

inline constexpr std::size_t record_prefix_bytes = 5;  // Its kind and its packed size.
inline constexpr std::size_t max_record_bytes = 64 << 20;
inline constexpr std::size_t max_record_leaves = 1024;
inline constexpr std::size_t max_record_branches = 1 << 14;

// Its message is the cause alone.
class Damaged : public Error {
 public:
  using Error::Error;
};

// Numbers are little-endian, as every machine that Petri runs on has them.
class Encoder {
 public:
  template <typename Number>
  void put(Number number) {
    put_bytes({reinterpret_cast<const char*>(&number), sizeof number});
  }
  void put_bytes(std::string_view bytes) { bytes_ += bytes; }
  void put_text(std::string_view text) {
    put(static_cast<std::uint32_t>(text.size()));
    put_bytes(text);
  }
  void put_rect(const CellRect& rect) {
    for (const std::int64_t number : {rect.x, rect.y, rect.width, rect.height}) put(number);
  }
  std::string& bytes() { return bytes_; }

 private:
  std::string bytes_;
};

// Throws Damaged when the bytes run out.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  template <typename Number>
  Number take() {
    Number number{};
    take_bytes(sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
    return number;
  }
  std::string_view take_bytes(std::size_t count) {
    if (count > rest_.size()) throw Damaged("a record ends too soon");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }
  std::string_view take_text() { return take_bytes(take<std::uint32_t>()); }
  BigCount take_big_count();
  // It is empty, or within the coordinate range.
  CellRect take_rect();

 private:
  std::string_view rest_;
};

std::string preamble();

// The record as it lies in the file. `number` is its place among the records of the board, or of a
// drawing. Throws an Error if the content is too large.
std::string packed_record(Kind kind, std::uint32_t number, std::string_view content);
// The content. Throws Damaged unless the frame is whole, and is the one that was expected.
std::string unpacked_record(Kind kind, std::uint32_t number, std::string_view frame);

inline constexpr std::string_view frame_magic = "\x28\xB5\x2F\xFD";

// What a frame says of itself, which makes the prefix of its record redundant.
struct FrameFacts {
  Kind kind;
  std::uint32_t number;
  std::uint32_t bytes;
};
// Nothing unless `bytes` start with a frame that passes its checksum.
std::optional<FrameFacts> intact_frame(std::string_view bytes);
// Whether more bytes could make a frame of these.
bool is_start_of_frame(std::string_view bytes);

}  // namespace petri::snapshot
