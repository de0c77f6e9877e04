#include "editor/tools.h"

#include <gtest/gtest.h>

#include <array>

#include "editor/input_recorder.h"
#include "editor/selection.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

Camera camera_on(const Topology& board, Zoom zoom = {4}) {
  return {{0, 0, 800, 600}, board, zoom};
}

Edit dragged(const ToolSettings& settings, const std::vector<CellPoint>& path,
             const Camera& camera = camera_on({}), bool straight = false) {
  InputRecorder recorder(settings, path.front(), camera, 7);
  for (const CellPoint cell : path) recorder.drag(cell, camera, straight);
  return recorder.edit();
}

TEST(Pencil, FastDragLeavesALineOneCellWideWithNoGaps) {
  EXPECT_EQ(dragged({}, {{0, 0}, {6, 2}}).added, picture("##/..###/.....##"));
  for (const CellPoint end : {CellPoint{300, -7}, CellPoint{-41, 299}, CellPoint{-300, -300}}) {
    const Pattern line = dragged({}, {{0, 0}, end}).added;
    EXPECT_EQ(line.bounds(), CellRect::spanning({0, 0}, end));
    EXPECT_EQ(line.population(), std::max(line.bounds().width, line.bounds().height));
  }
}

TEST(Pencil, ShiftKeepsTheStrokeStraight) {
  const Camera camera = camera_on({});
  EXPECT_EQ(dragged({}, {{0, 0}, {1, 5}, {4, 1}}, camera, true).added, picture("#####"));
  EXPECT_EQ(dragged({}, {{0, 0}, {3, 2}}, camera, true).added, picture("#/.#/..#"));
  EXPECT_EQ(dragged({}, {{0, 0}, {-1, 3}}, camera, true).added, picture("#/#/#/#"));
}

TEST(Pencil, LargerBrushIsRound) {
  EXPECT_EQ(dragged({.brush_size = 2}, {{1, 1}}).added, picture("##/##"));
  EXPECT_EQ(dragged({.brush_size = 5}, {{2, 2}}).added, picture(".###/#####/#####/#####/.###"));
}

TEST(Pencil, JumpOfTheCameraDrawsNoLine) {
  EXPECT_EQ(dragged({}, {{0, 0}, {1LL << 50, 3}}).added.population(), 2);
}

TEST(Shapes, OnlyTheLastPositionCounts) {
  EXPECT_EQ(dragged({.tool = Tool::Line}, {{0, 0}, {9, 9}, {2, 0}}).added, picture("###"));
  EXPECT_EQ(dragged({.tool = Tool::Rectangle}, {{3, 2}, {9, 9}, {0, 0}}).added,
            picture("####/#..#/####"));
}

TEST(Shapes, OneAcrossTheWholePlaneCostsLittle) {
  const CellPoint far{max_coordinate, max_coordinate};
  const Pattern line = dragged({.tool = Tool::Line}, {CellPoint{} - far, far}).added;
  EXPECT_GT(line.bounds().width, max_coordinate);
  EXPECT_LT(line.block_count(), 20'000);
}

TEST(Brush, ZoomedOutEachPixelOfTheStrokeIsMarkedAtBoundedCost) {
  for (const int shrink : {1, 5, 6, 8, 9, 30, 50}) {
    const Camera camera = camera_on({}, {1, shrink});
    const CellPoint from = camera.cell_at({100, 100});
    const Pattern stroke = dragged({}, {from, camera.cell_at({149, 100})}, camera).added;
    std::vector<std::uint8_t> texels(50);
    sample(stroke, {from, 50, 1, shrink}, texels);
    EXPECT_EQ(std::ranges::count(texels, 0), 0) << shrink;
    EXPECT_LE(stroke.block_count(), 50 * 16);
    if (shrink > 8) continue;
    EXPECT_EQ(stroke.population(), BigCount(50) << 2 * shrink);
  }
}

TEST(Brush, EraserCoversWholePixelsAtAnyZoom) {
  const Camera camera = camera_on({}, {1, 40});
  const Pattern mask = dragged({.tool = Tool::Eraser}, {{0, 0}, {9LL << 40, 0}}, camera).erased;
  EXPECT_EQ(mask.population(), BigCount(10) << 80);
  EXPECT_LT(mask.memory_bytes(), 100'000);
}

TEST(Spray, PaintsSoupThatGoingOverAgainMakesNoDenser) {
  const Pattern once = dragged({.tool = Tool::Spray}, {{0, 0}, {400, 0}}).added;
  EXPECT_NEAR(once.population().to_double() / once.bounds().size().area(), 0.37, 0.04);
  EXPECT_EQ(dragged({.tool = Tool::Spray}, {{0, 0}, {400, 0}, {0, 0}}).added, once);
}

TEST(Symmetry, EachKindDrawsItsImagesAboutTheCentre) {
  const auto drawn = [](Symmetry symmetry) {
    return dragged({.symmetry = symmetry, .symmetry_centre = {2, 2}}, {{1, 0}}).added;
  };
  EXPECT_EQ(drawn(Symmetry::None), picture(".#"));
  EXPECT_EQ(drawn(Symmetry::LeftRight), picture(".#.#"));
  EXPECT_EQ(drawn(Symmetry::TopBottom), picture(".#////.#"));
  EXPECT_EQ(drawn(Symmetry::BothMirrors), picture(".#.#////.#.#"));
  EXPECT_EQ(drawn(Symmetry::HalfTurn), picture(".#////...#"));
  EXPECT_EQ(drawn(Symmetry::QuarterTurn), picture(".#/....#//#/...#"));
  EXPECT_EQ(drawn(Symmetry::Eightfold), picture(".#.#/#...#//#...#/.#.#"));
}

TEST(Symmetry, ZoomedFarOutItMirrorsWholePixels) {
  const ToolSettings mirrored{.symmetry = Symmetry::LeftRight};
  const Pattern marks = dragged(mirrored, {{3 * 64, 0}}, camera_on({}, {1, 6})).added;
  EXPECT_EQ(marks.bounds(), (CellRect{-3 * 64, 0, 7 * 64, 64}));
  EXPECT_EQ(marks.population(), 2 * 64 * 64);
}

constexpr std::array<std::pair<Heading, CellPoint>, 4> courses{{{Heading::NorthEast, {1, -1}},
                                                                {Heading::SouthEast, {1, 1}},
                                                                {Heading::SouthWest, {-1, 1}},
                                                                {Heading::NorthWest, {-1, -1}}}};

TEST(Gliders, EachTravelsAsNamedAlsoWhenTurnedOrFlipped) {
  const auto travels = [](const Pattern& cells, Heading heading) {
    const CellPoint course = courses.at(static_cast<std::size_t>(heading)).second;
    return reference_advance({.cells = cells}, 4).cells == cells.translated(course);
  };
  for (const auto& [heading, course] : courses) {
    EXPECT_TRUE(travels(glider(heading), heading));
    for (const Transform change : {Transform::TurnClockwise, Transform::TurnAnticlockwise,
                                   Transform::FlipLeftRight, Transform::FlipTopBottom}) {
      EXPECT_TRUE(travels(transformed(glider(heading), change), transformed(heading, change)));
    }
  }
}

TEST(Gliders, AllOfARowSurviveInEveryDirectionAndAcrossItsOwnPathAndTheSeam) {
  const Topology board = Topology::torus({31, 29});
  const std::vector<std::vector<CellPoint>> paths{
      {{0, 0}, {45, 0}},   {{0, 0}, {0, -45}},   {{0, 0}, {20, 20}},
      {{0, 0}, {-20, 20}}, {{0, 0}, {-70, -23}}, {{0, 0}, {14, 2}, {3, 13}, {5, -9}, {-9, 4}}};
  for (const auto& [heading, course] : courses) {
    for (const std::vector<CellPoint>& path : paths) {
      const Pattern row =
          dragged({.tool = Tool::Glider, .heading = heading}, path, camera_on(board)).added;
      EXPECT_GE(row.population(), 20);
      EXPECT_EQ(reference_advance({.topology = board, .cells = wrapped(row, board)}, 4).cells,
                wrapped(row.translated(course), board));
    }
  }
}

TEST(Selection, TurnsInPlaceAndFourTurnsChangeNothing) {
  const Pattern start = picture("###./#...").translated({10, 20});
  for (const CellRect area : {CellRect{10, 20, 4, 2}, CellRect{10, 20, 3, 2}}) {
    Selection selection(area, {});
    Pattern cells = start;
    for (int turn = 0; turn < 4; ++turn) {
      cells = selection.transform(cells, Transform::TurnClockwise).added;
      selection = {selection.transformed_area(Transform::TurnClockwise), {}};
      EXPECT_TRUE(selection.area().contains(cells.bounds()));
      EXPECT_EQ(cells == start, turn == 3);
    }
    EXPECT_EQ(selection.area(), area);
  }
}

TEST(Selection, CrossesTheSeamOfATorusButStopsAtAnEdge) {
  const Selection round({13, 0, 4, 99}, Topology::torus({10, 10}));
  EXPECT_EQ(round.area(), (CellRect{3, 0, 4, 10}));
  EXPECT_TRUE(round.contains({-4, -5}));
  EXPECT_FALSE(round.contains({-3, 0}));
  EXPECT_EQ(Selection({3, 0, 4, 99}, Topology::dead_edges({10, 10})).area(),
            (CellRect{3, 0, 2, 5}));
}

}  // namespace
}  // namespace petri
