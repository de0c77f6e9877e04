#pragma once

#include <functional>
#include <memory>

#include "analysis/stress/known_board.h"
#include "analysis/stress/rate_log.h"
#include "analysis/stress/stress_plan.h"
#include "analysis/stress/stress_result.h"

namespace petri {

// Keeps a board busy for a time, and checks every cell of it.
//
// It goes in rounds. Each starts from the KnownBoard and runs for some hundreds of generations.
// Then the cells that should be alive are flipped, which leaves only the wrong ones on the board.
// The next round starts from the same cells turned round the torus, so each bit holds other values.
class StressTest {
 public:
  // Makes and fills the board. Throws as settled() and make_engine() do.
  StressTest(const StressPlan& plan, const Checkpoint& checkpoint);

  // Call it once. The clock runs from now until the last step, after which comes a last check.
  // `look` may read the engine before and between the steps. If the checkpoint stops it, there is
  // no last check; if the engine fails, the result says so.
  void run(const Checkpoint& checkpoint, const std::function<void(Engine&)>& look = {});

  // These two may also be called from that checkpoint and from `look`. The first goes on to the
  // last check.
  void end_early() { ends_early_ = true; }
  StressResult result(std::size_t most_samples = SIZE_MAX) const;

  // Whether all the threads have work. A small board is left to a few.
  bool fills_threads() const;

 private:
  double elapsed_seconds() const { return plan_.clock() - start_seconds_; }
  bool is_over() const { return ends_early_ || log_.seconds() >= plan_.seconds; }
  void plan_steps();
  void run_round(const Checkpoint& checkpoint, const std::function<void(Engine&)>& look);
  bool step(int generations, const Checkpoint& checkpoint);
  void seed(const Checkpoint& checkpoint);
  void check(const Checkpoint& checkpoint);

  StressPlan plan_;
  Topology torus_;
  KnownBoard known_;
  std::unique_ptr<Engine> engine_;
  StressResult result_;
  RateLog log_;
  double start_seconds_ = 0;
  bool ends_early_ = false;

  int step_generations_ = 1;
  double seeding_seconds_ = 0;  // As long as the last took. A check takes about the same.
  CellPoint round_shift_;
  int round_generations_ = 0;
};

}  // namespace petri
