#include <string>

#include "checks.h"
#include "formats/snapshot/records.h"
#include "formats/snapshot/snapshot.h"

// No change to a file gets past its checksums. So unless the input is a file, it is taken as
// records to be packed: each a kind, a size in two bytes, and the content.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace petri::snapshot;
  const std::string input(data, data + size);
  if (petri::is_snapshot(input)) return petri::fuzz_pattern_file("", data, size);

  std::string file = preamble();
  std::uint32_t number = 0;
  for (std::size_t at = 0; at + 3 <= size;) {
    const auto kind = static_cast<Kind>(data[at]);
    const std::string content = input.substr(at + 3, data[at + 1] | data[at + 2] << 8);
    file += packed_record(kind, number, content);
    number = kind == Kind::End || kind == Kind::Drawing ? 0 : number + 1;
    at += 3 + content.size();
  }
  return petri::fuzz_pattern_file("", reinterpret_cast<const std::uint8_t*>(file.data()),
                                  file.size());
}
