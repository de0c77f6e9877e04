#include "session/history/feeding.h"

#include "life/pattern_builder.h"

namespace petri {

void Feeding::apply_to(Document& document) const {
  const Edit drawn = poured.after();
  document.advance_with(feeder ? poured.after((*feeder)(time)) : drawn, drawn);
  if (document.generation() > generation) return;
  // An empty board would not advance. A spark is the cheaper way, but under some rules it lives on.
  if (poured.moves.empty()) return document.advance_with({.added = picture("#")});
  document.advance_while_empty();
}

}  // namespace petri
