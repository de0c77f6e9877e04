#pragma once

#include <optional>

#include "editor/overlay.h"
#include "game/board/board_feeding.h"
#include "game/board/editing/board_changes.h"
#include "game/board/playback.h"
#include "game/toolbox.h"

namespace petri {

// Teaches the rules in about a minute, on boards of its own. Everything else still works meanwhile.
class Tour {
 public:
  struct Parts {
    Messages& messages;
    Toolbox& toolbox;
    Runner& runner;
    Playback& playback;
    Navigator& navigator;
    BoardChanges& changes;
    BoardFeeding& feeding;
  };

  Tour(const Parts& parts, Clock clock) : parts_(parts), clock_(std::move(clock)) {}

  bool is_on() const { return lesson_.has_value(); }
  // Throws an Error if the board is too large to come back to.
  void start();
  // After the last lesson, the player keeps its board.
  void next();
  // Brings back the board from before, and is on until that is done. False if there was no tour.
  bool leave();

  bool is_board_back() const { return parts_.runner.frame().save.board_id == before_.board_id; }

  void update();
  std::optional<double> due_seconds() const { return due_seconds_; }
  void draw(Overlay& overlay) const;

 private:
  void open_lesson(std::size_t index);
  void end();

  // As the tour found them.
  struct Before {
    std::uint64_t board_id = 0;
    double speed = 0;
    bool was_playing = false;
    bool was_kept_alive = false;
    int cell_size_px = 0;
  };

  Parts parts_;
  Clock clock_;
  Before before_;
  std::optional<std::size_t> lesson_;

  bool is_leaving_ = false;
  bool is_reading_ = false;  // The lesson's board holds still at first.
  std::optional<double> due_seconds_;
};

}  // namespace petri
