#include "engines/byte_grid/byte_step.h"

#include <memory>

#include "life/rules/marked_rule.h"

namespace petri {
namespace {

ByteRule::Kernel byte_kernel_for(const Rule& rule) {
  using enum ByteRule::Kernel;
  if (rule == Rule()) return Conway;
  const Rule plain = without_marks(rule);
  if (plain.as<RangeRule>() != nullptr) return Range;
  const auto* const life_like = plain.as<LifeLike>();
  const auto* const marked = rule.as<MarkedRule>();
  if (life_like == nullptr || (marked != nullptr && marked->marks() == Marks::Super))
    return rule.reach() == 1 ? Cached : Plain;
  if (!life_like->is_totalistic()) return AnySquare;
  if (life_like->neighbourhood() == Neighbourhood::Moore) return Moore;
  return life_like->neighbourhood() == Neighbourhood::Hexagonal ? Hexagonal : VonNeumann;
}

}  // namespace

ByteRule::ByteRule(const Rule& rule, bool from_odd_generation)
    : source(rule),
      from_odd(from_odd_generation),
      kernel(byte_kernel_for(rule)),
      states(rule.states()) {
  const Rule plain = without_marks(rule);
  if (kernel == Kernel::Range) {
    range_plan = std::make_shared<RangePlan>(rule);
    cost = range_plan->cost();
  } else if (kernel == Kernel::Cached) {
    cache = std::make_shared<FateCache>(rule, from_odd);
    cost = 16;
  }
  if (kernel > Kernel::AnySquare) return;

  has_history = plain != rule;
  const Transitions& transitions = plain.as<LifeLike>()->transitions(from_odd_generation);
  for (int count = 0; count <= 8; ++count) {
    birth[count] = transitions.birth >> count & 1;
    survival_differs[count] = (transitions.birth ^ transitions.survival) >> count & 1;
  }
  squares = square_table_of(transitions);
}

std::uint64_t step_byte_rows(const ByteRule& rule, ByteRows from, ByteRows to, CellSize size,
                             bool starts_at_odd_place) {
  if (rule.kernel <= ByteRule::Kernel::AnySquare) return step_life_like_rows(rule, from, to, size);
  if (rule.kernel == ByteRule::Kernel::Range)
    return step_range_rows(rule, from, to, size, starts_at_odd_place);
  std::uint64_t population = 0;
  for (std::int64_t y = 0; y < size.height; ++y) {
    if (rule.cache) {
      population +=
          rule.cache->step_row(from.row(y), from.stride, static_cast<int>(size.width), to.row(y));
      continue;
    }
    for (std::int64_t x = 0; x < size.width; ++x) {
      to.row(y)[x] = rule.source.next(
          {from.row(y) + x, from.stride, starts_at_odd_place != ((x + y) % 2 != 0)}, rule.from_odd);
      population += to.row(y)[x] != 0 ? 1 : 0;
    }
  }
  return population;
}

}  // namespace petri
