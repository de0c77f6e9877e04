#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.h"

namespace petri {

struct Message {
  enum class Kind { Info, Warning, Error, Hint };

  Kind kind = Kind::Info;
  std::string text;
  double opacity = 1;
};

// Something that the player must decide. Every question can also be dismissed, which does nothing.
struct Question {
  struct Choice {
    std::string label;
    std::function<void()> act;
  };

  std::string text;
  std::vector<Choice> choices;  // The first is the default.
};

// What the game has to say: lines that fade by themselves, and at most one question.
class Messages {
 public:
  explicit Messages(Clock clock) : clock_(std::move(clock)) {}

  // An Info line replaces the one before it. The others stay longer, and pile up.
  void say(std::string text, Message::Kind kind = Message::Kind::Info);
  void warn(const std::vector<std::string>& warnings);
  // Runs `action`, and shows an Error that it throws.
  void report_errors(const std::function<void()>& action);

  void clear() { lines_.clear(); }

  // Oldest first.
  std::vector<Message> visible() const;
  // Until visible() next changes: 0 while a line fades, and nothing if there are none.
  std::optional<double> seconds_until_change() const;

  void ask(Question question) { question_ = std::move(question); }
  const std::optional<Question>& question() const { return question_; }
  void answer(std::size_t choice);
  // False if there was no question.
  bool dismiss_question();

 private:
  struct Line {
    Message message;
    double end_seconds = 0;
  };

  Clock clock_;
  std::vector<Line> lines_;
  std::optional<Question> question_;
};

}  // namespace petri
