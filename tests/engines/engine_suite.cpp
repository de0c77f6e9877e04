#include "engine_suite.h"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "life/pattern_ops.h"
#include "support/gpu.h"
#include "support/instruction_sets.h"
#include "support/reference.h"

namespace petri {

World empty_world(std::string_view rule_and_board) {
  const RuleAndBoard parsed = RuleAndBoard::parse(rule_and_board);
  return {parsed.rule, parsed.topology};
}

Pattern south_east_glider() {
  return picture("010/001/111");
}

Pattern soup_of_all_states(const Rule& rule, const CellRect& area, std::uint64_t seed) {
  Pattern cells = Soup(0.37, seed).pattern(area);
  if (rule.states() == 2) return cells;
  for (const int state : {2, rule.states() / 2 + 1, rule.states() - 1}) {
    const Pattern dying = Soup(0.05, ++seed).pattern(area);
    cells = blended(cells, with_states(dying, [&](std::uint8_t) { return state; }), Blend::Or);
  }
  return cells;
}

World soup_world(std::string_view rule_and_board, std::uint64_t seed) {
  World world = empty_world(rule_and_board);
  const CellRect area = world.topology.is_bounded()
                            ? world.topology.rect()
                            : world.topology.rect().intersected({-41, -23, 75, 50});
  world.cells = soup_of_all_states(world.rule, area, seed);
  return world;
}

World expected_after(World world, int generations) {
  for (; generations > 0 && !world.cells.empty(); --generations)
    world = reference_advance(world, 1);
  return world;
}

void expect_holds(Engine& engine, const World& expected) {
  EXPECT_EQ(engine.snapshot(), expected);
  EXPECT_EQ(engine.stats().population, expected.cells.population());
  EXPECT_EQ(engine.bounds(), expected.cells.bounds());
}

bool EngineSuite::runs(const World& world) {
  const bool can = GetParam()->runs(world.rule, world.topology);
  cases_.any_ran |= can;
  if (!can) cases_.skipped.insert(full_rule_name(world.rule, world.topology));
  return can;
}

void EngineSuite::SetUp() {
  cases_ = {};
  if (GetParam()->device == nullptr) return;
  if (const auto obstacle = prepare_gpu_tests()) GTEST_SKIP() << *obstacle;
}

void EngineSuite::TearDown() {
  if (cases_.skipped.empty() || HasFailure()) return;
  std::string names;
  for (const std::string& name : cases_.skipped) names += " " + name;
  if (!cases_.any_ran) GTEST_SKIP() << GetParam()->name << " runs none of" << names;
  RecordProperty("skipped_cases", names);
  std::cout << "Skipped, since " << GetParam()->name << " does not run them:" << names << '\n';
}

void EngineSuite::for_each_soup(std::initializer_list<std::string_view> names,
                                const std::function<void(const World&)>& check) {
  for (const std::string_view name : names) {
    SCOPED_TRACE(name);
    if (runs(empty_world(name))) check(soup_world(name));
  }
}

void EngineSuite::expect_exact(const World& world, std::initializer_list<int> steps,
                               std::initializer_list<int> thread_counts) {
  if (!runs(world)) return;
  std::vector<World> expected{world};
  for (const int step : steps) expected.push_back(expected_after(expected.back(), step));
  for_each_instruction_set([&](const std::string& instruction_set) {
    for (const int threads : thread_counts) {
      SCOPED_TRACE(testing::Message() << full_rule_name(world.rule, world.topology) << " on "
                                      << instruction_set << ", threads: " << threads);
      const auto engine = engine_for(world, threads);
      auto next = expected.begin();
      for (const int step : steps) {
        if (HasFailure()) return;
        engine->advance(step, {});
        expect_holds(*engine, *++next);
      }
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Engines, EngineSuite, testing::ValuesIn(engine_types),
                         [](const auto& engine) { return std::string(engine.param->name); });

}  // namespace petri
