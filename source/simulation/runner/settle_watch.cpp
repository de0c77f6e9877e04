#include "simulation/runner/settle_watch.h"

#include <algorithm>
#include <string_view>

namespace petri {
namespace {

// Ash has periods 2, 3 and 15, so it takes at most 30 forms, whichever generations are looked at.
// Frames that come unevenly may take a few times as many to show one again.
constexpr std::ptrdiff_t recent_frames = 96;
constexpr std::size_t max_seen_frames = 512;
constexpr int repeats_with_every_cell_in_view = 30;
// Something may be on its way that is out of view, or too small to see.
constexpr int repeats_otherwise = 120;
constexpr std::uint64_t periods_of_ash = 120;  // A multiple of the common ones.
constexpr double max_proved_bytes = 2 << 20;

std::size_t hash_of_picture(const Sample& view) {
  return std::hash<std::string_view>()(
             {reinterpret_cast<const char*>(view.texels.data()), view.texels.size()}) |
         1U;
}

// Under a table, signals run through wires that keep their population and their picture from afar.
bool may_hide_activity(const Viewport& viewport, Engine& engine) {
  const Rule& rule = engine.rule();
  return rule.file() != nullptr && rule.states() > 2 &&
         (viewport.shrink > 0 || !viewport.cells().contains(engine.bounds()));
}

bool covers(const Viewport& viewport, const Topology& topology) {
  return topology.is_bounded() && viewport.cells().width >= topology.size.width &&
         viewport.cells().height >= topology.size.height;
}

bool has_laps(const Topology& topology) {
  return topology.is_bounded() && topology.edges != Edges::Dead;
}

// The least period of a board of ash, or nothing for any other.
std::optional<std::uint64_t> period_of_ash(const World& world, const EngineOptions& options,
                                           const Checkpoint& checkpoint) {
  const std::unique_ptr<Engine> engine = make_engine(world, options, checkpoint);
  std::uint64_t done = 0;
  for (std::uint64_t period = 1; period <= periods_of_ash; ++period) {
    if (periods_of_ash % period != 0) continue;
    advance_fully(*engine, period - std::exchange(done, period), checkpoint);
    // Under a rule that alternates, the same cells go another way from an odd generation.
    if (world.rule.alternates() && period % 2 != 0) continue;
    if (engine->snapshot().cells == world.cells) return period;
  }
  return std::nullopt;
}

}  // namespace

bool SettleWatch::look_for_ash(Document& document, const Checkpoint& checkpoint) {
  constexpr std::uint64_t commonest_periods = 6;
  constexpr double max_blocks = 4096;
  const BigCount watched = document.generation() - first_generation_;
  if (settling_ || seen_.empty() || watched < next_look_generations_) return false;
  next_look_generations_ = watched << 1;
  if (document.engine().snapshot_bytes() > max_proved_bytes) return false;
  failure_of([&] {
    const World world = document.snapshot();
    const EngineOptions options{direct_engine_for(world.rule, world.topology),
                                document.options().workers};
    if (world.cells.empty() || world.cells.block_count() > max_blocks ||
        advanced(world, commonest_periods, options, checkpoint).cells != world.cells)
      return;
    period_ = period_of_ash(world, options, checkpoint);
    // Whether it was active is for pinpoint() to find.
    settling_ = {.generation = world.generation, .was_active = true};
    was_pinpointed_ = false;
  });
  return settling_.has_value();
}

void SettleWatch::pinpoint(History& history, const Checkpoint& checkpoint) {
  if (!settling_ || std::exchange(was_pinpointed_, true)) return;
  Document& document = history.document();
  if (document.engine().snapshot_bytes() > max_proved_bytes) return;
  const EngineOptions& options = document.options();
  const auto is_ash = [&](const World& world) {
    return advanced(world, periods_of_ash, options, checkpoint).cells == world.cells;
  };
  const bool was_active = settling_->was_active;
  failure_of([&] {
    if (!period_) period_ = period_of_ash(document.snapshot(), options, checkpoint);
    has_ships_in_laps_ = !period_ && has_laps(document.topology());
    if (!period_ || !was_active) return;
    World active = history.world_when_left_alone(checkpoint);
    if (is_ash(active)) {
      settling_ = {active.generation, true, false};
      return;
    }
    for (std::uint64_t stride = 1024; stride > 0;) {
      World later = advanced(active, stride, options, checkpoint);
      if (is_ash(later)) {
        stride /= 2;
      } else {
        active = std::move(later);
      }
    }
    settling_ = {active.generation + 1, true, true};
  });
}

void SettleWatch::see(const BigCount& population, const Sample& view, Engine& engine) {
  const Topology& topology = engine.topology();
  if (seen_.empty()) first_generation_ = view.generation;
  if (!seen_.empty() && seen_.front().generation == view.generation) return;
  const auto recent_end = seen_.begin() + std::min(std::ssize(seen_), recent_frames);
  SeenFrame now{view.generation, population.to_double()};
  const auto has_population = [&](const SeenFrame& old) {
    return old.population == now.population;
  };
  const auto is_same = [&](const SeenFrame& old) {
    return has_population(old) && old.picture == now.picture;
  };
  if (std::any_of(seen_.begin(), recent_end, has_population)) now.picture = hash_of_picture(view);
  const auto same = std::find_if(seen_.begin(), recent_end, is_same);
  repeats_ = same != recent_end ? std::min(repeats_ + 1, repeats_otherwise) : 0;
  stills_ =
      same != recent_end && same == seen_.begin() ? std::min(stills_ + 1, repeats_otherwise) : 0;

  const bool shows_every_cell = view.viewport.shrink == 0 && covers(view.viewport, topology);
  needed_repeats_ = shows_every_cell ? repeats_with_every_cell_in_view : repeats_otherwise;
  if (repeats_ == 0 && !period_ && !settled_populations_.contains(now.population))
    settling_.reset();
  // A spaceship that has left the view is not settled, unless it is all that escapes from a soup.
  if (!settling_ && repeats_ > 0 && !shows_every_cell) now.bounds = engine.bounds();
  const bool travels =
      now.bounds && std::none_of(seen_.begin(), recent_end,
                                 [&](const SeenFrame& old) { return old.bounds == now.bounds; });

  seen_.push_front(std::move(now));
  if (seen_.size() > max_seen_frames) seen_.pop_back();
  if (settling_ || (repeats_ < needed_repeats_ && !population.is_zero())) return;
  if (!population.is_zero() && may_hide_activity(view.viewport, engine)) return;
  if (const Settling found = find_settling(); found.was_active || !travels || population.is_zero())
    settling_ = found;
  journey_generations_ = longest_journey_generations(view.viewport, topology);
}

bool SettleWatch::is_final(const BigCount& generation) const {
  return settling_ && !has_ships_in_laps_ &&
         (period_ || (generation - settling_->generation).to_double() >= journey_generations_);
}

// Out of sight, a glider may go round and round joined edges before it meets anything. Elsewhere a
// slow ship need only cross the cells as they lay when they began to repeat. Those include
// ships that escaped long ago, so without a limit each wait would be many times the last.
double SettleWatch::longest_journey_generations(const Viewport& viewport,
                                                const Topology& topology) const {
  constexpr double glider_generations_per_cell = 4;
  constexpr double slow_generations_per_cell = 16;
  constexpr std::int64_t longest_journey_cells = 1 << 24;
  if (has_laps(topology) && !covers(viewport, topology))
    return glider_generations_per_cell * topology.size.area();
  CellRect cells = topology.rect();
  for (int age = 0; age < repeats_; ++age) cells = seen_[age].bounds.value_or(cells);
  return slow_generations_per_cell *
         static_cast<double>(std::min(std::max(cells.width, cells.height), longest_journey_cells));
}

// It settled when its population first kept to the values that it has now.
Settling SettleWatch::find_settling() {
  was_pinpointed_ = false;
  period_.reset();
  has_ships_in_laps_ = false;
  settled_populations_.clear();
  for (int age = 0; age <= repeats_; ++age) settled_populations_.insert(seen_[age].population);
  const auto unsettled = std::ranges::find_if(
      seen_, [&](const SeenFrame& old) { return !settled_populations_.contains(old.population); });
  const BigCount& generation = std::prev(unsettled)->generation;
  return {.generation = generation,
          .is_exact = unsettled != seen_.end() && unsettled->generation + 1 == generation,
          .was_active = generation > first_generation_};
}

}  // namespace petri
