#include "formats/patterns/other_pictures.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/text.h"
#include "formats/read/reading.h"
#include "formats/read/recognition.h"
#include "formats/read/row_builder.h"

namespace petri {
namespace {

struct PictureMarks {
  std::string_view dead;
  std::string_view alive;
  std::string_view layout;
  bool has_counts = false;  // As David Bell's programs write: ".2O12.3O".

  bool is_row(std::string_view line) const {
    const auto is_cell = [&](char mark) {
      return dead.find(mark) != std::string_view::npos ||
             alive.find(mark) != std::string_view::npos;
    };
    const auto belongs = [&](char mark) {
      return is_cell(mark) || layout.find(mark) != std::string_view::npos ||
             (has_counts && is_digit(mark));
    };
    if (!std::ranges::all_of(line, belongs) || !std::ranges::any_of(line, is_cell)) return false;
    // A 0 that starts a count is rather a mistyped O.
    for (std::size_t at = 0; has_counts && at < line.size(); ++at) {
      if (line[at] == '0' && (at == 0 || !is_digit(line[at - 1]))) return false;
    }
    return true;
  }

  // A blank line is an empty row.
  bool goes_on_with(const Line& line) const {
    return !line.fence_before && (line.text.empty() || is_row(line.text));
  }
};

constexpr std::array<PictureMarks, 4> other_marks{{
    {".", "#", " \t"},
    {"b", "o", ""},
    {"0", "1", " \t,;[]{}()"},
    {".", "Oo", "", true},
}};

// Whether the rows are a picture in these marks, and could not as well be anything else.
bool is_picture_in(const PictureMarks& marks, const Line& first, Lines following) {
  constexpr int rows_looked_at = 1000;
  int rows = 0;
  std::array<bool, 256> is_used{};
  bool are_all_pairs = true;
  bool follows_a_gap = false;
  if (!marks.is_row(first.text)) return false;
  std::optional<Line> line = first;
  for (; line && rows < rows_looked_at && (rows == 0 || marks.goes_on_with(*line));
       line = following.next()) {
    follows_a_gap = line->text.empty();
    if (follows_a_gap) continue;
    ++rows;
    for (const char mark : line->text) is_used[static_cast<unsigned char>(mark)] = true;
    are_all_pairs =
        are_all_pairs && is_digit(line->text.front()) && split(line->text, " \t,").size() == 2;
  }
  const auto uses = [&](std::string_view any) {
    return std::ranges::any_of(any, [&](unsigned char mark) { return is_used[mark]; });
  };
  if (rows < 2 || !uses(marks.alive) || (marks.dead == "0" && are_all_pairs)) return false;
  if (marks.has_counts ? !uses("0123456789") || !uses(".O") : !uses(marks.dead)) return false;
  // What follows may show them to be the start of a pattern of another kind.
  if (!line || marks.is_row(line->text) || follows_a_gap || line->fence_before) return true;
  return line->text != "!" && !resembles_rle(line->text) && !resembles_picture(line->text) &&
         !resembles_coordinates(line->text);
}

const PictureMarks* marks_of_picture(const Line& first, Lines following) {
  const auto found = std::ranges::find_if(other_marks, [&](const PictureMarks& marks) {
    return is_picture_in(marks, first, following);
  });
  return found == other_marks.end() ? nullptr : &*found;
}

void read_other_row(Reading& reading, RowBuilder& rows, const PictureMarks& marks,
                    std::string_view row) {
  while (!row.empty()) {
    const char* const at = row.data();
    const std::optional<std::int64_t> count =
        marks.has_counts && is_digit(*at) ? take_integer(row) : 1;
    if (!count || row.empty())
      reading.fail(at, "expected a count of a sensible size, and then '.' or O");
    if (marks.layout.find(row.front()) == std::string_view::npos)
      rows.add_run(*count, row.front() != marks.dead.front(), at);
    row.remove_prefix(1);
  }
  rows.end_rows(1, row.data());
}

Pattern read_other_picture(Reading& reading) {
  reading.for_each_leading_comment([&](const Line& line) {
    if (line.text.starts_with('#')) reading.add_tagged_comment(line.text);
    if (line.text.starts_with('!')) reading.add_labelled_comment(line.text.substr(1));
  });
  Lines lines(reading.text_from(reading.place().line));
  std::optional<Line> line = lines.next();
  const PictureMarks& marks = *marks_of_picture(line.value(), lines);
  RowBuilder rows(reading, {});
  for (bool is_first = true; line && (is_first || marks.goes_on_with(*line));
       line = lines.next(), is_first = false) {
    reading.reach(line->start);
    read_other_row(reading, rows, marks, line->text);
  }
  const char* const rest = line ? line->start : end_of(lines.rest());
  for (; line; line = lines.next()) {
    const std::string_view word = line->text.substr(0, line->text.find(' '));
    if (!marks.is_row(word) && !resembles_picture(line->text)) continue;
    reading.warn_of_omission(
        line->text.data(), "more cells seem to follow the end of the pattern; they were not read");
    break;
  }
  reading.pass_over(reading.text_from(rest));
  return rows.build();
}

}  // namespace

bool starts_other_picture(const Line& first, Lines following) {
  return marks_of_picture(first, following) != nullptr;
}

constinit const PatternFormat other_picture_format{
    .name = "plaintext", .read = read_other_picture, .keeps = {.world = false, .position = false}};

}  // namespace petri
