#pragma once

#include <cstdint>

#include "life/rule.h"
#include "life/topology.h"

namespace petri::packed {

// The bursts that sleeping places are in step with. A change of rhythm wakes everything.
//
// Bursts of one length let anything sleep that repeats every two of them. A step such as 17 or 100
// needs several lengths. Those are then all odd or all even, which keeps the right phase of a
// blinker in the back layer, and only what is seen to repeat every two generations may sleep.
struct Rhythm {
  int length = 0;         // Of each burst, or of the longest. Zero is no rhythm.
  bool is_mixed = false;  // Whether shorter ones of the same parity belong to it.

  friend bool operator==(const Rhythm&, const Rhythm&) = default;

  // The length of the next burst, for a number of generations that this rhythm can make.
  int next_burst(std::uint64_t remaining) const;
};

// A halo from across a twisted edge is turned, so it follows the cells that it copies only under a
// rule that turning leaves the same. Any other goes one generation at a time there.
int longest_burst(const Rule& rule, const Topology& topology);

// Chooses rhythms by the steps that are asked for.
class RhythmChooser {
 public:
  explicit RhythmChooser(int longest) : longest_(longest) {}

  int longest() const { return longest_; }
  void begin_step(std::uint64_t generations);

  // For the next burst of that step.
  Rhythm choose(std::uint64_t remaining, const Rhythm& present) const;

 private:
  int longest_;
  // Up for each step that needs several lengths, and down for any other. One alone changes nothing.
  int uneven_steps_ = 0;
  bool mixes_ = false;
};

}  // namespace petri::packed
