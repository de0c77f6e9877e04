#include "game/board/editing/stamp_path.h"

#include <utility>

namespace petri {

bool StampPath::Aim::operator==(const Aim& other) const {
  return cell == other.cell && stamp.cleared == other.stamp.cleared &&
         stamp.added == other.stamp.added && stamp.toggled == other.stamp.toggled;
}

void StampPath::aim(const ToolSettings& settings, std::optional<CellPoint> cell) {
  constexpr double max_blocks = 48;
  constexpr int max_reach = 10;
  constexpr int max_shrink = 4;  // Further out, a path is a few pixels long.
  aim_.reset();
  if (!cell || camera_.zoom().shrink > max_shrink || runner_.frame().rule.reach() > max_reach ||
      (settings.tool == Tool::Stamp && settings.stamp.cells.block_count() > max_blocks))
    return;
  // A stamp that cannot be placed here has no path. A click will say why.
  failure_of([&] {
    if (Edit stamp = settings.stamped_at(*cell); !stamp.empty()) aim_ = {*cell, std::move(stamp)};
  });
}

void StampPath::update(double now_seconds) {
  for (const SerialQueue::Outcome& outcome : work_.take_outcomes()) {
    is_waiting_ = false;
    forecast_ = {};
    if (outcome.finish) outcome.finish();
  }
  if (!aim_) {
    asked_.reset();
    forecast_ = {};
  } else if (now_seconds >= due_seconds(now_seconds).value_or(now_seconds + 1)) {
    ask({*aim_, runner_.frame().revision, runner_.playing(), now_seconds});
  }
}

std::optional<double> StampPath::due_seconds(double now_seconds) const {
  constexpr double seconds_between_looks = 0.25;
  if (!aim_ || is_waiting_) return std::nullopt;
  if (!asked_ || asked_->aim != *aim_ || asked_->is_running != runner_.playing())
    return now_seconds;
  if (asked_->revision == runner_.frame().revision) return std::nullopt;
  return runner_.playing() ? asked_->seconds + seconds_between_looks : now_seconds;
}

void StampPath::ask(const Question& question) {
  asked_ = question;
  is_waiting_ = true;
  const auto look = [stamp = question.aim.stamp](Document& document, const Checkpoint& checkpoint) {
    return site_of(stamp, document.engine(), checkpoint);
  };
  const auto work_out = [this, question](const StampSite& site) {
    work_.push({{}, [this, question, site](const Checkpoint& checkpoint) {
                  return [this, aim = question.aim,
                          forecast = forecast_of(question.aim.stamp, site, question.is_running,
                                                 checkpoint)] {
                    answered_ = aim;
                    forecast_ = forecast;
                  };
                }});
  };
  runner_.ask("Looking ahead", look, work_out, [this](const Failure&) {
    is_waiting_ = false;
    forecast_ = {};
  });
}

// Until a new forecast has come, the last path moves along with the pointer.
void StampPath::draw(Overlay& overlay) const {
  if (!aim_) return;
  const CellPoint moved = aim_->cell - answered_.cell;
  if (!CellRect::everything().contains(forecast_.path.bounds().translated(moved))) return;
  overlay.add(forecast_.path.translated(moved), Ink::Path, camera_);
  if (*aim_ != answered_) return;
  overlay.add(forecast_.destroyed, Ink::Doomed, camera_);
  overlay.add(forecast_.made, Ink::Outcome, camera_);
}

}  // namespace petri
