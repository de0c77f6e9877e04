#pragma once

#include "base/serial_queue.h"
#include "game/messages.h"

namespace petri {

// Slow work that needs no board, such as reading a file. Work returns what is left to do on the
// window's thread, and a failure of either part becomes a message.
class Tasks : public Part {
 public:
  using Finish = SerialQueue::Finish;
  using Work = SerialQueue::Work;
  enum class OnExit { Cancel, Complete };

  // Without threads, work happens inside poll().
  Tasks(Messages& messages, bool threaded, const std::function<void()>& wake)
      : messages_(messages), in_order_(wake, threaded), aside_(wake, threaded) {}

  void start(std::string label, Work work, OnExit on_exit = OnExit::Cancel) {
    in_order_.push({std::move(label), std::move(work), on_exit == OnExit::Complete});
  }
  // For work that may take so long that a save must not wait for it.
  void start_aside(std::string label, Work work) {
    aside_.push({std::move(label), std::move(work)});
  }

  void poll();
  // Waits for all the work, then polls.
  void finish();
  // Stops the work that progress() shows, and what waits behind it unless that must complete.
  void cancel();
  // The same for the work in order, shown or not.
  void cancel_in_order() {
    in_order_.cancel_first();
    in_order_.cancel();
  }
  // Stops all that need not complete, says what was left undone, and waits for the rest unless the
  // checkpoint gives that up.
  void finish_for_exit(const Checkpoint& checkpoint = {});

  bool is_busy() const { return in_order_.is_busy() || aside_.is_busy(); }

  void update(double /*now_seconds*/) override { poll(); }
  std::optional<double> due_seconds(double now_seconds) const override;
  std::optional<Progress> progress() const override;
  bool escape(Escape kind) override;

 private:
  Messages& messages_;
  bool is_exiting_ = false;
  SerialQueue in_order_;
  SerialQueue aside_;
};

}  // namespace petri
