#include "simulation/runner/activity_watch.h"

#include <algorithm>
#include <utility>

namespace petri {

void ActivityWatch::convert(Engine& engine, Sample& sample) {
  const bool has_moved = std::exchange(viewport_, sample.viewport) != sample.viewport;
  if (has_moved) past_ = {};
  const bool is_new = std::exchange(revision_, sample.revision) != sample.revision || has_moved;
  if (is_new && !sample_activity(engine, sample, shades_)) compare_with_past(sample);

  shade_activity(shades_, sample);
}

void ActivityWatch::compare_with_past(const Sample& sample) {
  std::vector<std::uint8_t>& past = past_[sample.generation.is_odd() ? 1 : 0];
  shades_.assign(sample.texels.size(), 0);
  if (!past.empty()) shade_differences(past, sample.texels, shades_);
  past = sample.texels;
}

}  // namespace petri
