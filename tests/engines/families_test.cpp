// Holds the kernels of the families beyond the Life-like rules to the reference.

#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "engine_suite.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "life/rules/marked_rule.h"
#include "life/rules/rule_file.h"

namespace petri {
namespace {

TEST_P(EngineSuite, RangeRulesAreExactInEveryNeighbourhood) {
  for (const char shape : std::string_view("MNC2BD+X*#HA3L"))
    expect_exact(soup_world(fmt::format("R3,C0,S2-4,7,B3-5,N{}:T70,13", shape)), {1, 2});
  for (const char* rule : {"Bugs", "R2,C4,M0,S3..8,B4..6,NC", "R2,C0,S20-40,B25-35,NG",
                           "R1,C0,S2-3,B3,N@d7", "R1,C3,S2-9,B3-5,NW129402A31,021",
                           "R2,C0,S5-9,B0-6", "R1,C0,S3-6,B4-5,NL", "BugsHistory"}) {
    for (const char* board : {":T37,21", ":P67,9", ":K21*,15", ":T0,9", ""})
      expect_exact(soup_world(std::string(rule) + board), {1, 2});
  }
}

TEST_P(EngineSuite, RangesBeyondTheBoardAndCountsBeyond16BitsAreExact) {
  expect_exact(soup_world("R20,C0,S500-640,B560-700:T13,11"), {1, 1});
  expect_exact(soup_world("R16,C0,S25000-31000,B29000-33000,NG:T20,19"), {1, 1});
  expect_exact(soup_world("R2,C0,S6-11,B7-9:T2100,70"), {1}, {2});
}

TEST_P(EngineSuite, TablesAndMapRulesAreExact) {
  for (const char* rule :
       {"WireWorld", "Langtons-Ant", "MAPMAzDptkiPBgSgoLAAwVEzA", "MAPNmlZBg/3"}) {
    for (const char* board : {":T71,17", ":P20,30", ""})
      expect_exact(soup_world(std::string(rule) + board), {1, 2, 8});
  }
}

TEST_P(EngineSuite, MarksAreExact) {
  for (const char* rule : {"LifeHistory", "LifeSuper", "B2/S34HHistory", "B13/S012VSuper",
                           "B2-a/S12History", "B03/S23History"}) {
    for (const char* board : {":T71,17", ""}) {
      World world = soup_world(std::string(rule) + board);
      for (int state = 3; state < world.rule.states(); ++state) {
        const Pattern marks = Soup(0.02, 10 + state).pattern(world.cells.bounds());
        world.cells = blended(world.cells, with_states(marks, [&](std::uint8_t) { return state; }),
                              Blend::Or);
      }
      expect_exact(world, {1, 2, 8});
      if (!runs(world)) continue;
      const Pattern alive = counted_cells(world.cells, world.rule);
      EXPECT_EQ(engine_for(world)->counted_population(), alive.population());
      EXPECT_EQ(engine_for(world)->counted_bounds(), alive.bounds());
    }
  }
}

TEST_P(EngineSuite, InvestigatorRulesAreExact) {
  for (const char* rule : {"LifeInvestigator:T71,17", "B2/S34HInvestigator",
                           "B13/S012VInvestigator:P20,30", "B2-a/S12Investigator:K21*,15"}) {
    World world = soup_world(rule);
    for (int state = 2; state < world.rule.states(); ++state) {
      const Pattern parts = Soup(0.01, 10 + state).pattern(world.cells.bounds());
      world.cells =
          blended(world.cells, with_states(parts, [&](std::uint8_t) { return state; }), Blend::Or);
    }
    expect_exact(world, {1, 2, 8});
  }
}

TEST_P(EngineSuite, TubesAreExact) {
  for (const char* board : {"T0,20", "T21,0", "P0,7", "P20,0", "T0,1", "T0,300"}) {
    for (const char* rule : {"B3/S23", "B1357/S02468", "345/2/4"})
      expect_exact(soup_world(fmt::format("{}:{}", rule, board)), {1, 9});
  }
}

TEST_P(EngineSuite, LangtonsAntBuildsARoadOfPeriod104) {
  const auto ant_in = [](Engine& engine) {
    return with_states(engine.snapshot().cells, [](std::uint8_t state) { return state > 1; })
        .bounds();
  };
  const World world{.rule = Rule::parse("Langtons-Ant"), .cells = picture("2")};
  if (!runs(world)) return;
  const auto engine = engine_for(world);
  engine->advance(11'000, {});
  const CellPoint before = ant_in(*engine).corner();
  engine->advance(5 * 104, {});
  EXPECT_EQ(ant_in(*engine).corner() - before, (CellPoint{-10, 10}));
}

}  // namespace
}  // namespace petri
