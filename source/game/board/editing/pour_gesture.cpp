#include "game/board/editing/pour_gesture.h"

#include "editor/input_recorder.h"

namespace petri {
namespace {

// Each round has a soup of its own, so a tool that stands still never repeats itself.
std::shared_ptr<const Spout> spout_of(const Brush& brush, std::uint8_t state) {
  const auto cells = [brush, state](CellPoint from, CellPoint to, std::uint64_t round) {
    Brush now = brush;
    now.soup_seed += round;
    return ToolSettings{.state = state}.inked(now.line(from, to));
  };
  return std::make_shared<const Spout>(Spout{cells, brush.paint == Brush::Paint::Mask});
}

}  // namespace

PourGesture::PourGesture(BoardChanges& board, const Camera& camera, ToolSettings settings,
                         CellPoint start)
    : board_(board),
      camera_(camera),
      settings_(std::move(settings)),
      soup_seed_(board.fresh_soup().seed()),
      pointed_(start),
      sent_(start) {
  const PourMove move = move_to_pointer();
  waiting_ = Poured{{move}}.after();
  waiting_moves_.emplace_back(board_.begin_pour(move), move);
}

void PourGesture::send() {
  if (pointed_ == sent_ && camera_.zoom() == zoom_) return;
  const PourMove move = move_to_pointer();
  waiting_ = Poured{{move}}.after(waiting_);
  waiting_moves_.emplace_back(board_.pour(move), move);
}

void PourGesture::take_frame(const Frame& frame) {
  const auto has_joined = [&](const auto& sent) { return sent.first <= frame.poured_through; };
  if (std::erase_if(waiting_moves_, has_joined) == 0) return;
  waiting_ = {};
  for (const auto& [request, move] : waiting_moves_) waiting_ = Poured{{move}}.after(waiting_);
}

PourMove PourGesture::move_to_pointer() {
  if (std::exchange(zoom_, camera_.zoom()) != camera_.zoom() || !spout_) {
    spout_ = spout_of(brush_for(settings_, camera_, soup_seed_),
                      settings_.tool == Tool::Eraser ? 1 : settings_.state);
  }
  const CellPoint from = std::exchange(sent_, pointed_);
  // If the camera has jumped, the way between was not meant.
  return {spout_, camera_.visible_cells().contains(from) ? from : pointed_, pointed_};
}

}  // namespace petri
