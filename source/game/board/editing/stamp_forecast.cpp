#include "game/board/editing/stamp_forecast.h"

#include <memory>
#include <utility>

#include "engines/catalogue.h"
#include "life/differences.h"
#include "life/pattern_ops.h"
#include "life/rules/marked_rule.h"

namespace petri {
namespace {

CellRect bounds_of_stamp(const Edit& stamp) {
  return stamp.cleared.united(stamp.added.bounds()).united(stamp.toggled.bounds());
}

// The board with the stamp and without it, run side by side. They are compared only where a
// difference can have spread to.
class TwinBoards {
 public:
  TwinBoards(const World& world, const Edit& stamp, const EngineOptions& options)
      : with_(make_engine(world, options)), without_(make_engine(world, options)) {
    apply(*with_, stamp);
    compare(world.topology.rect());
  }

  void advance(const Checkpoint& checkpoint) {
    checkpoint.throw_if_stopped(0);
    with_->advance(1, {});
    without_->advance(1, {});
    const CellRect board = with_->topology().rect();
    const CellRect reached = differing_.grown(with_->rule().reach());
    compare(board.contains(reached) ? reached : board);
  }

  const CellRect& differing() const { return differing_; }
  const Pattern& gained() const { return gained_; }
  const Pattern& lost() const { return lost_; }

 private:
  void compare(const CellRect& area) {
    const Pattern all_with = with_->copy(area);
    const Pattern all_without = without_->copy(area);
    const Pattern changed = differences(all_with, all_without);
    differing_ = changed.bounds();
    const Pattern with = counted_cells(all_with, with_->rule());
    gained_ = blended(with, blended(with, changed, Blend::Erase), Blend::Erase);
    lost_ = blended(counted_cells(all_without, with_->rule()), with, Blend::Erase);
  }

  std::unique_ptr<Engine> with_;
  std::unique_ptr<Engine> without_;
  CellRect differing_;
  Pattern gained_;
  Pattern lost_;
};

}  // namespace

StampSite site_of(const Edit& stamp, Engine& engine, const Checkpoint& checkpoint) {
  constexpr double most_cells_of_whole_board = 1 << 19;
  constexpr double most_cells = 1 << 22;
  constexpr std::int64_t margin = 256;
  const Topology& topology = engine.topology();
  if (topology.is_bounded() && topology.size.area() <= most_cells_of_whole_board)
    return {engine.snapshot()};
  const CellRect marks = bounds_of_stamp(stamp);
  if (marks.size().area() > most_cells) throw Error("the stamp's images lie too far apart");
  const CellRect area = marks.grown(margin).intersected(
      topology.is_plain_torus() ? CellRect::everything() : topology.rect());
  return {{engine.rule(), Topology::plane(), engine.generation(),
           copy_across_seams(engine, area, checkpoint)},
          area};
}

StampForecast forecast_of(const Edit& stamp, const StampSite& site, bool is_running,
                          const Checkpoint& checkpoint) {
  constexpr int flight_generations = 320;
  constexpr int most_generations = 1500;
  constexpr int period_of_ash = 6;
  constexpr int generations_between_looks = 10 * period_of_ash;
  constexpr int nearby_cells = 8;
  const double most_blocks = 48 + 8 * (stamp.added.block_count() + stamp.toggled.block_count());
  // Past this it has exploded, and its path would only tint the whole view.
  const BigCount most_gained = stamp.added.population() * 8 + stamp.toggled.population() * 8 + 300;
  const World& world = site.world;
  const EngineOptions options{engine_for_single_steps(world.rule, world.topology), Workers(1)};
  const Pattern restless =
      is_running ? differences(world.cells, advanced(world, period_of_ash, options).cells)
                 : Pattern();

  TwinBoards boards(world, stamp, options);
  StampForecast forecast;
  bool has_collided = false;
  std::pair<BigCount, BigCount> last_counts;
  for (int done = 1; done <= (has_collided ? most_generations : flight_generations); ++done) {
    boards.advance(checkpoint);
    if (boards.gained().population() > most_gained) break;
    forecast.path = blended(forecast.path, cropped(boards.gained(), site.area), Blend::Or);
    if (boards.differing().empty() || forecast.path.block_count() > most_blocks) break;
    has_collided = has_collided || !boards.lost().empty();
    if (has_collided && !cropped(restless, boards.differing().grown(nearby_cells)).empty()) break;
    if (done % generations_between_looks != 0) continue;
    const std::pair counts(boards.gained().population(), boards.lost().population());
    const bool is_steady = std::exchange(last_counts, counts) == counts;
    if (has_collided && is_steady && done >= flight_generations) {
      forecast.made = cropped(boards.gained(), site.area);
      forecast.destroyed = cropped(boards.lost(), site.area);
      break;
    }
  }
  return forecast;
}

}  // namespace petri
