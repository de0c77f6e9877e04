#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The limits that control groups of either version put on this process. Every ancestor's limit
// applies too. `root` goes before each of the system's paths, for tests.
namespace petri::os {

// The number after `key` in a file of "key number" lines; with no key, the file's first number.
std::optional<std::uint64_t> number_in_file(const std::string& path, std::string_view key = {});

// Until the group would be throttled or killed. Cached files count as free, since the kernel gives
// them up.
std::optional<std::uint64_t> container_free_bytes(const std::string& root = {});

// Its quota of processor time, rounded up.
std::optional<std::uint64_t> container_cores(const std::string& root = {});

}  // namespace petri::os
