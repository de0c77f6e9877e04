#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/checkpoint.h"
#include "life/rules/rule_terms.h"

namespace petri {

struct Mutation {
  Rule rule;
  RuleTerm term;
  bool is_added = false;

  // "with B4k", "without S3q".
  std::string change() const;
};

inline constexpr std::string_view why_no_mutation =
    "Only a rule of births and survivals, such as B3/S23, can be mutated";

// The rule with one letter or digit switched, and never B0. It looks for one under which a soup
// takes another course, but stays about as full and as busy. Throws an Error if there are no terms.
Mutation mutated(const Rule& rule, std::uint64_t seed, const Checkpoint& checkpoint = {});

}  // namespace petri
