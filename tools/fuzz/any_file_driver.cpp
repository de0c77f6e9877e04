#include "checks.h"

// Recognition, comments before a header, encodings and gzip.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return petri::fuzz_pattern_file("", data, size);
}
