#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace petri {

class Pattern;
class Reading;
struct Writing;

// All that is particular to one format of pattern files. Each is defined in formats/patterns.
struct PatternFormat {
  std::string_view name;  // As in "Petri reads ...".
  // In lower case. The first is the one to suggest, and the second may be empty.
  std::array<std::string_view, 2> extensions;

  // Whether the line marks a text as this format. Null if the format has no such line.
  bool (*is_header)(std::string_view line) = nullptr;
  // Whether a line is more like this format's cells than like prose. It may still have a fault.
  bool (*resembles_cells)(std::string_view line) = nullptr;
  Pattern (*read)(Reading& reading) = nullptr;  // Null if it is not text.

  // These stay empty in a format that is only read.
  std::string_view label;  // On the button that chooses it.
  void (*write)(Writing& writing) = nullptr;
  // Whether `write` takes the cells from Writing::source, and so needs no copy of a huge board.
  bool takes_parts = false;
  // What a file's size follows: the live cells, the area of their bounds, or their distinct
  // squares.
  enum class Layout { Cells, Area, Tree };
  Layout layout = Layout::Cells;
  // What `write` keeps beside the live cells.
  struct Kept {
    bool world = true;  // The rule, the board, the generation and the cells' states.
    bool position = true;
    bool description = true;
  };
  Kept keeps;
};

extern const PatternFormat rle_format, plaintext_format, life_format, macrocell_format,
    mcell_format, apgcode_format, snapshot_format;

// In the order in which messages and the window offer them.
inline constexpr std::array pattern_formats{&rle_format,       &plaintext_format, &life_format,
                                            &macrocell_format, &mcell_format,     &apgcode_format,
                                            &snapshot_format};

std::vector<const PatternFormat*> writable_formats();
// "RLE, plaintext, ... and apgcodes".
std::string readable_format_names();
// ".rle, .cells, .lif or .mc".
std::string writable_extensions();

// The format that is written under this name: by its extension in any letter case, also with .gz
// after it. "-" is RLE on standard output. Null if there is none.
const PatternFormat* pattern_format_for(std::string_view path);

// Whether a file browser should list this name: it ends as the readable formats usually do.
bool has_pattern_extension(std::string_view path);
// The same, and also zip files and older rule files, which are only ever opened.
bool has_openable_extension(std::string_view path);

}  // namespace petri
