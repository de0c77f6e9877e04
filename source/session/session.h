#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "session/history/history.h"

namespace petri {

// One board, with no thread and no window. Whatever fails throws an Error and keeps the board.
class Session {
 public:
  Session(const NewBoard& board, const EngineOptions& engine, const HistoryOptions& history = {},
          const Checkpoint& checkpoint = {})
      : history_(board, engine, history, checkpoint) {}

  // For looking at the board. It is changed only through the Session.
  Document& document() { return history_.document(); }
  const Document& document() const { return history_.document(); }
  // For what leaves the board at the moment where it is, such as telling of a save.
  History& history() { return history_; }

  // Rises whenever the board changes in any way, a generation included.
  std::uint64_t revision() const { return revision_; }
  // Rises with each change but a refit, and with each undo and redo.
  std::uint64_t edit_count() const { return edit_count_; }

  // Advances until done or the checkpoint says otherwise. False if the board has died instead.
  bool advance(const BigCount& generations, const Checkpoint& checkpoint = {},
               const Skipping& skipping = {});

  // Both are false, and leave nothing to undo, if they would change nothing.
  bool change(const Change& change, const Checkpoint& checkpoint = {});
  // For a Session with no history, and many small edits. After a MemoryError it may be half done.
  void paint(const Edit& edit);
  // Only a board that fits the window takes it. If it would harm a cell, the board only grows.
  bool refit(CellSize size, const Checkpoint& checkpoint = {});

  // Opens or closes a pour. See History::change.
  void pour(const Edit& edit, std::uint64_t pour_id, const Checkpoint& checkpoint = {});

  // See History for these.
  void undo(const Checkpoint& checkpoint = {});
  void redo(const Checkpoint& checkpoint = {});
  void rewind(const Checkpoint& checkpoint = {});
  void approach(const BigCount& generation, const Checkpoint& checkpoint = {});
  void recover_on_cpu(const Checkpoint& checkpoint = {});
  // It is nothing to undo.
  void set_engine(const EngineType* type, const Checkpoint& checkpoint = {});
  // Another board altogether. It has no past, and keeps none.
  void start_over(const NewBoard& board, const Checkpoint& checkpoint = {});

  // See save_pattern_or_snapshot. `generation` is later than the board's if that has died. The
  // engine's memory is let go as early as it can be, so the Session is then fit only to discard.
  std::vector<std::string> save_and_close(const std::string& path, const BigCount& generation,
                                          const Checkpoint& checkpoint = {});

 private:
  History history_;
  std::uint64_t revision_ = 1;
  std::uint64_t edit_count_ = 0;
};

}  // namespace petri
