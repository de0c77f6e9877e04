#include "engines/automatic/race.h"

#include <algorithm>
#include <cmath>

namespace petri {
namespace {

constexpr double shortest_timing_seconds = 0.001;
constexpr double shortest_trial_seconds = 0.005;
constexpr double share_for_trials = 1.0 / 8;

}  // namespace

void Race::record_direct(double seconds, double generations) {
  total_seconds_ += seconds;
  direct_seconds_ += seconds;
  window_seconds_ += seconds;
  window_generations_ += generations;
  const double window = std::clamp(direct_seconds_ / 8, shortest_timing_seconds, 0.25);
  if (window_seconds_ >= window && window_generations_ > 0) {
    set_direct_cost(window_seconds_ / window_generations_);
    cost_is_a_guess_ = false;
  }
}

void Race::record_hashed(double seconds, double generations) {
  total_seconds_ += seconds;
  trial_seconds_ += seconds;
  // A lead pays for one long step, which shows no progress until it ends, but not for ever.
  behind_seconds_ =
      std::max(behind_seconds_ + seconds - generations * direct_cost_, -trial_seconds_);
}

// A short direct step reads and writes the cells as a long one does, which a guess leaves out.
void Race::note_hashed_step(double generations) {
  constexpr double least_cost_in_generations = 8;
  if (cost_is_a_guess_) record_hashed(0, std::max(0.0, least_cost_in_generations - generations));
}

void Race::guess_direct_cost(double seconds_per_generation) {
  set_direct_cost(seconds_per_generation);
  cost_is_a_guess_ = true;
}

void Race::set_direct_cost(double seconds_per_generation) {
  direct_cost_ = seconds_per_generation;
  window_seconds_ = window_generations_ = 0;
}

void Race::rescale_direct_cost(double factor) {
  set_direct_cost(direct_cost_ * factor);
  // HashLife was only behind what a smaller pattern would have cost.
  if (factor > 1) behind_seconds_ = std::min(behind_seconds_, 0.0);
}

double Race::allowed_loss_seconds(double generations_left) const {
  const double foreseen =
      (direct_seconds_ + generations_left * direct_cost_) / (expects_chaos_ ? 64 : 1);
  // Chaos often calms down, so a long run does not stake its whole share on its first moments.
  const double for_now = std::sqrt(foreseen * std::max(direct_seconds_, shortest_trial_seconds));
  return std::min(share_for_trials * foreseen - lost_seconds_, for_now);
}

bool Race::should_try_hashing(double generations_left, double switch_seconds) const {
  if (total_seconds_ < no_change_before_seconds_) return false;
  // Steps that take no time are being paced by the caller, and need no better engine.
  if (generations_left * direct_cost_ < shortest_timing_seconds) return false;
  return allowed_loss_seconds(generations_left) >=
         std::max({shortest_trial_seconds, 2 * lost_seconds_, 4 * switch_seconds});
}

bool Race::should_stop_hashing(double generations_left, double switch_seconds) const {
  if (total_seconds_ < no_change_before_seconds_) return false;
  return behind_seconds_ >
         std::max({allowed_loss_seconds(generations_left), shortest_trial_seconds, switch_seconds});
}

void Race::note_hashing_stopped() {
  lost_seconds_ += std::max(behind_seconds_, shortest_trial_seconds);
  trial_seconds_ = behind_seconds_ = 0;
}

void Race::note_no_room() {
  constexpr double shortest_wait_seconds = 0.25;
  no_change_before_seconds_ = total_seconds_ + std::max(total_seconds_, shortest_wait_seconds);
}

}  // namespace petri
