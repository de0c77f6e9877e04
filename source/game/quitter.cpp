#include "game/quitter.h"

#include <algorithm>

namespace petri {

void Quitter::request() {
  if (awaiting_ == Awaiting::Autosave) return;
  given_up_ids_.clear();
  saving_ = workspace_.boards();
  std::erase_if(saving_, [](const auto& board) { return !board->files.is_saving(); });
  if (saving_.empty()) return secure_drawings();
  const auto wait = [this] {
    awaiting_ = Awaiting::Save;
    needs_save_to_succeed_ = true;
  };
  if (std::ranges::none_of(saving_,
                           [](const auto& board) { return board->progress().has_value(); }))
    return wait();
  const auto stop = [this] {
    for (const auto& board : saving_) board->files.stop_saving();
    awaiting_ = Awaiting::Save;
    needs_save_to_succeed_ = false;
  };
  messages_.ask({"The board is still being saved.",
                 {{"Wait for it, then quit", wait}, {"Stop saving and quit", stop}}});
}

void Quitter::secure_drawings() {
  awaiting_ = Awaiting::Autosave;
  for (const std::shared_ptr<Board>& board : workspace_.boards()) {
    if (!board->has_work()) continue;
    if (board->frame().progress && !board->autosave.is_under_way() &&
        !board->changes.is_returning())
      board->runner.cancel();
    board->autosave.save_edits();
  }
  update(0);
}

void Quitter::update(double /*now_seconds*/) {
  const auto any_save = [this](bool (PatternFiles::*is)() const) {
    return std::ranges::any_of(saving_, [is](const auto& board) { return (board->files.*is)(); });
  };
  if (awaiting_ == Awaiting::Save && !any_save(&PatternFiles::is_saving)) {
    awaiting_ = Awaiting::Nothing;
    // Otherwise its message must be seen.
    const bool goes_on = !needs_save_to_succeed_ || !any_save(&PatternFiles::has_save_failed);
    saving_.clear();
    if (goes_on) return secure_drawings();
  }
  if (awaiting_ != Awaiting::Autosave) return;
  std::vector<std::shared_ptr<Board>> boards = workspace_.boards();
  std::erase_if(boards,
                [this](const auto& board) { return !board->has_work() || has_given_up(*board); });
  if (std::ranges::any_of(boards, [](const auto& board) { return board->autosave.is_under_way(); }))
    return;
  awaiting_ = Awaiting::Nothing;
  for (const std::shared_ptr<Board>& board : boards) {
    if (!board->autosave.is_safe()) return ask_about(*board);
  }
  host_.quit();
}

std::shared_ptr<Board> Quitter::awaited_board() const {
  if (!is_waiting()) return nullptr;
  for (const std::shared_ptr<Board>& board : workspace_.boards()) {
    if (board->progress()) return board;
  }
  return nullptr;
}

std::optional<Progress> Quitter::progress() const {
  const std::shared_ptr<Board> board = awaited_board();
  return board ? board->progress() : std::nullopt;
}

bool Quitter::escape(Escape kind) {
  const std::shared_ptr<Board> board = kind == Escape::LongWork ? awaited_board() : nullptr;
  return board && board->escape(kind);
}

void Quitter::ask_about(const Board& board) {
  workspace_.show_kept(board.autosave.stem());
  const auto give_up = [this, id = board.id()] {
    given_up_ids_.insert(id);
    awaiting_ = Awaiting::Autosave;
    update(0);
  };
  messages_.ask({"This board could not be autosaved, and what you drew on it is not saved.",
                 {{"Save it first", [this] { commands_.run("file.save"); }},
                  {"Quit without saving", give_up}}});
}

}  // namespace petri
