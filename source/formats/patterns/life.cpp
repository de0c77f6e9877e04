#include <fmt/format.h>

#include <bit>
#include <charconv>

#include "base/text.h"
#include "formats/limits.h"
#include "formats/read/reading.h"
#include "formats/write/writing.h"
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

Pattern read_life(Reading& reading) {
  return LifeReader(reading).read();
}

bool is_life_header(std::string_view line) {
  return take_prefix(line, "#life") && take_prefix(line, "1.0");
}

bool resembles_life(std::string_view line) {
  return resembles_coordinates(line) || resembles_picture(line);
}

void write_life_106(Writing& writing) {
  writing.require_flat_size();
  if (const BigCount count = writing.world.cells.population(); count > max_listed_cells) {
    throw TooLargeToWrite(fmt::format("{} cells are too many for Life 1.06; save as .rle or .mc",
                                      format_count(count)));
  }
  const Pattern cells = writing.live_cells_alone(life_format);
  writing.warn_beyond_golly_reach();
  TextSink& sink = writing.sink;
  constexpr int max_number_length = 20;
  sink.write("#Life 1.06\n");
  for_each_row(cells, writing.checkpoint, [&](std::int64_t y, int row, auto blocks) {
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

}  // namespace

constinit const PatternFormat life_format{
    .name = "Life 1.05 and 1.06",
    .extensions = {".lif", ".life"},
    .is_header = is_life_header,
    .resembles_cells = resembles_life,
    .read = read_life,
    .label = "Life 1.06",
    .write = write_life_106,
    .keeps = {.world = false, .description = false},
};

}  // namespace petri
