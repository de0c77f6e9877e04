#include "game/messages.h"

#include <boost/algorithm/string/erase.hpp>

#include <algorithm>
#include <limits>
#include <utility>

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

}  // namespace

void Messages::say(std::string text, Message::Kind kind) {
  show({kind, std::move(text)});
}

void Messages::show(Message message) {
  for (const std::string& folder : unseen_folders_) {
    if (!folder.empty()) boost::erase_all(message.text, folder + "/");
  }
  const double now = clock_();
  std::erase_if(lines_, [&](const Line& line) {
    const bool both_info = message.kind == Message::Kind::Info && line.message.kind == message.kind;
    return both_info || line.end_seconds <= now || line.message.text == message.text;
  });
  if (lines_.size() == max_message_lines) {
    lines_.erase(
        std::ranges::min_element(lines_, {}, [](const Line& line) { return line.message.stays; }));
  }
  const double end_seconds = now + seconds_to_show(message);
  lines_.push_back({std::move(message), end_seconds});
}

void Messages::withdraw_outdated() {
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

std::optional<double> Messages::seconds_until_change() const {
  const double now = clock_();
  std::optional<double> soonest;
  for (const Line& line : lines_) {
    if (line.end_seconds <= now || line.message.stays) continue;
    const double until_fade = std::max(0.0, line.end_seconds - fade_seconds - now);
    soonest = std::min(soonest.value_or(until_fade), until_fade);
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
