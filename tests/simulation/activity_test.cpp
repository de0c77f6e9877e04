#include <gtest/gtest.h>

#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "simulation/runner/runner.h"

namespace petri {
namespace {

TEST(Activity, ShowsWhatMovesBrightAndAshDimNearAndFar) {
  const Pattern ash = blended(picture("##/##").translated({-100, 8}),
                              picture("###").translated({-40, 8}), Blend::Or);
  const Pattern chaos = Soup(0.4, 1).pattern({64, 0, 32, 32});
  for (const int shrink : {0, 5}) {
    Runner runner({.world = {.topology = Topology::torus({512, 512}),
                             .cells = blended(ash, chaos, Blend::Or)}},
                  {.engine = {&packed_engine}, .threaded = false});
    runner.set_view({.view = {.viewport = {{-256, -256}, 512 >> shrink, 512 >> shrink, shrink},
                              .shows_activity = true},
                     .minimap_side = 16});
    for (int step = 0; step < 12; ++step) {
      runner.step();
      runner.finish();
    }
    const Sample& view = runner.frame().view;
    const auto most_in = [&](const CellRect& area) {
      int most = 0;
      for (std::int64_t at = 0; at < area.width * area.height; ++at) {
        const CellPoint texel =
            view.viewport.texel_of(area.corner() + CellPoint{at % area.width, at / area.width});
        most = std::max<int>(most, view.texels[texel.y * view.viewport.width + texel.x]);
      }
      return most;
    };
    EXPECT_EQ(most_in({-110, 0, 90, 20}), 1) << shrink;
    EXPECT_GT(most_in(chaos.bounds()), 7) << shrink;
    EXPECT_EQ(most_in({0, 200, 9, 9}), 0) << shrink;
    EXPECT_TRUE(view.is_activity && runner.frame().minimap.is_activity);
  }
}

}  // namespace
}  // namespace petri
