#include "editor/camera.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "editor/overlay.h"
#include "life/pattern_builder.h"
#include "support/printing.h"

namespace petri {
namespace {

constexpr PixelRect window{0, 40, 800, 600};

TEST(Camera, BoardThatFitsTheWindowFillsItFromCornerToCorner) {
  for (const Topology& board : {Topology::torus({200, 150}), Topology::dead_edges({200, 150})}) {
    const Camera camera(window, board, {4});
    EXPECT_EQ(camera.cell_at({0, 40}), (CellPoint{-100, -75}));
    EXPECT_EQ(camera.cell_at({799, 639}), (CellPoint{99, 74}));
    EXPECT_EQ(camera.viewport(), (Viewport{{-100, -75}, 200, 150}));
    EXPECT_EQ(camera.pixels_of(camera.viewport()), window);
    EXPECT_TRUE(camera.shows_whole_board());
  }
}

TEST(Camera, SmallBoardOfAnySizeIsCentredWhole) {
  for (int pixels = 1; pixels <= 9; ++pixels) {
    for (int side = 1; side <= 9; ++side) {
      const Topology board = Topology::torus({side, side + 1});
      const Camera camera({3, 5, 101, 100}, board, {pixels});
      EXPECT_EQ(camera.visible_cells(), board.rect()) << pixels << " px, side " << side;
      EXPECT_EQ(camera.pixels_of(camera.viewport()), camera.board_pixels());
    }
  }
}

TEST(Camera, ZoomKeepsTheVeryCellUnderThePointerFarOutAndBack) {
  Camera camera(window, Topology::plane(), {64});
  camera.centre_on({(std::int64_t{1} << 61) + 12345, -(std::int64_t{1} << 60) - 7});
  const PixelPoint pointer{123, 456};
  const CellPoint cell = camera.cell_at(pointer);
  camera.zoom_by(-60, pointer);
  EXPECT_EQ(camera.zoom(), (Zoom{1, 49}));
  EXPECT_EQ(camera.pixel_of(cell), pointer);
  camera.zoom_by(60, pointer);
  EXPECT_EQ(camera.zoom(), Zoom{64});
  EXPECT_EQ(camera.cell_at(pointer), cell);
}

TEST(Camera, ZoomingOutEndsAtTheWholeBoard) {
  for (const Topology& board : {Topology::plane(), Topology::torus({65536, 65536}),
                                Topology::dead_edges({Topology::max_side, 3})}) {
    Camera camera(window, board, {8});
    camera.pan({-1234, 77});
    camera.zoom_by(-100, {10, 50});
    EXPECT_EQ(camera.visible_cells(), board.rect());
    camera.zoom_by(1, window.centre());
    EXPECT_FALSE(camera.shows_whole_board());
  }
}

TEST(Camera, PanningATorusOnceRoundShowsTheSameCells) {
  Camera camera(window, Topology::torus({1000, 1000}), {4});
  const Viewport before = camera.viewport();
  camera.pan({-2000, 0});
  EXPECT_EQ(camera.viewport().corner.x, 400);
  camera.pan({-2000, 8000});
  EXPECT_EQ(camera.viewport(), before);
}

// How far a cell lies from a pixel, the short way round a torus, in pixels.
double pixels_between(const Camera& camera, CellPoint cell, PixelPoint pixel) {
  const CellPoint away = camera.cell_at(pixel) - cell;
  const CellSize laps = camera.topology().size;
  const CellPoint shortest =
      camera.topology().is_plain_torus()
          ? CellPoint{shortest_way(away.x, laps.width), shortest_way(away.y, laps.height)}
          : away;
  return static_cast<double>(std::max(std::abs(shortest.x), std::abs(shortest.y))) *
         camera.zoom().cell_pixels();
}

TEST(Camera, SlowPansOfATorusThatIsShownWholeAddUp) {
  for (const std::int64_t side : {50, 75, 101, 240, 450, 1000}) {
    for (const PixelPoint by : {PixelPoint{1, 0}, {-1, 0}, {0, 2}, {0, -2}, {3, -1}, {-5, 5}}) {
      Camera camera(window, Topology::torus({side, side}), {4});
      camera.fit(camera.topology().rect());
      PixelPoint pointer = window.centre();
      const CellPoint cell = camera.cell_at(pointer);
      for (int step = 0; step < 55; ++step) {
        camera.pan(by);
        pointer = {pointer.x + by.x, pointer.y + by.y};
        ASSERT_LE(pixels_between(camera, cell, pointer), std::max(2.0, camera.zoom().cell_pixels()))
            << "side " << side << ", by " << by.x << "," << by.y << ", step " << step;
        ASSERT_EQ(camera.pixels_of(camera.viewport()).width, camera.board_pixels().width);
      }
    }
  }
}

TEST(Camera, ASpotIsBroughtToAnyPixelAtAnyZoom) {
  for (const Grid grid : {Grid::Square, Grid::Hexagonal}) {
    Camera camera(window, Topology::plane(), {16});
    camera.set_grid(grid);
    const CellPoint cell{(std::int64_t{1} << 60) + 3, -77};
    camera.centre_on(cell);
    const PixelPoint corner = camera.pixel_of(cell);
    const BoardSpot spot = camera.spot_at({corner.x + 8, corner.y + 8});
    for (const double cell_pixels : {1e-9, 0.3, 1.0, 2.7, 7.9, 13.0, 64.0}) {
      camera.place(spot, {123, 456}, Zoom::nearest(cell_pixels));
      EXPECT_NEAR(camera.zoom().cell_pixels(), cell_pixels, cell_pixels / 1000);
      EXPECT_LE(pixels_between(camera, cell, {123, 456}), cell_pixels < 2 ? 2 : 0) << cell_pixels;
    }
  }
}

TEST(Camera, BoardWithEdgesCannotBePannedOutOfSight) {
  for (const Topology& board : {Topology::dead_edges({50, 50}), Topology::plane()}) {
    Camera camera(window, board, {1, 52});
    if (board.is_bounded()) camera.set_zoom({4}, window.centre());
    camera.pan({1'000'000, -1'000'000});
    EXPECT_TRUE(camera.board_pixels().contains(window.centre()));
    EXPECT_TRUE(
        camera.visible_cells().contains(CellPoint{board.rect().x, board.rect().bottom() - 1}));
  }
}

TEST(Camera, OldPictureMovesAndScalesWithThePanAndZoom) {
  Camera camera(window, Topology::torus({200, 150}), {4});
  const Viewport taken = camera.viewport();
  camera.pan({800 * 3 + 40, 0});
  EXPECT_EQ(camera.pixels_of(taken), (PixelRect{40, 40, 800, 600}));
  camera.set_zoom({8}, {40, 40});
  EXPECT_EQ(camera.pixels_of(taken).width, 1600);
}

TEST(Camera, FitShowsAllOfAPatternAsLargeAsItCan) {
  Camera camera(window, Topology::plane(), {4});
  for (const CellRect cells :
       {CellRect{5, 5, 90, 10}, CellRect{-7, 1LL << 50, 3, 1LL << 40}, CellRect::everything()}) {
    camera.fit(cells);
    EXPECT_TRUE(camera.visible_cells().contains(cells));
    camera.zoom_by(1, window.centre());
    EXPECT_FALSE(camera.visible_cells().contains(cells));
  }
}

TEST(Camera, FitFillsTheWindowAtAnyRatioAndEachPixelHasItsCell) {
  for (const std::int64_t side : {101, 333, 599, 601, 1000, 31000, 32768, 1 << 30}) {
    for (const Topology& board :
         {Topology::torus({side, side}), Topology::dead_edges({side, side})}) {
      Camera camera(window, board, {4});
      camera.fit(board.rect());
      const PixelRect shown = camera.board_pixels();
      EXPECT_GE(shown.height, window.height - 1) << side;
      EXPECT_TRUE(camera.shows_whole_board()) << side;
      EXPECT_EQ(camera.visible_cells(), board.rect()) << side;
      EXPECT_EQ(camera.pixels_of(camera.viewport()), shown) << side;
      for (int x = shown.x; x < shown.right(); ++x) {
        const CellRect cell = CellRect::at(camera.cell_at({x, 99}), {1, 1});
        ASSERT_TRUE(camera.pieces_of(cell).at(0).pixels.contains({x, 99})) << side << " at " << x;
      }
    }
  }
}

TEST(Overlay, MarkAcrossTheSeamShowsOnBothSides) {
  const Camera camera(window, Topology::torus({200, 150}), {4});
  Overlay overlay;
  overlay.add(picture("#.#").translated({99, 0}), Ink::Add, camera);
  ASSERT_EQ(overlay.patches.size(), 2);
  EXPECT_EQ(overlay.patches[0].pixels, (PixelRect{796, 340, 4, 4}));
  EXPECT_EQ(overlay.patches[1].pixels, (PixelRect{0, 340, 8, 4}));
  EXPECT_EQ(overlay.patches[1].texels, (std::vector<std::uint8_t>{0, 1}));
}

TEST(Overlay, OneCellStaysVisibleHoweverFarOut) {
  const Camera camera(window, Topology::plane(), {1, 40});
  Overlay overlay;
  overlay.add(picture("#").translated({5LL << 40, 7}), Ink::Ghost, camera);
  ASSERT_EQ(overlay.patches.size(), 1);
  EXPECT_EQ(overlay.patches[0].pixels, (PixelRect{405, 340, 1, 1}));
  EXPECT_NE(overlay.patches[0].texels.at(0), 0);
}

}  // namespace
}  // namespace petri
