#include "game/board/editing/stamp_path.h"

#include "engines/catalogue.h"
#include "life/edit.h"
#include "life/pattern_ops.h"
#include "life/rules/marked_rule.h"

namespace petri {

const Pattern& StampPath::of(const Pattern& cells, const Rule& rule) {
  constexpr int generations = 320;
  constexpr double max_blocks = 48;
  constexpr int max_reach = 10;
  if (cells.block_count() > max_blocks || rule.reach() > max_reach)
    return path_ = cells_ = Pattern();
  if (cells == cells_ && rule == rule_) return path_;
  cells_ = cells;
  rule_ = rule;
  path_ = {};
  const auto engine = make_engine({.rule = rule, .cells = fitted_to_rule(cells, rule)},
                                  {engine_for_single_steps(rule, Topology::plane())});
  for (int done = 0; done < generations && path_.block_count() <= max_blocks; ++done) {
    engine->advance(1, {});
    path_ = blended(path_, counted_cells(engine->snapshot().cells, rule), Blend::Or);
  }
  return path_;
}

}  // namespace petri
