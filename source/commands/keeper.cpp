#include "commands/keeper.h"

#include <algorithm>
#include <utility>

namespace petri {
namespace {

constexpr double autosave_seconds_after_edit = 1;
constexpr double autosave_seconds_after_step = 5;
constexpr const char* too_large_to_autosave =
    "This board is too large to autosave; save it yourself if you want to keep it";

}  // namespace

Keeper::Keeper(Autosave& autosave, Runner& runner, Messages& messages, const BoardChanges& board,
               const Navigator& navigator)
    : autosave_(autosave),
      runner_(runner),
      messages_(messages),
      board_(board),
      navigator_(navigator),
      saved_revision_(runner.frame().revision),
      saved_edit_count_(runner.frame().edit_count) {}

bool Keeper::would_lose_drawing() const {
  return board_.has_unsaved_drawing() && (is_too_large() || refused_ || !autosave_.flush());
}

void Keeper::update(double now_seconds) {
  while (auto problem = autosave_.take_problem()) {
    messages_.say(std::move(*problem), Message::Kind::Error);
  }
  const bool too_large = is_too_large() || refused_;
  if (!std::exchange(said_too_large_, too_large) && too_large) {
    messages_.say(too_large_to_autosave, Message::Kind::Warning);
  }
  if (check_due_ && now_seconds >= *check_due_) check_due_.reset();

  const Frame& frame = runner_.frame();
  if (frame.revision == saved_revision_ || is_too_large()) {
    save_due_.reset();
    return;
  }
  const bool edited = frame.edit_count != saved_edit_count_;
  const double due =
      now_seconds + (edited ? autosave_seconds_after_edit : autosave_seconds_after_step);
  save_due_ = std::min(save_due_.value_or(due), due);
  if (now_seconds < *save_due_) return;
  request_save();
  check_due_ = now_seconds + 1;
}

std::vector<std::string> Keeper::save_now() {
  // Whatever stopped the last save, such as a full disk, may have been put right.
  const bool is_stale =
      runner_.frame().revision != saved_revision_ || refused_ || !autosave_.flush();
  if (is_stale && !is_too_large()) request_save();
  runner_.finish();
  autosave_.flush();
  std::vector<std::string> problems;
  while (auto problem = autosave_.take_problem()) problems.push_back(std::move(*problem));
  return problems;
}

void Keeper::request_save() {
  save_due_.reset();
  saved_revision_ = runner_.frame().revision;
  saved_edit_count_ = runner_.frame().edit_count;
  runner_.ask(
      "Autosaving",
      [](Document& document, const Checkpoint&) {
        // A far larger board may have been opened since the frame was made.
        if (!Autosave::can_hold(document.snapshot_bytes())) return std::optional<SavedGame>();
        return std::optional(SavedGame{document.snapshot(), document.info()});
      },
      [this](std::optional<SavedGame> game) {
        if (!game) return;
        game->seed = board_.seed();
        game->fits_window = navigator_.fits_window(game->world.topology);
        refused_ = !autosave_.save(std::move(*game));
      },
      [this](const std::string& failure) {
        // If Esc stopped it along with other long work, it is tried again.
        refused_ = failure != Cancelled().what();
        if (!refused_) --saved_revision_;
      });
}

}  // namespace petri
