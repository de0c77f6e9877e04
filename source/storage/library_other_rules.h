#pragma once

#include <span>
#include <string_view>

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

std::span<const RuleExample> rule_examples();

}  // namespace petri
