#pragma once

namespace petri {

// Decides, from timings alone, whether HashLife or direct stepping should run.
//
// Direct stepping has a steady cost, so the time that it needs can be foreseen. HashLife may be a
// million times quicker or fifty times slower, and only running it tells. So it gets trials, each
// at least twice as long as the last, which together may lose an eighth of the foreseen time. It
// keeps the pattern for as long as it does not fall behind by more than its trial allows.
class Race {
 public:
  // What `generations` just took on either side.
  void record_direct(double seconds, double generations);
  void record_hashed(double seconds, double generations);

  // HashLife has finished a step of this length.
  void note_hashed_step(double generations);

  // For when direct stepping has not been timed on the pattern as it is now. The guess is for long
  // steps.
  void guess_direct_cost(double seconds_per_generation);
  // Whether the pattern is a soup. That will soon cost far less than it does, and hardly repeats
  // itself, so trials get a much smaller share.
  void expect_chaos(bool expects) { expects_chaos_ = expects; }
  // The pattern has grown or shrunk by `factor` since then.
  void rescale_direct_cost(double factor);

  // `switch_seconds` is what it takes to move the cells to the other side.
  bool should_try_hashing(double generations_left, double switch_seconds) const;
  bool should_stop_hashing(double generations_left, double switch_seconds) const;
  void note_hashing_stopped();
  // The side that is not running had no room for the pattern. It is not proposed again until the
  // race has lasted twice as long, since each attempt costs the running side its caches.
  void note_no_room();

 private:
  void set_direct_cost(double seconds_per_generation);
  double allowed_loss_seconds(double generations_left) const;

  double total_seconds_ = 0;
  double no_change_before_seconds_ = 0;
  double direct_cost_ = 0;
  bool cost_is_a_guess_ = false;
  bool expects_chaos_ = false;
  double direct_seconds_ = 0;
  double window_seconds_ = 0;  // Of the timing that will be the next direct_cost_.
  double window_generations_ = 0;
  double trial_seconds_ = 0;
  double behind_seconds_ = 0;  // How far this trial trails direct stepping; negative if it leads.
  double lost_seconds_ = 0;    // In the trials that have ended.
};

}  // namespace petri
