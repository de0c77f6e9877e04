#include <algorithm>

#include "checks.h"
#include "formats/text_encoding.h"
#include "storage/toml_text.h"

// Whatever a settings file holds, a value that is set in it can be read back.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace petri;
  TomlText text(plain_utf8(std::string(data, data + size)));
  text.set("speed", 60.0);
  const auto& entries = text.entries();
  const auto speed = std::ranges::find(entries.rbegin(), entries.rend(), "speed", &TomlEntry::name);
  fuzz_require(speed != entries.rend() && speed->value == TomlValue(60.0), "the new speed");
  return 0;
}
