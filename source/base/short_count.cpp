#include "base/short_count.h"

#include <fmt/format.h>

#include "base/text.h"

namespace petri {

std::string short_count(const BigCount& count) {
  constexpr std::uint64_t first_shortened = 1'000'000'000'000'000;
  if (count < first_shortened) return format_count(count);
  const std::string digits = count.to_string();
  return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 4), digits.size() - 1);
}

}  // namespace petri
