#pragma once

#include <array>
#include <cstdint>

#include "engines/gpu/device_board.h"
#include "life/rules/life_like.h"

namespace petri::gpu {

// Advances a board in submissions of a few milliseconds, so that the desktop can draw between them.
// On a small board one is many passes. On a huge one it is some rows of a pass, which goes into the
// back copy, so the front one is a whole generation at all times.
class Stepper {
 public:
  struct Outcome {
    std::int64_t generations = 0;  // That the front copy has moved on.
    // Whether the board dies in the pass after those. The back copy is then empty.
    bool dies_in_next_pass = false;
  };

  // The board and rule must outlive it.
  Stepper(DeviceBoard& board, const LifeLike& rule, bool is_torus);

  // Makes one submission of at most `max_passes`, each of 1, 2, 4 or 8 generations. The board must
  // have cells.
  Outcome step(int pass_generations, std::uint64_t max_passes, bool from_odd_generation);

  // The generations' worth of work in a pass that is under way.
  double generations_under_way() const;
  // Call it when the cells are edited.
  void drop_pass_under_way() { under_way_ = {}; }

 private:
  struct PassUnderWay {
    int generations = 0;
    std::int64_t rows_done = 0;
    bool has_cells = false;
  };

  Kernel step_kernel(int generations, bool from_odd_generation) const;
  void fill_ghost_columns(Commands& commands, bool of_back) const;
  void fill_ghost_rows(Commands& commands, bool of_back) const;
  void record_pass(Commands& commands, int pass, bool from_odd_generation,
                   const CellRect& rows) const;
  // Sets quick_cells by how long a submission of `cells` took.
  void learn_speed(double& quick_cells, double cells, double seconds) const;

  DeviceBoard& board_;
  const LifeLike& rule_;
  bool is_torus_;
  PassUnderWay under_way_;
  double least_quick_cells_;
  // By the generations in a pass: how many cells one submission should take through it.
  std::array<double, max_pass_generations + 1> quick_cells_{};
};

}  // namespace petri::gpu
