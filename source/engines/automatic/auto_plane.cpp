#include <memory>
#include <optional>
#include <utility>

#include "base/clock.h"
#include "engines/automatic/auto_engine.h"
#include "engines/automatic/first_looks.h"
#include "engines/automatic/race.h"
#include "engines/automatic/switching_engine.h"
#include "engines/catalogue.h"

namespace petri {
namespace {

class AutoPlaneEngine final : public SwitchingEngine {
 public:
  explicit AutoPlaneEngine(const EngineSetup& initial)
      : SwitchingEngine(initial, direct_engine_for(initial.rule, initial.topology)),
        direct_(type()) {}

  void advance(const BigCount& generations, const Checkpoint& checkpoint) override {
    const Request request{generation() + generations, generations.to_double(), checkpoint};
    if (std::exchange(edited_, false) && is_hashing()) refresh_estimates();
    std::optional<BigCount> starved_at;
    while (generation() < request.target) {
      try {
        if (wants_change(request)) refresh_estimates();
        const double done = 1 - (request.target - generation()).to_double() / request.generations;
        if (wants_change(request)) change_sides(checkpoint.stage(done, done));
        if (!run_stint(request)) return;
      } catch (const Cancelled&) {
        return;
      } catch (const MemoryError&) {
        // The other side may need far less, unless it gave up at this very generation.
        if (std::exchange(starved_at, generation()) == generation() || !leave_full_side()) throw;
      }
    }
  }

  void paste(const Pattern& cells, Blend blend) override {
    edited_ = true;
    const bool needs_a_tree = blend != Blend::Erase && suits_a_tree(cells);
    if (needs_a_tree && !is_hashing()) change_sides();
    if (needs_a_tree || timed_population_ == 0) guess_direct_costs(cells);
    if (blend != Blend::Erase && !needs_a_tree && looks_like_a_soup(cells))
      race_.expect_chaos(true);
    try {
      SwitchingEngine::paste(cells, blend);
    } catch (const MemoryError&) {
      if (!leave_full_side()) throw;
      SwitchingEngine::paste(cells, blend);
    }
  }

  void clear(const CellRect& area) override {
    edited_ = true;
    SwitchingEngine::clear(area);
    if (bounds().empty()) race_.expect_chaos(false);
  }

 private:
  struct Request {
    BigCount target;
    double generations;
    const Checkpoint& checkpoint;
  };

  bool is_hashing() const { return type() == &hashlife_engine; }

  bool wants_change(const Request& request) const {
    const double left = (request.target - inner_generation()).to_double();
    return is_hashing() ? race_.should_stop_hashing(left, switch_seconds_)
                        : race_.should_try_hashing(left, switch_seconds_);
  }

  // Each block of a thin pattern has pages of its own, which must be supplied and are never in the
  // cache.
  void guess_direct_costs(const Pattern& cells) {
    const bool is_thin = is_thinly_spread(cells);
    race_.guess_direct_cost(cells.block_count() * (is_thin ? 2e-7 : 3e-8));
    switch_seconds_ = cells.block_count() * (is_thin ? 1e-5 : 1e-6);
    timed_population_ = cells.population().to_double();
  }

  // Runs on the present side. Returns whether it was the race that stopped it.
  bool run_stint(const Request& request) {
    BigCount last_generation = generation();
    double last_seconds = steady_seconds();
    const auto record = [&] {
      const double seconds = steady_seconds() - last_seconds;
      const double done = (inner_generation() - last_generation).to_double();
      is_hashing() ? race_.record_hashed(seconds, done) : race_.record_direct(seconds, done);
      last_generation = inner_generation();
      last_seconds += seconds;
    };
    const BigCount left = request.target - generation();
    const double share = left.to_double() / request.generations;
    bool stopped_by_race = false;
    advance_inner(left, Checkpoint([&](double fraction) {
                    record();
                    if (!request.checkpoint.keep_going(1 - share * (1 - fraction))) return false;
                    stopped_by_race = wants_change(request);
                    return !stopped_by_race;
                  }));
    record();
    if (is_hashing() && generation() == request.target) race_.note_hashed_step(request.generations);
    return stopped_by_race;
  }

  // Brings the race up to date with the pattern's size, which is too dear to ask for all the time.
  void refresh_estimates() {
    const EngineStats now = stats();
    const double population = now.population.to_double();
    if (population == 0) return;
    if (!is_hashing()) {
      constexpr double seconds_per_byte = 1e-9;
      switch_seconds_ = static_cast<double>(now.memory_bytes) * seconds_per_byte;
    } else if (timed_population_ > 0 &&
               (population > 2 * timed_population_ || 2 * population < timed_population_)) {
      race_.rescale_direct_cost(population / timed_population_);
      switch_seconds_ *= population / timed_population_;
    } else {
      return;
    }
    timed_population_ = population;
  }

  bool change_sides(const Checkpoint& checkpoint = {}) {
    const bool was_hashing = is_hashing();
    const bool changed = switch_to(was_hashing ? direct_ : &hashlife_engine, checkpoint);
    if (!changed) race_.note_no_room();
    if (changed && was_hashing) race_.note_hashing_stopped();
    return changed;
  }

  bool leave_full_side() {
    refresh_estimates();
    race_.note_no_room();
    return change_sides();
  }

  const EngineType* direct_;
  Race race_;
  double timed_population_ = 0;  // When direct stepping was last timed.
  double switch_seconds_ = 0;
  bool edited_ = false;  // Since the last advance.
};

}  // namespace

std::unique_ptr<Engine> make_auto_plane_engine(const EngineSetup& setup) {
  return std::make_unique<AutoPlaneEngine>(setup);
}

}  // namespace petri
