#pragma once

#include <optional>
#include <string_view>

#include "base/checkpoint.h"

namespace petri {

enum class InputFormat { Rle, Plaintext, Life, Macrocell, MCell, Apgcode };

// Where a pattern lies in a text that may hold prose too.
struct PatternPlace {
  InputFormat format = InputFormat::Rle;
  const char* comments = nullptr;  // The first line that may be one of its comments.
  const char* line = nullptr;      // The start of the Line that holds `start`.
  const char* start = nullptr;     // Its header or, without one, its first cells.
  const char* doubt = nullptr;     // An earlier line that was skipped but might belong to it.
};

// A header decides, wherever it is. Without one, the first lines that look like cells do.
std::optional<PatternPlace> find_pattern(std::string_view text, const Checkpoint& checkpoint);

// Whether a key of an RLE header, such as "rule", and its '=' come first.
bool starts_with_header_field(std::string_view text);

// The format that this line is a header of.
std::optional<InputFormat> format_announced_by(std::string_view line);

// Whether a line is more like this format's cells than like prose. It may still have a fault.
bool resembles_cells(InputFormat format, std::string_view line);

// The first word such as "xq4_153" in a line, or an empty text.
std::string_view find_apgcode(std::string_view line);

}  // namespace petri
