#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "game/workspace/tabs.h"

namespace petri {

// Changes to the whole strip at once, as a script makes them. Each is one thing to undo, from the
// tab that it left in front or from any that it added, after what has been done to that board
// since. Tabs that the player has opened or closed meanwhile stay so.
class Regroupings {
 public:
  explicit Regroupings(Tabs& tabs) : tabs_(tabs) {}

  // See Tabs::arrange.
  void make(const std::vector<TabPointer>& strip, const TabPointer& front);

  // These go by the tab in front. One is next if no change of that board's own comes first.
  bool can_undo() const { return index_to_undo().has_value(); }
  bool is_undo_next() const;
  void undo();
  bool can_redo() const;
  bool is_redo_next() const;
  void redo();
  // For when another board is about to follow the one in front.
  void forget_redo();

  // Whether the latest undo or redo would bring it back.
  bool needs(const TabPointer& tab) const;

 private:
  struct Strip {
    std::vector<std::weak_ptr<Tab>> tabs;
    std::weak_ptr<Tab> front;

    bool has(const TabPointer& tab) const;
  };
  struct Regrouping {
    Strip before;
    Strip after;
    std::int64_t front_depth = 0;         // That of `after.front`, at the time.
    BoardChanges::Counts counts_at_undo;  // Those of `before.front`.
  };

  Strip present() const;
  const BoardChanges::Counts& front_counts() const;
  std::optional<std::size_t> index_to_undo() const;
  void go(const Strip& from, const Strip& to);

  Tabs& tabs_;
  // The latest is last in both.
  std::vector<Regrouping> done_;
  std::vector<Regrouping> undone_;
};

}  // namespace petri
