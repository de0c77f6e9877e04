#pragma once

#include <string>
#include <string_view>

namespace petri {

// Text as any editor saves it, made into valid UTF-8 with "\n" between lines and no byte-order
// mark. UTF-16 and UTF-32 are recognised with or without a mark, and bytes that are not UTF-8 are
// taken as Windows-1252. Outside lines that start with '#' or '!', the no-break and zero-width
// spaces that come from web pages become plain spaces and nothing. So do the spaces of a line
// that has one after its tag, as in "#L".
std::string plain_utf8(std::string bytes);

// For showing a file's text or name: control characters, which could drive a terminal, and bytes
// that are not UTF-8 become `in_their_place`.
std::string one_line(std::string_view text, char in_their_place = '?');

constexpr bool continues_utf8_character(char byte) {
  return (byte & 0xC0) == 0x80;
}

}  // namespace petri
