#include "patterns/rule_examples.h"

#include <algorithm>
#include <array>

#include "life/pattern_builder.h"

namespace petri {

std::span<const RuleExample> rule_examples() {
  static constexpr auto examples = std::to_array<RuleExample>({
      {"Bug", "R5,C0,M1,S34..58,B34..45,NM", "5c/6 orthogonal, period 6", "Rule by Kellie Evans",
       "A hollow blob that crawls, under the range rule Bugs.",
       "...####/..#######/.##########/##....#####/#.....#####/"
       "#.....#####/##....#####/.##########/..#######/...####"},
      {"Clock and diodes", "WireWorld", "period 12", "Rule by Brian Silverman, 1987",
       "A WireWorld loop sends out electrons. One diode lets them by, and the other stops them.",
       "................33................/"
       "..........3333333.3333333333333333/"
       ".........3......33................/"
       ".2133....3......................../"
       "3....3333........................./"
       "3....3...3......................../"
       ".3333....3......33................/"
       "..........333333.33333333333333333/"
       "................33................"},
      {"Langton's ant", "Langtons-Ant", "builds a road of period 104",
       "Rule by Christopher Langton, 1986",
       "It turns right on a bare cell and left on paint. Wait 10,000 generations.", "2"},
  });
  return examples;
}

Pattern example_under(std::string_view rule_name) {
  const auto example = std::ranges::find(rule_examples(), rule_name, &RuleExample::rule);
  return example != rule_examples().end() ? picture(example->picture) : Pattern();
}

}  // namespace petri
