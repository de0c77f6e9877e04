#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "life/rules/life_like.h"

namespace petri {

// One digit of a rule's spelling, or one letter after it: the "B3" or the "S2a".
struct RuleTerm {
  bool is_survival = false;
  int neighbours = 0;
  char letter = 0;  // Zero for every arrangement of that many.

  std::string name() const;

  friend bool operator==(const RuleTerm&, const RuleTerm&) = default;
};

// A rule that is spelled in births and survivals, as terms that can be switched one by one.
class RuleTerms {
 public:
  enum class Share { None, Some, All };

  // Nothing for a rule of any other kind.
  static std::optional<RuleTerms> of(const Rule& rule);

  int most_neighbours() const;
  // Only rules with all eight neighbours can.
  bool can_have_letters() const { return neighbourhood_ == Neighbourhood::Moore; }
  // The whole count, and then each of its letters.
  std::vector<RuleTerm> terms_of(bool is_survival, int neighbours) const;

  // How many of the term's arrangements the rule has.
  Share share_of(const RuleTerm& term) const;
  // Without the term if it has all of it, and otherwise with it. Its states and neighbourhood
  // stay, and so do marks or Investigator parts. Throws an Error for B0 where those forbid it.
  Rule switched(const RuleTerm& term) const;

 private:
  using Squares = std::bitset<512>;

  RuleTerms(const LifeLike& plain, Marks marks, bool is_investigator)
      : alive_next_(plain.as_spelled()),
        states_(plain.states()),
        neighbourhood_(plain.neighbourhood()),
        marks_(marks),
        is_investigator_(is_investigator) {}

  Squares squares_of(const RuleTerm& term) const;

  Squares alive_next_;  // As spelled.
  int states_;
  Neighbourhood neighbourhood_;
  Marks marks_;
  bool is_investigator_;
};

}  // namespace petri
