#include "life/pattern_builder.h"
#include "ui/unseen_window.h"

namespace petri {
namespace {

using Looks = UnseenWindow;

TEST_F(Looks, ARoundCellLosesOnlyItsCorners) {
  open({800, 600}, 20, picture("#"));
  const Argb ink = theme().plain.pixel();
  const PixelRect square = bounds_of(ink);
  const auto is_inked = [&](PixelPoint pixel) { return screen()[pixel.y * 800 + pixel.x] == ink; };
  ASSERT_TRUE(is_inked({square.x, square.y}));
  preferences_.settings().round_cells = true;
  settle();
  EXPECT_FALSE(is_inked({square.x, square.y}));
  EXPECT_FALSE(is_inked({square.right() - 1, square.bottom() - 1}));
  EXPECT_EQ(bounds_of(ink), square);
}

TEST_F(Looks, AGlidingCameraShowsACellWhereAClickWouldFindItEvenPastTheSeam) {
  open({800, 600}, 10, picture("#").translated({-39, 2}));
  Board& board = game_->board();
  board.navigator.lead({33.3, 0.7, 17.4});
  settle();
  const PixelRect shown = bounds_of(theme().plain.pixel());
  // It begins 7.7 cells right of the middle and 1.3 below, and the pixels at its edges are mixed.
  EXPECT_EQ(shown, (PixelRect{534, 323, 17, 17}));
  EXPECT_EQ(board.camera().topology().fold(board.camera().cell_at(shown.centre())),
            (CellPoint{-39, 2}));
}

}  // namespace
}  // namespace petri
