#include "base/os/posix/container.h"

#include <algorithm>
#include <fstream>
#include <functional>

#include "base/text.h"

namespace petri::os {
namespace {

using Limit = std::optional<std::uint64_t>;

Limit tighter(Limit a, Limit b) {
  return a && b ? std::min(a, b) : a ? a : b;
}

// The least that `limit_in` finds in the folders of this process's groups for one controller.
Limit tightest(const std::string& root, const std::string& controller,
               const std::function<Limit(const std::string& folder)>& limit_in) {
  Limit least;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::size_t first = line.find(':') + 1;
    const std::size_t second = line.find(':', first);
    const std::string controllers = line.substr(first, second - first);
    const bool is_unified = controllers.empty();
    if (!is_unified && ("," + controllers + ",").find("," + controller + ",") == std::string::npos)
      continue;
    const std::string mount = root + "/sys/fs/cgroup" + (is_unified ? "" : "/" + controller);
    for (std::string group = line.substr(second + 1) + "/"; group.ends_with('/');) {
      least = tighter(least, limit_in(mount + group));
      group.pop_back();
      group.resize(group.rfind('/') + 1);
    }
  }
  return least;
}

}  // namespace

std::optional<std::uint64_t> number_in_file(const std::string& path, std::string_view key) {
  std::ifstream file(path);
  std::string word;
  while (!key.empty() && file >> word && word != key) {
  }
  return file >> word ? parse_number<std::uint64_t>(word) : std::nullopt;
}

std::optional<std::uint64_t> container_free_bytes(const std::string& root) {
  return tightest(root, "memory", [](const std::string& folder) -> Limit {
    const Limit old_limit = number_in_file(folder + "memory.limit_in_bytes");
    const Limit limit = old_limit ? old_limit
                                  : tighter(number_in_file(folder + "memory.max"),
                                            number_in_file(folder + "memory.high"));
    if (!limit) return std::nullopt;
    std::uint64_t used =
        number_in_file(folder + (old_limit ? "memory.usage_in_bytes" : "memory.current"))
            .value_or(0);
    for (const std::string cache : {"inactive_file", "active_file"}) {
      used -= std::min(
          used,
          number_in_file(folder + "memory.stat", (old_limit ? "total_" : "") + cache).value_or(0));
    }
    return *limit - std::min(*limit, used);
  });
}

std::optional<std::uint64_t> container_cores(const std::string& root) {
  return tightest(root, "cpu", [](const std::string& folder) -> Limit {
    Limit quota = number_in_file(folder + "cpu.max");
    const Limit period = quota ? number_in_file(folder + "cpu.max", std::to_string(*quota))
                               : number_in_file(folder + "cpu.cfs_period_us");
    if (!quota) quota = number_in_file(folder + "cpu.cfs_quota_us");
    if (!quota || !period || *period == 0) return std::nullopt;
    return std::max<std::uint64_t>(1, (*quota + *period - 1) / *period);
  });
}

}  // namespace petri::os
