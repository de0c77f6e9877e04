#include "analysis/stress/rate_log.h"

#include <algorithm>
#include <cmath>

namespace petri {

void RateLog::add(double from_seconds, double to_seconds, double updates) {
  const double length = to_seconds - from_seconds;
  const auto last = static_cast<std::size_t>(to_seconds);
  by_second_.resize(last + 1);
  for (auto second = static_cast<std::size_t>(from_seconds); second <= last; ++second) {
    const auto start = static_cast<double>(second);
    const double part = std::min(to_seconds, start + 1) - std::max(from_seconds, start);
    by_second_[second].add(length > 0 ? updates * part / length : updates, part);
  }
  total_.add(updates, length);
  seconds_ = to_seconds;
}

std::vector<double> RateLog::samples(std::size_t latest) const {
  // A second that has less stepping than this says too little, and repeats the one before.
  constexpr double least_stepping_seconds = 0.1;
  if (total_.stepping_seconds <= 0) return {};
  const auto count = static_cast<std::size_t>(std::max(1.0, std::round(seconds_)));
  const double stepping_share = total_.stepping_seconds / seconds_;
  std::vector<double> rates;
  for (std::size_t second = count - std::min(count, latest); second < count; ++second) {
    Work work = by_second_[second];
    if (second + 1 == count && count < by_second_.size())
      work.add(by_second_.back().updates, by_second_.back().stepping_seconds);
    if (count > 1 && work.stepping_seconds < least_stepping_seconds) {
      rates.push_back(rates.empty() ? updates_per_second() : rates.back());
    } else {
      rates.push_back(stepping_share * work.updates / work.stepping_seconds);
    }
  }
  return rates;
}

}  // namespace petri
