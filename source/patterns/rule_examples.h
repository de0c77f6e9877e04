#pragma once

#include <span>
#include <string_view>

#include "life/pattern.h"

namespace petri {

// A pattern that shows what another family of rules is for.
struct RuleExample {
  std::string_view name;
  std::string_view rule;  // Canonical.
  std::string_view behaviour;
  std::string_view credit;  // For the rule.
  std::string_view summary;
  std::string_view picture;  // As picture() takes it.
};

inline constexpr std::string_view other_rules_group = "Other rules";

std::span<const RuleExample> rule_examples();

// The built-in pattern for a rule that a soup does not show off, or no cells.
Pattern example_under(std::string_view rule_name);

}  // namespace petri
