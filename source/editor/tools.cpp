#include "editor/tools.h"

#include <array>
#include <cstdint>
#include <utility>

#include "base/error.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"

namespace petri {

std::string_view name_of(Tool tool) {
  constexpr std::array names{"Pencil", "Eraser", "Glider", "Spray", "Line", "Rectangle",
                             "Circle", "Select", "Stamp",  "Pour",  "Hand", "Label"};
  return names.at(static_cast<std::size_t>(tool));
}

std::string_view name_of(Heading heading) {
  constexpr std::array names{"NE", "SE", "SW", "NW"};
  return names.at(static_cast<std::size_t>(heading));
}

std::string_view name_of(Symmetry symmetry) {
  constexpr std::array names{"None",      "Left-right mirror", "Top-bottom mirror", "Both mirrors",
                             "Half turn", "Quarter turn",      "Eightfold"};
  return names.at(static_cast<std::size_t>(symmetry));
}

std::string_view name_of(PasteMode mode) {
  constexpr std::array names{"Or", "Copy", "Xor"};
  return names.at(static_cast<std::size_t>(mode));
}

Pattern transformed(const Pattern& cells, Transform transform, const Checkpoint& checkpoint) {
  const bool turns =
      transform == Transform::TurnClockwise || transform == Transform::TurnAnticlockwise;
  const bool negates_x =
      transform == Transform::FlipLeftRight || transform == Transform::TurnClockwise;
  return reoriented(cells, {turns, negates_x, !negates_x}, checkpoint);
}

// On the screen each row lies half a cell to the left of the one above.
Pattern transformed_as_hexagons(const Pattern& cells, Transform transform) {
  constexpr std::uint64_t most_cells = 2'000'000;
  constexpr std::int64_t far = max_coordinate / 2;
  if (cells.population() > most_cells ||
      !CellRect::centred({2 * far, 2 * far}).contains(cells.bounds())) {
    throw Error("that is too large to turn or flip as hexagons; take at most 2,000,000 cells");
  }
  PatternBuilder images;
  cells.for_each_cell([&](CellPoint cell, std::uint8_t state) {
    const auto [x, y] = cell;
    if (transform == Transform::TurnClockwise) images.set({x - y, x}, state);
    if (transform == Transform::TurnAnticlockwise) images.set({y, y - x}, state);
    if (transform == Transform::FlipLeftRight) images.set({y - x, y}, state);
    if (transform == Transform::FlipTopBottom) images.set({x - y, -y}, state);
  });
  return images.build();
}

CellRect transformed(const CellRect& area, Transform transform) {
  const auto image = [&](CellPoint cell) -> CellPoint {
    if (transform == Transform::FlipLeftRight) return {-cell.x, cell.y};
    if (transform == Transform::FlipTopBottom) return {cell.x, -cell.y};
    if (transform == Transform::TurnClockwise) return {-cell.y, cell.x};
    return {cell.y, -cell.x};
  };
  return CellRect::spanning(image(area.corner()), image({area.right() - 1, area.bottom() - 1}));
}

Heading transformed(Heading heading, Transform transform) {
  const int index = static_cast<int>(heading);
  if (transform == Transform::FlipLeftRight) return static_cast<Heading>(3 - index);
  if (transform == Transform::FlipTopBottom) return static_cast<Heading>(index ^ 1);
  return static_cast<Heading>((index + (transform == Transform::TurnClockwise ? 1 : 3)) % 4);
}

Pattern glider(Heading heading) {
  constexpr std::array rows{"110/011/100", "100/011/110", "001/110/011", "011/110/001"};
  return picture(rows.at(static_cast<std::size_t>(heading))).translated({-1, -1});
}

// Where squares have four turns, hexagons have six.
static Pattern symmetric_as_hexagons(Pattern all, Symmetry symmetry) {
  using enum Symmetry;
  const auto add = [&](Transform transform) {
    all = blended(all, transformed_as_hexagons(all, transform), Blend::Or);
  };
  if (symmetry != TopBottom && symmetry != QuarterTurn) add(Transform::FlipLeftRight);
  if (symmetry == TopBottom || symmetry == BothMirrors) add(Transform::FlipTopBottom);
  for (int turn = 0; turn < 5 && (symmetry == QuarterTurn || symmetry == Eightfold); ++turn)
    add(Transform::TurnClockwise);
  return all;
}

Pattern symmetric(const Pattern& cells, Symmetry symmetry, CellPoint centre, Grid grid) {
  if (symmetry == Symmetry::None) return cells;
  Pattern all = cells.translated(CellPoint{} - centre);
  constexpr std::uint64_t most_hexagons = 100'000;
  if (grid == Grid::Hexagonal && symmetry != Symmetry::HalfTurn &&
      all.population() <= most_hexagons &&
      CellRect::centred({1 << 30, 1 << 30}).contains(all.bounds()))
    return symmetric_as_hexagons(all, symmetry).translated(centre);
  const auto add = [&](const Pattern& image) { all = blended(all, image, Blend::Or); };
  switch (symmetry) {
    case Symmetry::Eightfold:
      add(transposed(all));
      [[fallthrough]];
    case Symmetry::BothMirrors:
      add(flipped_top_bottom(all));
      [[fallthrough]];
    case Symmetry::LeftRight:
      add(flipped_left_right(all));
      break;
    case Symmetry::TopBottom:
      add(flipped_top_bottom(all));
      break;
    case Symmetry::QuarterTurn:
      add(turned_clockwise(all));
      [[fallthrough]];
    case Symmetry::HalfTurn:
      add(flipped_left_right(flipped_top_bottom(all)));
      break;
    case Symmetry::None:
      break;
  }
  return all.translated(centre);
}

Stamp Stamp::centred(std::string name, const Pattern& cells) {
  return {std::move(name), cells.translated(CellPoint{} - cells.bounds().centre())};
}

Pattern ToolSettings::inked(const Pattern& cells) const {
  return state == 1 ? cells : with_states(cells, [&](std::uint8_t) { return state; });
}

Edit ToolSettings::stamped_at(CellPoint cell) const {
  if (tool != Tool::Glider && tool != Tool::Stamp) return {};
  const Pattern placed =
      (tool == Tool::Glider ? inked(glider(heading)) : stamp.cells).translated(cell);
  const Pattern cells = symmetric(placed, symmetry, symmetry_centre, grid);
  if (tool == Tool::Glider || paste_mode == PasteMode::Or) return {.added = cells};
  if (paste_mode == PasteMode::Xor) return {.toggled = cells};
  return {.cleared = placed.bounds(), .added = cells};
}

}  // namespace petri
