#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace petri {

// A set of whole numbers, as runs in rising order that do not touch.
class CountSet {
 public:
  struct Run {
    std::int64_t first;
    std::int64_t last;

    friend bool operator==(const Run&, const Run&) = default;
  };

  CountSet() = default;

  // They may overlap, and come in any order.
  explicit CountSet(std::vector<Run> runs) {
    std::ranges::sort(runs, {}, &Run::first);
    for (const Run& run : runs) {
      if (run.first > run.last) continue;
      if (runs_.empty() || run.first > runs_.back().last + 1) runs_.push_back(run);
      runs_.back().last = std::max(runs_.back().last, run.last);
    }
  }

  friend bool operator==(const CountSet&, const CountSet&) = default;

  const std::vector<Run>& runs() const { return runs_; }

  bool contains(std::int64_t count) const {
    const auto run = std::ranges::lower_bound(runs_, count, {}, &Run::last);
    return run != runs_.end() && run->first <= count;
  }

  CountSet plus(std::int64_t offset) const {
    std::vector<Run> moved = runs_;
    for (Run& run : moved) run = {run.first + offset, run.last + offset};
    return CountSet(moved);
  }

  CountSet taken_from(std::int64_t total) const {
    std::vector<Run> mirrored = runs_;
    for (Run& run : mirrored) run = {total - run.last, total - run.first};
    return CountSet(mirrored);
  }

  CountSet others_within(const Run& all) const {
    std::vector<Run> gaps{all};
    for (const Run& run : runs_) {
      gaps.back().last = std::min(all.last, run.first - 1);
      gaps.push_back({std::max(all.first, run.last + 1), all.last});
    }
    return CountSet(gaps);
  }

  CountSet within(const Run& all) const { return others_within(all).others_within(all); }

 private:
  std::vector<Run> runs_;
};

}  // namespace petri
