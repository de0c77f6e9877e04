#include "base/cpu_limit.h"

#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <utility>

namespace petri {

// Each target is a bit, and better ones are lower. The static target is the lowest that was built.
bool limit_instruction_set(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::int64_t>, 4> best_targets{
      {{"avx512", 1}, {"avx2", HWY_AVX2}, {"sse4", HWY_SSE4}, {"scalar", HWY_SCALAR}}};
  for (const auto& [spelling, best_target] : best_targets) {
    if (name != spelling) continue;
    hwy::DisableTargets(std::min<std::int64_t>(best_target, HWY_STATIC_TARGET) - 1);
    return true;
  }
  return false;
}

}  // namespace petri
