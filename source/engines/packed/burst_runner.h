#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/workers.h"
#include "engines/packed/activity.h"
#include "engines/packed/kernels.h"
#include "engines/packed/tile_plan.h"

namespace petri::packed {

// Runs bursts: plans each, shares it among the threads, and swaps the layers at its end.
class BurstRunner {
 public:
  BurstRunner(TileGrid& grid, const Rule& rule, Workers workers);

  // The length of the bursts that the sleeping parts are in step with, or 0 if there is none.
  // A burst of any other length wakes everything.
  int rhythm() const { return rhythm_; }
  // Whether every two further bursts of that length change nothing.
  bool is_asleep() const { return rhythm_ != 0 && !interrupted_ && activity_.is_asleep(); }

  // Advances the front layer, asking keep_going(fraction done) about once a millisecond. Returns
  // false if told to stop: the front layer is then as it was, and the same call will resume.
  bool run_burst(int generations, bool from_odd_generation,
                 const std::function<bool(double)>& keep_going);
  // Makes the scratch memory resident, for a board that is sure to need it.
  void warm_up();
  // Takes back the burst that has just run.
  void undo_burst();
  // Call after Tile::mark_edited.
  void note_edits(const std::vector<Tile*>& tiles);

 private:
  struct Workspace {
    Pages scratch;
    std::vector<Square> squares;
  };

  void plan_burst(int generations);
  void run_job(const Burst& burst, std::size_t job, Workspace& workspace);

  TileGrid& grid_;
  const LifeLike& rule_;
  Workers workers_;
  Activity activity_;
  std::vector<Workspace> workspaces_;
  int rhythm_ = 0;
  bool interrupted_ = false;
  std::int64_t cost_since_asking_ = 0;

  // The burst under way. A job is a run of plans that is worth handing to a thread.
  struct Job {
    std::size_t first_plan = 0;
    std::size_t end_plan = 0;
    std::int64_t cost = 0;
  };
  std::vector<TilePlan> plans_;
  std::vector<Job> jobs_;
  std::size_t next_job_ = 0;
};

}  // namespace petri::packed
