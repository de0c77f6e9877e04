#include "game/scripts/scripts.h"

#include <fmt/format.h>

#include <chrono>
#include <thread>
#include <utility>

#include "base/os/paths.h"
#include "base/text.h"
#include "game/study/stress_tab.h"

namespace petri {

bool Scripts::can_start() {
  if (!can_run_scripts()) {
    program_.messages.warn({"Lua scripts run in Petri for the desktop, not in a browser"});
    return false;
  }
  if (workspace_.current().mode() == BoardMode::Stress) {
    program_.messages.say(std::string(StressTab::why_no_board));
    return false;
  }
  return !workspace_.refuses();
}

void Scripts::offer(const std::string& path) {
  if (can_start()) offered_ = Script{full_path(path)};
}

void Scripts::ask_about(const Script& script) {
  program_.messages.ask(
      {fmt::format("Run the script {}? It may change any of your tabs, and one undo takes that "
                   "back. It cannot start programs, and it reads only its own folder, your "
                   "patterns and rules, and files that you pick.",
                   script.name()),
       {{"Run", [this, script] { run(script); }}}});
}

void Scripts::run(Script script) {
  if (turn_ || !can_start()) return;
  program_.host.close_front_panel();
  workspace_.end_mode(BoardMode::Tour, false);
  workspace_.end_mode(BoardMode::Ambient, false);
  Board& board = workspace_.current();
  board.end_gesture();
  board.pointer.hide_cursor();
  turn_.emplace(Turn{std::move(script), {workspace_, program_.preferences, commands_}});
  pause_board();
  is_last_word_wanted_ = false;
}

void Scripts::pause_board() {
  Playback& playback = workspace_.current().playback;
  if (!playback.is_meant_to_play()) return;
  turn_->paused = workspace_.shared_current();
  playback.set_playing(false);
}

void Scripts::update(double /*now_seconds*/) {
  // A pattern that was dropped with it would take the question away as it opened.
  if (offered_ && !workspace_.is_busy()) ask_about(*std::exchange(offered_, std::nullopt));
  if (!turn_) return;
  if (running() == nullptr) {
    pause_board();  // One that was on its way may have come to the front.
    if (workspace_.is_busy()) return;
    if (!can_start()) return end({ScriptEnding::Kind::Stopped});
    workspace_.hold();
    if (const std::optional<Failure> failure = failure_of([this] {
          turn_->running = std::make_unique<RunningScript>(turn_->script, workspace_, program_);
        }))
      return end({ScriptEnding::Kind::Failed, failure->text_for_player()});
  }
  for (const std::string& event : running()->update()) turn_->input.take_back(event);
  const Board& front = *workspace_.strip()[workspace_.current_index()]->board;
  if (const std::optional<ScriptEnding> ending = running()->ending();
      ending && !workspace_.is_making() && !front.changes.is_changing())
    end(*ending);
}

void Scripts::end(const ScriptEnding& ending) {
  const std::string script = name();
  const ScriptLine last = line();
  const bool has_changed =
      running() != nullptr && running()->has_changed_boards() && !workspace_.awaits_regrouping();
  const std::shared_ptr<Board> paused = turn_->paused.lock();
  turn_.reset();
  workspace_.release();
  workspace_.current().end_gesture();  // Any drag was a pan, and its release would not end that.
  if (paused && !has_changed) paused->playback.set_playing(true);

  const std::string_view way_back = has_changed ? "; undo takes back what it did" : "";
  if (ending.kind == ScriptEnding::Kind::Failed) {
    say_lastingly(ending.error + std::string(way_back), Message::Kind::Error);
  } else if (ending.kind == ScriptEnding::Kind::Stopped) {
    program_.messages.say(fmt::format("Stopped {}{}", script, way_back));
  } else if (trimmed(last.text).empty()) {
    program_.messages.say(script + " has finished");
  } else {
    say_lastingly(last.text, last.is_error ? Message::Kind::Warning : Message::Kind::Info);
  }
}

// Until Esc, the next change to the board, a panel, another tab or another script.
void Scripts::say_lastingly(std::string text, Message::Kind kind) {
  const auto actions = [this] { return workspace_.current().changes.counts().actions; };
  is_last_word_wanted_ = true;
  program_.messages.show({.kind = kind,
                          .text = std::move(text),
                          .holds =
                              [=, this, then = actions()] {
                                return is_last_word_wanted_ && actions() == then &&
                                       !program_.host.has_front_panel();
                              },
                          .stays = true,
                          .topic = "script"});
}

std::optional<double> Scripts::due_seconds(double now_seconds) const {
  constexpr double poll_seconds = 0.01;
  const bool is_waiting =
      offered_ ||
      (turn_ && (running() == nullptr || running()->is_waiting() || running()->ending()));
  return is_waiting ? std::optional(now_seconds + poll_seconds) : std::nullopt;
}

bool Scripts::escape(Escape kind) {
  if (kind != Escape::LongWork) return false;
  is_last_word_wanted_ = false;
  if (!turn_) return false;
  running() != nullptr ? running()->stop() : end({ScriptEnding::Kind::Stopped});
  return true;
}

void Scripts::stop() {
  escape(Escape::LongWork);
  while (turn_) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    const double now_seconds = program_.options.clock();
    program_.messages.report_errors([&] { workspace_.update(now_seconds); });
    program_.messages.report_errors([&] { update(now_seconds); });
  }
  is_last_word_wanted_ = false;
}

const ScriptQuestion* Scripts::question() const {
  return running() != nullptr ? running()->question() : nullptr;
}

void Scripts::answer(std::optional<std::string> text) {
  if (running() != nullptr) running()->answer(std::move(text));
}

bool Scripts::take(const Input& input) {
  return turn_ && turn_->input.take(input, running() != nullptr ? running()->listener() : nullptr);
}

bool Scripts::take_drop(const std::string& path) {
  if (ScriptLink* const listener = running() != nullptr ? running()->listener() : nullptr) {
    listener->add_event("file " + full_path(path));
    return true;
  }
  if (!is_script_path(path)) return workspace_.refuses();
  offer(path);
  return true;
}

}  // namespace petri
