#pragma once

#include "life/pattern.h"
#include "life/rule.h"

namespace petri {

// Every cell that a stamp will touch in its next few hundred generations, if it meets nothing.
class StampPath {
 public:
  // It is worked out again only for other cells or another rule. A large stamp has none, and one
  // that grows large has a short one.
  const Pattern& of(const Pattern& cells, const Rule& rule);

 private:
  Pattern cells_;
  Rule rule_;
  Pattern path_;
};

}  // namespace petri
