#pragma once

#include <cstdint>
#include <vector>

#include "editor/brush.h"
#include "editor/camera.h"
#include "editor/tools.h"

namespace petri {

// How wide a mark the tool makes.
int brush_size_texels(const ToolSettings& settings, Zoom zoom);
Brush brush_for(const ToolSettings& settings, const Camera& camera, std::uint64_t soup_seed);

// Records one drawing gesture, from the press that constructs it. Nothing reaches the board until
// its owner takes edit() at the release; to discard the gesture, destroy it.
class InputRecorder {
 public:
  // Any tool that draws, but Pour. `soup_seed` decides what the spray paints.
  InputRecorder(ToolSettings settings, CellPoint start, const Camera& camera,
                std::uint64_t soup_seed);

  // With `straight`, the gesture is one level, upright or diagonal line from its start. Freehand
  // marks outside `within` are dropped.
  void drag(CellPoint to, const Camera& camera, bool straight,
            const CellRect& within = CellRect::everything());

  Tool tool() const { return settings_.tool; }
  CellPoint start() const { return start_; }
  // Whether this is the finest pencil and has touched just one cell.
  bool is_single_click() const;
  const Edit& edit() const { return edit_; }

 private:
  void lay_gliders(CellPoint to, const CellRect& within);
  bool has_room_for_glider(CellPoint cell) const;
  void add(const Pattern& cells);

  ToolSettings settings_;
  Topology topology_;
  Brush brush_;
  CellPoint start_;
  CellPoint last_;
  bool moved_ = false;
  std::vector<CellPoint> gliders_;
  Edit edit_;
};

}  // namespace petri
