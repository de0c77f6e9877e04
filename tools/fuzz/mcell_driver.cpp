#include "checks.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return petri::fuzz_pattern_file("#MCell 4\n", data, size);
}
