#include "life/rule.h"

#include <fmt/format.h>

#include <array>
#include <typeinfo>

#include "base/error.h"
#include "base/text.h"
#include "life/rules/investigator.h"
#include "life/rules/life_like.h"
#include "life/rules/marked_rule.h"
#include "life/rules/named_rules.h"
#include "life/rules/range_rule.h"
#include "life/rules/rule_file.h"

namespace petri {
namespace {

// Each gives nothing for text that is not of its family, and throws for a mistake within it.
constexpr std::array family_parsers{parse_marked,   parse_investigator, parse_built_in_table,
                                    parse_range,    parse_map,          parse_wolfram,
                                    parse_life_like};

}  // namespace

std::string RuleDefinition::name_of(std::uint8_t state) const {
  if (state == 0) return "dead";
  return is_alive(state) ? "alive" : "dying";
}

Rule::Rule() {
  static const Rule life = parse("B3/S23");
  definition_ = life.definition_;
}

Rule Rule::parse(std::string_view text) {
  text = trimmed(text);
  const std::string_view spelled = spelling_for(text);
  std::string spelling = lower_case(spelled);
  std::erase(spelling, ' ');
  for (const auto parser : family_parsers) {
    if (const std::optional<Rule> rule = parser(spelling, spelled)) return *rule;
  }
  throw UnknownRule(fmt::format(
      "rule '{}' is not a spelling or a name that Petri knows, such as B36/S23, /2/3 or Bugs",
      text.substr(0, 80)));
}

bool operator==(const Rule& a, const Rule& b) {
  const RuleDefinition& first = *a.definition_;
  const RuleDefinition& second = *b.definition_;
  return &first == &second || (typeid(first) == typeid(second) && first.equals(second));
}

void refuse_rule(std::string_view text, std::string_view cause) {
  throw Error(fmt::format("rule '{}' {}", text.substr(0, 80), cause));
}

}  // namespace petri
