#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/clock.h"
#include "base/failure.h"
#include "game/host_traits.h"
#include "game/part.h"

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
  // Otherwise one with `holds` goes when another board comes to the front.
  bool outlasts_board = false;
  bool stays = false;      // Then it does not fade with time.
  std::string_view topic;  // If set, it replaces any other on this topic.
  double opacity = 1;
  std::string text_for_thumbs;  // If `text` speaks of clicks or keys, what a phone says instead.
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
class Messages : public Part {
 public:
  // All that it says has been through without_unseen_folders.
  explicit Messages(Clock clock, HostTraits traits = {})
      : clock_(std::move(clock)), traits_(std::move(traits)) {}

  // An Info line replaces the one before it. The others stay longer, and pile up.
  void say(std::string text, Message::Kind kind = Message::Kind::Info);
  void show(Message message);
  void warn(const std::vector<std::string>& warnings);
  void report(const Failure& failure);
  // Runs `action`, and reports what it throws.
  void report_errors(const std::function<void()>& action);

  void clear() { lines_.clear(); }
  // For an Info line that has turned out to be untrue.
  void withdraw_info();

  // A question, and a message's `holds`, may refer to a board, and so must not outlive it. They go
  // when the board in front changes, and are not taken from an `action` of any other.
  void set_front_board(std::uint64_t board_id);
  void as_board(std::uint64_t board_id, const std::function<void()>& action);

  void update(double now_seconds) override;
  // When visible() next changes, which is now while a line fades.
  std::optional<double> due_seconds(double now_seconds) const override;
  bool escape(Escape kind) override { return kind == Escape::Dialog && dismiss_question(); }

  // Oldest first.
  std::vector<Message> visible() const;

  void ask(Question question);
  const std::optional<Question>& question() const { return question_; }
  void answer(std::size_t choice);
  // False if there was no question.
  bool dismiss_question();

 private:
  struct Line {
    Message message;
    double end_seconds = 0;
  };

  bool is_from_behind() const {
    return acting_board_id_.value_or(front_board_id_) != front_board_id_;
  }

  Clock clock_;
  HostTraits traits_;
  std::vector<Line> lines_;
  std::optional<Question> question_;
  std::uint64_t front_board_id_ = 0;
  std::optional<std::uint64_t> acting_board_id_;
};

}  // namespace petri
