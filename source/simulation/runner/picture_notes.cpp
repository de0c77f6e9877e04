#include "simulation/runner/picture_notes.h"

#include <utility>

namespace petri {

void PictureNotes::note_stroke(const Edit& edit) {
  const Pattern& cells = edit.added.empty() ? edit.toggled : edit.added;
  if (wants_additions_ && !cells.empty()) add(stroke_count_++, false, cells);
}

void PictureNotes::note_poured(const Poured& poured) {
  if (!wants_additions_ || poured.moves.empty()) return;
  if (poured.round == 0) ++stroke_count_;
  add(stroke_count_ - 1, false, poured.after().added);
}

void PictureNotes::note_feeding(const Edit& edit) {
  for (std::size_t source = 0; source < edit.added_by_source.size(); ++source)
    add(source, true, edit.added_by_source[source]);
}

// A frame may be replaced before it is seen, so each carries those of the last few.
void PictureNotes::add(std::uint64_t origin, bool is_fed, const Pattern& cells) {
  constexpr std::size_t most_additions = 64;
  if (cells.empty()) return;
  if (additions_.size() == most_additions) additions_.erase(additions_.begin());
  additions_.push_back({++addition_count_, origin, is_fed, cells});
}

void PictureNotes::glimpse(Engine& engine) {
  take_sample(engine, view_, glimpse_);
  if (passed_.empty()) return passed_.swap(glimpse_.texels);
  unite_texels(glimpse_.texels, passed_);
}

void PictureNotes::hand_over(const FrameRequest& request, Sample& view) {
  if (view.viewport != glimpse_.viewport) passed_.clear();
  view.passed.swap(passed_);
  passed_.clear();
  view_ = request.view;
  // Zoomed out, or where dying states make a tail, the picture has no trails.
  wants_glimpses_ = request.wants_passage && view.viewport.shrink == 0 && !view.is_activity &&
                    view.rule.states() == 2 && !view.texels.empty();
  wants_additions_ = request.wants_additions;
  if (!wants_additions_) additions_.clear();
  view.additions = additions_;
}

}  // namespace petri
