#include <gtest/gtest.h>

#include "life/differences.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "simulation/runner/runner.h"
#include "support/reference.h"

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

// A board in the activity view, after a few long steps.
struct Watched {
  Watched(const World& world, const EngineType* engine, int shrink)
      : runner({world}, {.engine = {engine}, .threaded = false}) {
    runner.set_view({.view = {.viewport = {{-512, -512}, 1024 >> shrink, 1024 >> shrink, shrink},
                              .shows_activity = true}});
    for (int step = 0; step < 3; ++step) {
      runner.step(32);
      runner.finish();
    }
  }

  int most_near(CellPoint cell) const {
    const Sample& view = runner.frame().view;
    int most = 0;
    for (int at = 0; at < 81; ++at) {
      const CellPoint texel = view.viewport.texel_of(cell + CellPoint{at % 9 - 4, at / 9 - 4});
      most = std::max<int>(most, view.texels[texel.y * view.viewport.width + texel.x]);
    }
    return most;
  }

  Runner runner;
};

// Each step leaves the middle of the stream as it was, in every cell.
TEST(Activity, AStreamOfGlidersMovesOnEveryEngineAtEveryZoom) {
  Pattern cells = blended(picture("##/##").translated({-300, 223}),
                          picture("###").translated({-290, 256}), Blend::Or);
  for (int at = -160; at < 160; at += 8)
    cells = blended(cells, picture(".#./..#/###").translated({at, at}), Blend::Or);
  for (const char* rule : {"Life", "LifeHistory"}) {
    for (const EngineType* engine : {&byte_engine, &packed_engine, &hashlife_engine}) {
      for (const int shrink : {0, 2, 3, 6}) {
        SCOPED_TRACE(testing::Message() << rule << ' ' << engine->name << ' ' << shrink);
        const Watched watched({.rule = Rule::parse(rule), .cells = cells}, engine, shrink);
        for (int at = -96; at <= 96; at += 24)
          EXPECT_GT(watched.most_near({at + 1, at + 1}), 1) << at;
        EXPECT_EQ(watched.most_near({-300, 223}), 1);
        EXPECT_EQ(watched.most_near({-290, 256}), 1);
      }
    }
  }
}

// For a board that is too large to copy, as Gemini is.
TEST(Activity, HashLifeKnowsWhichSquaresAreAboutToChange) {
  const Pattern ash = blended(picture("##/##").translated({-257, 255}),
                              picture("###").translated({-321, 256}), Blend::Or);
  for (const char* rule : {"Life", "LifeHistory"}) {
    // The glider crosses the corners and edges of leaves.
    const auto engine =
        make_engine({.rule = Rule::parse(rule),
                     .cells = blended(ash, picture(".#./..#/###").translated({-6, -3}), Blend::Or)},
                    {&hashlife_engine});
    for (int step = 0; step < 12; ++step) {
      engine->advance(3, {});
      for (const int shrink : {3, 7}) {
        const Viewport viewport{{-512, -512}, 1024 >> shrink, 1024 >> shrink, shrink};
        std::vector<std::uint8_t> shades(viewport.texel_count());
        ASSERT_TRUE(engine->sample_activity(viewport, shades));
        const World now = engine->snapshot();
        const Pattern changing = differences(now.cells, reference_advance(now, 2).cells);
        now.cells.for_each_cell([&](CellPoint cell, std::uint8_t) {
          const CellPoint texel = viewport.texel_of(cell);
          const bool is_active = shades[texel.y * viewport.width + texel.x] > 0;
          EXPECT_TRUE(is_active || changing.state_at(cell) == 0) << rule << ' ' << step;
          EXPECT_FALSE(is_active && cell.x < -200) << rule << ' ' << step;
        });
      }
    }
  }
}

}  // namespace
}  // namespace petri
