#pragma once

#include <memory>

#include "life/new_board.h"
#include "session/reshaping.h"

namespace petri {

// A small board as it was just after its last change. The copy is put off until the board is about
// to move on, so a row of edits costs one. It is a value, and its copies share the cells.
class LastEdit {
 public:
  // One that never keeps anything.
  LastEdit() = default;
  // For a board that has just been made. It keeps no copy that would take more than `max_bytes`.
  explicit LastEdit(double max_bytes) : max_bytes_(max_bytes), is_due_(max_bytes > 0) {}

  // The board has run since it was `world`, whose bytes count as another's. That is kept only if
  // its cells are in memory.
  void set_earlier(const WorldRecipe& world);
  void note_change() { *this = LastEdit(max_bytes_); }
  // Before each generation or refit.
  void keep(Engine& engine, const CutOff& cut_off) {
    if (is_due_) copy(engine, cut_off);
  }
  // It takes the new size if its cells fit that, as a rewind does.
  void refit(const Topology& topology);

  // Null if the board was too large, or has not been copied yet.
  const World* world() const;
  // None if `other` holds the same copy.
  double bytes_beside(const LastEdit& other) const { return board_ == other.board_ ? 0 : bytes_; }

 private:
  void copy(Engine& engine, const CutOff& cut_off);

  double max_bytes_ = 0;
  bool is_due_ = false;
  std::shared_ptr<const CutBoard> board_;
  std::shared_ptr<const World> refitted_;
  double bytes_ = 0;
};

}  // namespace petri
