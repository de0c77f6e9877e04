#pragma once

#include <array>
#include <optional>

#include "life/rules/rule_terms.h"
#include "ui/widgets/switch_grid.h"

namespace petri {

// A rule's births and survivals as switches. Each way of showing them cuts its room off `body`, and
// returns the term that was flipped.
class RuleSwitches {
 public:
  static bool fits_counts_in_two_rows(const Widgets& ui, float width);

  // A switch for each number of neighbours.
  std::optional<RuleTerm> show_counts(Widgets& ui, Box& body, const RuleTerms& terms);
  // A choice of that number, and a diagram for each of its letters.
  std::optional<RuleTerm> show_letters(Widgets& ui, Box& body, const RuleTerms& terms);

  // Has show_letters() turn to this number.
  void turn_to(int neighbours) { neighbours_ = neighbours; }
  // ...or to the first that has only some of its letters, if any does.
  void turn_to_letters_of(const RuleTerms& terms);

 private:
  std::array<SwitchGrid, 2> grids_;  // Births, and survivals.
  int neighbours_ = 3;
};

}  // namespace petri
