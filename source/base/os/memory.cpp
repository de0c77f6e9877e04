#include "base/os/memory.h"

#include <fmt/format.h>

#include "base/os/system.h"
#include "base/text.h"

namespace petri {

void require_memory(double bytes, std::string_view what, std::string_view way_out) {
  constexpr double too_small_to_ask_about = 1 << 20;
  if (bytes <= too_small_to_ask_about) return;
  const auto available = static_cast<double>(available_memory_bytes());
  if (bytes <= available) return;
  throw MemoryError(fmt::format("{} needs {} and {} is free; {}", what, format_bytes(bytes),
                                format_bytes(available), way_out));
}

Pages::Pages(std::uint64_t bytes, Use use) : bytes_(bytes) {
  if (bytes == 0) return;
  if (bytes_ == bytes) data_ = static_cast<std::uint8_t*>(os::map_pages(bytes, use));
  if (data_ != nullptr) return;
  throw MemoryError(fmt::format("out of memory: the system refused {} more",
                                format_bytes(static_cast<double>(bytes))));
}

Pages::~Pages() {
  if (data_ != nullptr) os::unmap_pages(data_, bytes_);
}

}  // namespace petri
