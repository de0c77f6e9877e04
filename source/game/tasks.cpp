#include "game/tasks.h"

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

void Tasks::cancel_for_exit() {
  poll();
  is_exiting_ = true;
  in_order_.cancel();
  aside_.cancel();
}

std::optional<Progress> Tasks::progress() const {
  const std::optional<Progress> first = in_order_.progress();
  return first ? first : aside_.progress();
}

}  // namespace petri
