#include "engines/packed/packed_engine.h"

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engines/catalogue.h"
#include "engines/limits.h"
#include "engines/packed/burst_runner.h"
#include "engines/packed/tile_reading.h"
#include "engines/packed/tile_sampling.h"
#include "engines/packed/tile_writing.h"
#include "life/pattern_ops.h"
#include "life/rules/marked_rule.h"
#include "life/rules/range_rule.h"

namespace petri {
namespace packed {
namespace {

class PackedEngine final : public Engine {
 public:
  explicit PackedEngine(EngineSetup initial)
      : Engine(std::move(initial)),
        grid_(topology(), planes_for(rule().states()), setup().memory_budget_bytes),
        bursts_(grid_, rule(), setup().workers),
        chooser_(longest_burst(rule(), topology())) {}

  void advance(const BigCount& generations, const Checkpoint& checkpoint) override {
    const BigCount target = generation() + generations;
    BigCount remaining = generations;
    bool goes_singly = false;
    chooser_.begin_step(generations.saturated());
    while (!remaining.is_zero() && grid_.has_cells()) {
      const Rhythm rhythm =
          goes_singly ? Rhythm{1} : chooser_.choose(remaining.saturated(), bursts_.rhythm());
      const int length = rhythm.next_burst(remaining.saturated());
      if (rhythm == bursts_.rhythm() && bursts_.is_asleep() && remaining >= 2 * length) {
        remaining = remaining % (2 * length);
      } else if (!run_burst(rhythm, length, remaining, generations, checkpoint)) {
        return;
      } else if (const bool escaped = has_left_the_range();
                 escaped || (length > 1 && !grid_.has_cells())) {
        // Go over it again singly, to find the very generation.
        bursts_.undo_burst();
        if (length == 1) refuse_to_leave_range();
        goes_singly = true;
      } else {
        remaining -= length;
        chooser_.note_burst(bursts_.cost(), remaining.saturated(),
                            [&](bool all) { return bursts_.waking_cost(all); });
      }
      set_generation(target - remaining);
    }
  }

  void sample(const Viewport& viewport, std::span<std::uint8_t> texels) override {
    Viewport local = viewport;
    local.corner = wrapping_difference(viewport.corner, grid_.origin());
    sample_tiles(grid_, local, texels, setup().workers);
  }

  bool sample_activity(const Viewport& viewport, std::span<std::uint8_t> texels) override {
    Viewport local = viewport;
    local.corner = wrapping_difference(viewport.corner, grid_.origin());
    return sample_changing_patches(grid_, local, texels);
  }

  std::vector<CellRect> parts() override {
    std::vector<CellRect> found = parts_with_cells(grid_);
    for (CellRect& part : found) part = part.translated(grid_.origin());
    return found;
  }

  EngineLoad load() override { return load_of(grid_); }

  Pattern copy(const CellRect& area) override {
    return copy_cells(grid_, on_grid(area), setup().workers).translated(grid_.origin());
  }

  EngineStats stats() override {
    return {packed_engine.name, count_cells(grid_, setup().workers), grid_.pool().resident_bytes()};
  }

  CellRect bounds() override {
    const CellRect found = find_bounds(grid_);
    return found.empty() ? found : found.translated(grid_.origin());
  }

  std::optional<BigCount> odd_population() override {
    return count_odd_cells(grid_, setup().workers);
  }

  EnginePacing pacing() const override { return {.burst_generations = chooser_.longest()}; }
  double snapshot_bytes() override { return copy_bytes(grid_); }

  void paste(const Pattern& cells, Blend blend) override {
    const Pattern on_board = cropped(cells, topology().rect());
    writer().paste(on_board.translated(CellPoint{} - grid_.origin()), blend);
  }

  void clear(const CellRect& area) override { writer().clear(on_grid(area)); }

  void fill(const Soup& soup, const Checkpoint& checkpoint) override {
    if (!topology().is_bounded()) refuse_to_fill_the_plane();
    writer().fill(soup, checkpoint);
  }

  void toggle(const Tiling& tiling, const Checkpoint& checkpoint) override {
    writer().toggle(tiling, checkpoint);
  }

 private:
  TileWriter writer() { return {grid_, bursts_, setup().workers}; }

  CellRect on_grid(const CellRect& area) const {
    return area.intersected(topology().rect()).translated(CellPoint{} - grid_.origin());
  }

  bool run_burst(const Rhythm& rhythm, int length, const BigCount& remaining, const BigCount& total,
                 const Checkpoint& checkpoint) {
    return bursts_.run_burst(rhythm, length, generation().is_odd(), [&](double fraction) {
      return checkpoint.keep_going(1 -
                                   (remaining.to_double() - fraction * length) / total.to_double());
    });
  }

  bool has_left_the_range() {
    return grid_.has_neared_range_limit() && has_cells_beyond_extent(grid_);
  }

  TileGrid grid_;
  BurstRunner bursts_;
  RhythmChooser chooser_;
};

}  // namespace
}  // namespace packed

const EngineType packed_engine{
    .name = "packed",
    .takes = "any rule that reaches one cell, other than a range rule",
    .runs =
        [](const Rule& rule, const Topology& /*topology*/) {
          return ColumnKernel::runs(rule) && without_marks(rule).as<RangeRule>() == nullptr;
        },
    .make = [](const EngineSetup& setup) -> std::unique_ptr<Engine> {
      return std::make_unique<packed::PackedEngine>(setup);
    },
    .filled_board_bytes =
        [](const EngineSetup& setup) {
          return packed::filled_board_bytes(setup.topology.size, planes_for(setup.rule.states()));
        },
    .bottleneck = EngineType::Bottleneck::VectorLogic};

}  // namespace petri
