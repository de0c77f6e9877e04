#pragma once

#include <array>
#include <optional>

#include "analysis/analysis.h"
#include "analysis/shape.h"

namespace petri::analysis {

// Notes which 3x3 squares occur in a pattern on the plane. A rule may do as it likes with the rest.
class UsedSquares {
 public:
  // Whether a rule is spelled with B and S, so that there are lesser and greater ones.
  static bool applies_to(const Rule& rule);
  explicit UsedSquares(const Rule& rule) : rule_(rule) {}

  // A group of cells with no others in reach.
  void add(const Shape& group, bool is_odd_generation);

  RuleRange isotropic_range() const { return range(true); }
  // Nothing if the rule itself has letters.
  std::optional<RuleRange> totalistic_range() const;

 private:
  RuleRange range(bool has_letters) const;

  Rule rule_;
  // As the rule is spelled. The empty square is always here, since B0 changes what cells mean.
  std::array<bool, 512> used_{true};
};

}  // namespace petri::analysis
