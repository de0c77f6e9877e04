#pragma once

#include <cstdint>
#include <memory>
#include <optional>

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
    std::optional<NewBoard> small_board;  // Still to be saved, in the background.
    // If the whole of a huge board was written: the time that took, and the file's size.
    double seconds = 0;
    double bytes = 0;
    bool is_whole = true;  // Or else only the drawings are safe.
  };

  // `restored` is what the game's own huge autosave holds, if it has just been restored.
  AutosaveWriter(Autosave& autosave, const std::shared_ptr<const StoredBoard>& restored)
      : autosave_(autosave), restored_(restored) {}

  Outcome keep(Document& document, Need need, std::uint64_t ticket, const Checkpoint& checkpoint);

 private:
  // What the huge autosave holds.
  struct Kept {
    EditLog edit_log;
    BigCount cells_generation;
    BigCount last_generation;  // Of its last drawing, or else of its cells.
  };

  void adopt_restored(const EditLog& edit_log);
  bool add_drawings(const Kept& base, const Document& document, Need need,
                    const std::function<void()>& write_base);

  Autosave& autosave_;
  std::weak_ptr<const StoredBoard> restored_;
  std::optional<Kept> kept_;
};

}  // namespace petri
