#include "game/messages.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "game/unseen_folders.h"

namespace petri {
namespace {

constexpr std::size_t max_message_lines = 5;
constexpr double fade_seconds = 0.6;

double seconds_to_show(const Message& message) {
  if (message.stays) return std::numeric_limits<double>::infinity();
  if (!message.offers.empty()) return 15;
  constexpr double characters_read_a_second = 30;
  const double base = message.kind == Message::Kind::Info ? 2 : 6;
  return base + std::min(6.0, static_cast<double>(message.text.size()) / characters_read_a_second);
}

bool is_bound_to_board(const Message& message) {
  return message.holds && !message.outlasts_board;
}

}  // namespace

void Messages::say(std::string text, Message::Kind kind) {
  show({kind, std::move(text)});
}

void Messages::show(Message message) {
  if (is_bound_to_board(message) && is_from_behind()) return;
  message.text = without_unseen_folders(message.text, traits_);
  const double now = clock_();
  std::erase_if(lines_, [&](const Line& line) {
    const bool both_info = message.kind == Message::Kind::Info && line.message.kind == message.kind;
    const bool is_same_topic = !message.topic.empty() && line.message.topic == message.topic;
    return both_info || is_same_topic || line.end_seconds <= now ||
           line.message.text == message.text;
  });
  if (lines_.size() == max_message_lines) {
    lines_.erase(
        std::ranges::min_element(lines_, {}, [](const Line& line) { return line.message.stays; }));
  }
  const double end_seconds = now + seconds_to_show(message);
  lines_.push_back({std::move(message), end_seconds});
}

void Messages::withdraw_info() {
  std::erase_if(lines_, [](const Line& line) { return line.message.kind == Message::Kind::Info; });
}

void Messages::set_front_board(std::uint64_t board_id) {
  front_board_id_ = board_id;
  question_.reset();
  std::erase_if(lines_, [](const Line& line) { return is_bound_to_board(line.message); });
  withdraw_info();
}

void Messages::as_board(std::uint64_t board_id, const std::function<void()>& action) {
  const std::optional<std::uint64_t> outer_id = std::exchange(acting_board_id_, board_id);
  report_errors(action);
  acting_board_id_ = outer_id;
}

void Messages::ask(Question question) {
  if (is_from_behind()) return;
  question.text = without_unseen_folders(question.text, traits_);
  question_ = std::move(question);
}

void Messages::update(double /*now_seconds*/) {
  std::erase_if(lines_,
                [](const Line& line) { return line.message.holds && !line.message.holds(); });
}

void Messages::warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) say(warning, Message::Kind::Warning);
}

void Messages::report(const Failure& failure) {
  if (failure.is_cancelled()) {
    say("Cancelled");
  } else {
    say(failure.text_for_player(), Message::Kind::Error);
  }
}

void Messages::report_errors(const std::function<void()>& action) {
  if (const std::optional<Failure> failure = failure_of(action)) report(*failure);
}

std::vector<Message> Messages::visible() const {
  const double now = clock_();
  std::vector<Message> shown;
  for (const Line& line : lines_) {
    if (line.end_seconds <= now) continue;
    shown.push_back(line.message);
    shown.back().opacity = std::min(1.0, (line.end_seconds - now) / fade_seconds);
  }
  return shown;
}

std::optional<double> Messages::due_seconds(double now_seconds) const {
  std::optional<double> soonest;
  for (const Line& line : lines_) {
    if (line.end_seconds > now_seconds && !line.message.stays)
      soonest = sooner(soonest, line.end_seconds - fade_seconds);
  }
  return soonest;
}

void Messages::answer(std::size_t choice) {
  if (!question_ || choice >= question_->choices.size()) return;
  const std::function<void()> act = std::move(question_->choices[choice].act);
  question_.reset();
  report_errors(act);
}

bool Messages::dismiss_question() {
  return std::exchange(question_, std::nullopt).has_value();
}

}  // namespace petri
