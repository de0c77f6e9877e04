#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "base/text.h"
#include "formats/read/reading.h"
#include "life/pattern_builder.h"

namespace petri {
namespace {

// 0 to 9, then a to z.
int wechsler_value(char mark) {
  return is_digit(mark) ? mark - '0' : (mark | 0x20) - 'a' + 10;
}

// Extended Wechsler format: strips five cells high, with z between them. 0 to v is one column, its
// lowest bit on top; w and x are two and three empty columns, and y and a digit is four or more.
Pattern read_wechsler(Reading& reading, std::string_view code) {
  constexpr int strip_height = 5;
  if (const std::size_t layer = code.find('_'); layer != std::string_view::npos) {
    reading.fail(&code[layer], "multi-state apgcodes are not supported; use the object's RLE");
  }
  PatternBuilder cells;
  CellPoint pen;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const int value = wechsler_value(code[at]);
    if (value == wechsler_value('z')) {
      pen = {0, pen.y + strip_height};
    } else if (value == wechsler_value('y')) {
      if (++at == code.size()) reading.fail(&code.back(), "the apgcode is cut short after its 'y'");
      pen.x += 4 + wechsler_value(code[at]);
    } else if (value >= wechsler_value('w')) {
      pen.x += 2 + value - wechsler_value('w');
    } else {
      const std::size_t blocks = cells.block_count();
      for (int row = 0; row < strip_height; ++row) {
        if ((value >> row & 1) != 0) cells.set({pen.x, pen.y + row});
      }
      if (cells.block_count() != blocks) reading.spend_memory_on_block(false);
      ++pen.x;
    }
  }
  return cells.build();
}

// As far as the next part of the address, or the punctuation of a sentence in any script.
std::string_view rule_at_start_of(std::string_view text) {
  text = {text.begin(), std::ranges::find_if_not(text, is_ascii)};
  return text.substr(0, text.find_first_of("?#)[]<>`\".,;! \t\n"));
}

// Of an address such as object?apgcode=xq1_69&rule=b2s, which may have the two either way round.
std::string_view rule_in_query(std::string_view text, std::string_view code) {
  const auto at = static_cast<std::size_t>(code.data() - text.data());
  const std::size_t start = text.find_last_of(" \t\n", at) + 1;
  const std::string_view address = text.substr(start, text.find_first_of(" \t\n", at) - start);
  for (std::string_view field : split(address, "?&;")) {
    if (take_prefix(field, "rule=")) return rule_at_start_of(field);
  }
  return {};
}

Pattern read_apgcode(Reading& reading) {
  reading.for_each_leading_comment([&](const Line& line) {
    if (!line.text.empty()) reading.add_tagged_comment(line.text);
  });
  const std::string_view code = find_apgcode(reading.text_from(reading.place().start));
  std::string_view after = reading.text_from(end_of(code));
  // A Catagolue address ends in /APGCODE/RULE.
  if (after.starts_with('/')) {
    const std::string_view rule = rule_at_start_of(after.substr(1, after.find('/', 1) - 1));
    if (!rule.empty()) reading.set_rule(rule);
  } else if (const std::string_view rule =
                 rule_in_query(reading.text_from(reading.place().line), code);
             !rule.empty()) {
    reading.set_rule(rule);
  }
  if (const std::string_view other = find_apgcode(after); !other.empty()) {
    reading.warn_of_omission(other.data(), "only the first apgcode was read");
  }
  reading.pass_over(after);

  std::string_view rest = code;
  if (take_prefix(rest, "yl")) {
    reading.fail(code.data(), "a yl apgcode holds no cells; only xs, xp and xq codes do");
  }
  const bool is_still = take_prefix(rest, "xs");
  if (!is_still) rest.remove_prefix(2);
  const auto number = static_cast<std::uint64_t>(take_integer(rest).value_or(0));
  rest.remove_prefix(1);
  if (rest.empty()) reading.fail(code.data(), "the apgcode is cut short after its '_'");
  Pattern cells = read_wechsler(reading, rest);
  if (is_still && cells.population() != number) {
    reading.fail(code.data(), fmt::format("the apgcode promises {} cells but holds {}; copy all of "
                                          "it",
                                          number, format_count(cells.population())));
  }
  return cells;
}

}  // namespace

constinit const PatternFormat apgcode_format{
    .name = "apgcodes",
    .extensions = {".apg"},
    .resembles_cells = [](std::string_view line) { return !find_apgcode(line).empty(); },
    .read = read_apgcode,
};

}  // namespace petri
