#include "engines/packed/rhythm.h"

#include <algorithm>

#include "engines/packed/tile.h"

namespace petri::packed {

int Rhythm::next_burst(std::uint64_t remaining) const {
  const auto most = static_cast<int>(std::min<std::uint64_t>(remaining, length));
  return most - (length - most) % 2;
}

void RhythmChooser::begin_step(std::uint64_t generations) {
  // Beside a longer step, waking everything at its end costs next to nothing.
  constexpr std::uint64_t longest_mixed_step = 1 << 14;
  const bool is_uneven = generations > max_burst && generations % max_burst != 0;
  uneven_steps_ =
      generations > longest_mixed_step ? 0 : std::clamp(uneven_steps_ + (is_uneven ? 1 : -1), 0, 2);
  if (uneven_steps_ != 1) mixes_ = uneven_steps_ == 2;
}

Rhythm RhythmChooser::choose(std::uint64_t remaining, const Rhythm& present) const {
  if (mixes_) {
    const bool is_odd = remaining % 2 != 0 || (present.is_mixed && present.length % 2 != 0);
    return {is_odd ? max_burst - 1 : max_burst, true};
  }
  if (remaining >= max_burst) return {max_burst};
  // A few short bursts cost less than a change.
  const auto length = static_cast<int>(remaining);
  const bool keeps = present.length != 0 && !present.is_mixed && length % present.length == 0 &&
                     length <= 4 * present.length;
  return keeps ? present : Rhythm{length};
}

}  // namespace petri::packed
