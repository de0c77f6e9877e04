#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "engines/packed/tile.h"
#include "life/rule.h"
#include "life/topology.h"

namespace petri::packed {

// The bursts that sleeping places are in step with. A change of rhythm wakes everything,
// but between even ones still lifes and blinkers sleep on.
//
// Bursts of one length let anything sleep that repeats every two of them. A step such as 17 or 100
// needs several lengths. Those are then all odd or all even, which keeps the right phase of a
// blinker in the back layer, and only what is seen to repeat every two generations may sleep.
struct Rhythm {
  int length = 0;         // Of each burst, or of the longest. Zero is no rhythm.
  bool is_mixed = false;  // Whether shorter ones of the same parity belong to it.

  friend bool operator==(const Rhythm&, const Rhythm&) = default;

  bool is_even() const { return length != 0 && length % 2 == 0; }
  // The length of the next burst, for a number of generations that this rhythm can make.
  int next_burst(std::uint64_t remaining) const;
};

// A halo from across a twisted edge is turned, so it follows the cells that it copies only under a
// rule that turning leaves the same. Any other goes one generation at a time there.
int longest_burst(const Rule& rule, const Topology& topology);

// Chooses rhythms by the steps that are asked for, and by what bursts turn out to cost.
//
// Which length lets most sleep depends on the periods of the ash. So long steps try other lengths
// now and then, and go on with the cheapest.
class RhythmChooser {
 public:
  explicit RhythmChooser(int longest) : longest_(longest) {}

  int longest() const { return longest_; }
  void begin_step(std::uint64_t generations);

  // For the next burst of that step.
  Rhythm choose(std::uint64_t remaining, const Rhythm& present) const;
  // Call it after each burst. waking_cost(all) is about what one would cost more after a change
  // that wakes all, or only what is restless.
  void note_burst(std::int64_t cost, std::uint64_t remaining,
                  const std::function<std::int64_t(bool all)>& waking_cost);

 private:
  struct Trial {
    int rival_length;
    double rival_cost;  // A generation.
    int bursts = 0;
    double waking_cost = 0;  // Of the first.
  };

  void follow_trial(Trial& trial, std::int64_t cost);
  double cost_a_generation(std::int64_t cost) const;

  int longest_;
  // Up for each step that needs several lengths, and down for any other. One alone changes nothing.
  int uneven_steps_ = 0;
  bool mixes_ = false;

  int length_ = max_burst;  // Of this step's bursts.
  // The last winner. It ends a step with a change, so it pays only in steps of some length.
  int best_length_ = max_burst;
  double best_from_generations_ = 0;
  std::optional<Trial> trial_;
  int trials_ = 0;
  double spent_ = 0;  // Since the last trial, and how much must be before another is considered.
  double patience_ = 0;
};

}  // namespace petri::packed
