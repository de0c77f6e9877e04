#pragma once

#include <charconv>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/big_count.h"

namespace petri {

std::string_view trimmed(std::string_view text);
// Changes ASCII letters only.
std::string lower_case(std::string_view text);

// The pieces between any of the `separators`, but for empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// The number that the whole of `text` spells, if it fits in a Number.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const char* const end = text.data() + text.size();
  if constexpr (requires { std::from_chars(end, end, value); }) {
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end) return std::nullopt;
  } else {  // libc++ has none for fractions.
    const std::string copy(text);
    char* stop = nullptr;
    value = std::strtod(copy.c_str(), &stop);
    if (text.empty() || stop != copy.c_str() + copy.size()) return std::nullopt;
  }
  return value;
}

// "512 bytes", "1.5 MiB", "233 GiB".
std::string format_bytes(double bytes);
// "1,234,567".
std::string format_count(const BigCount& count);
// "1 soup", "2,000 soups".
std::string counted_noun(const BigCount& count, std::string_view noun);

}  // namespace petri
