#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/course.h"
#include "analysis/observation.h"
#include "analysis/shape.h"

namespace petri::analysis {

// A world that is proved to be only ash, which repeats, and ships that never meet it or each other
// again. Times are generations from the moment of the proof. Each part can also be followed back in
// time, and the world settled when it last differed from that.
class Settled {
 public:
  // Nothing if it is not so yet, or if the ash has a period above `max_period`.
  static std::optional<Settled> prove(const World& world, std::int64_t max_period,
                                      WorkBudget& budget);

  // The same, with any ships taken for part of the ash.
  static std::optional<Settled> prove_closed(const World& world, std::int64_t max_period,
                                             WorkBudget& budget);

  // Of the ash; or with none, of the ships together.
  std::uint64_t period() const;
  std::uint64_t escaping_ships() const { return escaping_ships_; }
  // If all its parts keep pace with each other, the period and displacement of the whole.
  std::optional<Course> common_course() const;

  std::uint64_t population_at(std::int64_t time) const;
  Pattern cells_at(std::int64_t time, const WorkBudget& budget) const;

 private:
  // Ships that fly side by side may be one of these.
  struct Fleet {
    Cycle cycle;
    CellPoint corner;
  };

  bool find_fleets(WorkBudget& budget);
  bool follow_ash(std::int64_t max_period, WorkBudget& budget);
  bool keeps_clear_of_fleets(const Course& course) const;
  Pattern fleets_at(std::int64_t time) const;

  World ash_;
  Course ash_course_;
  std::vector<std::uint64_t> ash_populations_{0};  // Through one period.
  std::vector<Fleet> fleets_;
  std::vector<Course> fleet_courses_;
  std::uint64_t escaping_ships_ = 0;
};

}  // namespace petri::analysis
