#include "engines/packed/rhythm.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engines/packed/tile_grid.h"
#include "life/rules/life_like.h"
#include "life/rules/marked_rule.h"

namespace petri::packed {
namespace {

unsigned turned_square(unsigned square, Turn turn) {
  unsigned turned = 0;
  for (int bit = 0; bit < 9; ++bit) {
    const CellRect place = turn.applied_to({bit % 3, bit / 3, 1, 1}, {3, 3});
    turned |= (square >> bit & 1) << (3 * place.y + place.x);
  }
  return turned;
}

bool is_the_same_when_turned(const Rule& rule, Turn turn) {
  const Rule plain = without_marks(rule);
  const auto* const life_like = plain.as<LifeLike>();
  if (life_like == nullptr || turned_square(rule.square_mask(), turn) != rule.square_mask())
    return false;
  const Transitions& step = life_like->transitions(false);
  for (unsigned square = 0; square < 512; ++square) {
    if (step.alive_next[square] != step.alive_next[turned_square(square, turn)]) return false;
  }
  return true;
}

}  // namespace

int longest_burst(const Rule& rule, const Topology& topology) {
  for (const CellPoint copy : {CellPoint{1, 0}, {0, 1}}) {
    const Turn turn = Turn::of_copy(topology, copy);
    if (turn != Turn() && !is_the_same_when_turned(rule, turn)) return 1;
  }
  return max_burst;
}

int Rhythm::next_burst(std::uint64_t remaining) const {
  const auto most = static_cast<int>(std::min<std::uint64_t>(remaining, length));
  int burst = most - (length - most) % 2;
  // A single generation cannot tell what is restless, so leave no rest that needs one.
  const auto needs_one = [](std::uint64_t rest) { return rest == 1 || rest == 2 || rest == 4; };
  while (is_mixed && burst % 2 != 0 && burst > 3 && needs_one(remaining - burst)) burst -= 2;
  return burst;
}

void RhythmChooser::begin_step(std::uint64_t generations) {
  // Beside a longer step, waking everything at its end costs next to nothing.
  constexpr std::uint64_t longest_mixed_step = 1 << 14;
  const bool is_uneven = generations > max_burst && generations % max_burst != 0;
  uneven_steps_ =
      generations > longest_mixed_step ? 0 : std::clamp(uneven_steps_ + (is_uneven ? 1 : -1), 0, 2);
  if (uneven_steps_ != 1) mixes_ = uneven_steps_ == 2;
  trial_.reset();
  length_ = static_cast<double>(generations) >= best_from_generations_ ? best_length_ : max_burst;
}

Rhythm RhythmChooser::choose(std::uint64_t remaining, const Rhythm& present) const {
  if (longest_ == 1) return {1};
  if (mixes_) {
    const bool is_odd = remaining % 2 != 0 || (present.is_mixed && present.length % 2 != 0);
    return {is_odd ? max_burst - 1 : max_burst, true};
  }
  if (remaining >= static_cast<std::uint64_t>(length_)) return {length_};
  // A few short bursts cost less than a change.
  const auto length = static_cast<int>(remaining);
  const bool keeps = present.length != 0 && !present.is_mixed && length % present.length == 0 &&
                     length <= 4 * present.length;
  return keeps ? present : Rhythm{length};
}

// An odd burst begins with one generation of all that is awake.
double RhythmChooser::cost_a_generation(std::int64_t cost) const {
  return static_cast<double>(cost) / length_ * (length_ % 2 != 0 ? 1.5 : 1);
}

void RhythmChooser::note_burst(std::int64_t cost, std::uint64_t remaining,
                               const std::function<std::int64_t(bool all)>& waking_cost) {
  if (mixes_ || longest_ == 1) return;
  if (trial_) return follow_trial(*trial_, cost);
  spent_ += static_cast<double>(cost);
  constexpr std::uint64_t fewest_generations = 256;
  if (spent_ < patience_ || remaining < fewest_generations) return;
  // Twice these take in the periods 3, 4, 6, 8 and 12; 7 and 14; 3, 5, 6, 10, 15 and 30; and 16.
  constexpr std::array lengths{12, 14, 15, max_burst};
  const int length = lengths[trials_ % lengths.size()];
  // A trial and the way back wake things six times, which must be little beside the rest.
  const std::int64_t waking = waking_cost(length % 2 != 0 || length_ % 2 != 0);
  constexpr int most_doublings = 6;
  patience_ = std::ldexp(32 * waking + 16 * cost, std::min(trials_ / 2, most_doublings));
  if (spent_ < patience_) return;
  ++trials_;
  patience_ = 0;
  if (length == length_) return;
  spent_ = 0;
  trial_ = {length_, cost_a_generation(cost)};
  length_ = length;
}

// Three bursts follow the change, and the fourth shows what stays awake.
void RhythmChooser::follow_trial(Trial& trial, std::int64_t cost) {
  if (++trial.bursts == 1) trial.waking_cost = static_cast<double>(cost);
  if (trial.bursts < 4) return;
  if (const double saving = trial.rival_cost - cost_a_generation(cost);
      saving > trial.rival_cost / 5) {
    best_length_ = length_;
    best_from_generations_ = std::max(6 * trial.waking_cost / saving, 256.0);
  } else {
    length_ = trial.rival_length;
  }
  trial_.reset();
}

}  // namespace petri::packed
