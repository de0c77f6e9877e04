#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/workers.h"
#include "engines/packed/activity.h"
#include "engines/packed/kernels.h"
#include "engines/packed/rhythm.h"
#include "engines/packed/tile_plan.h"

namespace petri::packed {

// Runs bursts: plans each, shares it among the threads, and swaps the layers at its end.
class BurstRunner {
 public:
  BurstRunner(TileGrid& grid, const Rule& rule, Workers workers);

  const Rhythm& rhythm() const { return rhythm_; }
  // Whether every two further bursts of one length, in that rhythm, change nothing.
  bool is_asleep() const { return rhythm_ != Rhythm() && !interrupted_ && activity_.is_asleep(); }

  // Advances the front layer, asking keep_going(fraction done) about once a millisecond. Returns
  // false if told to stop: the front layer is then as it was, and the same call will resume.
  using KeepGoing = std::function<bool(double fraction_done)>;
  bool run_burst(const Rhythm& rhythm, int generations, bool from_odd_generation,
                 const KeepGoing& keep_going);
  // Of the last burst, in the units of TilePlan. See RhythmChooser::note_burst.
  std::int64_t cost() const { return cost_; }
  std::int64_t waking_cost(bool all) const;
  // Makes the scratch memory resident, for a board that is sure to need it.
  void warm_up();
  // Takes back the burst that has just run.
  void undo_burst();
  // Call after Tile::mark_edited.
  void note_edits(const std::vector<Tile*>& tiles);

 private:
  struct Workspace {
    Pages scratch;
    Pages strip_scratch;
  };

  void plan_burst(const Rhythm& rhythm);
  void share_out_plans();
  bool run_jobs(const Burst& burst, const KeepGoing& keep_going);
  void finish_tiles();
  void run_plan(const Burst& burst, std::size_t at, Workspace& workspace);

  TileGrid& grid_;
  ColumnKernel kernel_;
  const LifeLike* dense_rule_;  // Null unless the dense kernel runs it.
  Workers workers_;
  Activity activity_;
  std::vector<Workspace> workspaces_;
  Rhythm rhythm_;
  int planned_generations_ = 0;
  bool interrupted_ = false;
  std::int64_t cost_since_asking_ = 0;

  // The burst under way. A job is a run of plans that is worth handing to a thread.
  struct Job {
    std::size_t first_plan = 0;
    std::size_t end_plan = 0;
    std::int64_t cost = 0;
  };
  std::int64_t cost_ = 0;
  std::vector<TilePlan> plans_;
  std::vector<Job> jobs_;
  std::size_t next_job_ = 0;
};

}  // namespace petri::packed
