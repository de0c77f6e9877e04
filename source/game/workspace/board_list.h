#pragma once

#include <string>
#include <vector>

#include "game/workspace/workspace.h"

namespace petri {

// "Your boards": all that are kept in the state folder, by this game or any other. It makes room by
// removing those that were only looked at, and asks when work alone has filled the budget.
class BoardList : public Part {
 public:
  BoardList(Workspace& workspace, const ProgramParts& program);

  // Those with work first, and each kind newest first. It reads the folder.
  std::vector<KeptBoard> list() const;
  // Rises when list() should be asked again.
  std::uint64_t changes() const { return workspace_.kept_changes() + prunings_; }
  bool is_open(const KeptBoard& board) const { return workspace_.is_in_tab(board.stem); }

  // These throw an Error, also if the board is another game's to change.
  void open(const KeptBoard& board);
  // A board with a name of the player's is work.
  void rename(const KeptBoard& board, const std::string& name);
  void remove(const KeptBoard& board);

  void update(double now_seconds) override;
  std::optional<double> due_seconds(double now_seconds) const override;

 private:
  bool is_pruning_due() const { return pruned_changes_ != workspace_.kept_changes(); }
  void ask_about(double work_bytes);

  Workspace& workspace_;
  Host& host_;
  Messages& messages_;
  std::string folder_;
  double budget_bytes_;
  std::optional<std::uint64_t> pruned_changes_;
  double next_pruning_seconds_ = 0;
  std::uint64_t prunings_ = 0;
  bool has_asked_ = false;
  SerialQueue queue_;
};

}  // namespace petri
