#pragma once

#include <span>
#include <string_view>

namespace petri {

struct NamedRule {
  std::string_view name;
  std::string_view rule;  // Canonical.
  std::string_view summary;
};

// Well-known rules: the names that Rule::parse accepts and the rule picker offers.
std::span<const NamedRule> named_rules();

// The rule that `text` names, whatever its case, spaces and punctuation; or else `text` itself.
std::string_view spelling_for(std::string_view text);

}  // namespace petri
