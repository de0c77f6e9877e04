#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace petri {

class CharacterSet {
 public:
  constexpr explicit CharacterSet(std::string_view members) {
    for (const char member : members) holds_[static_cast<unsigned char>(member)] = true;
  }

  constexpr bool holds(char character) const {
    return holds_[static_cast<unsigned char>(character)];
  }
  // The fraction of the characters of `text`, blanks aside, that are members.
  double share_of(std::string_view text) const;

 private:
  std::array<bool, 256> holds_{};
};

constexpr bool is_blank(char character) {
  return character == ' ' || (character >= '\t' && character <= '\r');
}
constexpr bool is_digit(char character) {
  return character >= '0' && character <= '9';
}
constexpr bool is_ascii(char byte) {
  return (byte & 0x80) == 0;
}
constexpr const char* end_of(std::string_view text) {
  return text.data() + text.size();
}

// Each of these skips blanks and then, if it finds what it wants, removes that from `text`.
constexpr void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}
// `prefix` is in lower case and matches either case.
bool take_prefix(std::string_view& text, std::string_view prefix);
std::string_view take_word(std::string_view& text);
std::optional<std::int64_t> take_integer(std::string_view& text);

struct Line {
  // Without indentation, e-mail quote marks, code fence marks and trailing blanks.
  std::string_view text;
  const char* start = nullptr;  // Of the whole line.
  bool fence_before = false;    // Such as ``` or [code], whether it opens or closes.

  bool is_comment() const { return text.starts_with('#') || text.starts_with('!'); }
};

// A code fence starts a new line, wherever it stands.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  std::optional<Line> next();
  // The same but quicker, if the line has only `marks` and no blank at either end. Otherwise it
  // takes nothing. The marks must include no quote mark and nothing that starts a fence.
  std::optional<Line> next_of_only(const CharacterSet& marks) {
    const char* const start = rest_.data();
    const char* const end =
        std::find_if_not(start, end_of(rest_), [&](char mark) { return marks.holds(mark); });
    if (end == start || end == end_of(rest_) || *end != '\n') return std::nullopt;
    if (is_blank(*start) || is_blank(end[-1])) return std::nullopt;
    rest_ = {end + 1, end_of(rest_)};
    return Line{.text = {start, end}, .start = start};
  }
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  const char* line_end_ = nullptr;  // Kept, so that many fences in a line cost one search.
};

}  // namespace petri
