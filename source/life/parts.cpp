#include "life/parts.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/os/memory.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

// None if the cells are better copied at once: they are few, or a tree, or so thinly spread that
// their copy is small beside the engine.
std::vector<CellRect> parts_worth_taking(Engine& engine, double snapshot_bytes) {
  constexpr double small_copy_bytes = 4 << 20;
  constexpr double sparse_part_bytes = 16 << 10;
  if (snapshot_bytes <= small_copy_bytes) return {};
  std::vector<CellRect> parts = engine.parts();
  if (parts.size() == 1 || snapshot_bytes < sparse_part_bytes * static_cast<double>(parts.size()))
    return {};
  return parts;
}

Checkpoint stage_of(const Checkpoint& checkpoint, std::size_t index, std::size_t count) {
  const auto share = 1 / static_cast<double>(count);
  return checkpoint.stage(share * static_cast<double>(index),
                          share * static_cast<double>(index + 1));
}

constexpr double blocks_pasted_at_once = 1 << 14;

void list_subtrees(const NodePtr& node, CellPoint corner, std::vector<Pattern>& subtrees) {
  if (!node) return;
  if (node->block_count() <= blocks_pasted_at_once) {
    subtrees.emplace_back(node, corner);
    return;
  }
  for (int at = 0; at < 4; ++at)
    list_subtrees(node->children()[at], quadrant_corner(corner, node->level(), at), subtrees);
}

}  // namespace

std::vector<CellRect> parts_holding(std::vector<CellPoint> cells, const CellRect& within) {
  constexpr std::int64_t side = Engine::part_side;
  for (CellPoint& cell : cells)
    cell = {cell.x - floor_mod(cell.x, side), cell.y - floor_mod(cell.y, side)};
  std::ranges::sort(cells, {}, [](CellPoint corner) { return std::pair(corner.y, corner.x); });
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  std::vector<CellRect> parts(cells.size());
  std::ranges::transform(cells, parts.begin(), [&](CellPoint corner) {
    return CellRect::at(corner, {side, side}).intersected(within);
  });
  return parts;
}

Pattern copy_in_parts(Engine& engine, const CellRect& area, const Checkpoint& checkpoint) {
  if (area.size().area() <= blocks_pasted_at_once * Block::side * Block::side)
    return engine.copy(area);
  const double bytes = engine.snapshot_bytes();
  std::vector<CellRect> parts = parts_worth_taking(engine, bytes);
  const bool is_in_parts = !parts.empty();
  double share = area.contains(engine.topology().rect()) ? 1 : 0;
  if (is_in_parts) {
    const auto all = static_cast<double>(parts.size());
    std::erase_if(parts, [&](const CellRect& part) { return part.intersected(area).empty(); });
    share = static_cast<double>(parts.size()) / all;
  }
  require_memory(share * bytes, "a copy of the cells", "close other programs or take fewer");
  if (!is_in_parts) return engine.copy(area);

  Pattern cells;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    stage_of(checkpoint, index, parts.size()).throw_if_stopped(0);
    cells = blended(cells, engine.copy(parts[index].intersected(area)), Blend::Or);
  }
  return cells;
}

void paste_in_parts(Engine& engine, const Pattern& cells, Blend blend, const Checkpoint& checkpoint,
                    PasteTarget target) {
  // A macrocell file may stand for more blocks than any engine could lay out, and is refused whole.
  constexpr double most_shared_blocks = 1 << 22;
  const double blocks = cells.block_count();
  const auto suits_parts = [&] {
    const auto is_shared = [&] {
      return static_cast<double>(cells.memory_bytes()) < blocks * sizeof(Block) / 2;
    };
    if (target == PasteTarget::Grid || engine.topology().is_bounded())
      return blocks <= most_shared_blocks || !is_shared();
    return cells.population().to_double() >= 96 * blocks && !is_shared();
  };
  if (blocks <= 2 * blocks_pasted_at_once || !suits_parts()) return engine.paste(cells, blend);

  std::vector<Pattern> subtrees;
  list_subtrees(cells.root(), cells.origin(), subtrees);
  // A tree takes its grid from its first cells if those are many, and must cut the rest to fit.
  std::iter_swap(subtrees.begin(), std::ranges::max_element(subtrees, {}, &Pattern::block_count));
  for (std::size_t index = 0; index < subtrees.size(); ++index) {
    stage_of(checkpoint, index, subtrees.size()).throw_if_stopped(0);
    engine.paste(subtrees[index], blend);
  }
}

BoardSource::BoardSource(World world, Workers workers)
    : world_(std::move(world)),
      bounds_(world_.cells.bounds()),
      population_(world_.cells.population()),
      workers_(std::move(workers)) {}

BoardSource::BoardSource(Engine& engine)
    : world_{engine.rule(), engine.topology(), engine.generation()},
      bounds_(engine.bounds()),
      population_(engine.stats().population),
      workers_(engine.workers()),
      engine_(&engine),
      parts_(parts_worth_taking(engine, engine.snapshot_bytes())) {
  if (!is_in_parts()) world_.cells = copy_in_parts(engine, world_.topology.rect(), {});
}

World BoardSource::whole(const Checkpoint& checkpoint) const {
  World world = world_;
  if (is_in_parts()) world.cells = copy_in_parts(*engine_, world.topology.rect(), checkpoint);
  return world;
}

void BoardSource::for_each_part(const Checkpoint& checkpoint, const Visitor& visit) const {
  visit_each(parts_, checkpoint, visit);
}

void BoardSource::for_each_strip(const Checkpoint& checkpoint, const Visitor& visit) const {
  std::vector<CellRect> strips;
  for (const CellRect& part : parts_) {
    if (!strips.empty() && strips.back().y >= part.y) continue;
    for (std::int64_t y = part.y; y < part.bottom(); y += Block::side) {
      strips.push_back(
          {bounds_.x, y, bounds_.width, std::min<std::int64_t>(Block::side, part.bottom() - y)});
    }
  }
  visit_each(strips, checkpoint, visit);
}

void BoardSource::visit_each(const std::vector<CellRect>& areas, const Checkpoint& checkpoint,
                             const Visitor& visit) const {
  if (!is_in_parts()) return visit(world_.cells, checkpoint);
  for (std::size_t index = 0; index < areas.size(); ++index) {
    const Checkpoint stage = stage_of(checkpoint, index, areas.size());
    stage.throw_if_stopped(0);
    visit(engine_->copy(areas[index]), stage);
  }
}

}  // namespace petri
