#include "simulation/history/seeding.h"

#include "life/pattern_builder.h"

namespace petri {

void Seeding::sow(Document& document) const {
  document.advance_with((*feeder)(time));
  if (document.generation() > generation) return;
  document.advance_with({.added = picture("#")});  // An empty board would not advance.
}

}  // namespace petri
