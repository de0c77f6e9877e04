#pragma once

#include <memory>
#include <string>

#include "cli/observed_run.h"
#include "render/picture.h"

namespace petri {

// What a picture should show of these cells: the whole of a board that is small or well filled, and
// otherwise the cells with a margin.
CellRect pictured_area(const Topology& topology, const CellRect& cells);

void save_png_of(const std::string& path, Engine& engine, const Look& look);

// The GIF of a run has a frame at each of these.
Stops film_stops(const BigCount& run_length);
std::unique_ptr<Film> film_of_run(const std::string& path, const CellRect& area,
                                  const BigCount& run_length, const Look& look);

}  // namespace petri
