#pragma once

#include <functional>
#include <vector>

#include "life/engine.h"

// Work on a huge board goes a part at a time, so that it can show progress and be stopped, and need
// not copy the board whole.
namespace petri {

// For Engine::parts: the squares of the grid through 0,0 that hold these cells, cut to `within`.
std::vector<CellRect> parts_holding(std::vector<CellPoint> cells, const CellRect& within);

// Engine::copy. Throws a MemoryError with the figures if it would not fit, or Cancelled.
Pattern copy_in_parts(Engine& engine, const CellRect& area, const Checkpoint& checkpoint);

// Engine::paste, except that a failure may leave some of the cells pasted. An engine that is a
// tree, or may choose to become one, must see a repetitive or thinly spread pattern whole.
enum class PasteTarget { MayBeATree, Grid };
void paste_in_parts(Engine& engine, const Pattern& cells, Blend blend, const Checkpoint& checkpoint,
                    PasteTarget target = PasteTarget::MayBeATree);

// A board to be written out: a World, or one that is still in its engine, which must hold still.
class BoardSource {
 public:
  BoardSource(World world, Workers workers = {});  // Implicit: a World is usable as one.
  explicit BoardSource(Engine& engine);

  // While is_in_parts(), it has no cells.
  const World& world() const { return world_; }
  void set_generation(const BigCount& generation) { world_.generation = generation; }
  const CellRect& bounds() const { return bounds_; }
  const BigCount& population() const { return population_; }
  const Workers& workers() const { return workers_; }

  bool is_in_parts() const { return !parts_.empty(); }
  // See copy_in_parts.
  World whole(const Checkpoint& checkpoint) const;
  // Between them the visits see each cell once, and have their shares of the checkpoint. Strips are
  // as wide as the cells, and come from the top.
  using Visitor = std::function<void(const Pattern& cells, const Checkpoint& stage)>;
  void for_each_part(const Checkpoint& checkpoint, const Visitor& visit) const;
  void for_each_strip(const Checkpoint& checkpoint, const Visitor& visit) const;

 private:
  void visit_each(const std::vector<CellRect>& areas, const Checkpoint& checkpoint,
                  const Visitor& visit) const;

  World world_;
  CellRect bounds_;
  BigCount population_;
  Workers workers_;
  Engine* engine_ = nullptr;
  std::vector<CellRect> parts_;
};

}  // namespace petri
