#include "scripting/golly/long_numbers.h"

#include <cctype>

namespace petri {

LongNumber long_number_of(const Call& call, int index) {
  const std::string text = call.text(index);
  const char first = text.empty() ? '\0' : text.front();
  const char sign = first == '+' || first == '-' ? first : '\0';
  std::string digits = text;
  // Lua writes the result of a division as "12.0".
  if (digits.ends_with(".0")) digits.resize(digits.size() - 2);
  std::erase_if(digits, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  const bool has_letter = digits.find_first_not_of("0123456789") != std::string::npos;
  const std::optional<BigCount> size = has_letter ? std::nullopt : BigCount::parse(digits);
  if (!size) call.refuse(index, "a whole number in digits");
  return {sign, *size};
}

std::string grouped_as_asked(const Call& call, std::string digits) {
  if (!call.has(1)) return digits;
  const std::string separator = call.text(1);
  if (separator.empty() || separator.front() == '\0') return digits;
  const std::ptrdiff_t first = digits.starts_with('-') ? 1 : 0;
  for (std::ptrdiff_t at = std::ssize(digits) - 3; at > first; at -= 3)
    digits.insert(digits.begin() + at, separator.front());
  return digits;
}

}  // namespace petri
