#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/big_count.h"
#include "base/checkpoint.h"
#include "base/workers.h"
#include "life/soup.h"
#include "life/viewport.h"
#include "life/world.h"

namespace petri {

class Tiling;

// An engine starts empty and keeps its rule and board for life: to change those, make another.
struct EngineSetup {
  Rule rule;
  Topology topology;
  BigCount generation;
  Workers workers;
  // The most that the engine may hold. Zero leaves it to what the system has free.
  std::uint64_t memory_budget_bytes = 0;
};

struct EngineStats {
  std::string_view engine;  // The name of the one that holds the cells, for showing.
  BigCount population;      // Cells in any state but 0.
  std::uint64_t memory_bytes = 0;
};

// The cells that an engine is in charge of, and those that its next step must compute. Both are 0
// if it does not go cell by cell.
struct EngineLoad {
  double cells = 0;
  double awake_cells = 0;
};

// The steps that suit an engine.
struct EnginePacing {
  // Whether a step costs less a generation the longer it is, and shows nothing until it ends.
  bool prefers_long_steps = false;
  // It is at its best when steps are multiples of this.
  int burst_generations = 1;

  friend bool operator==(const EnginePacing&, const EnginePacing&) = default;
};

// Holds a board and advances it. All engines give the same cells, bit for bit. One thread at a time
// may call one; the queries are not const because they may fill caches.
class Engine {
 public:
  explicit Engine(EngineSetup setup) : setup_(std::move(setup)) {}
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  const Rule& rule() const { return setup_.rule; }
  const Topology& topology() const { return setup_.topology; }
  const BigCount& generation() const { return setup_.generation; }
  const Workers& workers() const { return setup_.workers; }

  // Moves generation() on by `generations`. It stops short when the checkpoint says so (perhaps
  // with nothing done), and at the first empty generation, so an empty board does not advance.
  // If memory or the coordinate range runs out it throws an Error. However it ends, the board is
  // the whole of generation().
  virtual void advance(const BigCount& generations, const Checkpoint& checkpoint) = 0;

  // Writes every texel; see Viewport.
  virtual void sample(const Viewport& viewport, std::span<std::uint8_t> texels) = 0;
  // The same for the share of each texel that is still changing, oscillators of period 2 aside.
  // False, with nothing written, if it does not know that at this zoom.
  virtual bool sample_activity(const Viewport& /*viewport*/, std::span<std::uint8_t> /*texels*/) {
    return false;
  }
  virtual Pattern copy(const CellRect& area) = 0;
  // The squares of a grid that between them hold every cell, row by row, cut to the board. Copying
  // one at a time takes next to no memory. An engine whose copies share their nodes gives the
  // board.
  static constexpr std::int64_t part_side = 31 * Block::side;
  virtual std::vector<CellRect> parts() { return {topology().rect()}; }
  virtual EngineLoad load() { return {}; }
  // For the checkpoint of advance() to ask: long work other than stepping that is under way.
  virtual std::optional<Progress> background_work() const { return std::nullopt; }
  // Whether the device that held the cells has failed. The engine is then fit only to discard.
  virtual bool has_lost_cells() const { return false; }
  virtual EngineStats stats() = 0;
  // An empty rectangle if there are no cells.
  virtual CellRect bounds() = 0;
  // What players are told. These leave out the cells of a marked rule that are only marks.
  BigCount counted_population();
  CellRect counted_bounds();

  // The cells in odd states, if there is a quicker way to count them than to copy them.
  virtual std::optional<BigCount> odd_population() { return std::nullopt; }

  // Of whichever engine holds the cells now, so it may change with any advance or edit.
  virtual EnginePacing pacing() const = 0;
  // What snapshot().cells.memory_bytes() would be, to within a factor of about two. It may read
  // the whole board, but copies none of it.
  virtual double snapshot_bytes() = 0;

  // These ignore whatever is off the board, and change nothing if they throw MemoryError. No state
  // in `cells` may exceed the rule's; apply() in edit.h sees to that, and wraps on a torus.
  virtual void paste(const Pattern& cells, Blend blend) = 0;
  virtual void clear(const CellRect& area) = 0;

  // Fills an empty bounded board in place. After Cancelled the engine is fit only to discard.
  virtual void fill(const Soup& soup, const Checkpoint& checkpoint) = 0;
  // Flips each cell that is set in a tiling of the board's own size, under a two-state rule. After
  // Cancelled it is half done. This version goes through paste().
  virtual void toggle(const Tiling& tiling, const Checkpoint& checkpoint);

  World snapshot() { return {rule(), topology(), generation(), copy(topology().rect())}; }

 protected:
  const EngineSetup& setup() const { return setup_; }
  void set_generation(BigCount generation) { setup_.generation = std::move(generation); }

 private:
  EngineSetup setup_;
};

}  // namespace petri
