#pragma once

#include <optional>
#include <vector>

#include "editor/camera.h"
#include "game/messages.h"
#include "render/theme.h"
#include "simulation/runner/runner.h"
#include "storage/board_record.h"
#include "storage/settings.h"

namespace petri {

// The size of the board that fits a window.
CellSize cells_in(PixelRect area, int cell_size_px);

// Points the camera, keeps the Runner's view on it, and refits a board that fits the window.
class Navigator : public Part {
 public:
  // `cell_size_px` is the board's own. One that the player chooses also goes to the settings.
  // If `fills_window`, a board that should fit the window and does not is shown over all of it, and
  // otherwise whole.
  Navigator(Runner& runner, Messages& messages, Settings& settings, PixelRect area,
            int cell_size_px, bool fills_window);

  const Camera& camera() const { return camera_; }

  ViewPoint view_point() const;
  // False if it does not suit this board, or the board fits a window of another size.
  bool look_from(const ViewPoint& point);
  // For a board of the same shape.
  void look_as(const Camera& camera) { camera_ = camera; }

  void set_area(PixelRect area);
  // The same for a board that was hidden meanwhile. The refit waits a moment, and if by then the
  // window has the size that the board knew, as after ambient mode, nothing has changed.
  void return_to(PixelRect area, double now_seconds);
  void pan(PixelPoint by);
  void zoom_by(int steps, PixelPoint fixed);
  // For two fingers: takes hold of the board at a pixel, and brings that spot to another, with the
  // cells `growth` times as large as they were. It does nothing once the board has a new shape.
  void grip(PixelPoint pixel);
  void move_grip(PixelPoint pixel, double growth);
  void jump_to(CellPoint cell);
  // Centres the area, and zooms until its cells are large and it has room round it.
  void close_in_on(const CellRect& area);
  void reveal(CellPoint cell);
  void fit_pattern();
  // The whole of a bounded board, or else the cells in `bounds`.
  void show_new_board(const CellRect& bounds, std::optional<int> cell_size_px = {});

  bool is_following() const { return pilot_ == Pilot::Pattern; }
  void set_following(bool following) { pilot_ = following ? Pilot::Pattern : Pilot::Player; }
  // A scene may move the camera from now until the player does.
  void allow_leading() {
    if (!is_following()) pilot_ = Pilot::Scene;
  }
  bool is_led() const { return pilot_ == Pilot::Scene; }
  void lead(const Glide& glide);

  // Frames then carry what that look needs beside the cells.
  void set_look(const Look& look) { look_ = look; }

  // Frames carry a minimap of at most this many texels a side. 0 is none.
  void set_minimap_side(int texels) { minimap_side_ = texels; }

  void set_lens(const View& lens) {
    if (std::exchange(lens_, lens) != lens) send_view();
  }
  // True if that is news, which the next update() passes on.
  bool set_wants_load(bool wants) { return std::exchange(wants_load_, wants) != wants; }

  // Whether the view and the minimap show where cells still change, in place of the cells.
  bool shows_activity() const { return shows_activity_; }
  void set_shows_activity(bool shows) { shows_activity_ = shows; }

  // For a board that fits the window these refit it, and for any other they zoom.
  int cell_size_px() const { return fits_window() ? cell_size_px_ : camera_.zoom().pixels; }
  void set_cell_size(int pixels);
  int fitting_cell_size_px() const { return cell_size_px_; }
  void enlarge_cells();
  void shrink_cells();

  CellSize window_cells() const { return cells_in(camera_.area(), cell_size_px_); }
  bool fits_window() const { return runner_.frame().facts.fits_window; }
  // Whether it should fit the window, and is larger so as not to lose cells.
  bool overflows_window() const {
    return fits_window() && !refit_request_ && runner_.frame().topology.size != window_cells();
  }
  // Gives the board the window's size, if it fits the window once earlier requests are done. See
  // Runner::refit.
  void refit();
  void refit_if_too_small();
  // The view is reset when that ends.
  bool is_refitting() const { return refit_request_.has_value(); }

  // Takes in the Runner's frame. The camera holds still while `is_drawing`.
  void take_frame(bool is_drawing);

  void update(double now_seconds) override;
  std::optional<double> due_seconds(double now_seconds) const override;

 private:
  enum class Pilot { Player, Pattern, Scene };

  struct Return {
    Camera camera;  // As it was when the board was hidden.
    double refit_seconds = 0;
  };

  struct Grip {
    BoardSpot spot;
    Zoom zoom;
  };

  void take_from_scene();
  void send_view();
  void match_board();
  void follow_window();
  void finish_refit();
  Camera whole_board_camera() const;
  void show_board();

  void follow(const CellRect& bounds);

  Runner& runner_;
  Messages& messages_;
  Settings& settings_;
  int cell_size_px_;
  bool fills_window_;
  Camera camera_;
  std::optional<Grip> grip_;
  std::optional<Return> return_;
  std::optional<Sequence> refit_request_;  // Until a frame shows it.
  bool refits_for_cell_size_ = false;
  Pilot pilot_ = Pilot::Player;
  Look look_{.plain = true};
  int minimap_side_ = 0;
  View lens_;
  bool wants_load_ = false;
  bool shows_activity_ = false;
};

}  // namespace petri
