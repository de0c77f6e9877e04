#include "support/gpu.h"

#include <cstdlib>

namespace {
bool may_have_loaded_driver = false;
}  // namespace

// LeakSanitizer asks this at exit. Lavapipe leaks as it compiles each kernel, on several threads.
extern "C" int __lsan_is_turned_off() {
  return may_have_loaded_driver ? 1 : 0;
}

namespace petri {

std::optional<std::string> prepare_gpu_tests() {
  may_have_loaded_driver = true;
#if defined(__SANITIZE_THREAD__)
  return "ThreadSanitizer cannot see a driver's locks, and would report races that are not there";
#elif defined(_WIN32)
  if (std::getenv("PETRI_GPU") == nullptr) return "PETRI_GPU names no device";
  return std::nullopt;
#else
  if (std::getenv("PETRI_GPU") != nullptr) return std::nullopt;
  setenv("PETRI_GPU", "llvmpipe", 1);
  setenv("GALLIVM_PERF", "nopt", 1);  // Most of the time goes on compiling.
  setenv("VK_LOADER_DRIVERS_SELECT", "lvp_*", 1);
  setenv("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation", 1);
  setenv("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT", 1);
  return std::nullopt;
#endif
}

}  // namespace petri
