#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// What libFuzzer calls. Each driver defines it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace petri {

// Ends the process, which libFuzzer takes as a finding.
void fuzz_require(bool claim, std::string_view what);

// Reads the bytes as a file, with `header` in front if they lack it. It must be refused in one line
// that names it, or give a world that obeys its own rule and board and that survives being saved.
int fuzz_pattern_file(std::string_view header, const std::uint8_t* data, std::size_t size);

}  // namespace petri
