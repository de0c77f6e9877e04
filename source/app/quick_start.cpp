#include <cstdint>

// As it loads, Debian's libhwy 1.0.3 calibrates a timer that only its own benchmarks use, and on
// small patterns that takes longer than the whole run. The dynamic linker prefers this definition.
namespace hwy::platform {

std::uint64_t TimerResolution() {
  return 1;
}

}  // namespace hwy::platform
