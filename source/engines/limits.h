#pragma once

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"

namespace petri {

// What every engine says at the limits that they share.

[[noreturn]] inline void refuse_to_leave_range() {
  throw Error("the pattern would leave the coordinate range of about ±2^62");
}

[[noreturn]] inline void refuse_to_fill_the_plane() {
  throw Error("a soup cannot fill the unbounded plane; give the board a size");
}

// A budget of zero is none.
inline bool fits_budget(double bytes, std::uint64_t budget_bytes) {
  return budget_bytes == 0 || bytes <= static_cast<double>(budget_bytes);
}

inline void require_budget(double bytes, std::uint64_t budget_bytes, std::string_view what) {
  if (fits_budget(bytes, budget_bytes)) return;
  throw MemoryError(
      fmt::format("{} needs {} and the memory budget is {}", what, format_bytes(bytes),
                  format_bytes(static_cast<double>(budget_bytes))),
      Obstacle::MemoryBudget);
}

}  // namespace petri
