#include <cstdint>

// Compiled only against Highway 1.0.3, Debian 12's. As it loads, that version calibrates a timer
// that only its own benchmarks use, which takes milliseconds: longer than stepping a small pattern.
// The dynamic linker prefers this definition.
namespace hwy::platform {

std::uint64_t TimerResolution() {
  return 1;
}

}  // namespace hwy::platform
