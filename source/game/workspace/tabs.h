#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "game/board/board.h"

namespace petri {

// A board, in the strip or put away, and how undo and redo lead to others.
struct Tab {
  // One that was brought back from the last game is read when it is first shown. Until then it has
  // only these two, and no board.
  KeptBoard kept;
  std::shared_ptr<Autosave> autosave;
  std::shared_ptr<Board> board;

  Placement placement = Placement::Beside;
  std::weak_ptr<Tab> opened_from;  // It was in front when this one came.
  std::weak_ptr<Tab> replaced;     // It had this one's place in the strip.
  std::uint64_t actions_at_opening = 0;
  // The one that undo has left for this, and this one's counts at that moment.
  std::weak_ptr<Tab> undone;
  BoardChanges::Counts counts_at_undo;
  std::uint64_t shown_order = 0;
  bool is_forgotten = false;  // Nothing leads to it any more.

  const std::string& stem() const { return board ? board->autosave.stem() : kept.stem; }
  bool has_work() const { return board ? board->has_work() : kept.has_work; }
  BoardMode mode() const { return board ? board->mode() : BoardMode::None; }
  // Empty if it has none.
  std::string name() const;
};
using TabPointer = std::shared_ptr<Tab>;

// The order of the tabs, which is in front, and the boards that have been put away. No board is
// destroyed except by drop_spare(), so one may replace itself.
class Tabs {
 public:
  Tabs(const ProgramParts& program, PixelRect area) : program_(program), area_(area) {}

  const std::vector<TabPointer>& strip() const { return strip_; }
  // Null only until the first is shown.
  const TabPointer& front() const { return front_; }
  // Those in the strip, and then those that are put away.
  std::vector<TabPointer> all() const;
  // Of those in the strip that suit, leaving out the stress test's. Null if there is none.
  TabPointer last_board_shown(const std::function<bool(const Tab&)>& suits = {}) const;
  TabPointer find(const std::string& stem) const;
  bool is_in_strip(const TabPointer& tab) const;

  PixelRect area() const { return area_; }
  void set_area(PixelRect area);

  // The tab whose place a new board would take, or null.
  TabPointer place_for(Placement placement) const;
  // Except for Placement::Behind, the tab must have its board. Undo then leads back from it.
  void place(const TabPointer& tab, Placement placement);
  // The player's own choice of a tab that has its board. One that was put away comes back.
  void show(const TabPointer& tab);
  // One that is not in front.
  void close(const TabPointer& tab);
  // These, in this order, take the place of the whole strip. `front` is one, and has its board.
  void arrange(const std::vector<TabPointer>& strip, const TabPointer& front);

  bool can_go_back() const { return way_back() != nullptr; }
  // Whether the player has done nothing to the board since then, whatever its history holds.
  bool is_back_next() const;
  // To the board that was in front before this one came. False if it is gone.
  bool go_back();
  // Whether that can be undone in turn, and whether no change of this board's is to be redone
  // first.
  bool can_go_forward() const;
  bool is_forward_next() const;
  void go_forward();

  // Destroys the oldest boards that are put away, beyond what undo may keep, but never one whose
  // work is not on the disk, nor one that `must_stay`.
  void drop_spare(const std::function<bool(const TabPointer&)>& must_stay);

 private:
  TabPointer way_back() const;
  void take_place(const TabPointer& tab, const TabPointer& of);
  void bring_to_front(const TabPointer& tab);
  void put_away(const TabPointer& tab);

  ProgramParts program_;
  PixelRect area_;
  std::vector<TabPointer> strip_;
  std::deque<TabPointer> away_;  // Oldest first.
  TabPointer front_;
  std::uint64_t shown_count_ = 0;
};

}  // namespace petri
