#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "game/board/editing/board_changes.h"
#include "session/document.h"
#include "storage/autosave.h"

namespace petri {

// Brings the autosave up to date with a Document by the cheapest way that will do. It is used on
// the simulation thread, since a huge board is written straight from its engine.
class AutosaveWriter {
 public:
  enum class Need {
    Drawings,   // Restoring may have to run the board from one to the next.
    Everything  // The board as it is now.
  };

  struct Outcome {
    // Still to be saved, in the background.
    std::optional<NewBoard> small_board;
    std::optional<World> last_edit;
    Autosave::Ticket ticket;
    bool has_new_last_edit = false;
    // If the whole of a huge board was written: the time that took, and the file's size.
    double seconds = 0;
    double bytes = 0;
    bool is_whole = true;          // Or else only the drawings are safe.
    bool is_unchanged = false;     // Whether the file was left as it was.
    std::uint64_t drawing_id = 0;  // The last that the file has.
    BigCount generation;           // Of the board.
  };

  struct Request {
    Need need = Need::Everything;
    std::uint64_t number = 0;  // See Autosave::Ticket.
    BoardChanges::Counts counts;
  };

  AutosaveWriter(std::shared_ptr<Autosave> autosave, const BoardStart& start);

  // Going back in time takes no drawing away, as undo does. So while the board is at a moment
  // before the last drawing in the file, the file stays as it is.
  Outcome keep(Document& document, const Request& request, const Checkpoint& checkpoint);

  // For when the board is about to take another course. If it is at such a moment, the file must
  // become a board of its own. That is done here for a huge one; a small one may not be written
  // yet.
  enum class Split { Needless, Done, ToDo };
  Split split_if_behind(const Document& document);

 private:
  // What the huge autosave holds.
  struct Kept {
    EditLog edit_log;
    BigCount cells_generation;
    BigCount last_generation;  // Of its last drawing, or else of its cells.
  };

  bool has_new_last_edit(const Document& document, const Request& request) const;
  Outcome write(Document& document, Need need, Autosave::Ticket ticket,
                const Checkpoint& checkpoint);
  void adopt_restored(const EditLog& edit_log);
  bool add_drawings(const Kept& base, const Document& document, Need need, Autosave::Ticket ticket,
                    const std::function<void()>& write_base);

  std::shared_ptr<Autosave> autosave_;
  std::weak_ptr<const StoredBoard> restored_;
  std::optional<Kept> kept_;
  // As of the last save.
  std::uint64_t drawing_id_ = 0;
  BoardChanges::Counts counts_;
  PatternInfo info_;
  // Which edit the file rewinds to.
  std::uint64_t last_edit_number_ = 0;
  BigCount last_edit_generation_;
};

}  // namespace petri
