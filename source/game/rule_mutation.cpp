#include "game/rule_mutation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "engines/catalogue.h"
#include "life/differences.h"
#include "life/rules/investigator.h"
#include "life/rules/marked_rule.h"
#include "life/soup.h"

namespace petri {
namespace {

// A soup at one moment of its trial.
struct TrialLook {
  Pattern cells;
  double changed_cells = 0;  // In the generation before.
};
using TrialLooks = std::array<TrialLook, 3>;

TrialLooks looks_at_soup(const Rule& marked, const Soup& soup, const Checkpoint& checkpoint) {
  const Rule rule = without_investigator(without_marks(marked));
  const Topology torus = Topology::torus({96, 96});
  const auto engine = make_engine({rule, torus, 0, soup.pattern(torus.rect())},
                                  {direct_engine_for(rule, torus), Workers(1)});
  const auto look_after = [&](int generations) -> TrialLook {
    advance_fully(*engine, generations - 1, checkpoint.stage(0, 0));
    const Pattern before = engine->snapshot().cells;
    advance_fully(*engine, 1, checkpoint.stage(0, 0));
    const Pattern cells = engine->snapshot().cells;
    return {cells, differences(before, cells).population().to_double()};
  };
  return {look_after(20), look_after(80), look_after(200)};
}

// The largest factor between the two in population or in activity. A child whose cells are nearly
// its parent's is as far as can be, since nobody would see the change.
double factor_between(const TrialLooks& parent, const TrialLooks& child) {
  constexpr double few_cells = 30;
  double factor = 1;
  bool is_seen = false;
  for (std::size_t i = 0; i < parent.size(); ++i) {
    const double population = parent[i].cells.population().to_double();
    for (const double ratio :
         {(child[i].cells.population().to_double() + few_cells) / (population + few_cells),
          (child[i].changed_cells + few_cells) / (parent[i].changed_cells + few_cells)})
      factor = std::max({factor, ratio, 1 / ratio});
    is_seen = is_seen || differences(parent[i].cells, child[i].cells).population().to_double() >
                             population / 4;
  }
  return is_seen ? factor : std::numeric_limits<double>::max();
}

// A count that has only some of its letters would be more than one change.
std::vector<RuleTerm> single_changes(const RuleTerms& terms) {
  std::vector<RuleTerm> changes;
  for (const bool is_survival : {false, true}) {
    for (int neighbours = is_survival ? 0 : 1; neighbours <= terms.most_neighbours();
         ++neighbours) {
      for (const RuleTerm& term : terms.terms_of(is_survival, neighbours)) {
        if (terms.share_of(term) != RuleTerms::Share::Some) changes.push_back(term);
      }
    }
  }
  return changes;
}

}  // namespace

std::string Mutation::change() const {
  return (is_added ? "with " : "without ") + term.name();
}

Mutation mutated(const Rule& rule, std::uint64_t seed, const Checkpoint& checkpoint) {
  constexpr int most_tries = 30;
  constexpr double near_factor = 1.6;
  const std::optional<RuleTerms> terms = RuleTerms::of(rule);
  if (!terms) throw Error(std::string(why_no_mutation));
  const Soup soup(0.35, seed);
  const TrialLooks parent = looks_at_soup(rule, soup, checkpoint);
  std::vector<RuleTerm> changes = single_changes(*terms);
  std::mt19937_64 dice(seed);
  Mutation best;
  double best_factor = std::numeric_limits<double>::infinity();
  for (int tries = 0; tries < most_tries && !changes.empty() && best_factor > near_factor;
       ++tries) {
    std::swap(changes[dice() % changes.size()], changes.back());
    const RuleTerm term = changes.back();
    changes.pop_back();
    const Rule child = terms->switched(term);
    const double factor = factor_between(parent, looks_at_soup(child, soup, checkpoint));
    if (factor >= best_factor) continue;
    best = {child, term, terms->share_of(term) == RuleTerms::Share::None};
    best_factor = factor;
  }
  return best;
}

}  // namespace petri
