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
  trials_ = {.length = max_burst};
}

Rhythm RhythmChooser::choose(std::uint64_t remaining, const Rhythm& present) const {
  if (longest_ == 1) return {1};
  if (mixes_) {
    const bool is_odd = remaining % 2 != 0 || (present.is_mixed && present.length % 2 != 0);
    return {is_odd ? max_burst - 1 : max_burst, true};
  }
  if (remaining >= static_cast<std::uint64_t>(trials_.length)) return {trials_.length};
  // A few short bursts cost less than a change.
  const auto length = static_cast<int>(remaining);
  const bool keeps = present.length != 0 && !present.is_mixed && length % present.length == 0 &&
                     length <= 4 * present.length;
  return keeps ? present : Rhythm{length};
}

void RhythmChooser::note_burst(std::int64_t cost, std::uint64_t remaining,
                               const std::function<std::int64_t()>& waking_cost) {
  if (mixes_ || longest_ == 1) return;
  Trials& trials = trials_;
  // An odd burst begins with one generation of all that is awake.
  const double cost_a_generation =
      static_cast<double>(cost) / trials.length * (trials.length % 2 != 0 ? 1.5 : 1);
  if (trials.rival_length != 0) {
    // Three wake everything, and the fourth shows what stays awake.
    if (++trials.bursts < 4) return;
    if (cost_a_generation > 0.8 * trials.rival_cost) trials.length = trials.rival_length;
    trials.rival_length = trials.bursts = 0;
    return;
  }
  trials.spent += static_cast<double>(cost);
  constexpr std::uint64_t fewest_generations = 1024;
  if (trials.spent < trials.patience || remaining < fewest_generations) return;
  // A trial and the way back wake everything six times, which must be little beside the rest.
  trials.patience = std::ldexp(static_cast<double>(64 * waking_cost() + 8 * cost), trials.count);
  if (trials.spent < trials.patience ||
      static_cast<double>(remaining) * cost_a_generation < trials.patience)
    return;
  // Twice these take in the periods 3, 4, 6, 8 and 12; 3, 5, 6, 10, 15 and 30; 7 and 14; and 16.
  constexpr std::array lengths{12, 15, 14, max_burst};
  const int length = lengths[trials.count++ % lengths.size()];
  if (length == trials.length) return;
  trials.rival_length = std::exchange(trials.length, length);
  trials.rival_cost = cost_a_generation;
  trials.spent = 0;
}

}  // namespace petri::packed
