#include "formats/text_encoding.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace petri {
namespace {

constexpr char32_t byte_order_mark = 0xFEFF;

constexpr bool is_character(char32_t code) {
  return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
}

void append_utf8(std::string& text, char32_t code) {
  if (!is_character(code)) code = 0xFFFD;
  const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  constexpr std::array<unsigned, 4> lead{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(lead[more] | code >> 6 * more);
  for (int shift = 6 * more - 6; shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | (code >> shift & 0x3F));
  }
}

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

std::string narrowed(std::string_view bytes, WideEncoding wide) {
  std::string text;
  const std::size_t units = bytes.size() / wide.unit_bytes;
  text.reserve(units);
  for (std::size_t index = 0; index < units; ++index) {
    char32_t code = wide.unit(bytes, index);
    if (code >> 10 == 0x36 && index + 1 < units && wide.unit(bytes, index + 1) >> 10 == 0x37) {
      code = 0x10000 + ((code & 0x3FF) << 10 | (wide.unit(bytes, ++index) & 0x3FF));
    }
    append_utf8(text, code);
  }
  return text;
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
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t more = (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0);
  const std::string_view tail = text.substr(1, more);
  if (more > 0 && lead < 0xF5 && tail.size() == more &&
      std::ranges::all_of(tail, continues_utf8_character)) {
    char32_t code = lead & (0x3F >> more);
    for (const char byte : tail) code = code << 6 | (byte & 0x3F);
    constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
    if (code >= least[more] && is_character(code)) {
      text.remove_prefix(1 + more);
      return code;
    }
  }
  text.remove_prefix(1);
  constexpr std::u32string_view windows_1252 = U"€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
  return lead >= 0x80 && lead < 0xA0 ? windows_1252[lead - 0x80] : lead;
}

std::string repaired(std::string_view text) {
  std::string clean;
  char32_t line_opener = 0;  // The line's first character that is not blank.
  while (!text.empty()) {
    char32_t code = take_character(text);
    if (line_opener != '#' && line_opener != '!') {
      if (code == 0x2028 || code == 0x2029) code = '\n';
      if (code == byte_order_mark || code == 0x200B || code == 0xAD) continue;
      if (code == 0xA0 || code == 0x202F || (code >= 0x2000 && code <= 0x200A)) code = ' ';
    }
    if (code == '\n') line_opener = 0;
    if (line_opener == 0 && code > ' ') line_opener = code;
    append_utf8(clean, code);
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

std::string one_line(std::string message) {
  for (char& byte : message) {
    if (static_cast<unsigned char>(byte) < ' ') byte = '?';
  }
  return message;
}

}  // namespace petri
