#include "session/history/feeding.h"

#include "life/pattern_builder.h"

namespace petri {

void Feeding::apply_to(Document& document) const {
  document.advance_with((*feeder)(time));
  if (document.generation() > generation) return;
  document.advance_with({.added = picture("#")});  // An empty board would not advance.
}

}  // namespace petri
