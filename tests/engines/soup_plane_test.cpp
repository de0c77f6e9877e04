#include "engines/soup_plane/soup_plane.h"

#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "engine_suite.h"
#include "engines/catalogue.h"
#include "life/pattern_builder.h"
#include "support/instruction_sets.h"
#include "support/printing.h"

namespace petri {
namespace {

Pattern cells_on(const SoupPlane& plane) {
  PatternBuilder builder;
  plane.for_each_cell([&](CellPoint at, std::uint8_t state) {
    EXPECT_EQ(plane.state_at(at), state);
    builder.set(at, state);
  });
  return builder.build();
}

TEST(SoupPlane, GivesTheByteEnginesCellsOnEveryInstructionSet) {
  for (const auto& [name, generations] : {std::pair("B3/S23", 600),
                                          {"B36/S23", 200},
                                          {"B1/S1", 40},
                                          {"B013/S12", 40},
                                          {"B3/S2-i34q", 200},
                                          {"B01e2/S1c", 24},
                                          {"B2/S34H", 100},
                                          {"B13/S012V", 24},
                                          {"345/2/4", 60},
                                          {"23-a/3/19", 60},
                                          {"23/3/256", 300},
                                          {"LifeHistory", 60},
                                          {"LifeSuper", 60},
                                          {"WireWorld", 8},
                                          {"R1,C0,S2-3,B3,N@d7", 40},
                                          {"R1,C0,M1,S3..4,B0..3,NM", 24},
                                          {"R1,C3,S2-9,B3-5,NW129402A31,021", 24},
                                          {"R1,C3,M1,S3..4,B3..3,NM", 40}}) {
    const Rule rule = Rule::parse(name);
    SoupPlane plane(rule);
    for (const CellRect area : {CellRect{-8, -8, 16, 16}, CellRect{-50, 3, 70, 40}}) {
      const World start{
          .rule = rule,
          .cells = area.x == -8 ? Soup(0.5, 3).pattern(area) : soup_of_all_states(rule, area, 3)};
      const Pattern expected = advanced(start, generations, {&byte_engine}).cells;
      for_each_instruction_set([&, steps = generations](const std::string& set) {
        SCOPED_TRACE(rule.name() + " on " + set);
        plane.begin(start.cells);
        EXPECT_EQ(start.cells.population(), plane.population());
        plane.advance(steps);
        EXPECT_EQ(expected.population(), plane.population());
        EXPECT_EQ(cells_on(plane), expected);
      });
    }
  }
}

TEST(SoupPlane, KeepsNoTrailOfTilesBehindAShip) {
  const Pattern glider = picture(".#/..#/###");
  for (const char* rule : {"B3/S23", "B3/S2-i34q"}) {
    SoupPlane plane(Rule::parse(rule));
    plane.begin(glider);
    plane.advance(40'000);
    EXPECT_EQ(cells_on(plane), glider.translated({10'000, 10'000})) << rule;
    EXPECT_LT(plane.tile_count(), 300U) << rule;
  }
}

TEST(SoupPlane, ACellThatIsSetWakesWhatIsBesideItInAnyTile) {
  SoupPlane plane{Rule()};
  for (int at = 4; at < 20; ++at) {
    plane.begin(picture("##/##").translated({at, at}));
    plane.advance(8);
    plane.set({at + 2, at + 2}, 1);
    const World disturbed{.cells = cells_on(plane)};
    plane.advance(8);
    EXPECT_EQ(cells_on(plane), advanced(disturbed, 8).cells) << at;
  }
}

}  // namespace
}  // namespace petri
