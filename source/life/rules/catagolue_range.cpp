#include "life/rules/catagolue_range.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/text.h"
#include "life/rule.h"

namespace petri {
namespace {

// Takes the letter and the number after it, or nothing.
std::optional<int> take_lettered_number(std::string_view& text, char letter) {
  if (!text.starts_with(letter)) return std::nullopt;
  const std::size_t end = std::min(text.find_first_not_of("0123456789", 1), text.size());
  const std::optional<int> number = parse_number<int>(text.substr(1, end - 1));
  if (number) text.remove_prefix(end);
  return number;
}

// "b14t19s14t23", in which a cell counts itself.
std::optional<std::string> respelled_limits(std::string_view text) {
  std::vector<int> limits;
  for (const char letter : {'b', 't', 's', 't'}) {
    const std::optional<int> limit = take_lettered_number(text, letter);
    if (!limit) return std::nullopt;
    limits.push_back(*limit);
  }
  if (!text.empty()) return std::nullopt;
  return fmt::format("m1,s{}..{},b{}..{}", limits[2], limits[3], limits[0], limits[1]);
}

// The lowest bit of a hexadecimal mask stands for one neighbour.
std::vector<std::size_t> counts_in_mask(std::string_view mask) {
  std::vector<std::size_t> counts;
  for (std::size_t bit = 0; bit < 4 * mask.size(); ++bit) {
    const char digit = mask[mask.size() - 1 - bit / 4];
    if (((digit <= '9' ? digit - '0' : digit - 'a' + 10) >> bit % 4 & 1) != 0)
      counts.push_back(bit + 1);
  }
  return counts;
}

// "b0000c0s0001e0", with a z after it if a cell survives alone.
std::optional<std::string> respelled_masks(std::string_view masks, std::int64_t range,
                                           std::string_view text) {
  const bool survives_alone = masks.ends_with('z');
  if (survives_alone) masks.remove_suffix(1);
  if (!masks.starts_with('b') || std::ranges::count(masks, 's') != 1 ||
      masks.find_first_not_of("0123456789abcdefst") != std::string_view::npos)
    return std::nullopt;
  const std::string_view birth = masks.substr(1, masks.find('s') - 1);
  const std::string_view survival = masks.substr(masks.find('s') + 1);
  const std::int64_t digits = range * (range + 1);
  if (std::ssize(birth) != digits || std::ssize(survival) != digits ||
      masks.find('t') != std::string_view::npos) {
    refuse_rule(text, fmt::format("needs {} hexadecimal digits after each of b and s, or limits "
                                  "as in r3b14t19s14t23",
                                  digits));
  }
  std::vector<std::size_t> survivals = counts_in_mask(survival);
  if (survives_alone) survivals.push_back(0);
  return fmt::format("s{},b{}", fmt::join(survivals, ","), fmt::join(counts_in_mask(birth), ","));
}

}  // namespace

std::optional<std::string> respelled_catagolue_range(std::string_view spelling,
                                                     std::string_view text) {
  const int states = take_lettered_number(spelling, 'g').value_or(2);
  const std::optional<int> range = take_lettered_number(spelling, 'r');
  if (!range) return std::nullopt;
  std::optional<std::string> counts = respelled_limits(spelling);
  if (!counts) counts = respelled_masks(spelling, *range, text);
  if (!counts) return std::nullopt;
  return fmt::format("r{},c{},{}", *range, states, *counts);
}

}  // namespace petri
