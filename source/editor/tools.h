#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "life/edit.h"
#include "life/rule.h"

namespace petri {

// Glider and Stamp both place a Stamp; only gliders are laid in rows.
enum class Tool {
  Pencil,
  Eraser,
  Glider,
  Spray,
  Line,
  Rectangle,
  Circle,
  Select,
  Stamp,
  Pour,
  Hand,
  Label
};

// In clockwise order.
enum class Heading { NorthEast, SouthEast, SouthWest, NorthWest };

enum class Symmetry { None, LeftRight, TopBottom, BothMirrors, HalfTurn, QuarterTurn, Eightfold };

// What a stamp does to the cells under it: add to them, replace them, or toggle them.
enum class PasteMode { Or, Copy, Xor };

enum class Transform { TurnClockwise, TurnAnticlockwise, FlipLeftRight, FlipTopBottom };

std::string_view name_of(Tool tool);
std::string_view name_of(Heading heading);  // "NE".
std::string_view name_of(Symmetry symmetry);
std::string_view name_of(PasteMode mode);

// Whether a drag makes one shape from its two ends, whatever lay between.
constexpr bool is_shape(Tool tool) {
  return tool == Tool::Line || tool == Tool::Rectangle || tool == Tool::Circle;
}
constexpr bool paints_soup(Tool tool) {
  return tool == Tool::Spray || tool == Tool::Pour;
}
// Whether it makes marks of its own, which the symmetry repeats.
constexpr bool draws(Tool tool) {
  return tool != Tool::Select && tool != Tool::Hand && tool != Tool::Label;
}
constexpr bool uses_brush(Tool tool) {
  return draws(tool) && tool != Tool::Glider && tool != Tool::Stamp;
}

// Each of these is about the cell at 0,0.
Pattern transformed(const Pattern& cells, Transform transform, const Checkpoint& checkpoint = {});
// A turn is 60 degrees. Throws an Error if there are very many cells.
Pattern transformed_as_hexagons(const Pattern& cells, Transform transform);
CellRect transformed(const CellRect& area, Transform transform);
Heading transformed(Heading heading, Transform transform);
Pattern glider(Heading heading);

// The cells together with their images about `centre`.
Pattern symmetric(const Pattern& cells, Symmetry symmetry, CellPoint centre,
                  Grid grid = Grid::Square);

// Cells that follow the pointer, which holds them at 0,0.
struct Stamp {
  std::string name;
  Pattern cells;
  // How far it has been advanced since it was picked up.
  int generations = 0;
  // Once it has been advanced: the cells that it can be taken back to, and their `generations`.
  Pattern earliest_cells;
  int earliest_generations = 0;

  static Stamp centred(std::string name, const Pattern& cells);
};

struct ToolSettings {
  static constexpr int max_brush_size = 32;

  Tool tool = Tool::Pencil;
  // In cells; zoomed out, in pixels.
  int brush_size = 1;
  Heading heading = Heading::SouthEast;
  Symmetry symmetry = Symmetry::None;
  CellPoint symmetry_centre;
  Grid grid = Grid::Square;  // As the cells are shown.
  PasteMode paste_mode = PasteMode::Or;
  Stamp stamp;
  // That all but the eraser and the stamp draw in. It is never 0.
  std::uint8_t state = 1;

  // Cells in state 1, put into that one.
  Pattern inked(const Pattern& cells) const;

  // What one click of the glider or stamp tool does. Empty for the other tools.
  Edit stamped_at(CellPoint cell) const;
};

}  // namespace petri
