#include "ui/frame_meter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace petri {
namespace {

constexpr double buckets_per_e_fold = 200;

}  // namespace

void FrameMeter::record(double now_seconds, Motion motion, const BigCount& generation) {
  const bool running = motion == Motion::Running;
  const bool interrupted = std::exchange(was_interrupted_, false);
  if (running && last_motion_ == Motion::Running && !interrupted) {
    const double interval = std::max(now_seconds - last_seconds_, 1e-6);
    ++intervals_[static_cast<int>(std::lround(std::log(1000 * interval) * buckets_per_e_fold))];
    ++interval_count_;
    recent_seconds_ += interval;
    ++recent_frames_;
    if (recent_seconds_ >= 0.5) {
      recent_rate_ = std::exchange(recent_frames_, 0) / std::exchange(recent_seconds_, 0);
    }
  }
  if (!running) recent_rate_ = 0;
  if (first_seconds_ && generation != last_generation_) ++pictures_;
  if (!first_seconds_) first_seconds_ = now_seconds;
  stop(now_seconds, generation);
  last_motion_ = motion;
  ++frames_;
}

void FrameMeter::stop(double now_seconds, const BigCount& generation) {
  if (last_motion_ != Motion::Paused) generations_ += (generation - last_generation_).to_double();
  last_generation_ = generation;
  last_seconds_ = now_seconds;
}

std::optional<double> FrameMeter::frame_ms_at(double fraction) const {
  std::uint64_t seen = 0;
  for (const auto& [bucket, count] : intervals_) {
    seen += count;
    if (static_cast<double>(seen) >= fraction * static_cast<double>(interval_count_)) {
      return std::exp(bucket / buckets_per_e_fold);
    }
  }
  return std::nullopt;
}

}  // namespace petri
