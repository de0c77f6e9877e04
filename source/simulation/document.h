#pragma once

#include <memory>
#include <optional>

#include "engines/choice.h"
#include "life/edit.h"
#include "simulation/new_board.h"

namespace petri {

// All that a Document holds, as a value that is cheap to copy.
struct DocumentState {
  NewBoard board;
  std::optional<Soup> origin;
  Pattern cut_off;
  std::uint64_t id = 0;  // See Frame::board_id.

  double memory_bytes() const;
};

// A board in its engine, and what is known about it. Whatever fails (for want of memory, because it
// was cancelled, or because a forced engine cannot do it) throws an Error and keeps the board.
class Document {
 public:
  explicit Document(const NewBoard& board, EngineOptions options = EngineOptions(),
                    const Checkpoint& checkpoint = {});
  explicit Document(const DocumentState& state, EngineOptions options = EngineOptions(),
                    const Checkpoint& checkpoint = {});

  // For looking at the cells. They are changed only through the Document.
  Engine& engine() { return *engine_; }
  const EngineOptions& options() const { return options_; }
  const Rule& rule() const { return engine_->rule(); }
  const Topology& topology() const { return engine_->topology(); }
  const BigCount& generation() const { return engine_->generation(); }
  const PatternInfo& info() const { return info_; }
  // The soup that this board grew from, if it did.
  const std::optional<Soup>& origin() const { return origin_; }
  std::uint64_t id() const { return id_; }

  // See Engine::advance.
  void advance(const BigCount& generations, const Checkpoint& checkpoint = {});
  void edit(const Edit& edit);
  // Drops the cells in states that the new rule lacks.
  void set_rule(const Rule& rule, const Checkpoint& checkpoint = {});
  // Changes the size or the edges, or moves between a board and the plane. Cells keep their places,
  // except that a pattern from the plane is centred if only that makes it fit. Cells that are cut
  // off come back if the board grows again before the next generation.
  void set_topology(const Topology& topology, const Checkpoint& checkpoint = {});

  // The cells that the last changes of size left outside the board.
  const Pattern& cut_off() const { return cut_off_; }

  // Every cell. Throws a MemoryError with the figures if they would not fit.
  World snapshot();
  // About what snapshot() would take, at little cost.
  double snapshot_bytes();
  double snapshot_bytes(const EngineStats& stats) const;
  // Takes a snapshot, unless the board is an untouched soup, which its recipe describes.
  DocumentState state();
  bool is_untouched_soup() const { return untouched_soup_; }

 private:
  void replace_engine(const World& world, const Checkpoint& checkpoint);

  EngineOptions options_;
  std::unique_ptr<Engine> engine_;
  PatternInfo info_;
  std::optional<Soup> origin_;
  Pattern cut_off_;
  std::uint64_t id_;
  bool untouched_soup_ = false;
  // The size of the last tree that went into or came out of a HashLife engine.
  double tree_bytes_ = 0;
};

// The cells at the coordinates of `area`, which may lie across the seams of a plain torus.
Pattern copy_across_seams(Engine& engine, const CellRect& area);

}  // namespace petri
