#include "life/sample.h"

#include <gtest/gtest.h>

#include "session/boards.h"
#include "session/document.h"
#include "support/printing.h"

namespace petri {
namespace {

TEST(Sample, ATorusRepeatsAlongTheAxesThatWrap) {
  Document document(soup_board({13, 7}));
  const World world = document.snapshot();
  for (const View& view : {View{{{3, 2}, 13, 7}, true, true}, View{{{-50, 31}, 40, 20}, true, true},
                           View{{{3, -6}, 9, 12}, true, false}, View{{{-9, 2}, 20, 5}, false, true},
                           View{{{-9, -6}, 20, 12}}}) {
    Sample sample;
    take_sample(document.engine(), view, sample);
    ASSERT_EQ(sample.viewport, view.viewport);
    for (int at = 0; at < view.viewport.width * view.viewport.height; ++at) {
      const CellPoint texel{at % view.viewport.width, at / view.viewport.width};
      const CellPoint cell = view.viewport.corner + texel;
      const CellPoint folded = world.topology.fold(cell).value_or(cell);
      const bool shown =
          (view.wraps_x || folded.x == cell.x) && (view.wraps_y || folded.y == cell.y);
      ASSERT_EQ(sample.texels[at], shown ? world.cells.state_at(folded) : 0) << cell;
      ASSERT_EQ(sample.texels_on_board().contains(texel), shown) << cell;
    }
  }
}

TEST(Sample, ZoomedOutEachLapStartsANewTexel) {
  Document document(board_of("", Topology::torus({10, 4})));
  document.edit({.added = picture("1").moved_to({-5, -2})});
  Sample sample;
  take_sample(document.engine(), {{{0, -1}, 6, 1, 2}, true, true}, sample);
  EXPECT_EQ(sample.viewport.corner, (CellPoint{-1, -2}));
  const std::uint8_t lone = density_shade(1, 2);
  EXPECT_EQ(sample.texels, (std::vector<std::uint8_t>{0, 0, lone, 0, 0, lone}));
}

TEST(Sample, AViewportFitsOverAnyArea) {
  EXPECT_EQ(viewport_over({3, 3, 10, 4}, {}, 10, 10), (Viewport{{3, 3}, 10, 4}));
  EXPECT_EQ(viewport_over({3, 3, 11, 4}, {}, 10, 10), (Viewport{{2, 2}, 6, 3, 1}));
  EXPECT_EQ(viewport_over(CellRect::everything(), {}, 2, 2).cells(), CellRect::everything());
}

}  // namespace
}  // namespace petri
