#pragma once

#include <cstdint>
#include <vector>

#include "life/edit.h"
#include "session/history/poured.h"
#include "simulation/frame.h"

namespace petri {

// What happens between two frames that a picture of the cells cannot tell: where ships have passed,
// and who put cells there. It notes only what the last frame's request wanted.
class PictureNotes {
 public:
  void note_stroke(const Edit& edit);
  // All of one pour is one stroke.
  void note_poured(const Poured& poured);
  bool wants_feedings() const { return wants_additions_; }
  void note_feeding(const Edit& edit);

  bool wants_glimpses() const { return wants_glimpses_; }
  // Notes where there are cells now. It costs a sample of the view.
  void glimpse(Engine& engine);
  // After any change but a generation.
  void forget_glimpses() { passed_.clear(); }

  // Gives the frame's view what has been noted, and begins on the next.
  void hand_over(const FrameRequest& request, Sample& view);

 private:
  void add(std::uint64_t origin, bool is_fed, const Pattern& cells);

  bool wants_additions_ = false;
  std::vector<Addition> additions_;
  std::uint64_t addition_count_ = 0;
  std::uint64_t stroke_count_ = 0;

  bool wants_glimpses_ = false;
  View view_;
  Sample glimpse_;
  std::vector<std::uint8_t> passed_;
};

}  // namespace petri
