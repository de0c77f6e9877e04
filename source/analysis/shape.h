#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "life/world.h"

namespace petri::analysis {

struct LiveCell {
  CellPoint at;
  std::uint8_t state = 1;
};
using Cells = std::vector<LiveCell>;

Cells cells_of(const Pattern& pattern);
// Of a world that is not empty. What lies across the seam of a plain torus comes in one piece.
Cells unrolled_cells(const World& world);
CellRect bounds_of(const Cells& cells);

inline Cells joined_cells(Cells first, const Cells& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline CellPoint shortest_way(CellPoint way, CellSize torus) {
  return {petri::shortest_way(way.x, torus.width), petri::shortest_way(way.y, torus.height)};
}

// A small pattern, wherever it is: a byte for each cell of its bounds.
struct Shape {
  int width = 0;
  int height = 0;
  std::string states;  // Row by row.

  friend bool operator==(const Shape&, const Shape&) = default;

  std::size_t population() const { return states.size() - std::ranges::count(states, 0); }
  const char* row(int y) const { return &states[static_cast<std::size_t>(y) * width]; }
  std::uint8_t state(int x, int y) const { return row(y)[x]; }
};

struct ShapeHash {
  std::size_t operator()(const Shape& shape) const {
    return std::hash<std::string>()(shape.states) + shape.width;
  }
};

// The bounds of `cells` must be small enough to hold in memory.
Shape shape_of(const Cells& cells);
// With the top-left corner of the shape at `corner`.
Cells cells_of(const Shape& shape, CellPoint corner = {});
Pattern pattern_of(const Cells& cells);

// How a shape that is alone on the plane comes back to itself.
struct Cycle {
  struct Phase {
    Shape shape;
    CellPoint corner;  // From that of the first phase.
  };
  std::vector<Phase> phases;
  CellPoint displacement;

  std::int64_t period() const { return static_cast<std::int64_t>(phases.size()); }
  bool moves() const { return displacement != CellPoint{}; }
  // The cells so many generations after, or before, the first phase was at `corner`.
  Cells cells_at(std::int64_t generations, CellPoint corner) const;
};

struct PlacedObject {
  const Cycle* cycle = nullptr;
  CellPoint corner;  // Of its first phase.

  // So many generations after that.
  CellRect bounds_at(std::int64_t generations) const;
  Cells cells_within(const CellRect& area, std::int64_t generations) const;
};

// All their cells, so many generations after their first phases.
Cells cells_of(const std::vector<PlacedObject>& objects, std::int64_t generations);

}  // namespace petri::analysis
