#pragma once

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
constexpr const char* end_of(std::string_view text) {
  return text.data() + text.size();
}

// Each of these skips blanks and then, if it finds what it wants, removes that from `text`.
void skip_blanks(std::string_view& text);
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
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  const char* line_end_ = nullptr;  // Kept, so that many fences in a line cost one search.
};

}  // namespace petri
