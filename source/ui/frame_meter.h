#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "base/big_count.h"

namespace petri {

// Counts the pictures that are presented, for the status line and --stats, in constant memory.
class FrameMeter {
 public:
  // After a pause the board is Stopping until the generations that it was working on are shown.
  enum class Motion { Paused, Running, Stopping };

  void record(double now_seconds, Motion motion, const BigCount& generation);
  // Brings the totals up to the end, without a picture.
  void stop(double now_seconds, const BigCount& generation);
  // The time until the next picture is not a frame's time, as when the window is minimised.
  void interrupt() { was_interrupted_ = true; }

  std::uint64_t frames() const { return frames_; }
  // The frames that showed a new generation.
  std::uint64_t pictures() const { return pictures_; }
  std::optional<double> first_frame_seconds() const { return first_seconds_; }
  double seconds() const { return last_seconds_ - first_seconds_.value_or(last_seconds_); }
  // Over the last half second or so of running, and 0 while paused.
  double recent_frames_per_second() const { return recent_rate_; }
  double generations_per_second() const { return seconds() > 0 ? generations_ / seconds() : 0; }
  // The time between frames while running that this fraction of them stay within, to 0.5%.
  std::optional<double> frame_ms_at(double fraction) const;

 private:
  std::uint64_t frames_ = 0;
  std::uint64_t pictures_ = 0;
  std::optional<double> first_seconds_;
  double last_seconds_ = 0;
  Motion last_motion_ = Motion::Paused;
  bool was_interrupted_ = false;
  BigCount last_generation_;
  double generations_ = 0;  // Run forward, so that clearing the board takes none away.

  std::map<int, std::uint64_t> intervals_;  // Counts by the logarithm of their length.
  std::uint64_t interval_count_ = 0;
  double recent_seconds_ = 0;
  int recent_frames_ = 0;
  double recent_rate_ = 0;
};

}  // namespace petri
