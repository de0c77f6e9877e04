#include "base/text.h"
#include "formats/read/reading.h"
#include "life/pattern_builder.h"

namespace petri {
namespace {

// Life 1.05 has pictures at the places that #P gives, and Life 1.06 a cell a line. Files often
// claim the wrong one of the two, so each line speaks for itself.
class LifeReader {
 public:
  explicit LifeReader(Reading& reading)
      : reading_(reading), margin_(reading.margin_of_spaced_picture()) {}

  Pattern read() {
    reading_.for_each_line("a row of '.' and '*', or a cell's x and y", [&](const Line& line) {
      if (line.text.empty()) return;
      const char first = line.text.front();
      if (line.is_comment()) {
        read_directive(line.text);
      } else if (is_digit(first) || first == '-' || first == '+') {
        set(read_point(line.text), line.text.data());
      } else {
        read_row(line);
      }
    });
    return cells_.build();
  }

 private:
  void read_directive(std::string_view line) {
    std::string_view rest = line;
    const std::string tag = lower_case(take_word(rest));
    rest = trimmed(rest);
    if (format_announced_by(line)) return;
    if (tag == "#p" || (tag.starts_with("#p") && (is_digit(tag[2]) || tag[2] == '-'))) {
      if (line.size() > 2) pen_ = read_point(line.substr(2));
    } else if (tag == "#r" && !rest.empty()) {
      reading_.set_rule(rest);
    } else if (tag == "#n" && rest.empty()) {
      reading_.set_rule("Life");
    } else if (tag == "#d" || tag == "#c") {
      reading_.add_labelled_comment(line.substr(2));
    } else {
      reading_.add_tagged_comment(line);
    }
  }

  CellPoint read_point(std::string_view text) const {
    const char* const start = text.data();
    const auto coordinate = [&] {
      const auto value = take_integer(text);
      if (value) return *value;
      if (text.size() > 1 && is_digit(text[1]) && (is_digit(text[0]) || text[0] == '-')) {
        reading_.fail_out_of_range(text.data());
      }
      fail_in_point(text.data());
    };
    const std::int64_t x = coordinate();
    take_prefix(text, ",");
    const CellPoint point{x, coordinate()};
    skip_blanks(text);
    if (!text.empty()) fail_in_point(text.data());
    if (!CellRect::everything().contains(point)) reading_.fail_out_of_range(start);
    return point;
  }

  [[noreturn]] void fail_in_point(const char* at) const {
    reading_.fail_unexpected(at, "in a position (expected two whole numbers, x and y)");
  }

  void read_row(const Line& row) {
    CellPoint cell = pen_;
    if (margin_) cell.x += row.text.data() - row.start - *margin_;
    for (const char& mark : row.text) {
      if (is_blank(mark) && !margin_) continue;
      if (mark == '*' || mark == 'O' || mark == 'o') {
        set(cell, &mark);
      } else if (mark != '.' && !is_blank(mark)) {
        reading_.fail_unexpected(&mark, "in a row of cells (expected '.' or '*')");
      }
      ++cell.x;
    }
    ++pen_.y;
  }

  void set(CellPoint cell, const char* at) {
    if (!CellRect::everything().contains(cell)) reading_.fail_out_of_range(at);
    const std::size_t blocks = cells_.block_count();
    cells_.set(cell);
    if (cells_.block_count() != blocks) reading_.spend_memory_on_block(false);
  }

  Reading& reading_;
  std::optional<std::ptrdiff_t> margin_;
  PatternBuilder cells_;
  CellPoint pen_;
};

}  // namespace

Pattern read_life(Reading& reading) {
  return LifeReader(reading).read();
}

}  // namespace petri
