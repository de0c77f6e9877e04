#include "engines/packed/packed_engine.h"

#include "engines/packed/stepper.h"
#include "engines/packed/tile_reading.h"
#include "engines/packed/tile_sampling.h"
#include "engines/packed/tile_writing.h"
#include "engines/range_limit.h"
#include "life/pattern_ops.h"

namespace petri {
namespace packed {
namespace {

class PackedEngine final : public Engine {
 public:
  explicit PackedEngine(EngineSetup initial)
      : Engine(std::move(initial)),
        grid_(topology(), setup().memory_budget_bytes),
        stepper_(grid_, rule(), setup().workers) {}

  void advance(const BigCount& generations, const Checkpoint& checkpoint) override {
    const BigCount target = generation() + generations;
    BigCount remaining = generations;
    int longest = max_burst;
    while (!remaining.is_zero() && grid_.has_cells()) {
      const int length = burst_length(remaining.saturated(), longest);
      if (length == stepper_.rhythm() && stepper_.is_asleep() && remaining >= 2 * length) {
        remaining = remaining % (2 * length);
      } else if (!run_burst(length, remaining, generations, checkpoint)) {
        return;
      } else if (const bool escaped = has_left_the_range();
                 escaped || (length > 1 && !grid_.has_cells())) {
        // Go over it again singly, to find the very generation.
        stepper_.undo_burst();
        if (length == 1) refuse_to_leave_range();
        longest = 1;
      } else {
        remaining -= length;
      }
      set_generation(target - remaining);
    }
  }

  void sample(const Viewport& viewport, std::span<std::uint8_t> texels) override {
    Viewport local = viewport;
    local.corner = wrapping_difference(viewport.corner, grid_.origin());
    sample_tiles(grid_, local, texels, setup().workers);
  }

  Pattern copy(const CellRect& area) override {
    return copy_cells(grid_, on_grid(area), setup().workers).translated(grid_.origin());
  }

  EngineStats stats() override {
    return {"packed", count_cells(grid_, setup().workers), grid_.pool().resident_bytes()};
  }

  CellRect bounds() override {
    const CellRect found = find_bounds(grid_);
    return found.empty() ? found : found.translated(grid_.origin());
  }

  void paste(const Pattern& cells, Blend blend) override {
    const Pattern on_board = cropped(cells, topology().rect());
    writer().paste(on_board.translated(CellPoint{} - grid_.origin()), blend);
  }

  void clear(const CellRect& area) override { writer().clear(on_grid(area)); }

  void fill(const Soup& soup, const Checkpoint& checkpoint) override {
    writer().fill(soup, checkpoint);
  }

 private:
  TileWriter writer() { return {grid_, stepper_, setup().workers}; }

  CellRect on_grid(const CellRect& area) const {
    return area.intersected(topology().rect()).translated(CellPoint{} - grid_.origin());
  }

  // Keeps the rhythm where a few short bursts will do, since a change wakes everything.
  int burst_length(std::uint64_t remaining, int longest) const {
    const int length = static_cast<int>(std::min<std::uint64_t>(remaining, longest));
    const int rhythm = stepper_.rhythm();
    const bool keep = rhythm != 0 && remaining < max_burst && length % rhythm == 0;
    return keep && length <= 4 * rhythm ? rhythm : length;
  }

  bool run_burst(int length, const BigCount& remaining, const BigCount& total,
                 const Checkpoint& checkpoint) {
    return stepper_.run_burst(length, generation().is_odd(), [&](double fraction) {
      return checkpoint.keep_going(1 -
                                   (remaining.to_double() - fraction * length) / total.to_double());
    });
  }

  bool has_left_the_range() {
    return grid_.has_neared_range_limit() && !grid_.extent().contains(find_bounds(grid_));
  }

  TileGrid grid_;
  Stepper stepper_;
};

}  // namespace
}  // namespace packed

bool packed_engine_runs(const Rule& rule, const Topology& topology) {
  return rule.states() == 2 && rule.is_totalistic() &&
         rule.neighbourhood() == Neighbourhood::Moore &&
         (topology.is_plain_torus() || topology.edges == Edges::Dead || !topology.is_bounded());
}

std::unique_ptr<Engine> make_packed_engine(EngineSetup setup) {
  return std::make_unique<packed::PackedEngine>(std::move(setup));
}

double packed_board_memory_bytes(const Topology& topology) {
  return packed::filled_board_bytes(topology.size);
}

}  // namespace petri
