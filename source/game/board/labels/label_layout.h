#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "editor/camera.h"
#include "formats/script/viewer_script.h"
#include "simulation/frame.h"

namespace petri {

// Finer than a pixel, and perhaps far outside the window.
struct FinePixel {
  double x = 0;
  double y = 0;
};

struct ShownLabel {
  static constexpr double line_spacing = 1.25;  // Times the size.

  std::size_t index = 0;  // In ViewerScript::labels.
  std::vector<std::string> lines;
  PixelPoint anchor;  // The middle of the first line.
  double size_px = 0;
  double opacity = 1;
  // About what it covers. Only the window can measure the letters.
  PixelRect reach;
  bool is_pointed_at = false;
};

struct ShownArrow {
  FinePixel tail;
  FinePixel tip;
  double width_px = 0;
  double head_px = 0;
  double opacity = 1;
};

// The labels and arrows that are in view. Later ones lie on top.
struct ShownAnnotations {
  std::vector<ShownArrow> arrows;
  std::vector<ShownLabel> labels;
};

struct AnnotationView {
  const Camera& camera;
  const Frame& frame;
  double pixels_per_point = 1;
  // Whether labels show that were made for another zoom, so that they can be edited.
  bool shows_any_zoom = false;

  double zoom() const { return camera.zoom().cell_pixels() / pixels_per_point; }
};

// There are no more of each than can be drawn in a frame.
ShownAnnotations lay_out_annotations(const ViewerScript& script, const AnnotationView& view);

}  // namespace petri
