#include "base/os/memory.h"

#include <emscripten/em_asm.h>
#include <emscripten/heap.h>
#include <malloc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "base/os/heap.h"
#include "base/os/system.h"

namespace petri {
namespace {

// What the browser granted to ui/platform/web/site/program.js.
std::uint64_t most_memory_bytes() {
  static const auto bytes =
      static_cast<std::uint64_t>(MAIN_THREAD_EM_ASM_DOUBLE({ return Module.mostMemoryBytes; }));
  return bytes;
}

}  // namespace

// Some is kept back for what is allocated without asking.
std::uint64_t available_memory_bytes() {
  const std::uint64_t most = most_memory_bytes();
  const std::uint64_t kept_back_bytes = std::max<std::uint64_t>(most / 16, 48 << 20);
  return most - std::min(most, resident_memory_bytes() + kept_back_bytes);
}

void spare_limited_address_space() {}

void return_freed_memory() {}

std::uint64_t resident_memory_bytes() {
  return static_cast<std::size_t>(mallinfo().uordblks);
}

std::uint64_t peak_resident_memory_bytes() {
  return emscripten_get_heap_size();
}

// Memory that has never been used is zero, and costs nothing as long as it is only read.
void* os::map_pages(std::size_t bytes, Pages::Use /*use*/) {
  constexpr std::size_t page_bytes = 4096;
  constexpr std::size_t page_words = page_bytes / sizeof(std::uint64_t);
  const std::size_t pages = bytes / page_bytes + (bytes % page_bytes != 0 ? 1 : 0);
  if (bytes > most_memory_bytes()) return nullptr;
  auto* const start =
      static_cast<std::uint64_t*>(std::aligned_alloc(page_bytes, pages * page_bytes));
  // The compiler must not know that it is reading what was never written.
  asm volatile("" : : "r"(start) : "memory");
  for (std::size_t page = 0; start != nullptr && page < pages; ++page) {
    std::uint64_t* const words = start + page * page_words;
    std::uint64_t any = 0;
    for (std::size_t at = 0; at < page_words; ++at) any |= words[at];
    if (any != 0) std::memset(words, 0, page_bytes);
  }
  return start;
}

void os::unmap_pages(void* start, std::size_t /*bytes*/) {
  std::free(start);
}

}  // namespace petri
