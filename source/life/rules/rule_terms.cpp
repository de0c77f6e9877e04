#include "life/rules/rule_terms.h"

#include <fmt/format.h>

#include <bit>

#include "life/rules/hensel.h"
#include "life/rules/investigator.h"
#include "life/rules/marked_rule.h"

namespace petri {

std::string RuleTerm::name() const {
  return fmt::format("{}{}{}", is_survival ? 'S' : 'B', neighbours,
                     std::string(letter == 0 ? 0 : 1, letter));
}

std::optional<RuleTerms> RuleTerms::of(const Rule& rule) {
  const Rule plain = without_investigator(without_marks(rule));
  const auto* const life_like = plain.as<LifeLike>();
  if (life_like == nullptr || !life_like->has_terms()) return std::nullopt;
  return RuleTerms(*life_like, rule.marks(), rule.as<Investigator>() != nullptr);
}

int RuleTerms::most_neighbours() const {
  return std::popcount(neighbour_bits(neighbourhood_));
}

std::vector<RuleTerm> RuleTerms::terms_of(bool is_survival, int neighbours) const {
  std::vector<RuleTerm> terms{{is_survival, neighbours}};
  for (const char letter : can_have_letters() ? hensel_letters(neighbours) : "")
    terms.push_back({is_survival, neighbours, letter});
  return terms;
}

RuleTerms::Squares RuleTerms::squares_of(const RuleTerm& term) const {
  Squares squares;
  for (unsigned square = 0; square < 512; ++square) {
    squares[square] = ((square & centre_bit) != 0) == term.is_survival &&
                      std::popcount(square & neighbour_bits(neighbourhood_)) == term.neighbours &&
                      (term.letter == 0 || hensel_letter(square) == term.letter);
  }
  return squares;
}

RuleTerms::Share RuleTerms::share_of(const RuleTerm& term) const {
  const Squares squares = squares_of(term);
  const Squares shared = squares & alive_next_;
  if (shared.none()) return Share::None;
  return shared == squares ? Share::All : Share::Some;
}

// Through its spelling, so that it is refused whenever that would be.
Rule RuleTerms::switched(const RuleTerm& term) const {
  const Squares squares = squares_of(term);
  const Squares changed =
      share_of(term) == Share::All ? alive_next_ & ~squares : alive_next_ | squares;
  const Rule plain = Rule::parse(LifeLike(changed, states_, neighbourhood_).name());
  return is_investigator_ ? with_investigator(plain) : with_marks(plain, marks_);
}

}  // namespace petri
