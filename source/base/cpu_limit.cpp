#include "base/cpu_limit.h"

#include <hwy/targets.h>

#include <array>
#include <utility>

namespace petri {

bool limit_instruction_set(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::int64_t>, 4> best_targets{
      {{"avx512", HWY_AVX3_DL}, {"avx2", HWY_AVX2}, {"sse4", HWY_SSE4}, {"scalar", HWY_EMU128}}};
  for (const auto& [spelling, best_target] : best_targets) {
    if (name != spelling) continue;
    hwy::DisableTargets(best_target - 1);  // Each target is a bit, and better ones are lower.
    return true;
  }
  return false;
}

}  // namespace petri
