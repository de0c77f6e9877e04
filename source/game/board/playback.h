#pragma once

#include <optional>
#include <string>

#include "simulation/runner/runner.h"
#include "storage/settings.h"

namespace petri {

// Moves the board through time, and sets how fast.
class Playback {
 public:
  // `speed` overrides the settings without changing them.
  Playback(Runner& runner, Settings& settings, std::optional<double> speed);

  bool is_playing() const { return runner_.playing(); }
  // Or would be, if the board had cells.
  bool is_meant_to_play() const { return is_playing() || runner_.frame().waits_for_cells; }
  void set_playing(bool playing) { runner_.set_playing(playing); }
  void step_on() { runner_.step(step()); }
  void step_back() { runner_.step_back(step()); }
  void rewind() { runner_.rewind(); }
  // Forward or back, so it also seeks along Frame::timeline.
  void go_to(const BigCount& generation) { runner_.go_to(generation); }

  // By this fraction of the timeline, from -1 to 1, and at least a generation.
  void seek_by(double fraction);

  // Generations a second, when not at top speed.
  double speed() const { return speed_; }
  bool is_top_speed() const { return top_speed_; }
  // "30 gen/s", "2^20 gen/s" or "Top speed".
  std::string speed_label() const;
  // Infinity is top speed.
  double speed_or_top() const { return top_speed_ ? uncapped_speed : speed_; }
  void set_speed(double speed);
  // The same for a flag, a scene or the tour: it is not saved.
  void borrow_speed(double speed);
  void set_top_speed(bool on);
  void speed_up();
  void slow_down();

  // Every Nth generation is shown.
  std::uint64_t step() const { return settings_.step; }
  void set_step(std::uint64_t generations);
  void lengthen_step();
  void shorten_step();

 private:
  void send_pace();

  Runner& runner_;
  Settings& settings_;
  double speed_;
  bool top_speed_;
};

}  // namespace petri
