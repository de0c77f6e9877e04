#include "engines/packed/burst_runner.h"

#include <bit>
#include <cstring>
#include <optional>
#include <utility>

#include "base/cpu.h"

namespace petri::packed {
namespace {

// In the units of TilePlan::cost.
constexpr std::int64_t job_cost = 1000;
constexpr std::int64_t cost_between_questions = 20'000;
constexpr std::int64_t batch_cost_per_thread = 80'000;

}  // namespace

BurstRunner::BurstRunner(TileGrid& grid, const Rule& rule, Workers workers)
    : grid_(grid),
      kernel_(rule),
      dense_rule_(is_plain_life_like(rule) ? rule.as<LifeLike>() : nullptr),
      workers_(std::move(workers)),
      activity_(grid),
      workspaces_(workers_.threads()) {
  for (Workspace& workspace : workspaces_) {
    workspace.scratch =
        Pages(dense_rule_ != nullptr ? dense_scratch_bytes : plain_scratch_bytes(grid.planes()),
              Pages::Use::Sparse);
    workspace.strip_scratch = Pages(strip_scratch_bytes(grid.planes()), Pages::Use::Sparse);
  }
}

bool BurstRunner::run_burst(const Rhythm& rhythm, int generations, bool from_odd_generation,
                            const KeepGoing& keep_going) {
  if (interrupted_ && generations != planned_generations_) rhythm_ = {};
  if (!interrupted_ || rhythm != rhythm_) plan_burst(rhythm);
  planned_generations_ = generations;
  interrupted_ = true;
  if (!run_jobs({&grid_, &kernel_, dense_rule_, generations, from_odd_generation}, keep_going))
    return false;

  finish_tiles();
  grid_.swap_layers();
  activity_.end_burst(rhythm);
  interrupted_ = false;
  return true;
}

bool BurstRunner::run_jobs(const Burst& burst, const KeepGoing& keep_going) {
  while (next_job_ < jobs_.size()) {
    if (cost_since_asking_ >= cost_between_questions) {
      cost_since_asking_ = 0;
      if (!keep_going(static_cast<double>(next_job_) / static_cast<double>(jobs_.size()))) {
        return false;
      }
    }
    std::size_t end = next_job_;
    std::int64_t cost = 0;
    while (end < jobs_.size() && cost < batch_cost_per_thread * workers_.threads()) {
      cost += jobs_[end++].cost;
    }
    workers_.for_each(end - next_job_, [&](std::size_t index, int worker) {
      const Job& job = jobs_[next_job_ + index];
      for (std::size_t at = job.first_plan; at < job.end_plan; ++at)
        run_plan(burst, at, workspaces_[worker]);
    });
    next_job_ = end;  // Only now: if a job throws, the batch runs again, which does no harm.
    cost_since_asking_ += cost;
  }

  return true;
}

std::int64_t BurstRunner::waking_cost(bool all) const {
  std::uint64_t cost = 0;
  grid_.for_each_tile([&](const Tile& tile) {
    const Layer& front = grid_.front(tile);
    const auto asleep = [&](PatchMask mask) {
      for (int row = 0; row < patches_per_side; ++row) mask[row] &= ~tile.changed[row];
      return count_bits(mask);
    };
    // Most of what a rectangle left as restless is not, and is woken only once.
    cost += 8 + 10 * asleep(front.has_quarters) +
            (all ? asleep(front.occupied) : asleep(front.restless) / 4);
  });
  return static_cast<std::int64_t>(cost) * grid_.planes();
}

void BurstRunner::warm_up() {
  const Pages& scratch = workspaces_.front().scratch;
  std::memset(scratch.data(), 0, scratch.size());
}

void BurstRunner::undo_burst() {
  grid_.swap_layers();
  rhythm_ = {};
}

void BurstRunner::note_edits(const std::vector<Tile*>& tiles) {
  if (interrupted_) rhythm_ = {};
  for (Tile* tile : tiles) activity_.list_as_changed(*tile);
}

void BurstRunner::plan_burst(const Rhythm& rhythm) {
  // There is no rhythm until the plan is whole: memory may run out.
  if (const Rhythm last = std::exchange(rhythm_, {}); last != rhythm) {
    const bool keeps_phases = last.is_even() && rhythm.is_even() && !interrupted_;
    keeps_phases ? activity_.wake_restless() : activity_.wake_all();
  }
  plans_.clear();
  jobs_.clear();
  next_job_ = 0;
  const std::optional<int> bits =
      dense_rule_ != nullptr ? std::optional(vector_bits()) : std::nullopt;
  for (Tile* tile : activity_.begin_burst()) {
    const TilePlan& plan = plans_.emplace_back(plan_tile(*tile, grid_, kernel_, bits));
    std::uint32_t pages = bit_run(plan.dense_squares.y, plan.dense_squares.height);
    for (int row = 0; row < squares_per_side; ++row)
      pages |= (tile->awake[row] != 0 ? 1U : 0) << row;
    grid_.pool().touch(*tile, pages);
    if (plan.dense_squares.empty()) grid_.back(*tile).quarters.resize(patches_per_side);
  }
  share_out_plans();
  rhythm_ = rhythm;
}

void BurstRunner::share_out_plans() {
  // A tile that would keep the other threads waiting is cut into bands.
  cost_ = 0;
  for (const TilePlan& plan : plans_) cost_ += plan.cost;
  const std::int64_t band_cost = std::max(2 * job_cost, cost_ / (2 * workers_.threads()));
  for (std::size_t at = 0; at < plans_.size() && workers_.threads() > 1; ++at) {
    TilePlan& plan = plans_[at];
    if (plan.cost <= band_cost || (dense_rule_ != nullptr && !plan.dense_squares.empty())) continue;
    if (const std::optional<TilePlan> rest = split_plan(plan, ceil_div(plan.cost, band_cost)))
      plans_.insert(plans_.begin() + static_cast<std::ptrdiff_t>(at) + 1, *rest);
  }

  for (std::size_t at = 0; at < plans_.size(); ++at) {
    if (jobs_.empty() || jobs_.back().cost >= job_cost) jobs_.push_back({at});
    jobs_.back().end_plan = at + 1;
    jobs_.back().cost += plans_[at].cost;
  }
  // A scrap at the end is not worth a thread.
  if (jobs_.size() > 1 && jobs_.back().cost < job_cost) {
    jobs_.pop_back();
    jobs_.back().end_plan = plans_.size();
  }
}

void BurstRunner::run_plan(const Burst& burst, std::size_t at, Workspace& workspace) {
  TilePlan& plan = plans_[at];
  Tile& tile = *plan.tile;
  if (plan.dense_squares.empty()) {
    SquareMask squares{};
    for (int row = plan.first_row; row < plan.end_row; ++row) squares[row] = tile.awake[row];
    plan.work = step_strips(burst, tile, squares, workspace.strip_scratch.data());
    return;
  }
  Layer& written = grid_.back(tile);
  const CellRect cells = tile.cells_of(plan.dense_squares);
  written.mark_restless(cells);
  if (dense_rule_ == nullptr)
    return step_plainly(burst, tile, plan.dense_squares, workspace.scratch.data());
  const Tile* const upcoming = at + 1 < plans_.size() ? plans_[at + 1].tile : nullptr;
  step_dense(burst, {&tile, plan.dense_squares, plan.is_ring, upcoming}, workspace.scratch.data());
  if (cells.height == tile_side && cells.width < tile.area.width)
    written.copy_sides(tile.own_cells());
}

void BurstRunner::finish_tiles() {
  StripWork work;
  for (const TilePlan& plan : plans_) {
    work = {work.runs + plan.work.runs, work.rows + plan.work.rows};
    if (plan.end_row != squares_per_side) continue;
    Tile& tile = *plan.tile;
    learn_cost(tile, kernel_, std::exchange(work, {}));
    Layer& written = grid_.back(tile);
    written.note_change();
    written.has_sides =
        dense_rule_ != nullptr && tile.cells_of(plan.dense_squares).height == tile_side;
  }
}

}  // namespace petri::packed
