#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "life/sample.h"
#include "render/theme.h"

namespace petri {

// Room for one pixel (Colour::pixel) for each texel of a sample, such as a locked texture. It is
// only written, all of it, and need not be aligned.
struct PixelRows {
  void* first_row = nullptr;
  std::ptrdiff_t pitch_bytes = 0;
};

// When a picture is painted, and how fast the board is moving then.
struct Moment {
  double seconds = 0;                 // On any steady clock.
  double generations_per_second = 0;  // 0 while paused.
  // Whether to even out the whole picture's brightness from second to second, as a camera does.
  bool steadies_exposure = false;
  CellRect watched;  // The cells that it goes by, if no others are on the screen.
};

// Turns one sample after another into pixels. It remembers each texel's recent past, which gives
// age, trails and smoothing, and carries that along when the view moves. While paused, trails fade
// away, so that only the cells that are there have colour.
class Painter {
 public:
  Painter();
  Painter(Painter&&) noexcept;
  Painter& operator=(Painter&&) noexcept;
  ~Painter();

  // Call it for each new sample or look, and for each displayed frame while is_animating().
  void paint(const Sample& sample, const Look& look, Moment moment, PixelRows pixels);

  // One with the same past, for a copy of the board.
  Painter for_copy() const;

  // Whether painting the same sample again, later, would give another picture.
  bool is_animating() const;

 private:
  class Memory;
  std::unique_ptr<Memory> memory_;
};

// Paints a sample with no past, such as a minimap: no age and no trails.
void paint_still(const Sample& sample, const Look& look, PixelRows pixels);

}  // namespace petri
