#include "session/reshaping.h"

#include "life/pattern_ops.h"

namespace petri {
namespace {

Pattern centred_if_that_fits(const Pattern& cells, const CellRect& board) {
  const CellRect centred = CellRect::centred(cells.bounds().size());
  if (board.contains(cells.bounds()) || !board.contains(centred)) return cells;
  return cells.moved_to(centred.corner());
}

}  // namespace

CutBoard reshaped(const CutBoard& board, const Topology& topology, const Checkpoint& checkpoint) {
  World world = board.world;
  Pattern all =
      board.cut_off.empty() ? world.cells : blended(world.cells, board.cut_off, Blend::Or);
  if (!world.topology.is_bounded()) all = centred_if_that_fits(all, topology.rect());
  const bool fits = topology.rect().contains(all.bounds());
  world.topology = topology;
  world.cells = fits ? all : cropped(all, topology.rect());
  return {world, fits ? Pattern() : blended(all, world.cells, Blend::Erase, checkpoint)};
}

}  // namespace petri
