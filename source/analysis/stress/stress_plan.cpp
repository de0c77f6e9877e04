#include "analysis/stress/stress_plan.h"

#include <fmt/format.h>

#include <algorithm>

namespace petri {
namespace {

double stress_board_bytes(CellSize size, const EngineOptions& engine) {
  return soup_memory_bytes(Rule(), Topology::torus(size), engine);
}

double usable_bytes(const EngineOptions& engine) {
  const std::uint64_t bytes = free_bytes_for(*engine.type);
  const std::uint64_t budget = engine.memory_budget_bytes;
  return static_cast<double>(budget == 0 ? bytes : std::min(bytes, budget));
}

CellSize largest_square_in(double bytes, const EngineOptions& engine) {
  std::int64_t fits = StressPlan::least_side;
  for (std::int64_t step = std::int64_t{1} << 29; step > 0; step /= 2) {
    if (stress_board_bytes({fits + step, fits + step}, engine) <= bytes) fits += step;
  }
  return {fits, fits};
}

}  // namespace

StressPlan settled(StressPlan plan) {
  const Topology any_torus = Topology::torus(StressPlan::usual_size);
  EngineOptions& engine = plan.engine;
  if (engine.type == EngineOptions().type) engine.type = direct_engine_for(Rule(), any_torus);
  if (!engine.type->runs(Rule(), any_torus)) {
    throw Error(fmt::format("the {} engine cannot run a stress test, which is on a torus",
                            engine.type->name),
                Obstacle::ForcedEngine);
  }
  if (!plan.size) {
    const CellSize room =
        largest_square_in(usable_bytes(engine) * plan.fill_percent.value_or(50) / 100, engine);
    const bool is_usual = !plan.fill_percent && room.width >= StressPlan::usual_size.width;
    plan.size = is_usual ? StressPlan::usual_size : room;
    plan.fill_percent.reset();
  }
  require_room_for_soup(Rule(), Topology::torus(*plan.size), engine);
  return plan;
}

}  // namespace petri
