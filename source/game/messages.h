#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/clock.h"
#include "base/failure.h"

namespace petri {

struct Message {
  enum class Kind { Info, Warning, Error, Hint };

  // A button on the message.
  struct Offer {
    std::string_view label;
    std::string_view command;
  };

  Kind kind = Kind::Info;
  std::string text;
  std::vector<Offer> offers;
  // If set, the message is withdrawn once this is false.
  std::function<bool()> holds;
  bool stays = false;  // Then it does not fade with time.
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
  // A file in one of `unseen_folders`, which the player does not know of, goes by its name alone.
  explicit Messages(Clock clock, std::vector<std::string> unseen_folders = {})
      : clock_(std::move(clock)), unseen_folders_(std::move(unseen_folders)) {}

  // An Info line replaces the one before it. The others stay longer, and pile up.
  void say(std::string text, Message::Kind kind = Message::Kind::Info);
  void show(Message message);
  void warn(const std::vector<std::string>& warnings);
  void report(const Failure& failure);
  // Runs `action`, and reports what it throws.
  void report_errors(const std::function<void()>& action);

  void clear() { lines_.clear(); }
  void withdraw_outdated();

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
  std::vector<std::string> unseen_folders_;
  std::vector<Line> lines_;
  std::optional<Question> question_;
};

}  // namespace petri
