#include "session/history/poured.h"

#include "life/pattern_ops.h"

namespace petri {

Edit Poured::after(Edit edit) const {
  for (const auto& [spout, from, to] : moves) {
    const Pattern cells = spout->cells(from, to, round);
    if (spout->clears) edit.erased = blended(edit.erased, cells, Blend::Or);
    edit.added = blended(edit.added, cells, spout->clears ? Blend::Erase : Blend::Or);
  }
  return edit;
}

}  // namespace petri
