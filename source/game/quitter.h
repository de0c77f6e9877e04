#pragma once

#include <set>

#include "game/commands/command_runner.h"
#include "game/workspace/workspace.h"

namespace petri {

// Takes a wish to quit as far as Host::quit, and asks first if a save or a drawing would be lost.
class Quitter : public Part {
 public:
  Quitter(Host& host, Messages& messages, CommandRunner& commands, Workspace& workspace)
      : host_(host), messages_(messages), commands_(commands), workspace_(workspace) {}

  void request();
  void update(double now_seconds) override;
  bool is_waiting() const { return awaiting_ != Awaiting::Nothing; }

  // A hidden board's save may be what it waits for.
  std::optional<Progress> progress() const override;
  bool escape(Escape kind) override;

  // Whether the player chose to quit without saving it.
  bool has_given_up(const Board& board) const { return given_up_ids_.contains(board.id()); }

 private:
  enum class Awaiting { Nothing, Save, Autosave };

  std::shared_ptr<Board> awaited_board() const;
  void secure_drawings();
  void ask_about(const Board& board);

  Host& host_;
  Messages& messages_;
  CommandRunner& commands_;
  Workspace& workspace_;
  Awaiting awaiting_ = Awaiting::Nothing;
  std::vector<std::shared_ptr<Board>> saving_;  // Those whose saves are waited for.
  bool needs_save_to_succeed_ = false;
  std::set<std::uint64_t> given_up_ids_;
};

}  // namespace petri
