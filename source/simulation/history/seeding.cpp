#include "simulation/history/seeding.h"

#include "life/pattern_builder.h"

namespace petri {

void Seeding::sow(Document& document) const {
  document.edit((*feeder)(time));
  document.advance(1);
  if (document.generation() > generation) return;
  document.edit({.added = picture("#")});  // An empty board would not advance.
  document.advance(1);
}

}  // namespace petri
