#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "formats/film_file.h"
#include "life/engine.h"
#include "render/painter.h"

namespace petri {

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

// Pictures with no age and no trails.
Picture picture_of(const Pattern& cells, const Framing& framing, const Look& look,
                   const Rule& rule = {});
// The sample has the framing's viewport.
Picture picture_of(const Sample& sample, const Framing& framing, const Look& look);
Picture picture_of(Engine& engine, const Framing& framing, const Look& look);

// One picture of an engine after another, with age and trails as the game shows them.
class MovingPicture {
 public:
  // How the cells of the first picture look, if the engine is past generation 0.
  enum class FirstCells { Old, Newborn };

  MovingPicture(const Framing& framing, const Look& look, FirstCells first_cells = FirstCells::Old)
      : framing_(framing), look_(look), first_cells_(first_cells) {}

  // It goes on from what that painter has seen.
  void set_painter(Painter painter) { painter_ = std::move(painter); }
  // It holds until the next call.
  const Picture& next(Engine& engine, Moment moment);

 private:
  Framing framing_;
  Look look_;
  FirstCells first_cells_;
  BigCount first_generation_;  // Which the painter takes for 0.
  std::uint64_t frames_ = 0;
  Painter painter_;
  Picture picture_;
};

// Films an engine into a GIF. See FilmWriter for what becomes of the file.
class Film {
 public:
  Film(const std::string& path, const Framing& framing, const Look& look, double seconds_per_frame);

  void add_frame(Engine& engine);
  void finish() { gif_->finish({}); }

 private:
  std::unique_ptr<FilmWriter> gif_;
  MovingPicture pictures_;
  double seconds_per_frame_;
  double seconds_ = 0;
};

}  // namespace petri
