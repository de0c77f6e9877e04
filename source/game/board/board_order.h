#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "session/document.h"
#include "storage/board_record.h"

namespace petri {

class Autosave;
class Board;

// A board that a mode shows is kept only if the player draws on it. The last two are only
// stand-ins: one holds the place of a StressTab, and one shows what a running script has made.
enum class BoardMode { None, Tour, Ambient, Stress, Script };

// All that a Board is made from. It has this from its first generation, and never another's.
struct BoardStart {
  NewBoard board;
  // Without one it goes on as the board that it replaces in place, or else as new boards do.
  std::optional<BoardSetup> setup;
  BoardMode mode = BoardMode::None;
  // Whether it takes the camera and the cursor from the board in front.
  bool keeps_view = false;
  std::optional<int> zoom_px;    // In place of showing all of it.
  std::optional<CellRect> view;  // Likewise: the cells to show.
  bool names_pace = false;       // Whether the speed and step in `setup` prevail over a script's.
  std::vector<std::string> warnings;
  const EngineType* engine = nullptr;  // In place of the one that the game was started with.

  // For a board that comes back from the state folder.
  std::shared_ptr<Autosave> autosave;
  SaveState save;
  std::optional<NewBoard> last_edit;
};

enum class Placement {
  Beside,   // In a tab that holds no work, if there is one, and otherwise in a new one.
  InPlace,  // In the tab in front, as a clear is. The work that it holds is kept.
  Next,     // The same, but undo skips the board that it replaces.
  NewTab,
  Behind,  // In a new tab that is not shown yet.
};

// A wish for a new board. A failure keeps the old one, and comes as a message.
struct BoardOrder {
  std::string label = "Opening";
  // It may be called on another thread, and a second time after its checkpoint has stopped it.
  std::function<BoardStart(const Checkpoint&)> make;
  Placement placement = Placement::Beside;
  bool is_slow = false;  // Whether `make` may take long without asking its checkpoint.
  std::function<void(Board&)> done;

  static BoardOrder of(const BoardStart& start, Placement placement = Placement::Beside) {
    return {.label = start.board.world.cells.soup() ? "Filling the board" : "Opening",
            .make = [start](const Checkpoint&) { return start; },
            .placement = placement};
  }
};

// What a board may ask of the workspace that holds it.
class BoardOwner {
 public:
  BoardOwner() = default;
  BoardOwner(const BoardOwner&) = delete;
  BoardOwner& operator=(const BoardOwner&) = delete;
  virtual ~BoardOwner() = default;

  virtual void open(BoardOrder order) = 0;
  // In a new tab. See read_link.
  virtual void open_link(const std::string& fragment) = 0;
  // Any other board that had this file loses it.
  virtual void note_saved(const Board& board, const std::string& path) = 0;
  // The list of kept boards, or the room that they take, has changed.
  virtual void note_kept() = 0;
};

}  // namespace petri
