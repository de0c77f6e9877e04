#pragma once

#include <cstdint>
#include <vector>

#include "life/engine.h"
#include "render/painter.h"

namespace petri {

// Rows from the top, of Colour::pixel. All pictures in one look and of one rule together use fewer
// than 256 colours.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;
};

// Which cells a picture shows, and how large. They are centred, at the largest scale that fits:
// a whole number of pixels a cell, or a power of two cells a pixel.
struct Framing {
  CellRect area;
  int width = 0;  // In pixels, from 2 up.
  int height = 0;
  int max_cell_pixels = 32;
  // Whether the picture shrinks to the cells, instead of padding them out to width and height.
  bool trim = false;
};

// Pictures with no age and no trails. `states` is the rule's.
Picture picture_of(const Pattern& cells, const Framing& framing, const Look& look, int states = 2);
Picture picture_of(Engine& engine, const Framing& framing, const Look& look);

// The frames of an animation, with age and trails as the game shows them.
class Film {
 public:
  Film(const Framing& framing, const Look& look, double seconds_per_frame);

  Picture next_frame(Engine& engine);

 private:
  Framing framing_;
  Look look_;
  double seconds_per_frame_;
  std::uint64_t frames_ = 0;
  Painter painter_;
};

}  // namespace petri
