#pragma once

#include <deque>
#include <optional>
#include <set>

#include "life/sample.h"
#include "session/history/history.h"
#include "simulation/frame.h"

namespace petri {

// Finds from the frames when a board has settled: its population and its picture only repeat.
class SettleWatch {
 public:
  void see(const BigCount& population, const Sample& view, Engine& engine);
  // After any change but a generation, the past says nothing.
  void disturb() { *this = {}; }

  // At top speed, ash runs for millions of generations between two frames. So after each batch of
  // play, and each time that the run has doubled, this tries a copy. True if it has proved ash.
  bool look_for_ash(Document& document, const Checkpoint& checkpoint);

  // Frames at speed are far apart. For a board of ash, this finds the very generation in a replay.
  // It gives up quietly, and tries once for each settling unless it is asked again.
  void pinpoint(History& history, const Checkpoint& checkpoint);
  void pinpoint_again() { was_pinpointed_ = false; }

  const std::optional<Settling>& settling() const { return settling_; }
  // Whether the board has settled and the view shows nothing new, and nothing but one picture.
  bool is_repeating() const { return settling_ && (period_ || repeats_ >= needed_repeats_); }
  bool is_still() const { return settling_ && stills_ >= needed_repeats_; }
  // Whether it is safe to play no further: the board is proved to be ash, or whatever was on its
  // way unseen has had the time to arrive.
  bool is_final(const BigCount& generation) const;
  // Whether each cell is proved to be the same after every such step.
  bool is_proved_still(const BigCount& step) const {
    return settling_ && period_ && (step % *period_).is_zero();
  }

 private:
  struct SeenFrame {
    BigCount generation;
    double population = 0;
    std::size_t picture = 0;         // Its hash; 0 if the population alone showed that it was new.
    std::optional<CellRect> bounds;  // Taken only while it may be settling out of view.
  };

  Settling find_settling();
  double longest_journey_generations(const Viewport& viewport, const Topology& topology) const;

  std::deque<SeenFrame> seen_;  // Newest first.
  BigCount first_generation_;
  int repeats_ = 0;  // How many pictures in a row had been seen of late.
  int stills_ = 0;   // How many were the same as the one before.
  int needed_repeats_ = 1;
  std::optional<Settling> settling_;
  bool was_pinpointed_ = false;
  std::optional<std::uint64_t> period_;  // Of the whole board, if one has been proved.
  // Whether it repeats on joined edges, and is proved not to be ash.
  bool has_ships_in_laps_ = false;
  BigCount next_look_generations_ = 1024;
  double journey_generations_ = 0;
  std::set<double> settled_populations_;
};

}  // namespace petri
