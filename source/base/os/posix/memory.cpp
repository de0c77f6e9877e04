#include "base/os/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

#include "base/os/heap.h"
#include "base/os/posix/container.h"
#include "base/os/system.h"
#include "base/text.h"

namespace petri {
namespace {

constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

std::uint64_t process_bytes(std::string_view key) {
  return os::number_in_file("/proc/self/status", key).value_or(0) * 1024;
}

std::uint64_t room_under(std::uint64_t limit, std::uint64_t used) {
  return limit - std::min(limit, used);
}

std::uint64_t room_under_rlimit(int resource, std::string_view usage_key) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return no_limit;
  return room_under(limit.rlim_cur, process_bytes(usage_key));
}

}  // namespace

std::uint64_t available_memory_bytes() {
  const auto free_kib = os::number_in_file("/proc/meminfo", "MemAvailable:");
  const std::uint64_t machine =
      free_kib ? *free_kib * 1024 : sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return std::min({machine, os::container_free_bytes().value_or(no_limit),
                   room_under_rlimit(RLIMIT_AS, "VmSize:"),
                   room_under_rlimit(RLIMIT_DATA, "VmData:")});
}

// The C library otherwise sets 64 MiB of addresses aside for each thread that allocates.
void spare_limited_address_space() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
}

void return_freed_memory() {
  malloc_trim(0);
}

std::uint64_t resident_memory_bytes() {
  return process_bytes("VmRSS:");
}

std::uint64_t peak_resident_memory_bytes() {
  return process_bytes("VmHWM:");
}

void* os::map_pages(std::size_t bytes, Pages::Use use) {
  void* const start =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return nullptr;
  madvise(start, bytes, use == Pages::Use::Dense ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
  return start;
}

void os::unmap_pages(void* start, std::size_t bytes) {
  munmap(start, bytes);
}

}  // namespace petri
