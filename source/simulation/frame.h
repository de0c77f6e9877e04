#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "life/sample.h"

namespace petri {

// Requests are numbered from 1, in the order in which they are made and carried out.
using Sequence = std::uint64_t;

// What frames should hold.
struct FrameRequest {
  View view;
  // If not 0, frames carry a minimap of at most this many texels a side.
  int minimap_side = 0;
  // Whether frames carry the pattern's bounds, as when the camera follows it.
  bool wants_bounds = false;

  friend bool operator==(const FrameRequest&, const FrameRequest&) = default;
};

// One line for the player.
struct Notice {
  enum class Kind { Info, Error };

  Kind kind = Kind::Info;
  std::string text;
  Sequence sequence = 0;  // The request that caused it, or 0.
};

// Work that has gone on long enough to be shown. Runner::cancel stops it.
struct Progress {
  std::string label;  // Such as "Going to generation 1,000,000".
  double fraction_done = 0;
};

// The generations that can be gone back or forward to, edits and all.
struct Timeline {
  BigCount first;
  BigCount last;
};

struct PopulationPoint {
  double generation = 0;
  double population = 0;
};

// The board at one moment, as the Runner hands it out.
struct Frame {
  // Every request up to this one has been carried out, or has failed, and the frame shows it.
  Sequence sequence = 0;
  // Rises whenever the board changes in any way, a generation included.
  std::uint64_t revision = 0;
  // Rises with each edit, clear, soup, open, change of rule, size or edges, undo and redo. A refit
  // to the window does not count.
  std::uint64_t edit_count = 0;
  // The open, clear or soup that began this board, or 0 for the first. Undo brings it back.
  Sequence board_id = 0;

  Sample view;
  // The whole of a bounded board, or the pattern's bounds on the plane. It is refreshed a few times
  // a second, and has no texels unless it was asked for.
  Sample minimap;

  BigCount generation;
  BigCount population;
  // Present if it was asked for; an empty rectangle if there are no cells.
  std::optional<CellRect> bounds;
  Rule rule;
  Topology topology;
  PatternInfo info;
  std::optional<Soup> soup;  // The soup that the board grew from, with its seed and density.
  std::string engine;
  std::uint64_t memory_bytes = 0;  // The engine's.
  double snapshot_bytes = 0;       // About what Runner::snapshot would take.

  bool playing = false;
  double generations_per_second = 0;  // Measured; 0 while paused.
  // Whether the board is empty, or its population has only been repeating itself of late.
  bool settled = false;
  std::vector<PopulationPoint> populations;  // The latest few hundred, oldest first.

  Timeline timeline;
  bool can_undo = false;
  bool can_redo = false;

  std::optional<Progress> progress;
  // Each is handed out once: the next Runner::poll removes it.
  std::vector<Notice> notices;
};

}  // namespace petri
