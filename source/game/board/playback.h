#pragma once

#include <functional>
#include <string>

#include "simulation/runner/runner.h"
#include "storage/board_record.h"
#include "storage/settings.h"

namespace petri {

// Moves the board through time, and sets how fast.
class Playback {
 public:
  struct Hooks {
    std::function<void()> before_moving;  // In a way that may pass back over an edit.
    std::function<void()> before_playing;
  };

  // The speed and step are the board's own. Those that the player chooses also go to the settings,
  // for new boards.
  Playback(Runner& runner, Settings& settings, const BoardSetup& setup, Hooks hooks);

  bool is_playing() const { return runner_.playing(); }
  // Or would be, if the board had cells.
  bool is_meant_to_play() const { return is_playing() || runner_.frame().waits_for_cells; }
  void set_playing(bool playing);
  void step_on() { runner_.step(step()); }
  void step_back();
  void rewind() { runner_.rewind(); }
  // Forward or back, so it also seeks along Frame::timeline.
  void go_to(const BigCount& generation);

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
  // The speed and step, without changing the settings.
  void take_pace(const BoardSetup& setup);
  void set_top_speed(bool on);
  void speed_up();
  void slow_down();

  // Every Nth generation is shown.
  std::uint64_t step() const { return step_; }
  void set_step(std::uint64_t generations);
  void lengthen_step();
  void shorten_step();

 private:
  void send_pace();

  Runner& runner_;
  Settings& settings_;
  Hooks hooks_;
  double speed_ = slowest_speed;
  bool top_speed_ = false;
  std::uint64_t step_ = 1;
};

}  // namespace petri
