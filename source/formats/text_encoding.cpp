#include "formats/text_encoding.h"

#include <utf8.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace petri {
namespace {

constexpr char32_t byte_order_mark = 0xFEFF;

struct WideEncoding {
  std::size_t unit_bytes;
  bool big_endian;

  char32_t unit(std::string_view bytes, std::size_t index) const {
    char32_t value = 0;
    for (std::size_t at = 0; at < unit_bytes; ++at) {
      const std::size_t offset = index * unit_bytes + (big_endian ? at : unit_bytes - 1 - at);
      value = value << 8 | static_cast<unsigned char>(bytes[offset]);
    }
    return value;
  }
};

// Without a mark, wide text gives itself away by starting with two ASCII characters.
std::optional<WideEncoding> wide_encoding_of(std::string_view bytes) {
  for (const WideEncoding wide : {WideEncoding{4, false}, {4, true}, {2, false}, {2, true}}) {
    const auto is_ascii = [&](std::size_t index) {
      return bytes.size() / wide.unit_bytes > index && wide.unit(bytes, index) - 1 < 0x7F;
    };
    if (bytes.size() < wide.unit_bytes) continue;
    if (wide.unit(bytes, 0) == byte_order_mark || (is_ascii(0) && is_ascii(1))) return wide;
  }
  return std::nullopt;
}

// utfcpp refuses a whole text for one damaged character, though that may be in a comment.
void replace_damaged_characters(std::u32string& units, bool is_utf16) {
  for (std::size_t at = 0; at < units.size(); ++at) {
    if (is_utf16 && units[at] >> 10 == 0x36 && units[at + 1] >> 10 == 0x37) {
      ++at;  // A whole pair of surrogates.
    } else if (units[at] >> 11 == 0x1B || units[at] > 0x10FFFF) {
      units[at] = U'\uFFFD';
    }
  }
}

std::string narrowed(std::string_view bytes, WideEncoding wide) {
  std::u32string units(bytes.size() / wide.unit_bytes, 0);
  for (std::size_t index = 0; index < units.size(); ++index) units[index] = wide.unit(bytes, index);
  replace_damaged_characters(units, wide.unit_bytes == 2);
  if (wide.unit_bytes == 4) return utf8::utf32to8(units);
  return utf8::utf16to8(std::u16string(units.begin(), units.end()));
}

// CR CR LF is what converting a Windows file to Windows line ends again makes.
void unify_line_ends(std::string& text) {
  std::size_t from = text.find('\r');
  if (from == std::string::npos) return;
  std::size_t to = from;
  while (from < text.size()) {
    const std::string_view rest = std::string_view(text).substr(from);
    from += rest.starts_with("\r\r\n") ? 3 : rest.starts_with("\r\n") ? 2 : 1;
    text[to++] = '\n';
    const std::size_t length = std::min(text.find('\r', from), text.size()) - from;
    std::memmove(&text[to], &text[from], length);
    to += length;
    from += length;
  }
  text.resize(to);
}

// Text saved from a terminal may hold colours: Escape, '[', numbers and 'm'.
void remove_colour_codes(std::string& text) {
  if (text.find('\x1B') == std::string::npos) return;
  std::size_t to = 0;
  for (std::size_t from = 0; from < text.size(); ++from) {
    if (text.compare(from, 2, "\x1B[") == 0) {
      const std::size_t end = text.find_first_not_of("0123456789;", from + 2);
      if (end != std::string::npos && text[end] == 'm') {
        from = end;
        continue;
      }
    }
    text[to++] = text[from];
  }
  text.resize(to);
}

// The offset just past the last byte that is not ASCII.
std::size_t end_of_non_ascii(std::string_view text) {
  std::size_t end = text.size();
  for (std::uint64_t word = 0; end >= sizeof word; end -= sizeof word) {
    std::memcpy(&word, &text[end - sizeof word], sizeof word);
    if ((word & 0x8080808080808080U) != 0) break;
  }
  while (end > 0 && (text[end - 1] & 0x80) == 0) --end;
  return end;
}

char32_t take_character(std::string_view& text) {
  const char* at = text.data();
  if (utf8::find_invalid(at, at + std::min<std::size_t>(text.size(), 4)) != at) {
    const char32_t code = utf8::unchecked::next(at);
    text.remove_prefix(at - text.data());
    return code;
  }
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  constexpr std::u32string_view windows_1252 = U"€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
  return lead < 0xA0 ? windows_1252[lead - 0x80] : lead;
}

bool is_unusual_space(char32_t code) {
  return code == 0xA0 || code == 0x202F || code == 0x3000 || (code >= 0x2000 && code <= 0x200A);
}

std::string repaired(std::string_view text) {
  std::string clean;
  char32_t line_opener = 0;  // The line's first character that is not blank.
  char32_t tag_closer = 0;   // The first space after a '#' that opens it.
  while (!text.empty()) {
    char32_t code = take_character(text);
    if (line_opener == '#' && tag_closer == 0 && (code == ' ' || is_unusual_space(code)))
      tag_closer = code;
    const bool is_comment = line_opener == '#' || line_opener == '!';
    if (is_unusual_space(code) && (!is_comment || code == tag_closer)) code = ' ';
    if (!is_comment) {
      if (code == 0x2028 || code == 0x2029) code = '\n';
      if (code == byte_order_mark || code == 0x200B || code == 0xAD) continue;
    }
    if (code == '\n') line_opener = tag_closer = 0;
    if (line_opener == 0 && code > ' ') line_opener = code;
    utf8::append(code, clean);
  }
  return clean;
}

}  // namespace

std::string plain_utf8(std::string bytes) {
  if (const auto wide = wide_encoding_of(bytes)) bytes = narrowed(bytes, *wide);
  // DOS ends a file with Ctrl+Z, and some clipboards with NUL.
  while (!bytes.empty() && (bytes.back() == '\0' || bytes.back() == '\x1A')) bytes.pop_back();
  unify_line_ends(bytes);
  remove_colour_codes(bytes);
  const std::size_t end = end_of_non_ascii(bytes);
  if (end > 0) bytes.replace(0, end, repaired(std::string_view(bytes).substr(0, end)));
  return bytes;
}

std::string one_line(std::string_view text, char in_their_place) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid), in_their_place);
  std::string line;
  for (auto at = valid.begin(); at != valid.end();) {
    const char32_t character = utf8::next(at, valid.end());
    const bool is_control = character < U' ' || (character >= 0x7F && character < 0xA0);
    utf8::append(is_control ? in_their_place : character, std::back_inserter(line));
  }
  return line;
}

}  // namespace petri
