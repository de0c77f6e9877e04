#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "life/rule.h"

namespace petri {

// A two-state rule with 19 further states, which are fixed parts to build circuits from. A part
// never changes, or takes turns with one other, whatever is around it. It acts on the cells in
// states 0 and 1 beside it: it kills them, gives birth to them, or counts as their neighbour.
class Investigator final : public RuleDefinition {
 public:
  // `base` is one that with_investigator() accepts.
  explicit Investigator(const Rule& base);

  const std::string& name() const override { return name_; }
  int states() const override;
  int reach() const override { return 1; }
  std::uint8_t next(Surroundings cells, bool from_odd_generation) const override;
  Grid grid() const override { return base_.grid(); }
  unsigned square_mask() const override { return base_.square_mask(); }
  std::string name_of(std::uint8_t state) const override;
  std::optional<std::uint32_t> colour_of(std::uint8_t state) const override;

  const Rule& base() const { return base_; }

 private:
  Rule base_;
  std::string name_;
};

// Throws an Error that says why, if the rule cannot be a base.
Rule with_investigator(const Rule& base);
Rule without_investigator(const Rule& rule);

// "Life" for "LifeInvestigator". Nothing if the name has no such ending.
std::optional<std::string_view> investigator_base_name(std::string_view text);

// See parse_life_like.
std::optional<Rule> parse_investigator(std::string_view spelling, std::string_view text);

}  // namespace petri
