#pragma once

#include <deque>
#include <memory>
#include <utility>

#include "editor/tools.h"
#include "game/board/editing/board_changes.h"

namespace petri {

// One hold of the pour tool, from the press that constructs it. Unlike a recorded gesture, it
// reaches the board as it goes. Its owner ends it through BoardChanges.
class PourGesture {
 public:
  // With the eraser's settings it clears.
  PourGesture(BoardChanges& board, const Camera& camera, ToolSettings settings, CellPoint start);

  void drag(CellPoint to) { pointed_ = to; }
  // Tells the board where the tool is now. A mouse moves far more often than that is needed.
  void send();
  void take_frame(const Frame& frame);

  const ToolSettings& settings() const { return settings_; }
  // What waits for the next generation, as all of it does on a paused board.
  const Edit& waiting() const { return waiting_; }

 private:
  PourMove move_to_pointer();

  BoardChanges& board_;
  const Camera& camera_;
  ToolSettings settings_;
  std::uint64_t soup_seed_;
  std::shared_ptr<const Spout> spout_;
  Zoom zoom_;  // That the spout was made for.
  CellPoint pointed_;
  CellPoint sent_;
  std::deque<std::pair<Sequence, PourMove>> waiting_moves_;
  Edit waiting_;
};

}  // namespace petri
