#include "game/tasks.h"

#include <chrono>
#include <thread>

namespace petri {

void Tasks::poll() {
  for (SerialQueue* const queue : {&in_order_, &aside_}) {
    for (const auto& [label, finish, failure] : queue->take_outcomes()) {
      if (!failure) {
        messages_.report_errors(finish);
      } else if (failure->is_cancelled() && is_exiting_) {
        messages_.say(label + ": stopped by quitting", Message::Kind::Error);
      } else {
        messages_.report(*failure);
      }
    }
  }
}

void Tasks::finish() {
  in_order_.wait();
  aside_.wait();
  poll();
}

void Tasks::cancel() {
  SerialQueue& shown = in_order_.progress() ? in_order_ : aside_;
  shown.cancel_first();
  shown.cancel();
}

void Tasks::finish_for_exit(const Checkpoint& checkpoint) {
  poll();
  is_exiting_ = true;
  in_order_.cancel();
  aside_.cancel();
  for (poll(); is_busy(); poll()) {
    const std::optional<Progress> work = progress();
    if (work && !checkpoint.keep_going(work->fraction_done)) cancel();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

std::optional<double> Tasks::due_seconds(double now_seconds) const {
  constexpr double progress_refresh_seconds = 0.1;
  return is_busy() ? std::optional(now_seconds + progress_refresh_seconds) : std::nullopt;
}

bool Tasks::escape(Escape kind) {
  if (kind != Escape::LongWork || !progress()) return false;
  cancel();
  return true;
}

std::optional<Progress> Tasks::progress() const {
  const std::optional<Progress> first = in_order_.progress();
  return first ? first : aside_.progress();
}

}  // namespace petri
