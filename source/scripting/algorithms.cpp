#include "scripting/algorithms.h"

#include "life/rules/investigator.h"
#include "life/rules/range_rule.h"

namespace petri {
namespace {

std::string_view first_algorithm_name(const Rule& rule) {
  if (rule.has_marks() || rule.as<Investigator>() != nullptr) return "Super";
  if (rule.as<RangeRule>() != nullptr) return "Larger than Life";
  if (rule.file() != nullptr) return "RuleLoader";
  return rule.states() == 2 ? "QuickLife" : "Generations";
}

}  // namespace

const Algorithm* find_algorithm(std::string_view name) {
  for (const Algorithm& algorithm : algorithms) {
    if (algorithm.name == name) return &algorithm;
  }
  return nullptr;
}

bool takes_rule(const Algorithm& algorithm, const Rule& rule) {
  const std::string_view first = first_algorithm_name(rule);
  return algorithm.name == first || algorithm.usual_rule == rule.name() ||
         (algorithm.name == "HashLife" && first == "QuickLife");
}

const Algorithm& algorithm_for(const Rule& rule, std::string_view preferred_name) {
  const Algorithm* const preferred = find_algorithm(preferred_name);
  if (preferred != nullptr && takes_rule(*preferred, rule)) return *preferred;
  return *find_algorithm(first_algorithm_name(rule));
}

}  // namespace petri
