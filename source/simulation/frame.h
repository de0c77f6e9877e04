#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/serial_queue.h"
#include "life/sample.h"
#include "session/document.h"
#include "session/history/timeline.h"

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
  bool wants_load = false;
  View lens;  // What the magnifier shows, or no texels.
  // Whether the view carries Sample::passed, as far as play has time for it, and Sample::additions.
  bool wants_passage = false;
  bool wants_additions = false;

  friend bool operator==(const FrameRequest&, const FrameRequest&) = default;
};

// One line for the player.
struct Notice {
  enum class Kind { Info, Error };

  Kind kind = Kind::Info;
  std::string text;
  Sequence sequence = 0;  // The request that caused it, or 0.
};

struct PopulationPoint {
  double generation = 0;
  double population = 0;
};

// That a board has died, or only repeats itself.
struct Settling {
  BigCount generation;
  bool is_exact = false;    // Or else it may have been earlier.
  bool was_active = false;  // Whether it did anything else since it was last changed.
};

// The board at one moment, as the Runner hands it out.
struct Frame {
  // Every request up to this one has been carried out, or has failed, and the frame shows it.
  Sequence sequence = 0;
  // See Session for these two.
  std::uint64_t revision = 0;
  std::uint64_t edit_count = 0;

  Sample view;
  // The whole of a bounded board, or the pattern's bounds on the plane. It is refreshed a few times
  // a second, and has no texels unless it was asked for.
  Sample minimap;
  Sample lens;
  // While the board rests or lacks its cells, these three and `bounds` stay as they last were.
  bool has_old_pictures = false;

  BigCount generation;
  BigCount population;
  // Present if it was asked for; an empty rectangle if there are no cells.
  std::optional<CellRect> bounds;
  Rule rule;
  Topology topology;
  BoardFacts facts;
  SaveState save;
  std::string engine;              // Its name, to show.
  std::uint64_t memory_bytes = 0;  // The engine's.
  bool is_on_device = false;       // See EngineType::device.
  double history_bytes = 0;
  int threads = 1;
  EngineLoad load;            // If it was asked for.
  double snapshot_bytes = 0;  // About what Runner::snapshot would have taken of late.

  bool playing = false;
  double generations_per_second = 0;  // Measured; 0 while paused.
  double seconds_per_generation = 0;  // That the engine takes; 0 while paused.
  bool is_fed = false;
  bool is_slowed = false;  // See Runner::slow_after_next_change.
  // The moves of a pour up to this request have joined the board.
  Sequence poured_through = 0;
  // Whether play has stopped for want of cells, and goes on when there are some.
  bool waits_for_cells = false;
  std::optional<Settling> settling;
  std::optional<BigCount> edited_at;  // See History::edited_at.
  // Whether play has nothing new to show, and so takes little time and makes few frames. Once that
  // is sure to last, it plays no more generations.
  bool is_idle = false;
  std::vector<PopulationPoint> populations;  // The latest few hundred, oldest first.

  Timeline timeline;
  bool can_undo = false;
  bool can_redo = false;

  std::optional<Progress> progress;
  // Each is handed out once: the next Runner::poll removes it.
  std::vector<Notice> notices;
};

}  // namespace petri
