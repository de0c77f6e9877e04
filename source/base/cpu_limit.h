#pragma once

#include <string_view>

namespace petri {

// Keeps the kernels from using anything better than "avx512", "avx2", "sse4" or "scalar". Call it
// before any kernel runs. Returns false, and changes nothing, for any other name.
bool limit_instruction_set(std::string_view name);

}  // namespace petri
