#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/shape.h"
#include "engines/byte_grid/byte_step.h"

namespace petri::analysis {

// Runs shapes alone on the plane. Most are a few cells that last a few generations, which is less
// work than making an engine.
class CycleFinder {
 public:
  explicit CycleFinder(const Rule& rule) : rule_(rule), byte_rules_(rule) {}

  const Rule& rule() const { return rule_; }

  // The longest period that is looked for: less for a larger shape.
  static std::int64_t max_period_of(const Shape& shape);
  // Nothing if the shape dies, spreads, or is not back in time.
  std::optional<Cycle> cycle_of(const Shape& shape, bool from_odd_generation);
  Cycle::Phase after(const Cycle::Phase& phase, bool from_odd_generation);

 private:
  Rule rule_;
  ByteRulePair byte_rules_;
  std::vector<std::uint8_t> scratch_;
};

}  // namespace petri::analysis
