#pragma once

#include <optional>

#include "simulation/runner/held_pour.h"
#include "simulation/runner/meters.h"
#include "simulation/runner/pacer.h"
#include "simulation/runner/simulator_parts.h"

namespace petri {

// Plays generations by the clock, feeds the board, and decides when play stops or slows down.
class PlayLoop {
 public:
  explicit PlayLoop(SimulatorParts& parts) : parts_(parts), pacer_(parts.policy) {}

  void set_playing(bool playing);
  void set_pace(const Pace& pace);
  void set_feeder(Feeder feeder);
  // See Runner for these.
  void pour(const PourMove& move, Sequence request);
  void slow_after_next_change() { slows_after_change_ = true; }
  // Returns the pour as it stood.
  HeldPour release_pour();
  // The time that has passed is not made up for.
  void restart();
  void forget_cost() { pacer_.forget_cost(); }
  // After anything but a generation has happened to the cells.
  void note_change();
  void stop_at_empty_board();

  // Until the next batch is due; 0 or less if it is.
  double wait_seconds() const;
  // These two are true if a frame is due at once, as it is to replace progress that they showed.
  bool play_batch();
  bool keep_on_disk_if_due();

  // Counting the cells takes as long as a picture of them, so play goes by what frames have found.
  void react_to(const Frame& frame);
  void stop() { playing_ = false; }

  bool is_playing() const { return playing_; }
  // Whether play has nothing new to show.
  bool is_idle() const { return is_idle_ && is_moving(); }
  // False between two of the generations that the pace shows.
  bool is_on_step() const { return !playing_ || pacer_.is_on_step(); }
  // How many generations would have gone unseen after one more batch.
  double unseen_generations() const { return unmetered_generations_ + last_batch_generations_; }
  void describe(Frame& frame) const;

 private:
  // Long work that no request began.
  struct BackgroundWork {
    double start_seconds = 0;
    std::uint64_t cancellations = 0;
    std::optional<double> shown_seconds;
  };

  // False if the player has stopped it.
  bool show(BackgroundWork& work, const Progress& progress);
  // True if it was shown.
  bool end(const BackgroundWork& work);

  bool is_fed() const { return feeder_ || pour_.is_held(); }
  // Whether an empty board will not stay so.
  bool gains_life() const { return feeder_ || pour_.adds_life(); }
  double allowed_speed() const;
  void send_pace();
  void slow_down();
  void climb_back();
  void open_pour();
  double glimpsing_deadline(double now_seconds) const;
  // These are false if the board has died on the way.
  bool advance(const BigCount& generations, const Checkpoint& keep_going);
  bool advance_unseen(const BigCount& generations, const Checkpoint& keep_going);
  bool advance_fed(const BigCount& generations, const Checkpoint& keep_going);
  bool look_for_ash();
  void pinpoint_settling();
  bool is_moving() const { return playing_ && parts_.is_on_show(); }

  SimulatorParts& parts_;
  Pace pace_;
  Pacer pacer_;
  bool playing_ = false;
  bool waits_for_cells_ = false;
  bool is_idle_ = false;
  bool has_stopped_counting_ = false;
  bool slows_after_change_ = false;
  std::optional<double> slowed_at_seconds_;
  TimeShare play_time_;
  double glimpsing_until_seconds_ = 0;
  HeldPour pour_;
  Feeder feeder_;
  double fed_seconds_ = 0;

  SpeedMeter speed_;
  double unmetered_generations_ = 0;
  double last_batch_generations_ = 0;
  // It measures against the time spent on generations alone.
  SpeedMeter engine_speed_;
  double engine_seconds_ = 0;
};

}  // namespace petri
