#include <algorithm>

#include "base/clock.h"
#include "engines/packed/packed_engine.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/packed/limit_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/circuits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

// Makes the compiler keep a value in a register and forget what it is.
HWY_INLINE void obscure(Bits& bits) {
#if HWY_TARGET == HWY_SCALAR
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

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {
namespace packed {

HWY_EXPORT(measure_limit);

static double measure_limit() {
  return HWY_DYNAMIC_DISPATCH(measure_limit)();
}

}  // namespace packed

double packed_limit_updates_per_second() {
  double best = 0;
  for (int attempt = 0; attempt < 20; ++attempt) best = std::max(best, packed::measure_limit());
  return best;
}

}  // namespace petri
#endif
