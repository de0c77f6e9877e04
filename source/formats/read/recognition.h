#pragma once

#include <optional>
#include <string_view>

#include "base/checkpoint.h"
#include "formats/pattern_formats.h"

namespace petri {

// Where a pattern lies in a text that may hold prose too.
struct PatternPlace {
  const PatternFormat* format = nullptr;
  const char* comments = nullptr;  // The first line that may be one of its comments.
  const char* line = nullptr;      // The start of the Line that holds `start`.
  const char* start = nullptr;     // Its header or, without one, its first cells.
  const char* doubt = nullptr;     // An earlier line that was skipped but might belong to it.
};

// A header decides, wherever it is. Without one, the first lines that look like cells do.
std::optional<PatternPlace> find_pattern(std::string_view text, const Checkpoint& checkpoint);

// Whether a key of an RLE header, such as "rule", and its '=' come first.
bool starts_with_header_field(std::string_view text);

// The format that this line is a header of, or null.
const PatternFormat* format_announced_by(std::string_view line);

// A sentence may start with "x = 5" or "rule = B36/S23" too.
bool is_rle_header(std::string_view line);

// The kinds of line by which a text without a header is recognised.
bool resembles_rle(std::string_view line);
bool resembles_picture(std::string_view line);
bool resembles_coordinates(std::string_view line);
bool resembles_macrocell(std::string_view line);

// The first word such as "xq4_153" in a line, or an empty text.
std::string_view find_apgcode(std::string_view line);

// Golly's scripts quote pieces of RLE, but only running them says what to do with those.
bool starts_golly_script(std::string_view line);

}  // namespace petri
