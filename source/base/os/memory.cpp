#include "base/os/memory.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

#include "base/error.h"
#include "base/text.h"

namespace petri {
namespace {

constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

// The number after `key` in a file of "key number" lines; with no key, the file's first number.
std::optional<std::uint64_t> number_in_file(const std::string& path, std::string_view key = {}) {
  std::ifstream file(path);
  std::string word;
  while (!key.empty() && file >> word && word != key) {
  }
  return file >> word ? parse_number<std::uint64_t>(word) : std::nullopt;
}

std::uint64_t process_bytes(std::string_view key) {
  return number_in_file("/proc/self/status", key).value_or(0) * 1024;
}

std::uint64_t room_under(std::uint64_t limit, std::uint64_t used) {
  return limit - std::min(limit, used);
}

std::uint64_t room_under_rlimit(int resource, std::string_view usage_key) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return no_limit;
  return room_under(limit.rlim_cur, process_bytes(usage_key));
}

struct CgroupFiles {
  std::string root, limit, usage, cache_key;
};

// Every ancestor's limit applies too. File cache counts as used, but the kernel gives it up.
std::uint64_t room_in_cgroup(const CgroupFiles& files, std::string group) {
  std::uint64_t room = no_limit;
  while (true) {
    const std::string folder = files.root + group + "/";
    if (const auto limit = number_in_file(folder + files.limit)) {
      const std::uint64_t usage = number_in_file(folder + files.usage).value_or(0);
      const auto cache = number_in_file(folder + "memory.stat", files.cache_key);
      room = std::min(room, room_under(*limit, room_under(usage, cache.value_or(0))));
    }
    const std::size_t slash = group.rfind('/');
    if (slash == std::string::npos) return room;
    group.resize(slash);
  }
}

std::uint64_t room_in_container() {
  const CgroupFiles version_1{"/sys/fs/cgroup/memory", "memory.limit_in_bytes",
                              "memory.usage_in_bytes", "total_inactive_file"};
  const CgroupFiles version_2{"/sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"};
  std::uint64_t room = no_limit;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const std::string group = line.substr(line.find(':', line.find(':') + 1) + 1);
    room = std::min(room, room_in_cgroup(unified ? version_2 : version_1, group));
  }
  return room;
}

}  // namespace

std::uint64_t available_memory_bytes() {
  const auto free_kib = number_in_file("/proc/meminfo", "MemAvailable:");
  const std::uint64_t machine =
      free_kib ? *free_kib * 1024 : sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return std::min({machine, room_in_container(), room_under_rlimit(RLIMIT_AS, "VmSize:"),
                   room_under_rlimit(RLIMIT_DATA, "VmData:")});
}

std::uint64_t resident_memory_bytes() {
  return process_bytes("VmRSS:");
}

void require_memory(double bytes, std::string_view what, std::string_view way_out) {
  constexpr double too_small_to_ask_about = 1 << 20;
  if (bytes <= too_small_to_ask_about) return;
  const auto available = static_cast<double>(available_memory_bytes());
  if (bytes <= available) return;
  throw MemoryError(fmt::format("{} needs {} and {} is free; {}", what, format_bytes(bytes),
                                format_bytes(available), way_out));
}

Pages::Pages(std::size_t bytes, Use use) : bytes_(bytes) {
  if (bytes == 0) return;
  void* const start =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) {
    throw MemoryError(fmt::format("out of memory: the system refused {} more",
                                  format_bytes(static_cast<double>(bytes))));
  }
  madvise(start, bytes, use == Use::Dense ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
  data_ = static_cast<std::uint8_t*>(start);
}

Pages::~Pages() {
  if (data_ != nullptr) munmap(data_, bytes_);
}

}  // namespace petri
