#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "formats/limits.h"
#include "formats/read/reading.h"
#include "formats/read/row_builder.h"
#include "formats/write/writing.h"

namespace petri {
namespace {

void read_plaintext_row(Reading& reading, RowBuilder& rows, std::string_view row, bool spaced) {
  static constexpr CharacterSet live_marks("Oo*Xx");
  std::uint64_t bits = 0;
  int length = 0;
  for (const char& mark : row) {
    const bool alive = live_marks.holds(mark);
    if ((alive | (mark == '.')) == 0) {
      if (!is_blank(mark)) reading.fail_unexpected(&mark, "in a row of cells (expected '.' or O)");
      if (!spaced) continue;
    }
    bits |= std::uint64_t{alive} << length;
    if (++length == 63) rows.add_bits(std::exchange(bits, 0), std::exchange(length, 0), &mark);
  }
  rows.add_bits(bits, length, row.data());
}

bool names_another_rule(std::string_view comment) {
  if (!take_prefix(comment, "rule") || !(take_prefix(comment, ":") || take_prefix(comment, "="))) {
    return false;
  }
  try {
    return Rule::parse(comment) != Rule();
  } catch (const Error&) {
    return true;
  }
}

Pattern read_plaintext(Reading& reading) {
  const auto margin = reading.margin_of_spaced_picture();
  if (*reading.place().start == '!')
    reading.warn("there are only comments; the file may be cut short");

  RowBuilder rows(reading, {});
  const char* rule_comment = nullptr;
  reading.for_each_line("a row of '.' and 'O', or a comment after '!'", [&](const Line& line) {
    if (line.text.starts_with('#')) return reading.add_tagged_comment(line.text);
    if (line.is_comment()) {
      if (rule_comment == nullptr && names_another_rule(line.text.substr(1))) {
        rule_comment = line.text.data();
      }
      return reading.add_labelled_comment(line.text.substr(1));
    }
    const std::ptrdiff_t indent = line.text.data() - line.start;
    if (margin && indent > *margin) rows.add_run(indent - *margin, 0, line.start);
    read_plaintext_row(reading, rows, line.text, margin.has_value());
    rows.end_rows(1, line.start);
  });
  if (rule_comment != nullptr) {
    reading.warn(rule_comment, "plaintext holds no rule, so the one in this comment is not used");
  }
  return rows.build();
}

void write_plaintext(Writing& writing) {
  writing.require_flat_size();
  if (const CellRect all = writing.world.cells.bounds(); all.size().area() > max_plaintext_area) {
    throw TooLargeToWrite(fmt::format("{}x{} cells are too many for plaintext; save as .rle or .mc",
                                      all.width, all.height));
  }
  const Pattern cells = writing.live_cells_alone(plaintext_format);
  const CellRect bounds = cells.bounds();
  TextSink& sink = writing.sink;
  write_info(sink, writing.info, {.name = "!Name: ", .author = "!Author: ", .comment = "! "});
  if (cells.empty()) sink.write(".\n");
  const auto write_dots = [&](std::int64_t count) {
    while (count > 0) {
      const std::int64_t piece = std::min<std::int64_t>(count, TextSink::room_bytes);
      sink.advance_to(std::fill_n(sink.room(), piece, '.'));
      count -= piece;
    }
  };
  std::int64_t next_y = bounds.y;
  for_each_row(cells, writing.checkpoint, [&](std::int64_t y, int row, auto blocks) {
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

}  // namespace

constinit const PatternFormat plaintext_format{
    .name = "plaintext",
    .extensions = {".cells"},
    .resembles_cells = resembles_picture,
    .read = read_plaintext,
    .label = "Plaintext",
    .write = write_plaintext,
    .layout = PatternFormat::Layout::Area,
    .keeps = {.world = false, .position = false},
};

}  // namespace petri
