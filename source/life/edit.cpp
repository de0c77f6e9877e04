#include "life/edit.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/error.h"
#include "life/parts.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "life/rules/investigator.h"
#include "life/rules/marked_rule.h"

namespace petri {
namespace {

// Tables with as many states, such as StateInvestigator, number them in the same way.
bool has_investigator_states(const Rule& rule, const Rule& investigator) {
  return rule.as<Investigator>() != nullptr ||
         (rule.file() != nullptr && !rule.has_marks() && rule.states() == investigator.states());
}

// Whether dying cells, say, would turn into an Investigator rule's parts, or the reverse.
bool mixes_up_parts(const Rule& from, const Rule& to) {
  return (from.as<Investigator>() != nullptr && !has_investigator_states(to, from)) ||
         (to.as<Investigator>() != nullptr && !has_investigator_states(from, to));
}

}  // namespace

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

Pattern carried_over(const Pattern& pattern, const Rule& from, const Rule& to) {
  if (mixes_up_parts(from, to)) return fitted_to_rule(counted_cells(pattern, from), Rule());
  const bool was_marked = from.has_marks();
  if (!to.has_marks()) return fitted_to_rule(counted_cells(pattern, from), to);
  // The further states of another family would turn into marks and boundaries.
  if (!was_marked) return fitted_to_rule(pattern, without_marks(to));
  if (pattern.max_state() < to.states()) return pattern;
  return with_states(pattern, [&](std::uint8_t state) -> std::uint8_t {
    if (state < to.states()) return state;
    if (state <= 8) return state - 4;
    return state == 10 || state == 12 ? 2 : state % 2;
  });
}

Pattern copy_across_seams(Engine& engine, const CellRect& area, const Checkpoint& checkpoint) {
  const std::vector<BoardPiece> pieces = pieces_on_board(area, engine.topology());
  Pattern cells;
  double done = 0;
  for (const BoardPiece& piece : pieces) {
    const double from = std::exchange(done, done + piece.area.size().area() / area.size().area());
    const Checkpoint stage = checkpoint.stage(from, done);
    const Pattern part = copy_in_parts(engine, piece.area.translated(piece.offset), stage);
    cells =
        blended(cells, part.translated(CellPoint{} - piece.offset), Blend::Or, stage.stage(1, 1));
  }
  return cells;
}

void apply(Engine& engine, const Edit& edit, const Checkpoint& checkpoint) {
  const Topology& topology = engine.topology();
  Pattern erased = wrapped(edit.erased, topology);
  // A zoomed-out eraser covers more blocks than could be visited, so keep only what it hits.
  constexpr double most_blocks_to_visit = 1 << 16;
  if (erased.block_count() > most_blocks_to_visit) {
    const Pattern live = engine.copy(erased.bounds());
    erased = blended(live, blended(live, erased, Blend::Erase), Blend::Erase);
  }
  const Pattern added = fitted_to_rule(edit.added, engine.rule());
  const std::vector<BoardPiece> added_pieces = pieces_on_board(added.bounds(), topology);
  const Pattern toggled = fitted_to_rule(wrapped(edit.toggled, topology), engine.rule());

  const Checkpoint progress = checkpoint.unstoppable();
  for (const BoardPiece& piece : pieces_on_board(edit.cleared, topology))
    engine.clear(piece.area.translated(piece.offset));
  if (!erased.empty()) engine.paste(erased, Blend::Erase);
  for (const BoardPiece& piece : added_pieces) {
    const Pattern part = cropped(added, piece.area).translated(piece.offset);
    if (!part.empty()) paste_in_parts(engine, part, Blend::Or, progress);
  }
  if (!toggled.empty()) paste_in_parts(engine, toggled, Blend::Xor, progress);
}

// A stroke across a huge board touches few of the blocks within its bounds.
Edit reverse_of(const Edit& edit, Engine& engine, const Checkpoint& checkpoint) {
  constexpr double most_blocks_singly = 1 << 16;
  const Topology& topology = engine.topology();
  CellRect area = edit.cleared;
  double blocks = 0;
  for (const Pattern& marks : {edit.erased, edit.added, edit.toggled}) {
    area = area.united(marks.bounds());
    blocks += marks.block_count();
  }
  if (topology.is_plain_torus()) {
    area = CellRect::at(area.corner(), {std::min(area.width, topology.size.width),
                                        std::min(area.height, topology.size.height)});
  }
  const double touched_cells = edit.cleared.size().area() + blocks * Block::side * Block::side;
  if (blocks > most_blocks_singly || area.size().area() <= 4 * touched_cells) {
    return {.cleared = area, .added = copy_across_seams(engine, area, checkpoint)};
  }

  Edit reverse{.cleared = edit.cleared,
               .added = copy_across_seams(engine, edit.cleared, checkpoint)};
  reverse.added = wrapped(reverse.added, topology);
  for (const Pattern& marks : {edit.erased, edit.added, edit.toggled}) {
    reverse.erased = blended(reverse.erased, wrapped(marks, topology), Blend::Or);
  }
  std::vector<PlacedLeaf> leaves;
  reverse.erased.for_each_block([&](CellPoint corner, const Block&) {
    const Pattern old =
        engine.copy(CellRect::at(corner, {Block::side, Block::side}).intersected(topology.rect()));
    leaves.push_back({corner, PatternNode::leaf(old.block_at(corner))});
  });
  reverse.added = blended(reverse.added, pattern_from_leaves(std::move(leaves)), Blend::Or);
  return reverse;
}

}  // namespace petri
