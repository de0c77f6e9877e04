#pragma once

#include <fmt/format.h>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "analysis/census.h"
#include "base/workers.h"

namespace petri {

namespace analysis {
class SoupRunner;
}

// The 16x16 soup of a search that has this number, from 1 up. Users open these again by number, so
// the cells must never change.
Pattern numbered_soup(std::uint64_t seed, std::uint64_t number);

inline std::string numbered_soup_name(std::uint64_t seed, std::uint64_t number) {
  return fmt::format("Soup {} of seed {}", number, seed);
}

// Runs numbered soups on the plane, and counts what they leave. The counts are the same on any
// number of threads.
class SoupSearch {
 public:
  // Throws an Error if objects cannot be counted under the rule.
  SoupSearch(const Rule& rule, std::uint64_t seed, Workers workers);
  SoupSearch(const SoupSearch&) = delete;
  SoupSearch& operator=(const SoupSearch&) = delete;
  ~SoupSearch();

  // Goes on until `total` soups are counted, or the checkpoint says stop. It then begins no more,
  // and waits for those under way for `patience_seconds`. Any that are dropped leave gaps in the
  // numbers.
  void run_until(std::uint64_t total, const Checkpoint& checkpoint, double patience_seconds);

  std::uint64_t soups() const { return soups_; }
  Census census() const;

 private:
  std::uint64_t seed_;
  Workers workers_;
  std::vector<analysis::SoupRunner> runners_;
  std::uint64_t begun_ = 0;
  std::uint64_t soups_ = 0;
};

}  // namespace petri
