#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/checkpoint.h"
#include "commands/messages.h"
#include "simulation/frame.h"

namespace petri {

// Does slow work that needs no board, such as reading a file, in order and on a thread of its own.
class Tasks {
 public:
  // Work returns what is left to do on the window's thread. An Error from either becomes a message.
  using Finish = std::function<void()>;
  using Work = std::function<Finish(const Checkpoint&)>;
  enum class OnExit { Cancel, Complete };

  // Without a thread, work happens inside poll().
  Tasks(Messages& messages, bool threaded, std::function<void()> wake);
  Tasks(const Tasks&) = delete;
  Tasks& operator=(const Tasks&) = delete;
  ~Tasks();

  void start(std::string label, Work work, OnExit on_exit = OnExit::Cancel);
  // The same on a second thread, for work that may take so long that a save must not wait for it.
  void start_aside(std::string label, Work work);
  void poll();
  // Waits for all the work, then polls.
  void finish();
  // Stops the work that progress() shows, and what waits behind it unless that must complete.
  void cancel();
  // Stops all that need not complete, and says what was left undone.
  void cancel_for_exit();

  bool is_busy() const;
  // Of work that has gone on long enough to be shown.
  std::optional<Progress> progress() const;

 private:
  class Queue;
  void collect(bool wait);

  Messages& messages_;
  std::unique_ptr<Queue> queue_;
  std::unique_ptr<Queue> aside_;
};

}  // namespace petri
