#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "game/workspace/board_maker.h"
#include "game/workspace/regroupings.h"
#include "storage/tab_file.h"

namespace petri {

struct TabInfo {
  std::string name;
  bool has_work = false;
};

// One tab of a new strip: one that there is, or else a new board, whose start has a setup.
struct TabWish {
  TabPointer tab;
  BoardStart start;
  std::function<void(Board&)> done;  // Not for a tab that has still not been read.
};

// Owns the boards. One is in front, and a new one never changes another. A reference to a board
// holds until the next update(). Unless it says so, nothing throws: a failure becomes a message.
class Workspace : public Part, public BoardOwner {
 public:
  // There is no board until one of the next three has given one.
  explicit Workspace(const ProgramParts& program);

  // For a plain start. From then on it keeps the tabs for the next, unless another game does. False
  // if none came back. Throws Cancelled, or an Error if a flag stands in the way.
  bool restore_tabs(const Checkpoint& checkpoint);
  // Throws an Error if the board cannot be made.
  void start_with(const BoardStart& start, Placement placement, const Checkpoint& checkpoint);
  // False, with a warning, if the link cannot be opened. Throws Cancelled.
  bool start_with_link(const std::string& fragment, const Checkpoint& checkpoint);

  Board& current() { return *shared_current(); }
  const Board& current() const { return *shared_current(); }
  const std::shared_ptr<Board>& shared_current() const {
    return stand_in_ ? stand_in_ : tabs_.front()->board;
  }
  // Hidden ones too, and those that are put away.
  std::vector<std::shared_ptr<Board>> boards() const;
  // That of the tab that has this file open, or else the one in front.
  Board& board_for_file(const std::string& path);
  PixelRect area() const { return tabs_.area(); }
  void set_area(PixelRect area);
  BoardSetup usual_setup() const;

  std::vector<TabInfo> tabs() const;
  std::size_t current_index() const;
  bool has_tab_in(BoardMode mode) const;
  // One that was closed comes back. False if there is none.
  bool show_tab_in(BoardMode mode);
  void show(std::size_t index);
  // So many tabs to the right, round and round.
  void show_next(int steps);
  void open(BoardOrder order) override;
  void open_empty_tab();
  void open_link(const std::string& fragment) override;
  // The fragment of the last link that was opened, or empty.
  const std::string& last_link() const { return last_link_; }
  // Opens that afresh, in place of the board in front.
  void restart_link();
  // Its work is kept. The last tab gives way to an empty board.
  void close(std::size_t index);
  bool can_reopen() const { return !closed_stems_.empty(); }
  void reopen();

  // Through the changes to the board in front, and then from one board to another.
  bool can_undo() const { return current().changes.can_undo() || can_go_back(); }
  bool can_redo() const { return current().changes.can_redo() || can_go_forward(); }
  void undo();
  void redo();
  // The mode's boards become ordinary ones. With `goes_back`, the board before them returns.
  void end_mode(BoardMode mode, bool goes_back);

  // While a script holds the tabs, any wish to open, show or close one is refused with this.
  static constexpr std::string_view why_held = "Not while a script is running; Esc stops it";
  void hold() { is_held_ = true; }
  bool is_held() const { return is_held_; }
  // The same, and if so it says why.
  bool refuses();
  const std::vector<TabPointer>& strip() const { return tabs_.strip(); }
  // For a tab that has no board yet.
  BoardOrder order_to_read(const Tab& tab) const;
  // Until release(), this board is current(), though it is in no tab and is never kept.
  void make_stand_in(const BoardStart& start);
  bool has_stand_in() const { return stand_in_ != nullptr; }
  // A new strip, as one thing to undo. The stress test's tab stays. If any board cannot be made,
  // nothing changes; otherwise it ends with release().
  void regroup(std::vector<TabWish> wishes, std::size_t front_index);
  // From regroup() until that succeeds, or until release().
  bool awaits_regrouping() const { return !tab_wishes_.empty(); }
  bool is_making() const { return maker_.tasks().is_busy(); }
  void release();

  // For the boards in the state folder. Null if this game does not have it.
  TabPointer find(const std::string& stem) const { return tabs_.find(stem); }
  bool is_in_tab(const std::string& stem) const { return tabs_.is_in_strip(find(stem)); }
  // False if there is no such board.
  bool show_kept(const std::string& stem, Placement placement = Placement::Beside);
  // Closes it, and removes its files.
  void discard(const TabPointer& tab);
  // Rises with each note_kept().
  std::uint64_t kept_changes() const { return kept_changes_; }
  void note_kept() override { ++kept_changes_; }
  void note_saved(const Board& board, const std::string& path) override;

  void update(double now_seconds) override;
  std::optional<double> due_seconds(double now_seconds) const override;
  std::optional<Progress> progress() const override;
  bool escape(Escape kind) override;
  void stop() override { current().stop(); }

  // These are Board's, for all of them.
  bool is_busy() const;
  void finish();
  void finish_for_exit(const Checkpoint& checkpoint);
  std::vector<std::string> save_now(const Checkpoint& checkpoint);

 private:
  using Action = std::function<void()>;

  BoardSetup setup_for(const BoardStart& start, Placement placement) const;
  std::shared_ptr<Board> board_of(const BoardMaker::Made& made, Placement placement);
  void add(BoardMaker::Made made, Placement placement);
  double bytes_beside(const TabPointer& tab) const;
  BoardOrder order_of_empty(Placement placement) const;
  BoardOrder order_of_link(const std::string& fragment, Placement placement);
  void show(const TabPointer& tab, const Action& done = {});
  void close(const TabPointer& tab, const Action& done);
  bool can_go_back() const { return regroupings_.can_undo() || tabs_.can_go_back(); }
  bool can_go_forward() const { return regroupings_.can_redo() || tabs_.can_go_forward(); }
  void go_back();
  void go_forward();
  void take_regrouped(std::size_t front_index, const std::vector<BoardMaker::Made>& made);
  void save_tab_list();

  ProgramParts program_;
  std::optional<TabFile> tab_file_;  // If this game is the one that keeps it.
  Tabs tabs_;
  Regroupings regroupings_{tabs_};
  bool is_held_ = false;
  std::shared_ptr<Board> stand_in_;
  std::vector<TabWish> tab_wishes_;  // While their boards are being made.
  BoardMaker maker_;
  std::vector<std::string> closed_stems_;
  std::vector<std::weak_ptr<Autosave>> claims_;  // Of the kept boards that have been asked for.
  std::string last_link_;
  std::uint64_t last_board_id_ = 0;
  std::uint64_t kept_changes_ = 0;
};

}  // namespace petri
