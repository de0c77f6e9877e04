#include <algorithm>
#include <bit>
#include <charconv>

#include "formats/write/writers.h"

namespace petri {

void write_plaintext(TextSink& sink, const Pattern& cells, const PatternInfo& info,
                     const Checkpoint& checkpoint) {
  write_info(sink, info, {.name = "!Name: ", .author = "!Author: ", .comment = "! "});
  if (cells.empty()) sink.write(".\n");
  const CellRect bounds = cells.bounds();
  const auto write_dots = [&](std::int64_t count) {
    while (count > 0) {
      const std::int64_t piece = std::min<std::int64_t>(count, TextSink::room_bytes);
      sink.advance_to(std::fill_n(sink.room(), piece, '.'));
      count -= piece;
    }
  };
  std::int64_t next_y = bounds.y;
  for_each_row(cells, checkpoint, [&](std::int64_t y, int row, auto blocks) {
    // Some programs skip blank lines, so an empty row has a dot.
    for (; next_y < y; ++next_y) sink.write(".\n");
    ++next_y;
    std::int64_t next_x = bounds.x;
    for (const auto& [left, block] : blocks) {
      const std::uint64_t word = block->rows[row];
      if (word == 0) continue;
      const int first = std::countr_zero(word);
      const int end = static_cast<int>(std::bit_width(word));
      write_dots(left + first - next_x);
      char* out = sink.room();
      for (int x = first; x < end; ++x) *out++ = ".O"[word >> x & 1];
      sink.advance_to(out);
      next_x = left + end;
    }
    sink.write("\n");
  });
}

void write_life_106(TextSink& sink, const Pattern& cells, const Checkpoint& checkpoint) {
  constexpr int max_number_length = 20;
  sink.write("#Life 1.06\n");
  for_each_row(cells, checkpoint, [&](std::int64_t y, int row, auto blocks) {
    for (const auto& [left, block] : blocks) {
      for (std::uint64_t bits = block->rows[row]; bits != 0; bits &= bits - 1) {
        char* out = sink.room();
        out = std::to_chars(out, out + max_number_length, left + std::countr_zero(bits)).ptr;
        *out++ = ' ';
        out = std::to_chars(out, out + max_number_length, y).ptr;
        *out++ = '\n';
        sink.advance_to(out);
      }
    }
  });
}

}  // namespace petri
