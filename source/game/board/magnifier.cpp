#include "game/board/magnifier.h"

#include <algorithm>

namespace petri {

Viewport Magnifier::square_of(int side) const {
  const Camera& camera = navigator_.camera();
  const CellPoint middle =
      pointer_.cell().value_or(camera.topology().fold(camera.centre()).value_or(camera.centre()));
  return {middle - CellPoint{side / 2, side / 2}, side, side};
}

void Magnifier::update(double /*now_seconds*/) {
  const Camera& camera = navigator_.camera();
  // Odd, so that the pointer's cell is in the middle, and few enough to be larger than they are.
  const int side = key_ ? std::clamp(64 / camera.zoom().pixels, 4, 48) | 1 : close_up_side_;
  if (side == 0) return navigator_.set_lens({});
  const bool wraps = camera.topology().is_plain_torus();
  navigator_.set_lens({square_of(side), wraps, wraps});
}

void Magnifier::draw(Overlay& overlay) const {
  constexpr int least_pixels = 9;
  if (key_ || close_up_side_ == 0) return;
  for (const PixelRect& rect :
       outlines_of(square_of(close_up_side_).cells(), navigator_.camera(), least_pixels))
    overlay.stamp.push_back(rect);
}

}  // namespace petri
