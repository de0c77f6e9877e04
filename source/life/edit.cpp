#include "life/edit.h"

#include "base/error.h"
#include "life/pattern_ops.h"

namespace petri {

std::vector<BoardPiece> pieces_on_board(const CellRect& area, const Topology& topology) {
  const CellRect board = topology.rect();
  if (!topology.is_plain_torus() || area.empty()) {
    const CellRect inside = area.intersected(board);
    return inside.empty() ? std::vector<BoardPiece>{} : std::vector<BoardPiece>{{inside, {}}};
  }
  constexpr double max_pieces = 1 << 14;
  const CellSize laps{ceil_div(area.width, board.width), ceil_div(area.height, board.height)};
  if (laps.area() > max_pieces) throw Error("the pattern is far larger than the board");

  const CellPoint first = board.corner() + area.corner() - *topology.fold(area.corner());
  std::vector<BoardPiece> pieces;
  for (std::int64_t y = first.y; y < area.bottom(); y += board.height) {
    for (std::int64_t x = first.x; x < area.right(); x += board.width) {
      const CellRect image = CellRect::at({x, y}, board.size());
      pieces.push_back({area.intersected(image), board.corner() - image.corner()});
    }
  }
  return pieces;
}

Pattern wrapped(const Pattern& pattern, const Topology& topology) {
  Pattern result;
  for (const BoardPiece& piece : pieces_on_board(pattern.bounds(), topology)) {
    result = blended(result, cropped(pattern, piece.area).translated(piece.offset), Blend::Or);
  }
  return result;
}

Pattern fitted_to_rule(const Pattern& pattern, const Rule& rule) {
  if (pattern.max_state() < rule.states()) return pattern;
  return with_states(pattern,
                     [&](std::uint8_t state) { return state < rule.states() ? state : 0; });
}

void apply(Engine& engine, const Edit& edit) {
  const Topology& topology = engine.topology();
  Pattern erased = wrapped(edit.erased, topology);
  // A zoomed-out eraser covers more blocks than could be visited, so keep only what it hits.
  constexpr double most_blocks_to_visit = 1 << 16;
  if (erased.block_count() > most_blocks_to_visit) {
    const Pattern live = engine.copy(erased.bounds());
    erased = blended(live, blended(live, erased, Blend::Erase), Blend::Erase);
  }
  const Pattern added = fitted_to_rule(wrapped(edit.added, topology), engine.rule());
  const Pattern toggled = fitted_to_rule(wrapped(edit.toggled, topology), engine.rule());
  for (const BoardPiece& piece : pieces_on_board(edit.cleared, topology)) {
    engine.clear(piece.area.translated(piece.offset));
  }
  if (!erased.empty()) engine.paste(erased, Blend::Erase);
  if (!added.empty()) engine.paste(added, Blend::Or);
  if (!toggled.empty()) engine.paste(toggled, Blend::Xor);
}

}  // namespace petri
