#include "base/os/memory.h"

#include <algorithm>
#include <cstdint>

#include "base/os/heap.h"
#include "base/os/system.h"
#include "base/os/windows/win32.h"

// It needs windows.h before it.
#include <psapi.h>

namespace petri {
namespace {

PROCESS_MEMORY_COUNTERS own_memory() {
  PROCESS_MEMORY_COUNTERS counters{};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters;
}

}  // namespace

// Windows promises no more than it could page out, however little of it is written.
std::uint64_t available_memory_bytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return std::min(status.ullAvailPhys, status.ullAvailPageFile);
}

void spare_limited_address_space() {}

void return_freed_memory() {}

std::uint64_t resident_memory_bytes() {
  return own_memory().WorkingSetSize;
}

std::uint64_t peak_resident_memory_bytes() {
  return own_memory().PeakWorkingSetSize;
}

void* os::map_pages(std::size_t bytes, Pages::Use /*use*/) {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void os::unmap_pages(void* start, std::size_t /*bytes*/) {
  VirtualFree(start, 0, MEM_RELEASE);
}

}  // namespace petri
