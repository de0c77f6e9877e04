#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engines/byte_grid/byte_grid.h"
#include "engines/byte_grid/byte_step.h"

namespace petri {

// Steps a ByteGrid under a range rule, but only where something is going on. Most such rules leave
// empty space and still lifes, with a few bugs among them.
//
// Before a step, the grid's second buffer holds the generation before this one. Where everything
// within reach is as it was two generations ago, that is also the next. So the board is cut into
// blocks, and each notes the bounds of the cells that a step has altered in that buffer.
class RangeActivity {
 public:
  RangeActivity(const RangePlan& plan, const Topology& topology, int threads);

  // A band is a row of blocks. Several threads may step one each.
  std::int64_t band_count() const { return counts_.height; }
  // About how many of its cells are awake.
  std::int64_t band_work(std::int64_t band);
  // Returns its next population.
  std::int64_t step_band(const ByteRule& rule, const ByteGrid& grid, std::int64_t band);
  void end_generation();

  // The generation that was under way begins again.
  void note_edit() { blind_generations_ = 2; }

 private:
  // Rectangles count from the board's top left.
  struct Place {
    CellRect cells;
    CellRect awake;
    CellRect changed;
  };

  std::span<Place> places_of(std::int64_t band);
  std::int64_t work_of(const CellRect& area) const;
  std::int64_t step_and_compare(const ByteRule& rule, const ByteGrid& grid,
                                std::span<Place> places) const;
  void wake_around(const CellRect& changed);
  void wake(const CellRect& area);

  Topology topology_;
  CellRect board_;
  int reach_;
  std::int64_t lead_in_rows_;  // To start on an area costs about as much as so many of its rows.
  CellSize block_;
  CellSize counts_;
  std::vector<Place> places_;                             // Row by row.
  std::vector<std::array<std::int64_t, 2>> populations_;  // Of each band, in each buffer.
  bool is_rim_awake_ = false;
  std::uint64_t steps_ = 0;
  // After an edit, neither buffer says anything of the generation that replaces it.
  int blind_generations_ = 2;
};

}  // namespace petri
