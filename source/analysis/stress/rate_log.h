#pragma once

#include <cstdint>
#include <vector>

namespace petri {

// The cell updates of a stress test, second by second.
//
// Checking a huge board takes seconds in which nothing is updated, and that would look like a
// machine that slows down. So the time between steps is spread evenly over the whole test.
class RateLog {
 public:
  // A stretch of stepping, in seconds since the start. Each begins after the last has ended.
  void add(double from_seconds, double to_seconds, double updates);

  // At the end of the last stretch.
  double seconds() const { return seconds_; }
  double updates_per_second() const { return seconds_ > 0 ? total_.updates / seconds_ : 0; }
  // The same for each second, or for the latest few. Less than half a second at the end counts with
  // the one before.
  std::vector<double> samples(std::size_t latest = SIZE_MAX) const;

 private:
  struct Work {
    double updates = 0;
    double stepping_seconds = 0;

    void add(double more_updates, double more_seconds) {
      updates += more_updates;
      stepping_seconds += more_seconds;
    }
  };

  std::vector<Work> by_second_;
  Work total_;
  double seconds_ = 0;
};

}  // namespace petri
