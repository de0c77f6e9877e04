#pragma once

#include <optional>
#include <string>

namespace petri {

// Call it before anything loads Vulkan, and skip the test for the reason that it gives, if any.
//
// Unless PETRI_GPU is set, this picks lavapipe, Mesa's software driver, and turns on the validation
// layers, whose complaints CTest takes for failures. A driver that is missing fails the test.
std::optional<std::string> prepare_gpu_tests();

}  // namespace petri
