#include "analysis/observation.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "analysis/shape.h"
#include "base/error.h"
#include "engines/catalogue.h"
#include "engines/kernels/column_kernel.h"
#include "life/pattern_ops.h"

namespace petri::analysis {
namespace {

// Beside one generation of the same world.
constexpr double cost_of_a_copy = 4;
constexpr double cost_of_starting = 16;
constexpr std::uint64_t far_run_bytes = 160 << 20;

// Not `auto`, which goes by the clock, nor HashLife, which is slow at single generations.
const EngineType* engine_type_for(const World& world) {
  return engine_for_single_steps(world.rule, world.topology);
}

double squares_in(const NodePtr& node, int level) {
  if (!node || node->level() <= level) return node ? 1 : 0;
  double squares = 0;
  for (const NodePtr& child : node->children()) squares += squares_in(child, level);
  return squares;
}

// Whether the board and its grid do, so that what has moved so will do it again.
bool looks_the_same_after(CellPoint shift, const World& world) {
  const Topology& board = world.topology;
  if (world.rule.grid() == Grid::Triangular && (shift.x + shift.y) % 2 != 0) return false;
  if (board.is_plain_torus() || (board.is_tube() && board.edges == Edges::Torus)) return true;
  return board.is_plane() ||
         ((shift.x == 0 || board.size.width == 0) && (shift.y == 0 || board.size.height == 0));
}

// What one generation of the world costs, given its cells a short while ago. The weights are rough,
// from timing gliders, guns and soups.
double generation_units(const World& world, const Pattern& earlier) {
  constexpr double per_call = 16;
  const double blocks = world.cells.block_count();
  if (blocks > WorkBudget::usual_units) return blocks;
  if (engine_type_for(world)->bottleneck == EngineType::Bottleneck::VectorLogic) {
    constexpr int tile_level = 10;
    const double per_tile = blocks > 8192 ? 512 : 16;  // More once they overflow the cache.
    // On the plane most blocks are ash, which sleeps, and the rest are sparse, which is dear.
    const double cells_units =
        world.topology.is_bounded()
            ? blocks
            : blocks / 4 + 4 * blended(earlier, world.cells, Blend::Xor).block_count();
    const double for_rule = is_plain_life_like(world.rule) ? 1 : 1.75;
    return per_call + for_rule * cells_units +
           per_tile * squares_in(world.cells.root(), tile_level);
  }
  const double board_blocks = world.topology.size.area() / (Block::side * Block::side);
  const double for_range = world.rule.reach() > 1 ? 3 + world.rule.reach() / 4.0 : 1;
  return per_call + for_range * (world.topology.is_bounded() ? 2 * board_blocks : 16 * blocks);
}

}  // namespace

FarRun::FarRun(const World& world, WorkBudget& budget)
    : budget_(budget),
      is_quick_(is_quick_for(world)),
      engine_(is_quick_ ? make_engine(world,
                                      {leaping_engine_for(world.rule, world.topology), Workers(),
                                       2 * far_run_bytes},
                                      budget.checkpoint())
                        : budget.engine_for(world)) {}

bool FarRun::is_quick_for(const World& world) {
  return leaping_engine_for(world.rule, world.topology) != nullptr;
}

// HashLife's work cannot be foreseen, but it remembers all that it does, so its memory measures it.
bool FarRun::advance(std::int64_t generations) {
  if (!is_quick_ && !budget_.spend(static_cast<double>(generations) *
                                   generation_units(engine_->snapshot(), {}))) {
    return false;
  }
  const BigCount goal = engine_->generation() + generations;
  const Checkpoint outer = budget_.checkpoint();
  for (std::int64_t leap = 256; engine_->generation() != goal;) {
    const std::uint64_t bytes_before = engine_->stats().memory_bytes;
    if (is_quick_ && bytes_before > far_run_bytes) return false;
    engine_->advance(std::min<BigCount>(leap, goal - engine_->generation()), outer);
    outer.throw_if_stopped(0);
    const EngineStats stats = engine_->stats();
    if (stats.population.is_zero()) break;
    if (stats.memory_bytes < bytes_before + far_run_bytes / 32) leap *= 2;
  }
  return true;
}

bool WorkBudget::spend(double units) {
  fraction_spent_ = std::min(1.0, fraction_spent_ + units / units_);
  checkpoint_.throw_if_stopped(fraction_spent_);
  return fraction_spent_ < 1;
}

World WorkBudget::advanced(const World& world, std::uint64_t generations) const {
  return petri::advanced(world, generations, {engine_type_for(world)}, checkpoint());
}

void WorkBudget::advance(Engine& engine, std::uint64_t generations) const {
  advance_fully(engine, generations, checkpoint());
}

std::unique_ptr<Engine> WorkBudget::engine_for(const World& world) const {
  return make_engine(world, {engine_type_for(world), Workers()}, checkpoint());
}

Observation::Observation(World start, WorkBudget& budget)
    : start_(std::move(start)),
      budget_(budget),
      populations_{start_.cells.population().saturated()},
      units_per_generation_(generation_units(start_, {})) {}

bool Observation::step() {
  if (populations_.back() == 0 || !budget_.spend(units_per_generation_)) return false;
  if (!engine_) {
    if (!budget_.spend(cost_of_starting * units_per_generation_)) return false;
    engine_ = budget_.engine_for(start_);
  }
  budget_.advance(*engine_, 1);
  populations_.push_back(engine_->stats().population.saturated());
  if (generations() % std::max(1, Block::side / start_.rule.reach()) == 0) {
    const World world = now();
    units_per_generation_ = generation_units(world, std::exchange(weighed_cells_, world.cells));
  }
  return true;
}

std::optional<CellPoint> Observation::recurrence() {
  if (populations_.back() != populations_.front()) return std::nullopt;
  if (start_.rule.alternates() && generations() % 2 != 0) return std::nullopt;
  const Topology& board = start_.topology;
  const CellRect before = start_.cells.bounds();
  const CellRect after = bounds();
  const CellPoint shift = after.corner() - before.corner();
  const bool fits = after.size() == before.size() && looks_the_same_after(shift, start_);
  if (!fits && !board.is_plain_torus()) return std::nullopt;

  budget_.spend(cost_of_a_copy * units_per_generation_);
  const Pattern cells = now().cells;
  const bool is_reachable =
      std::max(std::abs(shift.x), std::abs(shift.y)) <= generations() * start_.rule.reach();
  if (fits && is_reachable && cells == start_.cells.translated(shift)) return shift;
  return board.is_plain_torus() ? shift_round_torus(cells) : std::nullopt;
}

// Bounds say nothing of a pattern that lies across a seam. Instead each cell is tried as the one
// that the first has become.
std::optional<CellPoint> Observation::shift_round_torus(const Pattern& cells) {
  constexpr std::uint64_t max_cells = 1000;
  if (populations_.front() > max_cells) return std::nullopt;
  budget_.spend(static_cast<double>(populations_.front()) / 2);
  const Topology& torus = start_.topology;
  const Cells before = cells_of(start_.cells);
  std::optional<CellPoint> shortest;
  const auto length = [](CellPoint shift) {
    return std::tuple(std::max(std::abs(shift.x), std::abs(shift.y)), shift.x, shift.y);
  };
  for (const LiveCell& candidate : cells_of(cells)) {
    const CellPoint shift = shortest_way(candidate.at - before.front().at, torus.size);
    if (std::get<0>(length(shift)) > generations() * start_.rule.reach()) continue;
    if (!looks_the_same_after(shift, start_)) continue;
    if (shortest && length(*shortest) < length(shift)) continue;
    const bool matches = std::ranges::all_of(before, [&](const LiveCell& cell) {
      return cells.state_at(torus.fold(cell.at + shift).value_or(cell.at)) == cell.state;
    });
    if (matches) shortest = shift;
  }
  return shortest;
}

}  // namespace petri::analysis
