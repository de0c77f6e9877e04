#pragma once

#include <gtest/gtest.h>

#include <set>

#include <memory>
#include <string_view>

#include "engines/catalogue.h"
#include "support/printing.h"

namespace petri {

// An empty world, such as "B3/S23:T30,20".
World empty_world(std::string_view rule_and_board);

Pattern south_east_glider();

// Random cells in every state that the rule has.
Pattern soup_of_all_states(const Rule& rule, const CellRect& area, std::uint64_t seed);

// That soup over a whole board, or round the origin of the plane.
World soup_world(std::string_view rule_and_board, std::uint64_t seed = 1);

// What Engine::advance promises: the reference's world, stopping at the first empty generation.
World expected_after(World world, int generations);

// Checks the cells, the generation, the population and the bounds.
void expect_holds(Engine& engine, const World& expected);

// Each test of this suite runs once for each engine.
class EngineSuite : public testing::TestWithParam<const EngineType*> {
 protected:
  void SetUp() override;
  // Lists the cases that the engine cannot run. If that is all of them, the test is skipped.
  void TearDown() override;

  static bool runs(const World& world);
  static EngineOptions options(int threads = 1) { return {GetParam(), Workers(threads)}; }
  static std::unique_ptr<Engine> engine_for(const World& world, int threads = 1) {
    return make_engine(world, options(threads));
  }

  // Calls check(world) for each of these soup worlds that the engine runs.
  static void for_each_soup(std::initializer_list<std::string_view> names,
                            const std::function<void(const World&)>& check);

  // On every instruction set, advances by each of `steps` in turn and compares with the reference.
  // A world that the engine does not run is skipped.
  static void expect_exact(const World& world, std::initializer_list<int> steps,
                           std::initializer_list<int> thread_counts = {1});

 private:
  struct Cases {
    bool any_ran;
    std::set<std::string> skipped;
  };
  static inline Cases cases_;
};

}  // namespace petri
