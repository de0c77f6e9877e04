#include "base/cpu.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/cpu_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {

std::int64_t kernel_target() {
  return HWY_TARGET;
}

std::uint64_t count_word_bits(std::span<const std::uint64_t> words) {
  std::uint64_t count = 0;
  for (const std::uint64_t word : words) count += __builtin_popcountll(word);
  return count;
}

}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {

HWY_EXPORT(kernel_target);
HWY_EXPORT(count_word_bits);

std::string instruction_set_name() {
  const std::int64_t target = HWY_DYNAMIC_DISPATCH(kernel_target)();
  if (target <= HWY_AVX3) return "AVX-512";  // Better targets are lower bits.
  if (target == HWY_SCALAR || target == HWY_EMU128) return "scalar";
  return hwy::TargetName(target);
}

std::uint64_t count_bits(std::span<const std::uint64_t> words) {
  return HWY_DYNAMIC_DISPATCH(count_word_bits)(words);
}

}  // namespace petri
#endif
