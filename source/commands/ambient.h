#pragma once

#include <optional>

#include "commands/board_changes.h"
#include "commands/host.h"

namespace petri {

// Runs fullscreen without controls, and seeds new life when the board settles.
class Ambient {
 public:
  Ambient(Host& host, Runner& runner, BoardChanges& board, const Camera& camera)
      : host_(host), runner_(runner), board_(board), camera_(camera) {}

  bool is_on() const { return on_; }
  void set_on(bool on);

  void update(double now_seconds);
  // When update() next has something to do that no new frame would bring about.
  std::optional<double> due_seconds() const;

 private:
  Host& host_;
  Runner& runner_;
  BoardChanges& board_;
  const Camera& camera_;
  bool on_ = false;
  bool was_fullscreen_ = false;
  double next_seeding_seconds_ = 0;
};

}  // namespace petri
