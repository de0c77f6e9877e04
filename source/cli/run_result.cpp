#include "cli/run_result.h"

#include <fmt/format.h>

#include "cli/json.h"

namespace petri {

RunResult RunResult::of(Engine& engine) {
  EngineStats stats = engine.stats();
  stats.population = engine.counted_population();
  return {engine.generation(), stats, full_rule_name(engine.rule(), engine.topology()),
          engine.counted_bounds()};
}

std::string RunResult::json() const {
  Json::Fields fields{{"generation", generation},
                      {"population", stats.population},
                      {"rule", rule},
                      {"bounds", bounds},
                      {"seed", seed},
                      {"engine", stats.engine},
                      {"threads", threads},
                      {"step_seconds", step_seconds}};
  if (messages) fields.emplace_back("messages", Json::array({messages->begin(), messages->end()}));
  return Json::object(fields).text() + "\n";
}

std::string RunResult::text() const {
  std::string lines = fmt::format("generation  {}\npopulation  {}\nrule        {}\n",
                                  generation.to_string(), stats.population.to_string(), rule);
  if (!bounds.empty()) {
    lines += fmt::format("bounds      {}x{} at {},{}\n", bounds.width, bounds.height, bounds.x,
                         bounds.y);
  }
  if (seed) lines += fmt::format("seed        {}\n", *seed);
  return lines + fmt::format("engine      {}, {} thread{}, {:.3f} s\n", stats.engine, threads,
                             threads == 1 ? "" : "s", step_seconds);
}

}  // namespace petri
