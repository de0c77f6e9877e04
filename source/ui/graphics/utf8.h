#pragma once

#include <cstddef>
#include <string_view>

namespace petri {

inline bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

// Where the character after or before the byte at `index` starts. Both stop at the text's ends.
inline std::size_t next_character(std::string_view text, std::size_t index) {
  if (index >= text.size()) return text.size();
  do {
    ++index;
  } while (index < text.size() && continues_character(text[index]));
  return index;
}

inline std::size_t previous_character(std::string_view text, std::size_t index) {
  if (index == 0) return 0;
  do {
    --index;
  } while (index > 0 && continues_character(text[index]));
  return index;
}

}  // namespace petri
