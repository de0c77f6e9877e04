#include "checks.h"

// The directory of a zip file, and the choice among its files.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return petri::fuzz_pattern_file("PK\x03\x04", data, size);
}
