#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "life/engine.h"

namespace petri::analysis {

// Limits an analysis by counting its work, not its time, so that it ends alike on every machine.
// The unit is about one generation of one Block, which takes a fraction of a microsecond.
class WorkBudget {
 public:
  static constexpr double usual_units = 1.5e7;

  explicit WorkBudget(Checkpoint checkpoint, double units = usual_units)
      : checkpoint_(std::move(checkpoint)), units_(units) {}

  double fraction_spent() const { return fraction_spent_; }

  // Whether the work may be done. Throws Cancelled.
  bool spend(double units);
  // For work that has been paid for.
  Checkpoint checkpoint() const { return checkpoint_.stage(fraction_spent_, fraction_spent_); }

  // These throw Cancelled. The world must not be empty before the last of the generations.
  World advanced(const World& world, std::uint64_t generations) const;
  void advance(Engine& engine, std::uint64_t generations) const;
  std::unique_ptr<Engine> engine_for(const World& world) const;

 private:
  Checkpoint checkpoint_;
  double units_;
  double fraction_spent_ = 0;
};

// Takes a world far ahead in leaps, with HashLife where that runs.
class FarRun {
 public:
  FarRun(const World& world, WorkBudget& budget);

  static bool is_quick_for(const World& world);

  // False if that is too much work. It stops at the first empty generation.
  bool advance(std::int64_t generations);
  Engine& engine() { return *engine_; }

 private:
  WorkBudget& budget_;
  bool is_quick_;
  std::unique_ptr<Engine> engine_;
};

// Runs a world a generation at a time, and watches for it to come back as it started.
class Observation {
 public:
  Observation(World start, WorkBudget& budget);

  // False, with nothing done, once the world is empty or the budget is spent.
  bool step();

  const World& start() const { return start_; }
  World now() const { return engine_->snapshot(); }
  CellRect bounds() const { return engine_->bounds(); }
  std::int64_t generations() const { return static_cast<std::int64_t>(populations_.size()) - 1; }
  // One for each generation so far, from the start.
  const std::vector<std::uint64_t>& populations() const { return populations_; }

  // How far the world has moved, if after the last step it is as it started.
  std::optional<CellPoint> recurrence();

 private:
  std::optional<CellPoint> shift_round_torus(const Pattern& cells);

  World start_;
  WorkBudget& budget_;
  std::unique_ptr<Engine> engine_;
  std::vector<std::uint64_t> populations_;
  double units_per_generation_;  // Of a recent generation,
  Pattern weighed_cells_;        // which had these cells.
};

}  // namespace petri::analysis
