#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/census.h"
#include "analysis/numbered_soups.h"
#include "base/workers.h"

namespace petri {

namespace analysis {
class SoupRunner;
}

// Runs numbered soups on the plane, and counts what they leave. The counts are the same on any
// number of threads.
//
// A soup that grows without end costs as much as thousands that settle. So the first soups are a
// trial of the rule, and if too many of them are given up for their size, so is the search.
class SoupSearch {
 public:
  // A rule under which one soup in fifty grows so fails this about once in a million seeds, and one
  // under which every other soup does passes it about once in 50,000.
  static constexpr std::uint64_t trial_soups = 40;
  static constexpr std::uint64_t overgrown_if_explosive = 8;

  // Throws an Error if objects cannot be counted under the rule.
  SoupSearch(const Rule& rule, std::uint64_t seed, Workers workers, const SoupStyle& style = {});
  SoupSearch(const SoupSearch&) = delete;
  SoupSearch& operator=(const SoupSearch&) = delete;
  ~SoupSearch();

  // Takes up an earlier search where it stopped, before this one has begun. One that was still on
  // trial is instead run again.
  void resume(std::uint64_t soups, const Census& counted, std::optional<std::string> explosion);

  // Goes on until `total` soups are counted, or the checkpoint says stop. It then begins no more,
  // and waits for those under way for `patience_seconds`. Any that are dropped leave gaps in the
  // numbers. It also returns right after the soup that shows the rule to be explosive, and goes on
  // from there if it is called again.
  void run_until(std::uint64_t total, const Checkpoint& checkpoint, double patience_seconds);

  std::uint64_t soups() const { return soups_; }
  Census census() const;
  // If the rule has failed its trial, a sentence that says so, without a full stop.
  const std::optional<std::string>& explosion() const { return explosion_; }

 private:
  // Runs the soups up to number `last`, of `total`. False if the checkpoint said stop.
  bool run_through(std::uint64_t last, std::uint64_t total, const Checkpoint& checkpoint,
                   double patience_seconds);
  std::uint64_t overgrown() const;

  Rule rule_;
  std::uint64_t seed_;
  SoupStyle style_;
  Workers workers_;
  Census earlier_;
  std::vector<analysis::SoupRunner> runners_;
  std::uint64_t begun_ = 0;
  std::uint64_t soups_ = 0;
  std::optional<std::string> explosion_;
};

}  // namespace petri
