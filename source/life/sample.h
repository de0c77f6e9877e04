#pragma once

#include <cstdint>
#include <vector>

#include "life/engine.h"

namespace petri {

// What a window or picture wants to see.
struct View {
  // Its corner may be anywhere: sampling moves it up and left onto the grid that Viewport requires.
  Viewport viewport;
  // Whether a plain torus repeats past its edges, across and down. Each lap starts a new texel.
  bool wraps_x = false;
  bool wraps_y = false;

  friend bool operator==(const View&, const View&) = default;
};

// A view of a board at one moment, with all that is needed to colour it.
struct Sample {
  Viewport viewport;                 // Where the texels really lie.
  std::vector<std::uint8_t> texels;  // See Viewport.
  // The cells that are on the board. Along an axis that wraps, that is all of them.
  CellRect board = CellRect::everything();
  // The number of cells after which the board repeats along each axis, or 0.
  CellSize period;
  int states = 2;
  BigCount generation;
  // For the sampler to set: it differs between two samples if the cells may.
  std::uint64_t revision = 0;

  // The columns and rows of texels that show the board.
  CellRect texels_on_board() const;
};

// Sets all but `revision`, reusing the memory in `sample`.
void take_sample(Engine& engine, const View& view, Sample& sample);

// The finest viewport that shows all of `area` in at most this many texels, which are at least 2x2.
Viewport viewport_over(const CellRect& area, const Topology& topology, int max_width,
                       int max_height);

}  // namespace petri
