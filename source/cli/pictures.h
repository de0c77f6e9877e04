#pragma once

#include <string>

#include "cli/stepper.h"
#include "formats/image_file.h"
#include "render/picture.h"

namespace petri {

// What a picture should show of these cells: the whole of a board that is small or well filled, and
// otherwise the cells with a margin.
CellRect pictured_area(const Topology& topology, const CellRect& cells);

void save_png_of(const std::string& path, Engine& engine);

// The GIF of a run.
class RunFilm {
 public:
  static Stops stops(const BigCount& run_length) { return {run_length, 300}; }

  RunFilm(const std::string& path, const CellRect& area, const BigCount& run_length);

  // It adds a frame at each stop. This film and the engine must outlive it.
  Observer observer(Engine& engine);
  void finish() { gif_.finish(); }

 private:
  Stops stops_;
  double seconds_per_frame_;
  Film film_;
  GifWriter gif_;
};

}  // namespace petri
