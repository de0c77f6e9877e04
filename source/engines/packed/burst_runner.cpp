#include "engines/packed/burst_runner.h"

#include <bit>
#include <cstring>
#include <utility>

namespace petri::packed {
namespace {

// In the units of TilePlan::cost.
constexpr std::int64_t job_cost = 400;
constexpr std::int64_t cost_between_questions = 20'000;
constexpr std::int64_t batch_cost_per_thread = 80'000;

// `bits` is a row of a SquareMask.
void list_squares(Tile& tile, int row, std::uint64_t bits, std::vector<Square>& squares) {
  for (; bits != 0; bits &= bits - 1) squares.push_back({&tile, std::countr_zero(bits) / 2, row});
}

void list_single_squares(const TilePlan& plan, std::vector<Square>& squares) {
  const CellRect& dense = plan.dense_squares;
  for (int row = 0; row < squares_per_side; ++row) {
    std::uint64_t bits = plan.tile->awake[row];
    if (row >= dense.y && row < dense.bottom()) bits &= ~bit_run(2 * dense.x, 2 * dense.width);
    list_squares(*plan.tile, row, bits, squares);
  }
}

// Those that were awake and have a patch that did not change.
void list_drowsy_squares(Tile& tile, std::vector<Square>& squares) {
  for (int row = 0; row < squares_per_side; ++row) {
    const std::uint64_t changed = tile.changed[2 * row] & tile.changed[2 * row + 1];
    list_squares(tile, row, tile.awake[row] & ~(changed & changed >> 1), squares);
  }
}

}  // namespace

BurstRunner::BurstRunner(TileGrid& grid, const Rule& rule, Workers workers)
    : grid_(grid),
      rule_(*rule.as<LifeLike>()),
      workers_(std::move(workers)),
      activity_(grid),
      workspaces_(workers_.threads()) {
  for (Workspace& workspace : workspaces_) {
    workspace.scratch = Pages(dense_scratch_bytes, Pages::Use::Sparse);
    workspace.squares.reserve(squares_per_side * squares_per_side);  // So that checks cannot throw.
  }
}

bool BurstRunner::run_burst(const Rhythm& rhythm, int generations, bool from_odd_generation,
                            const KeepGoing& keep_going) {
  if (interrupted_ && generations != planned_generations_) rhythm_ = {};
  if (!interrupted_ || rhythm != rhythm_) plan_burst(rhythm);
  planned_generations_ = generations;
  interrupted_ = true;
  const Burst burst{&grid_, &rule_, generations, from_odd_generation};
  if (!run_jobs([&](std::size_t job, Workspace& workspace) { run_job(burst, job, workspace); },
                keep_going))
    return false;

  grid_.swap_layers();
  if (rhythm.is_mixed)
    keep_restless_awake(from_odd_generation != (generations % 2 != 0), keep_going);
  activity_.end_burst();
  interrupted_ = false;
  return true;
}

// The burst is done and must stand, so if this is cut short, what is left just stays awake.
void BurstRunner::keep_restless_awake(bool at_odd_generation, const KeepGoing& keep_going) {
  const Burst two_more{&grid_, &rule_, 2, at_odd_generation};
  const auto check = [&](std::size_t job, Workspace& workspace) {
    for (std::size_t at = jobs_[job].first_plan; at < jobs_[job].end_plan; ++at) {
      workspace.squares.clear();
      list_drowsy_squares(*plans_[at].tile, workspace.squares);
      mark_restless(two_more, workspace.squares);
    }
  };
  next_job_ = 0;
  if (run_jobs(check, [&](double) { return keep_going(1); })) return;
  for (std::size_t at = jobs_[next_job_].first_plan; at < plans_.size(); ++at) {
    plans_[at].tile->changed = plans_[at].tile->changing();
  }
}

bool BurstRunner::run_jobs(const std::function<void(std::size_t, Workspace&)>& run,
                           const KeepGoing& keep_going) {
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
      run(next_job_ + index, workspaces_[worker]);
    });
    next_job_ = end;  // Only now: if a job throws, the batch runs again, which does no harm.
    cost_since_asking_ += cost;
  }

  return true;
}

void BurstRunner::warm_up() {
  std::memset(workspaces_.front().scratch.data(), 0, dense_scratch_bytes);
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
  if (std::exchange(rhythm_, {}) != rhythm) activity_.wake_all();
  plans_.clear();
  jobs_.clear();
  next_job_ = 0;
  const int bits = vector_bits();
  for (Tile* tile : activity_.begin_burst()) {
    const TilePlan& plan = plans_.emplace_back(plan_tile(*tile, grid_, bits));
    std::uint32_t pages = bit_run(plan.dense_squares.y, plan.dense_squares.height);
    for (int row = 0; row < squares_per_side; ++row)
      pages |= (tile->awake[row] != 0 ? 1U : 0) << row;
    grid_.pool().touch(*tile, pages);

    if (jobs_.empty() || jobs_.back().cost >= job_cost) jobs_.push_back({plans_.size() - 1});
    jobs_.back().end_plan = plans_.size();
    jobs_.back().cost += plan.cost;
  }
  // A scrap at the end is not worth a thread.
  if (jobs_.size() > 1 && jobs_.back().cost < job_cost) {
    jobs_.pop_back();
    jobs_.back().end_plan = plans_.size();
  }
  rhythm_ = rhythm;
}

void BurstRunner::run_job(const Burst& burst, std::size_t job, Workspace& workspace) {
  const Job& range = jobs_[job];
  workspace.squares.clear();
  for (std::size_t at = range.first_plan; at < range.end_plan; ++at) {
    const TilePlan& plan = plans_[at];
    if (!plan.dense_squares.empty()) {
      const Tile* const upcoming = at + 1 < plans_.size() ? plans_[at + 1].tile : nullptr;
      step_dense(burst, {plan.tile, plan.dense_squares, plan.is_ring, upcoming},
                 workspace.scratch.data());
    }
    list_single_squares(plan, workspace.squares);
  }
  if (!workspace.squares.empty()) step_squares(burst, workspace.squares);
  for (std::size_t at = range.first_plan; at < range.end_plan; ++at) {
    Tile& tile = *plans_[at].tile;
    Layer& written = grid_.back(tile);
    written.note_change();
    const CellRect dense = tile.cells_of(plans_[at].dense_squares);
    written.has_sides = dense.height == tile_side;
    if (written.has_sides && dense.width < tile.area.width) written.copy_sides(tile.own_cells());
  }
}

}  // namespace petri::packed
