#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "editor/pixels.h"
#include "life/rule.h"
#include "life/topology.h"
#include "life/viewport.h"

namespace petri {

// A texel is `pixels` wide and stands for 2^shrink cells. Shrink is 0 unless pixels is 1. A zoom
// that fills the window has a `fraction` too, and then some texels are a pixel wider than others.
struct Zoom {
  static constexpr int max_pixels = 64;

  int pixels = 1;
  int shrink = 0;
  static constexpr int parts_of_pixel = 4096;
  int fraction = 0;

  // The width of a texel in those parts.
  int parts() const { return pixels * parts_of_pixel + fraction; }

  double cell_pixels() const;
  // Large cells keep to whole pixels, so that they are all alike.
  static constexpr int least_whole_pixels = 8;
  static Zoom nearest(double cell_pixels);

  friend bool operator==(Zoom, Zoom) = default;

  // The next step either way, or the same zoom at the end of the range.
  Zoom closer() const;
  Zoom further() const;
  // "8 px", or cells a pixel: "1:16", "1:2^40".
  std::string label() const;
};

// A view that is not tied to whole pixels, as a scene's is while it moves.
struct Glide {
  // The point in the middle of the window, in cells. That of the cell at 0,0 is at 0.5,0.5.
  double x = 0;
  double y = 0;
  double cell_pixels = 1;
};

// A point of the board that is finer than a cell.
struct BoardSpot {
  struct Along {
    std::int64_t cell = 0;
    double share_into_cell = 0;
  };
  Along x;
  Along y;
};

// Some cells, and where their texels are in the window.
struct ScreenPiece {
  Viewport viewport;
  PixelRect pixels;
};

// Maps cells to pixels, in whole numbers that are exact over the entire coordinate range.
//
// A plain torus is shown at most once, but from any corner. Cells past its seam keep counting up,
// so that a gesture across the seam is continuous; Topology::fold brings them onto the board.
//
// Close up, a hexagonal grid has each row moved half a cell to the left of the one above. cell_at
// and pixel_of allow for that; rectangles are given as they lie before the move, which is slant_at.
class Camera {
 public:
  // `area` is the part of the window that shows the board. It starts on the board's centre.
  Camera(PixelRect area, const Topology& topology, Zoom zoom);

  PixelRect area() const;
  const Topology& topology() const { return topology_; }
  Zoom zoom() const { return zoom_; }

  void set_grid(Grid grid) { grid_ = grid; }
  bool shows_hexagons() const { return grid_ == Grid::Hexagonal && zoom_.pixels >= 8 && !glide_; }

  // How far to the right things are moved at this height.
  int slant_at(int pixel_y) const;

  // Any pixel will do. Zoomed out, this is the first of the pixel's cells.
  CellPoint cell_at(PixelPoint pixel) const;
  // The top-left pixel of a cell. Far outside the window it stops at about a billion.
  PixelPoint pixel_of(CellPoint cell) const;
  CellPoint centre() const { return cell_at(area().centre()); }

  // The texels that the window shows. On a torus they may run past the seam.
  Viewport viewport() const;
  CellRect visible_cells() const;
  // The part of area() that the board covers. Clip to it whatever is drawn on the board.
  PixelRect board_pixels() const;
  bool shows_whole_board() const;
  // Or glides over it, in which case viewport() is all of it too.
  bool takes_in_whole_board() const;
  // Where a picture of `viewport` belongs now, even if it was taken at another place and zoom.
  PixelRect pixels_of(const Viewport& viewport) const;
  // The visible parts of `cells`, which seams may cut apart. Each viewport lies over `cells`
  // itself.
  std::vector<ScreenPiece> pieces_of(const CellRect& cells) const;

  // These keep the centre, if the new board has it.
  void set_area(PixelRect area);
  void set_topology(const Topology& topology);

  // Moves the picture by so many pixels.
  void pan(PixelPoint by);
  BoardSpot spot_at(PixelPoint pixel) const;
  // Takes this zoom, and brings the spot to the pixel.
  void place(const BoardSpot& spot, PixelPoint pixel, Zoom zoom);
  // Keeps the cell that is at `fixed` there.
  void set_zoom(Zoom zoom, PixelPoint fixed);
  // Positive steps go in. Going out ends where the whole board fills the window.
  void zoom_by(int steps, PixelPoint fixed);
  void centre_on(CellPoint cell);
  // The closest zoom, up to `max_pixels` a cell, that shows all of `cells`.
  void fit(const CellRect& cells, int max_pixels = Zoom::max_pixels);
  // The same among the zoom's steps.
  void fit_in_steps(const CellRect& cells, int max_pixels);
  // On the plane or a plain torus. Everything else here then holds to within a pixel or so, and
  // glide() has the exact view until the camera is next moved.
  void glide_to(Glide glide);
  const std::optional<Glide>& glide() const { return glide_; }
  // Pans no further than it must to show `cell`.
  void reveal(CellPoint cell);

 private:
  __extension__ using Wide = __int128;

  // One direction of the mapping. Texels count from the board's first cell. When a torus is not a
  // whole number of texels wide, its last texel is short and the next lap starts a new one.
  struct Axis {
    std::int64_t first_cell = 0;
    Wide cells = 1;
    bool wraps = false;
    int first_pixel = 0;
    int pixels = 1;
    // The texel that holds this cell starts at this pixel.
    std::int64_t anchor_cell = 0;
    int anchor_pixel = 0;
    Zoom zoom;
    // How much further a torus that is shown whole has been moved than it has rolled, in
    // Zoom::parts_of_pixel. The next pan adds it, or slow ones would never come to a whole cell.
    int unrolled_parts = 0;

    Wide texels() const;
    Wide pixels_in(Wide count) const;
    Wide texels_over(std::int64_t first, std::int64_t count) const;
    bool shows_all() const;
    Wide texel_of(Wide cell) const;
    Wide cell_of(Wide texel) const;
    Wide texel_at(int pixel) const;
    int pixel_of(Wide texel) const;
    std::int64_t cell_at(int pixel) const;
    // The first, and how many.
    // These look `margin` pixels past either end.
    std::pair<int, int> board_pixels(int margin = 0) const;
    std::pair<Wide, int> shown_texels(int margin) const;
    std::pair<std::int64_t, std::int64_t> shown_cells(int margin) const;
    std::pair<int, int> pixels_of(std::int64_t corner, int count, int shrink) const;

    BoardSpot::Along spot_at(int pixel) const;

    void anchor_at(int pixel);
    void roll_by_whole_texels(int more_parts);
    void keep_board_in_view(int more_parts = 0);
    void place(BoardSpot::Along spot, int pixel, Zoom to);
    void set_zoom(Zoom to, int fixed);
    void centre_on(std::int64_t first, std::int64_t count);
    void reveal(std::int64_t cell);
  };

  void centre_on_area(const CellRect& cells);
  // From how far outside the window the slant brings cells in.
  PixelPoint margins() const;

  Topology topology_;
  Grid grid_ = Grid::Square;
  Zoom zoom_;
  std::optional<Glide> glide_;
  Axis x_;
  Axis y_;
};

}  // namespace petri
