#pragma once

#include <cstdint>
#include <vector>

#include "editor/camera.h"
#include "life/edit.h"

namespace petri {

// What a mark on the overlay means, and so its colour. A Ghost shows what a click would stamp,
// and its Path where that would go. A collision would leave the Outcome, and not what is Doomed.
enum class Ink { Add, Erase, Ghost, Path, Outcome, Doomed };

// A small picture to stretch over `pixels`: a byte a texel, row by row, inked where it is not 0.
struct OverlayPatch {
  Ink ink = Ink::Add;
  PixelRect pixels;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> texels;
};

// What is drawn over the board, in window pixels, in this order, clipped to Camera::board_pixels().
// Seams of a torus cut things into pieces, hence the lists.
struct Overlay {
  std::vector<PixelRect> cleared;  // Areas about to be emptied: fill them with the background.
  std::vector<OverlayPatch> patches;
  std::vector<PixelRect> symmetry_axes;  // Lines one pixel thick.
  // The rest are to be outlined, and are never too small to see.
  std::vector<PixelRect> selection;
  std::vector<PixelRect> stamp;    // Around a ghost that is large or zoomed out.
  std::vector<PixelRect> pointer;  // The cells that the brush would touch.
  std::vector<PixelRect> cursor;   // The keyboard's cell cursor.

  // Costs what the visible part of the cells' bounds costs.
  void add(const Pattern& cells, Ink ink, const Camera& camera);
  void add(const Edit& edit, const Camera& camera);
};

// The visible pieces of `cells`, each grown about its centre to at least `min_pixels` a side.
std::vector<PixelRect> outlines_of(const CellRect& cells, const Camera& camera, int min_pixels = 1);

}  // namespace petri
