#include <algorithm>
#include <array>
#include <cstdint>

#include "base/clock.h"
#include "engines/packed/packed_engine.h"
#include "life/soup.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/packed/limit_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/packed/dense_generation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

// Makes the compiler keep a value in a register and forget what it is.
HWY_INLINE void obscure(Bits& bits) {
#if HWY_TARGET == HWY_SCALAR || HWY_ARCH_WASM
  asm volatile("" : "+r"(bits.raw));
#elif HWY_TARGET == HWY_EMU128
  asm volatile("" : "+m"(bits.raw));
#elif HWY_ARCH_X86
  asm volatile("" : "+v"(bits.raw));
#else
  asm volatile("" : "+w"(bits.raw));
#endif
}

// Times independent chains of logic operations, enough to keep every unit busy.
double measure_limit() {
  constexpr int chains = 12;
  constexpr int rounds = 1 << 18;
  Bits v[chains];
  Bits operand = every_byte(1);
  obscure(operand);
#pragma GCC unroll 12
  for (Bits& bits : v) bits = operand;
  const Stopwatch watch;
  for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
    for (Bits& bits : v) {
      bits = bits ^ operand;
      obscure(bits);
    }
  }
  return 8.0 * vector_bytes * chains * rounds / LifeCircuit::operations / watch.seconds();
}

// Times the dense kernel's inner loop on random cells that stay in the first-level cache.
double measure_cached_limit() {
  constexpr int lines = 16384 / line_bytes;
  constexpr int rounds = 1 << 10;
  alignas(64) std::array<std::uint64_t, (block_lines + lines + 2) * line_bytes / 8> words;
  const Soup soup(0.37, 1);
  for (std::size_t at = 0; at < words.size(); ++at)
    words[at] = soup.word(0, static_cast<std::int64_t>(at));

  // The last lines are never written, so new cells keep coming from them.
  const Area area{reinterpret_cast<std::uint8_t*>(words.data()) + block_lines * line_bytes, lines};
  const LineEnds open;
  Prefetch nothing;
  const Stopwatch watch;
  for (int round = 0; round < rounds; ++round)
    DenseGeneration::run(LifeCircuit(), area, &open, &nothing);
  return 8.0 * line_bytes * lines * rounds / watch.seconds();
}

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {
namespace packed {

HWY_EXPORT(measure_limit);

HWY_EXPORT(measure_cached_limit);

static Limits measure_limits() {
  return {HWY_DYNAMIC_DISPATCH(measure_limit)(), HWY_DYNAMIC_DISPATCH(measure_cached_limit)()};
}

Limits limits() {
  Limits best;
  for (int attempt = 0; attempt < 20; ++attempt) {
    const Limits now = measure_limits();
    best = {std::max(best.in_registers, now.in_registers), std::max(best.in_cache, now.in_cache)};
  }
  return best;
}

}  // namespace packed

}  // namespace petri
#endif
