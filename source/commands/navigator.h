#pragma once

#include <optional>
#include <vector>

#include "editor/camera.h"
#include "simulation/runner.h"
#include "storage/settings.h"

namespace petri {

// The size of the board that fits a window.
CellSize cells_in(PixelRect area, int cell_size_px);

// Points the camera, keeps the Runner's view on it, and refits a board that fits the window.
class Navigator {
 public:
  // `cell_size_px` overrides the settings without changing them, and is the zoom to start at.
  Navigator(Runner& runner, Settings& settings, PixelRect area, std::optional<int> cell_size_px);

  const Camera& camera() const { return camera_; }

  void set_area(PixelRect area);
  void pan(PixelPoint by);
  void zoom_by(int steps, PixelPoint fixed);
  void jump_to(CellPoint cell);
  void reveal(CellPoint cell) { camera_.reveal(cell); }
  void fit_pattern();
  // The whole of a bounded board, or else the cells in `bounds`.
  void show_new_board(const CellRect& bounds, std::optional<int> cell_size_px = {});

  bool is_following() const { return following_; }
  void set_following(bool following) { following_ = following; }

  // Frames carry a minimap of at most this many texels a side. 0 is none.
  void set_minimap_side(int texels) { minimap_side_ = texels; }

  // For a board that fits the window these refit it, and for any other they zoom.
  int cell_size_px() const { return fits_window() ? cell_size_px_ : camera_.zoom().pixels; }
  void set_cell_size(int pixels);
  void enlarge_cells();
  void shrink_cells();

  CellSize window_cells() const { return cells_in(camera_.area(), cell_size_px_); }
  bool fits_window() const { return fits_window(camera_.topology()); }
  bool fits_window(const Topology& topology) const;
  // Says whether boards of this size follow the window. It is the size that is remembered, so that
  // undo and redo bring back the right behaviour with the board.
  void set_fits_window(CellSize size, bool fits);
  // Holds back refits until a frame shows this request, which may replace the board.
  void await(Sequence request) { awaited_ = request; }
  void refit() { refit_due_ = true; }

  // Takes in the Runner's frame. The camera holds still while `is_drawing`.
  void update(bool is_drawing);

 private:
  void match_board();
  void show_whole_board();
  void send_refit();
  void fit(const CellRect& cells, int max_pixels);
  void follow(const CellRect& bounds);

  Runner& runner_;
  Settings& settings_;
  int cell_size_px_;
  Camera camera_;
  std::vector<CellSize> fitted_sizes_;
  Sequence awaited_ = 0;
  bool refit_due_ = false;
  bool following_ = false;
  int minimap_side_ = 0;
};

}  // namespace petri
