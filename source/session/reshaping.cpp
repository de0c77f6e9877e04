#include "session/reshaping.h"

#include "life/pattern_ops.h"
#include "session/torus_gaps.h"

namespace petri {
namespace {

Pattern centred_if_that_fits(const Pattern& cells, const CellRect& board) {
  const CellRect centred = CellRect::centred(cells.bounds().size());
  if (board.contains(cells.bounds()) || !board.contains(centred)) return cells;
  return cells.moved_to(centred.corner());
}

// The cells on one side of `line`, taken `ring` lines round to the far end of the others.
enum class MovingSide { Emptier, After };
Pattern taken_round(const Pattern& cells, BoardAxis axis, std::int64_t line, std::int64_t ring,
                    MovingSide side, const Checkpoint& checkpoint) {
  const Pattern before = cropped(cells, axis.lines(line - ring, ring));
  const Pattern after = cropped(cells, axis.lines(line, ring));
  if (side == MovingSide::Emptier && before.population() < after.population())
    return blended(before.translated(axis.offset(ring)), after, Blend::Or, checkpoint);
  return blended(before, after.translated(axis.offset(-ring)), Blend::Or, checkpoint);
}

// For cells that span less than the board along this axis.
Pattern brought_onto(const Topology& topology, const Pattern& cells, BoardAxis axis,
                     const Checkpoint& checkpoint) {
  const CellRect board = topology.rect();
  if (axis.spans(board, cells.bounds())) return cells;
  const std::int64_t first = axis.first_of(cells.bounds());
  const std::int64_t ring = rings_of(topology).*axis.length;
  if (ring == 0)
    return cells.translated(axis.offset(-(axis.length_of(cells.bounds()) / 2) - first));
  const std::int64_t edge = axis.first_of(board);
  const Pattern begun = cells.translated(axis.offset(-floor_div(first - edge, ring) * ring));
  return taken_round(begun, axis, edge + ring, ring, MovingSide::After, checkpoint);
}

struct ReshapedBoard {
  CutBoard board;
  bool crowds_cells = false;  // See RingCut.
};

ReshapedBoard reshape_board(const CutBoard& board, const Topology& topology,
                            const Checkpoint& checkpoint) {
  World world = board.world;
  Pattern& all = world.cells;
  all = blended(all, board.cut_off.cells, Blend::Or);
  CellSize rings = board.cut_off.cells.empty() ? rings_of(world.topology) : board.cut_off.rings;
  double done = 0;
  bool crowds_cells = false;
  for (const BoardAxis axis : {across_board, down_board}) {
    const Checkpoint moving = checkpoint.stage(done + 0.2, done + 0.4);
    const RingCut cut = ring_cut(world, rings, axis, topology, checkpoint.stage(done, done + 0.2));
    crowds_cells |= cut.crowds_cells;
    if (cut.line) {
      all = taken_round(all, axis, *cut.line, rings.*axis.length, MovingSide::Emptier, moving);
      all = brought_onto(topology, all, axis, moving.stage(1, 1));
    }
    if (axis.spans(topology.rect(), all.bounds()))
      rings.*axis.length = rings_of(topology).*axis.length;
    done += 0.4;
  }
  const CellPoint corner = all.bounds().corner();
  if (!world.topology.is_bounded()) all = centred_if_that_fits(all, topology.rect());
  const CellPoint centred_by = all.bounds().corner() - corner;
  world.topology = topology;
  if (topology.rect().contains(all.bounds()))
    return {{.world = world, .centred_by = centred_by}, crowds_cells};
  const Pattern kept = cropped(all, topology.rect());
  const Pattern outside = blended(all, kept, Blend::Erase, checkpoint.stage(done, 1));
  world.cells = kept;
  return {{world, {outside, rings}, centred_by}, crowds_cells};
}

}  // namespace

CutBoard reshaped(const CutBoard& board, const Topology& topology, const Checkpoint& checkpoint) {
  return reshape_board(board, topology, checkpoint).board;
}

bool fits_with_room(const CellRect& bounds, const Rule& rule, const Topology& from,
                    const Topology& to) {
  return to.rect().contains(bounds) && seams_have_room(bounds, rule, rings_of(from), to);
}

bool loses_no_cell(const CutBoard& board, const Topology& topology, const Checkpoint& checkpoint) {
  const World& world = board.world;
  if (fits_with_room(world.cells.bounds(), world.rule, world.topology, topology)) return true;
  const ReshapedBoard result = reshape_board(board, topology, checkpoint);
  return !result.crowds_cells && result.board.cut_off.cells.empty();
}

}  // namespace petri
