#include "game/quitter.h"

namespace petri {

void Quitter::request(bool is_slow) {
  if (awaiting_ == Awaiting::Autosave) return;
  if (!board_.files.is_saving()) return secure_drawing();
  const auto wait = [this] {
    awaiting_ = Awaiting::Save;
    needs_save_to_succeed_ = true;
  };
  if (!is_slow) return wait();
  const auto stop = [this] {
    board_.files.stop_saving();
    awaiting_ = Awaiting::Save;
    needs_save_to_succeed_ = false;
  };
  messages_.ask({"The board is still being saved.",
                 {{"Wait for it, then quit", wait}, {"Stop saving and quit", stop}}});
}

void Quitter::secure_drawing() {
  awaiting_ = Awaiting::Nothing;
  if (!board_.changes.has_unsaved_drawing()) return host_.quit();
  if (board_.frame().progress && !board_.autosave.is_under_way() && !board_.changes.is_returning())
    board_.runner.cancel();
  board_.autosave.save_drawings();
  awaiting_ = Awaiting::Autosave;
}

void Quitter::update() {
  if (awaiting_ == Awaiting::Save && !board_.files.is_saving()) {
    awaiting_ = Awaiting::Nothing;
    // Otherwise its message must be seen.
    if (!needs_save_to_succeed_ || !board_.files.has_save_failed()) secure_drawing();
  }
  if (awaiting_ != Awaiting::Autosave || board_.autosave.is_under_way()) return;
  awaiting_ = Awaiting::Nothing;
  if (board_.autosave.has_succeeded() || !board_.changes.has_unsaved_drawing()) return host_.quit();
  const auto give_up = [this] {
    has_given_up_drawing_ = true;
    host_.quit();
  };
  messages_.ask({"This board could not be autosaved, and what you drew on it is not saved.",
                 {{"Save it first", [this] { commands_.run("file.save"); }},
                  {"Quit without saving", give_up}}});
}

}  // namespace petri
