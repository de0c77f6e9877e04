#pragma once

#include <cstdint>
#include <optional>

#include "analysis/analysis.h"
#include "analysis/observation.h"

namespace petri::analysis {

// Recognises guns, puffers and rakes. Their growth cannot be proved to last as settling can. It is
// believed once the population has risen exactly as foretold for many times as long as light takes
// to cross the pattern, so that a stream has met whatever was in its way.
class GrowthWatch {
 public:
  // Nothing unless the run, which has come to `generation`, has begun to grow steadily.
  std::optional<Identity> examine(const Observation& run, std::int64_t generation,
                                  WorkBudget& budget);

 private:
  std::int64_t disproved_until_ = 0;
};

}  // namespace petri::analysis
