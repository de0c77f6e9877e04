#pragma once

#include <string_view>

namespace petri {

// Keeps the kernels from using anything better than "avx512", "avx2", "sse4" or "scalar", which
// stands for the lowest set that was built: SSE2 with a newer Highway, NEON on aarch64. Call it
// before any kernel runs. Returns false, and changes nothing, for any other name.
bool limit_instruction_set(std::string_view name);

}  // namespace petri
