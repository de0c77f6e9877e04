#pragma once

#include <string_view>

#include "life/engine.h"
#include "simulation/pace.h"

namespace petri {

// How long a batch of generations may take on an engine.
struct BatchLimits {
  double quick_seconds = 0;  // A batch that took less may double.
  double slow_seconds = 0;   // One that took more shrinks.
  int least_exponent = 0;

  static BatchLimits of(const EnginePacing& engine);
  // For when the window waits meanwhile.
  static BatchLimits within_turn(const EnginePacing& engine);
};

// A power of two that follows what the engine can do in a moment. It stays put between the two
// limits, since engines reuse work only while their batches are all the same.
class BatchSize {
 public:
  int exponent() const { return exponent_; }

  // After a batch of 2^exponent, of which `fraction_done` was done in `seconds`.
  void adapt(int exponent, double fraction_done, double seconds, const BatchLimits& limits);

 private:
  int exponent_ = 0;
};

// Decides when to play how many generations. Time that the engine cannot keep up with is dropped.
class Pacer {
 public:
  explicit Pacer(const PacingPolicy& policy = {}) : policy_(policy) {}

  void set_pace(const Pace& pace, double now);
  // For a speed that changes from batch to batch. Unlike set_pace, it drops no time.
  void set_speed(double speed);
  // When play starts.
  void restart(double now);
  // When the board has changed, so that its generations may cost far more than before.
  void forget_cost() { size_ = {}; }

  // Until the next batch is due; 0 or less if it is.
  double wait_seconds(double now) const;
  BigCount batch() const;
  // The time that a batch stands for; 0 at top speed.
  double batch_interval_seconds() const;
  // Whether a batch that has taken this long should be broken off for a smaller one.
  bool is_overdue(double seconds, const BatchLimits& limits) const;
  void played(const BigCount& generations, double start, double end, const BatchLimits& limits);
  // False after a batch was broken off between two of the generations that are shown.
  bool is_on_step() const { return into_step_.is_zero(); }

 private:
  int exponent() const;

  PacingPolicy policy_;
  Pace pace_;
  BatchSize size_;  // In steps.
  BigCount into_step_;
  double played_until_ = 0;  // The time that the generations so far account for.
  double last_doubled_ = 0;
};

}  // namespace petri
