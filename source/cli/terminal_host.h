#pragma once

#include <deque>
#include <functional>
#include <string>

#include "cli/console.h"
#include "scripting/script_host.h"

namespace petri {

// What a script has in place of a window: one board, answers from flags, and a clipboard of its
// own.
class TerminalHost final : public ScriptHost {
 public:
  using Finish = std::function<void(ScriptBoard& board, const ScriptEnding& ending)>;
  // Where messages go as they come, beside being kept.
  enum class Echo { Nowhere, Output, StandardError };

  TerminalHost(NewBoard board, const std::vector<std::string>& answers, Console& console, Echo echo,
               Finish finish);

  // The latest, if there were very many.
  const std::deque<std::string>& messages() const { return messages_; }
  const std::deque<std::string>& unused_answers() const { return answers_; }

  FirstBoard board_of(std::size_t origin, const Checkpoint& checkpoint) override;
  void say(const std::string& text, bool is_error) override;
  std::optional<std::string> ask(const ScriptQuestion& question,
                                 const Checkpoint& checkpoint) override;
  std::string clipboard_text(const Checkpoint& checkpoint) override;
  void set_clipboard_text(std::string text) override { clipboard_ = std::move(text); }
  std::string next_event() override;
  std::optional<CellPoint> pointer_cell() override { return pointer_; }
  void finish(Layers& layers, const ScriptEnding& ending) override {
    finish_(*layers.current().board, ending);
  }

 private:
  std::string take_answer(std::string_view request);

  NewBoard board_;
  std::deque<std::string> answers_;
  Console& console_;
  Echo echo_;
  Finish finish_;
  std::deque<std::string> messages_;
  std::size_t message_bytes_ = 0;
  std::optional<std::string> clipboard_;
  std::optional<CellPoint> pointer_;
  std::optional<Stopwatch> waiting_;  // For an event.
  bool has_warned_of_waiting_ = false;
  bool has_just_had_event_ = false;
};

}  // namespace petri
