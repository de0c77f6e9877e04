#include "editor/overlay.h"

#include <algorithm>

namespace petri {

void Overlay::add(const Pattern& cells, Ink ink, const Camera& camera) {
  for (const auto& [viewport, pixels] : camera.pieces_of(cells.bounds())) {
    OverlayPatch patch{ink, pixels, viewport.width, viewport.height};
    patch.texels.resize(viewport.texel_count());
    sample(cells, viewport, patch.texels);
    patches.push_back(std::move(patch));
  }
}

void Overlay::add(const Edit& edit, const Camera& camera) {
  for (const ScreenPiece& piece : camera.pieces_of(edit.cleared)) cleared.push_back(piece.pixels);
  add(edit.erased, Ink::Erase, camera);
  add(edit.added, Ink::Add, camera);
  add(edit.toggled, Ink::Add, camera);
}

std::vector<PixelRect> outlines_of(const CellRect& cells, const Camera& camera, int min_pixels) {
  std::vector<PixelRect> outlines;
  for (const auto& [viewport, pixels] : camera.pieces_of(cells)) {
    const int width = std::max(pixels.width, min_pixels);
    const int height = std::max(pixels.height, min_pixels);
    outlines.push_back({pixels.x - (width - pixels.width) / 2,
                        pixels.y - (height - pixels.height) / 2, width, height});
  }
  return outlines;
}

}  // namespace petri
