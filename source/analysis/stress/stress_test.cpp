#include "analysis/stress/stress_test.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "base/cpu.h"
#include "base/failure.h"
#include "base/os/machine.h"

namespace petri {
namespace {

// It shares no kernel with the one that is tested.
EngineOptions checker_of(const EngineType* tested, const Topology& torus) {
  const EngineType* const usual = engine_for_trials();
  return {tested != usual ? usual : direct_engine_for(Rule(), torus)};
}

// Only wrong cells are on the board. Each fault has spread on all sides of where it began, so this
// is the middle of the topmost patch of them.
CellPoint place_of_damage(Engine& engine) {
  constexpr std::int64_t reach = KnownBoard::most_generations / 2;
  const CellRect all = engine.bounds();
  const CellPoint first = engine.copy({all.x, all.y, all.width, 1}).bounds().corner();
  const CellRect patch = engine.copy({first.x - reach, first.y, 2 * reach, reach}).bounds();
  return patch.centre() - engine.topology().origin();
}

}  // namespace

StressTest::StressTest(const StressPlan& plan, const Checkpoint& checkpoint)
    : plan_(settled(plan)),
      torus_(Topology::torus(plan_.size.value_or(CellSize{}))),
      known_(torus_.size, checker_of(plan_.engine.type, torus_), checkpoint.stage(0, 0.1)) {
  const EngineType& type = *plan_.engine.type;
  plan_steps();
  engine_ = make_engine({.topology = torus_}, plan_.engine);
  seed(checkpoint.stage(0.1, 1));
  // Otherwise every check would pass on a device that writes nothing, or counts nothing.
  if (engine_->stats().population.to_double() < torus_.size.area() / 4)
    throw Error(fmt::format(
        "the test failed: the {} engine did not keep the cells that it was given", type.name));
  result_ = {.engine = std::string(type.name),
             .device = type.device != nullptr ? std::optional(type.device().name) : std::nullopt,
             .cpu = cpu_name(),
             .instruction_set = instruction_set_name(),
             .threads = plan_.engine.workers.threads(),
             .size = torus_.size,
             .memory_bytes = soup_memory_bytes(Rule(), torus_, plan_.engine),
             .planned_seconds = plan_.seconds};
}

// A trial on a small board gives a rough speed, and has a GPU's driver compile its kernels.
//
// Steps are all of one length, so that their speeds can be compared, and the last is finished
// although the time is up. They are as long as suits the engine, unless that would overrun by much.
void StressTest::plan_steps() {
  constexpr std::int64_t trial_side = 4096;
  constexpr double short_step_seconds = 0.02;
  constexpr double most_overrun = 0.5;
  const CellSize size{std::min(torus_.size.width, trial_side),
                      std::min(torus_.size.height, trial_side)};
  const auto trial = make_engine({.topology = Topology::torus(size)}, Soup(0.37, 1), plan_.engine);
  const int burst = trial->pacing().burst_generations;
  double burst_seconds = std::numeric_limits<double>::max();
  for (int tries = 0; tries < 4; ++tries) {
    const double before = plan_.clock();
    trial->advance(burst, {});
    burst_seconds = std::min(burst_seconds, plan_.clock() - before);
  }
  const double generation_seconds = burst_seconds / burst * torus_.size.area() / size.area();

  step_generations_ = KnownBoard::stage_generations;
  const auto takes_over = [&](double seconds) {
    return step_generations_ * generation_seconds > seconds;
  };
  while (step_generations_ > burst && takes_over(short_step_seconds)) step_generations_ /= 2;
  while (step_generations_ > 1 && takes_over(most_overrun * plan_.seconds)) step_generations_ /= 2;
}

bool StressTest::fills_threads() const {
  constexpr double cells_for_a_thread = 1e6;
  const int threads = result_.threads;
  return result_.device || threads == 1 || torus_.size.area() >= cells_for_a_thread * threads;
}

void StressTest::run(const Checkpoint& checkpoint, const std::function<void(Engine&)>& look) {
  const Checkpoint by_time([&](double) {
    return checkpoint.keep_going(std::min(1.0, elapsed_seconds() / plan_.seconds));
  });
  const std::optional<Failure> failure = failure_of([&] {
    if (look) look(*engine_);
    start_seconds_ = plan_.clock();
    for (;;) {
      run_round(by_time, look);
      if (ends_early_ && result_.generations == 0) return;  // There is nothing to check.
      check(by_time);
      if (is_over()) return;
      seed(by_time);
    }
  });
  if (failure && !failure->is_cancelled()) result_.failure = failure->message;
}

// A huge board takes long to get through all the known generations, so its rounds end as soon as
// they have made up for their checks.
void StressTest::run_round(const Checkpoint& checkpoint, const std::function<void(Engine&)>& look) {
  constexpr double least_round_seconds = 2;
  constexpr double most_checking_share = 0.05;
  const double enough_seconds =
      elapsed_seconds() + std::max(least_round_seconds, 2 * seeding_seconds_ / most_checking_share);
  while (step(step_generations_, checkpoint)) {
    if (look) look(*engine_);
    if (is_over() || round_generations_ == KnownBoard::most_generations) return;
    if (round_generations_ % KnownBoard::stage_generations == 0 && log_.seconds() >= enough_seconds)
      return;
  }
}

// False if it stops short: it was ended early, or no cell is left.
bool StressTest::step(int generations, const Checkpoint& checkpoint) {
  const BigCount first_generation = engine_->generation();
  double logged_generations = 0;
  double logged_seconds = elapsed_seconds();
  const auto log_up_to = [&](double generations_done) {
    const double more = std::max(0.0, generations_done - logged_generations);
    const double now = elapsed_seconds();
    // Without updates, it was the engine's planning, which is spread like the checks.
    const double from = std::exchange(logged_seconds, now);
    log_.add(more > 0 ? from : now, now, more * torus_.size.area());
    logged_generations += more;
  };
  engine_->advance(generations, Checkpoint([&](double done) {
                     log_up_to(done * generations);
                     checkpoint.throw_if_stopped(0);
                     return !ends_early_;
                   }));
  const auto made = static_cast<int>((engine_->generation() - first_generation).saturated());
  log_up_to(made);
  round_generations_ += made;
  result_.generations += made;
  checkpoint.throw_if_stopped(0);
  return made == generations;
}

// The board is empty.
void StressTest::seed(const Checkpoint& checkpoint) {
  const double before = plan_.clock();
  round_shift_ = round_shift_ + CellPoint{97, 61};
  round_generations_ = 0;
  engine_->toggle(known_.at(0).shifted(round_shift_), checkpoint);
  seeding_seconds_ = plan_.clock() - before;
}

// It leaves the board empty.
void StressTest::check(const Checkpoint& checkpoint) {
  engine_->toggle(known_.at(round_generations_).shifted(round_shift_), checkpoint);
  const std::uint64_t wrong_cells = engine_->stats().population.saturated();
  ++result_.checks;
  if (wrong_cells == 0) return;
  ++result_.failed_checks;
  result_.wrong_cells += wrong_cells;
  if (result_.faults.size() < StressResult::most_faults) {
    result_.faults.push_back(
        {log_.seconds(), result_.generations, wrong_cells, place_of_damage(*engine_)});
  }
  engine_->clear(torus_.rect());
}

StressResult StressTest::result(std::size_t most_samples) const {
  StressResult result = result_;
  result.seconds = log_.seconds();
  result.updates_per_second = log_.updates_per_second();
  result.samples = log_.samples(most_samples);
  return result;
}

}  // namespace petri
