#include <cstdint>
#include <optional>
#include <string>

#include "base/error.h"
#include "checks.h"
#include "life/rules/life_like.h"
#include "life/world.h"

// A rule is refused, or its canonical name means the same.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace petri;
  std::optional<RuleAndBoard> parsed;
  try {
    parsed = RuleAndBoard::parse(std::string(data, data + size));
  } catch (const Error&) {
    return 0;
  }
  const auto& [rule, topology] = *parsed;
  const RuleAndBoard again = RuleAndBoard::parse(full_rule_name(rule, topology));
  fuzz_require(again.rule == rule && again.rule.states() == rule.states(), "the same rule");
  for (const bool odd : {false, true}) {
    if (rule.as<LifeLike>() == nullptr) break;
    fuzz_require(
        again.rule.as<LifeLike>()->transitions(odd) == rule.as<LifeLike>()->transitions(odd),
        "the same transitions");
  }
  fuzz_require(again.topology == topology, "the same board");
  return 0;
}
