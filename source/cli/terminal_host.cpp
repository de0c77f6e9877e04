#include "cli/terminal_host.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/os/paths.h"
#include "base/text.h"
#include "formats/spoken_list.h"

namespace petri {
namespace {

bool is_event(const std::string& answer) {
  constexpr std::array words{"key ", "kup ", "click ", "mup ", "zoomin ", "zoomout ", "file "};
  return std::ranges::any_of(words, [&](const char* word) { return answer.starts_with(word); });
}

}  // namespace

TerminalHost::TerminalHost(NewBoard board, const std::vector<std::string>& answers,
                           Console& console, Echo echo, Finish finish)
    : board_(std::move(board)),
      answers_(answers.begin(), answers.end()),
      console_(console),
      echo_(echo),
      finish_(std::move(finish)) {}

FirstBoard TerminalHost::board_of(std::size_t /*origin*/, const Checkpoint& /*checkpoint*/) {
  return {board_};
}

void TerminalHost::say(const std::string& text, bool /*is_error*/) {
  constexpr std::size_t most_kept_bytes = 16 << 20;
  if (trimmed(text).empty()) return;
  if (echo_ == Echo::Output) console_.print(text + "\n");
  if (echo_ == Echo::StandardError) console_.complain(text);
  messages_.push_back(text);
  message_bytes_ += sizeof(std::string) + text.size();
  while (message_bytes_ > most_kept_bytes) {
    message_bytes_ -= sizeof(std::string) + messages_.front().size();
    messages_.pop_front();
  }
}

std::string TerminalHost::take_answer(std::string_view request) {
  if (answers_.empty())
    throw Error(fmt::format("the script asks {}; give the answer with --answer", request));
  std::string answer = std::move(answers_.front());
  answers_.pop_front();
  return answer;
}

std::optional<std::string> TerminalHost::ask(const ScriptQuestion& question,
                                             const Checkpoint& /*checkpoint*/) {
  using enum ScriptQuestion::Kind;
  if (question.kind == Notice) {
    say(question.text, false);
    return "";
  }
  const std::string& words = question.text.empty() ? question.title : question.text;
  const std::string answer =
      take_answer(words.empty() ? "for a path" : fmt::format("'{}'", trimmed(words)));
  if (question.kind == Text || (question.kind != Choice && answer.empty())) return answer;
  if (question.kind != Choice) return full_path(answer);
  for (const std::string& choice : question.choices) {
    if (lower_case(choice) == lower_case(answer)) return choice;
  }
  if (question.can_cancel && lower_case(answer) == lower_case(question.cancel_label))
    return std::nullopt;
  throw Error(
      fmt::format("--answer: expected {}, not '{}'", spoken_list(question.choices, "or"), answer));
}

std::string TerminalHost::clipboard_text(const Checkpoint& /*checkpoint*/) {
  if (!clipboard_) clipboard_ = take_answer("for the clipboard's text");
  return *clipboard_;
}

// A script that follows the pointer does so between events, so each is followed by none.
std::string TerminalHost::next_event() {
  if (std::exchange(has_just_had_event_, false)) return {};
  if (answers_.empty() || !is_event(answers_.front())) {
    constexpr double patience_seconds = 3;
    if (!waiting_) waiting_.emplace();
    if (waiting_->seconds() > patience_seconds && !std::exchange(has_warned_of_waiting_, true))
      console_.warn(
          "the script may be waiting for a key or a click, which --answer can give; Ctrl+C stops "
          "it");
    return {};
  }
  std::string event = take_answer("");
  has_just_had_event_ = true;
  if (const std::vector<std::string_view> words = split(event, " ");
      words[0] == "click" && words.size() > 2) {
    pointer_ = {parse_number<std::int64_t>(words[1]).value_or(0),
                parse_number<std::int64_t>(words[2]).value_or(0)};
  }
  return event;
}

}  // namespace petri
