#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "editor/overlay.h"
#include "game/workspace/workspace.h"

namespace petri {

// Teaches the rules in about a minute, on boards of its own. Everything else still works meanwhile,
// and it steps aside when any other board comes to the front.
class Tour : public Part {
 public:
  Tour(Workspace& workspace, const ProgramParts& program)
      : workspace_(workspace), program_(program) {}

  bool is_on() const { return lesson_.has_value(); }
  void start();
  // After the last lesson, the player keeps its board.
  void next();
  // Brings back the board from before. False if there was no tour.
  bool leave();

  // Moves the view up or down if the lesson's cells are not within `clear`, which nothing covers.
  // It does so only when that changes or they move, so that the player may look elsewhere. True if
  // it moved.
  bool keep_cells_in(PixelRect clear);

  void update(double now_seconds) override;
  std::optional<double> due_seconds(double /*now_seconds*/) const override { return due_seconds_; }
  bool escape(Escape kind) override { return kind == Escape::Mode && leave(); }
  void stop() override { leave(); }
  void draw(Overlay& overlay) const;

 private:
  void open_lesson(std::size_t index);
  void begin_lesson(std::size_t index);
  void end(bool goes_back);

  Workspace& workspace_;
  ProgramParts program_;
  std::optional<std::size_t> lesson_;
  bool is_reading_ = false;  // The lesson's board holds still at first.
  std::optional<double> due_seconds_;
  // The rectangle that keep_cells_in last had, and how many rows the cells had moved by then.
  std::optional<std::pair<PixelRect, std::int64_t>> kept_in_;
};

}  // namespace petri
