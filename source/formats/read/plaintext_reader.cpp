#include "formats/read/reading.h"
#include "formats/read/row_builder.h"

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

}  // namespace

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

}  // namespace petri
