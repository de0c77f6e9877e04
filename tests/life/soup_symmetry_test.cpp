#include "life/soup_symmetry.h"

#include <gtest/gtest.h>

#include <map>
#include <string>

#include "life/pattern_ops.h"
#include "support/printing.h"

namespace petri {
namespace {

// A mark for each of the eight turns and flips that leaves the cells as they are. From the left, a
// way's bits swap x and y, negate x and negate y.
std::string ways_that_keep(const Pattern& cells) {
  std::string marks;
  for (int way = 0; way < 8; ++way) {
    const Pattern turned = reoriented(cells, {(way & 4) != 0, (way & 2) != 0, (way & 1) != 0});
    marks += turned.moved_to({}) == cells.moved_to({}) ? '#' : '.';
  }
  return marks;
}

TEST(SoupSymmetry, EachHasJustItsOwnTurnsAndFlipsAndItsCentre) {
  const std::map<std::string_view, std::pair<std::string, CellSize>> expected{
      {"C1", {"#.......", {200, 131}}},    {"C2_1", {"#..#....", {199, 131}}},
      {"C2_2", {"#..#....", {199, 130}}},  {"C2_4", {"#..#....", {200, 130}}},
      {"C4_1", {"#..#.##.", {131, 131}}},  {"C4_4", {"#..#.##.", {130, 130}}},
      {"D2_+1", {"##......", {200, 131}}}, {"D2_+2", {"##......", {200, 130}}},
      {"D2_x", {"#...#...", {131, 131}}},  {"D4_+1", {"####....", {199, 131}}},
      {"D4_+2", {"####....", {199, 130}}}, {"D4_+4", {"####....", {200, 130}}},
      {"D4_x1", {"#..##..#", {131, 131}}}, {"D4_x4", {"#..##..#", {130, 130}}},
      {"D8_1", {"########", {131, 131}}},  {"D8_4", {"########", {130, 130}}}};
  const CellRect area{-70, 5, 200, 131};
  for (const SoupSymmetry& symmetry : SoupSymmetry::all()) {
    const Pattern cells = symmetry.pattern(Soup(0.3, 1), area);
    EXPECT_EQ(std::pair(ways_that_keep(cells), cells.bounds().size()), expected.at(symmetry.name))
        << symmetry.name;
    EXPECT_TRUE(area.contains(cells.bounds())) << symmetry.name;
  }
}

// A cell that two random ones decide would be denser, and one that none decides empty.
TEST(SoupSymmetry, EveryCellHasTheDensityAlsoOnTheAxes) {
  constexpr int soups = 200;
  for (const SoupSymmetry& symmetry : SoupSymmetry::all()) {
    const CellRect area = CellRect::at({}, symmetry.fitted({5, 5}));
    std::map<std::pair<std::int64_t, std::int64_t>, int> alive;
    for (int seed = 0; seed < soups; ++seed) {
      symmetry.pattern(Soup(0.5, seed), area).for_each_cell([&](CellPoint at, std::uint8_t) {
        ++alive[{at.x, at.y}];
      });
    }
    EXPECT_EQ(std::ssize(alive), area.width * area.height) << symmetry.name;
    for (const auto& [at, count] : alive) EXPECT_NEAR(count, 100, 28) << symmetry.name;
  }
}

}  // namespace
}  // namespace petri
