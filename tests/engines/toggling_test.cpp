#include <gtest/gtest.h>

#include "engine_suite.h"
#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "life/tiling.h"

namespace petri {
namespace {

TEST_P(EngineSuite, TogglingATilingFlipsItsCellsAndTheBoardRunsOn) {
  for_each_soup({"B3/S23:T1100,70", "B3/S23:P37,400", "B3/S23:T5,3"}, [](World world) {
    const CellSize size = world.topology.size;
    const TilingAxis across = TilingAxis::of(size.width, 29, 10);
    const TilingAxis down = TilingAxis::of(size.height, 13, 10);
    PatternBuilder small;
    for (std::int64_t y = 0; y < down.small_length(); ++y) {
      for (std::int64_t x = 0; x < across.small_length(); ++x)
        small.set({x, y}, Soup(0.4, 3).word(0, y) >> x % 29 & 1);
    }
    const Tiling tiling = Tiling(across, down, small.build()).shifted({-250, 33});
    const std::unique_ptr<Engine> engine = engine_for(world, 2);
    engine->advance(2, {});
    world = expected_after(world, 2);
    engine->toggle(tiling, {});
    const Pattern flipped =
        tiling.pattern(CellRect::at({}, size)).translated(world.topology.origin());
    world.cells = blended(world.cells, flipped, Blend::Xor);
    expect_holds(*engine, world);
    engine->advance(3, {});
    expect_holds(*engine, expected_after(world, 3));
  });
}

// With hundreds of tiles, it finds them by their places.
TEST(PackedEngine, ShipsCrossABoardThatIsCrowdedWithTiles) {
  World world = empty_world("B3/S23:T16001,16001");
  for (std::int64_t y = 980; y < 16001; y += 992) {
    for (std::int64_t x = 980; x < 16001; x += 992) {
      const CellPoint place = world.topology.origin() + CellPoint{x, y};
      world.cells = blended(world.cells, south_east_glider().translated(place), Blend::Or);
    }
  }
  const std::unique_ptr<Engine> engine = make_engine(world, {&packed_engine});
  for (int laps = 1; laps <= 2; ++laps) {
    engine->advance(4 * 140, {});
    EXPECT_EQ(engine->snapshot().cells,
              wrapped(world.cells.translated({140 * laps, 140 * laps}), world.topology));
  }
}

}  // namespace
}  // namespace petri
