#include "engines/soup_plane/soup_plane.h"

#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "engines/catalogue.h"
#include "support/instruction_sets.h"
#include "support/printing.h"

namespace petri {
namespace {

TEST(SoupPlane, GivesTheByteEnginesCellsOnEveryInstructionSet) {
  for_each_instruction_set([](const std::string& set) {
    SCOPED_TRACE(set);
    for (const auto& [name, generations] :
         {std::pair("B3/S23", 600), {"B36/S23", 200}, {"B1/S1", 40}, {"B013/S12", 40}}) {
      SoupPlane plane(Rule::parse(name));
      for (const CellRect area : {CellRect{-8, -8, 16, 16}, CellRect{-50, 3, 70, 40}}) {
        const World start{.rule = Rule::parse(name), .cells = Soup(0.5, 3).pattern(area)};
        plane.begin(start.cells);
        EXPECT_EQ(start.cells.population(), plane.population());
        plane.advance(generations);
        const Pattern expected = advanced(start, generations, {&byte_engine}).cells;
        EXPECT_EQ(expected.population(), plane.population()) << name;
        EXPECT_EQ(plane.cells(), expected) << name;
      }
    }
  });
}

}  // namespace
}  // namespace petri
