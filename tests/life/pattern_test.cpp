#include "life/pattern.h"

#include <gmock/gmock.h>

#include <map>
#include <random>

#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "support/errors.h"
#include "support/printing.h"

namespace petri {
namespace {

using CellMap = std::map<std::pair<std::int64_t, std::int64_t>, int>;

CellMap cell_map(const Pattern& pattern) {
  CellMap cells;
  pattern.for_each_cell([&](CellPoint cell, int state) { cells[{cell.x, cell.y}] = state; });
  return cells;
}

// A few hundred cells on a grid of their own, multi-state for odd seeds.
Pattern scattered_cells(unsigned seed) {
  std::mt19937 random(seed);
  const auto near = [&](int reach) { return static_cast<int>(random() % (2 * reach)) - reach; };
  PatternBuilder builder;
  for (int count = 0; count < 600; ++count) {
    builder.set({near(90), near(70)}, seed % 2 == 0 ? 1 : 1 + random() % 3);
  }
  return builder.build().translated({near(40), near(40)});
}

// 2^(2 * level - 12) gliders in a handful of nodes.
Pattern glider_lattice(int level) {
  NodePtr node = picture("010/001/111").root();
  while (node->level() < level) {
    node = PatternNode::branch(node->level() + 1, {node, node, node, node});
  }
  return {node, {-(std::int64_t{1} << (level - 1)), -(std::int64_t{1} << (level - 1))}};
}

TEST(Pattern, KnowsItsPopulationBoundsAndStates) {
  const Pattern pattern = picture(".#./..3/###").translated({-70, 63});
  EXPECT_EQ(pattern.population(), 5);
  EXPECT_EQ(pattern.bounds(), (CellRect{-70, 63, 3, 3}));
  EXPECT_EQ(pattern.max_state(), 3);
  EXPECT_EQ(pattern.state_at({-68, 64}), 3);
  EXPECT_EQ(pattern.state_at({-69, 64}), 0);
  EXPECT_EQ(pattern.state_at({1000, 64}), 0);
}

TEST(Pattern, EqualityLooksAtCellsAndNotAtTheGrid) {
  EXPECT_EQ(picture("..##/..#2").translated({-2, 0}), picture("##/#2"));
  EXPECT_NE(picture("#2/##"), picture("##/#2"));
  EXPECT_NE(picture("#./.#"), picture(".#/#."));
  EXPECT_EQ(picture("..."), Pattern());
}

TEST(Pattern, RunsCrossBlocks) {
  PatternBuilder builder;
  builder.set_run({-100, 5}, 300);
  builder.set_run({60, 6}, 10, 7);
  const Pattern pattern = builder.build();
  EXPECT_EQ(pattern.population(), 310);
  EXPECT_EQ(pattern.bounds(), (CellRect{-100, 5, 300, 2}));
  EXPECT_EQ(pattern.state_at({69, 6}), 7);
  EXPECT_EQ(pattern.state_at({69, 5}), 1);
}

TEST(Pattern, ReachesBothEndsOfTheRangeAndNoFurther) {
  PatternBuilder builder;
  builder.set({-max_coordinate, max_coordinate});
  builder.set({max_coordinate, -max_coordinate});
  EXPECT_THROW(builder.set({max_coordinate + 1, 0}), Error);
  const Pattern corners = builder.build();
  EXPECT_EQ(corners.bounds(), CellRect::everything());
  EXPECT_EQ(blended(corners, turned_clockwise(corners), Blend::Or).population(), 4);
  EXPECT_THAT(error_from([&] { corners.translated({1, 0}); }), testing::HasSubstr("range"));
}

TEST(Pattern, OperationsAgreeWithCellByCellOnes) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Pattern a = scattered_cells(seed);
    const Pattern b = scattered_cells(seed * 3 + 100);
    const CellRect keep{-67, -5, 131, 70};
    CellMap crop, turn, flip, either = cell_map(a), one = cell_map(a), rest = cell_map(a);
    for (const auto& [at, state] : cell_map(a)) {
      if (keep.contains(CellPoint{at.first, at.second})) crop[at] = state;
      turn[{-at.second, at.first}] = state;
      flip[{at.first, -at.second}] = state;
    }
    for (const auto& [at, state] : cell_map(b)) {
      either[at] = state;
      if (one.erase(at) == 0) one[at] = state;
      rest.erase(at);
    }
    EXPECT_EQ(cell_map(cropped(a, keep)), crop);
    EXPECT_EQ(cell_map(turned_clockwise(a)), turn);
    EXPECT_EQ(cell_map(flipped_top_bottom(a)), flip);
    EXPECT_EQ(cell_map(blended(a, b, Blend::Or)), either);
    EXPECT_EQ(cell_map(blended(a, b, Blend::Xor)), one);
    EXPECT_EQ(cell_map(blended(a, b, Blend::Erase)), rest);
    EXPECT_EQ(Pattern(PatternNode::leaf(a.block_at({-9, -33})), {-9, -33}),
              cropped(a, {-9, -33, 64, 64}));
  }
}

TEST(Pattern, SharedTreesAreNeverExpanded) {
  const Pattern lattice = glider_lattice(50);
  const BigCount gliders = BigCount::power_of_two(88);
  EXPECT_EQ(lattice.population(), gliders * 5);
  EXPECT_LT(lattice.memory_bytes(), 20'000);
  EXPECT_EQ(
      blended(lattice, turned_clockwise(lattice).translated({20, 20}), Blend::Or).population(),
      gliders * 10);
  EXPECT_EQ(cropped(lattice, {0, -max_coordinate, 2, 2 * max_coordinate}).population(),
            BigCount::power_of_two(44) * 3);
}

TEST(Pattern, WrapsAcrossTheSeamsOfATorusButIsCutByDeadEdges) {
  const Pattern corner = picture("##/##").translated({1, 1});
  EXPECT_EQ(wrapped(corner, Topology::torus({4, 4})),
            picture("#..#/..../..../#..#").translated({-2, -2}));
  EXPECT_EQ(wrapped(corner, Topology::dead_edges({4, 4})), picture("#").translated({1, 1}));
}

TEST(Sampling, GivesStatesCloseUpAndDensityFromAfar) {
  const Pattern pattern = picture("##.2/##../..../....");
  std::vector<std::uint8_t> texels(4, 9);
  sample(pattern, {{1, 0}, 4, 1, 0}, texels);
  EXPECT_THAT(texels, testing::ElementsAre(1, 0, 2, 0));
  sample(pattern, {{0, 0}, 2, 2, 1}, texels);
  EXPECT_THAT(texels, testing::ElementsAre(255, 64, 0, 0));
  sample(pattern, {{-max_coordinate - 1, -max_coordinate - 1}, 2, 2, 62}, texels);
  EXPECT_THAT(texels, testing::ElementsAre(0, 0, 0, 1));
}

}  // namespace
}  // namespace petri
