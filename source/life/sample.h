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
  // Whether to show where cells still change, in place of the cells. See ActivityWatch.
  bool shows_activity = false;

  friend bool operator==(const View&, const View&) = default;
};

// Cells that a stroke, or one source of a feeder, has put on the board.
struct Addition {
  std::uint64_t number = 0;  // Later ones have higher numbers, from 1.
  std::uint64_t origin = 0;  // Which stroke or source.
  bool is_fed = false;
  Pattern cells;  // On a torus they may lie past the seams.
};

// A view of a board at one moment, with all that is needed to colour it.
struct Sample {
  Viewport viewport;                 // Where the texels really lie.
  std::vector<std::uint8_t> texels;  // See Viewport.
  // If set, a texel is 0 if it is empty, 1 if it is still, and up to this as more of it changes.
  static constexpr std::uint8_t most_active = 15;
  bool is_activity = false;
  // The cells that are on the board. Along an axis that wraps, that is all of them.
  CellRect board = CellRect::everything();
  // The number of cells after which the board repeats along each axis, or 0.
  CellSize period;
  Rule rule;
  BigCount generation;
  // For the sampler to set: it differs between two samples if the cells may.
  std::uint64_t revision = 0;
  // These two are for the sampler too, and may be left empty. The first has 1 for each texel where
  // a cell was seen since the sample before. The second has the latest few, oldest first.
  std::vector<std::uint8_t> passed;
  std::vector<Addition> additions;

  // The columns and rows of texels that show the board.
  CellRect texels_on_board() const;
};

// Sets all but the sampler's members, reusing the memory in `sample`.
void take_sample(Engine& engine, const View& view, Sample& sample);

// Engine::sample_activity for the texels of a sample. False if the engine does not know.
bool sample_activity(Engine& engine, const Sample& sample, std::vector<std::uint8_t>& shades);

// Leaves a texel of `all` 0 only if it is 0 in `more` too.
void unite_texels(std::span<const std::uint8_t> more, std::span<std::uint8_t> all);

// 255 for each texel that differs between two samples of one viewport, and otherwise 0.
void shade_differences(std::span<const std::uint8_t> one, std::span<const std::uint8_t> other,
                       std::span<std::uint8_t> shades);
// Makes a sample of the cells one of activity, given such shades.
void shade_activity(std::span<const std::uint8_t> shades, Sample& sample);

// The texels that hold `area`, on the grid through `origin`. Their number must suit an int.
Viewport viewport_on_grid(const CellRect& area, CellPoint origin, int shrink);
// The finest viewport that shows all of `area` in at most this many texels, which are at least 2x2.
Viewport viewport_over(const CellRect& area, const Topology& topology, int max_width,
                       int max_height);

}  // namespace petri
