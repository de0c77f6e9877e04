#include "game/board/navigator.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "game/messages.h"

namespace petri {
namespace {

// Leaves a little room around a pattern, as far as the board has it. Above and below there is more,
// because the bars lie over the board there.
CellRect with_margin(const CellRect& cells, const Topology& topology) {
  const std::int64_t margin = std::max(cells.width, cells.height) / 16 + 2;
  const std::int64_t headroom = std::max(margin, cells.height / 6);
  const CellRect board = topology.rect();
  const CellPoint from{std::max(cells.x - margin, board.x), std::max(cells.y - headroom, board.y)};
  return CellRect::spanning(from, {std::min(cells.right() + margin, board.right()) - 1,
                                   std::min(cells.bottom() + headroom, board.bottom()) - 1});
}

}  // namespace

CellSize cells_in(PixelRect area, int cell_size_px) {
  return {std::max(1, area.width / cell_size_px), std::max(1, area.height / cell_size_px)};
}

Navigator::Navigator(Runner& runner, Messages& messages, Settings& settings, PixelRect area,
                     int cell_size_px, bool fills_window)
    : runner_(runner),
      messages_(messages),
      settings_(settings),
      cell_size_px_(cell_size_px),
      fills_window_(fills_window),
      camera_(area, runner.frame().topology, {cell_size_px_}) {}

ViewPoint Navigator::view_point() const {
  const CellPoint centre = camera_.centre();
  const PixelPoint offset = camera_.pixel_of(centre) - camera_.area().centre();
  const Zoom zoom = camera_.zoom();
  return {camera_.topology().fold(centre).value_or(centre),
          offset.x,
          offset.y,
          zoom.pixels,
          zoom.shrink,
          zoom.fraction,
          camera_.area().width,
          camera_.area().height};
}

bool Navigator::look_from(const ViewPoint& point) {
  const Topology topology = camera_.topology();
  const bool is_same_window = point.window_width_px == camera_.area().width &&
                              point.window_height_px == camera_.area().height;
  if ((fits_window() && !is_same_window) || !topology.rect().contains(point.centre) ||
      (point.shrink > 0 && point.pixels > 1))
    return false;
  camera_ = Camera(camera_.area(), topology, {point.pixels, point.shrink, point.fraction});
  camera_.set_grid(runner_.frame().rule.grid());
  camera_.centre_on(point.centre);
  const PixelPoint middle = camera_.area().centre();
  camera_.pan(PixelPoint{middle.x + point.offset_x_px, middle.y + point.offset_y_px} -
              camera_.pixel_of(point.centre));
  return true;
}

void Navigator::set_area(PixelRect area) {
  if (area.empty() || area == camera_.area()) return;
  grip_.reset();
  if (const auto left = std::exchange(return_, std::nullopt); left && left->camera.area() == area) {
    camera_ = left->camera;
    return;
  }
  camera_.set_area(area);
  follow_window();
}

// A refit drops what could be redone, and a phone is turned without a thought. There it waits for
// the next turn.
void Navigator::follow_window() {
  if (!fills_window_ || !runner_.frame().can_redo) return refit();
  if (fits_window()) show_board();
}

void Navigator::return_to(PixelRect area, double now_seconds) {
  constexpr double window_settling_seconds = 1;
  if (area == camera_.area()) return;
  if (return_ && return_->camera.area() == area) return set_area(area);
  return_ = {return_ ? return_->camera : camera_, now_seconds + window_settling_seconds};
  camera_.set_area(area);
}

void Navigator::update(double now_seconds) {
  if (!return_ || now_seconds < return_->refit_seconds) return;
  return_.reset();
  follow_window();
}

std::optional<double> Navigator::due_seconds(double /*now_seconds*/) const {
  return return_ ? std::optional(return_->refit_seconds) : std::nullopt;
}

void Navigator::lead(const Glide& glide) {
  camera_.glide_to(glide);
  send_view();
}

// On the plane, the pattern would soon leave a camera that stood still.
void Navigator::take_from_scene() {
  if (is_led()) set_following(camera_.topology().is_plane());
}

void Navigator::reveal(CellPoint cell) {
  if (is_led()) pilot_ = Pilot::Player;
  camera_.reveal(cell);
}

void Navigator::pan(PixelPoint by) {
  pilot_ = Pilot::Player;
  camera_.pan(by);
}

// The cell size need not be one of the zoom's steps, and going out must still end on it.
void Navigator::zoom_by(int steps, PixelPoint fixed) {
  take_from_scene();
  camera_.zoom_by(steps, fixed);
  if (steps < 0 && fits_window() && camera_.shows_whole_board()) camera_ = whole_board_camera();
}

void Navigator::grip(PixelPoint pixel) {
  grip_ = {camera_.spot_at(pixel), camera_.zoom()};
  move_grip(pixel, 1);
}

// Going out ends at the whole board. Going on past that brings one with edges back to the middle.
void Navigator::move_grip(PixelPoint pixel, double growth) {
  constexpr double centring_share = 0.8;
  if (!grip_) return;
  pilot_ = Pilot::Player;
  const Camera whole = whole_board_camera();
  const Zoom furthest = std::ranges::min(grip_->zoom, whole.zoom(), {}, &Zoom::cell_pixels);
  const double wanted_pixels = growth * grip_->zoom.cell_pixels();
  const Zoom zoom = growth == 1 ? grip_->zoom
                                : std::ranges::max(furthest, Zoom::nearest(wanted_pixels), {},
                                                   &Zoom::cell_pixels);
  camera_.place(grip_->spot, pixel, zoom);
  if (wanted_pixels < centring_share * furthest.cell_pixels() && zoom == whole.zoom() &&
      !camera_.topology().is_plain_torus())
    camera_ = whole;
}

void Navigator::jump_to(CellPoint cell) {
  pilot_ = Pilot::Player;
  const CellRect board = camera_.topology().rect();
  camera_.centre_on(camera_.topology().fold(cell).value_or(
      CellPoint{std::clamp(cell.x, board.x, board.right() - 1),
                std::clamp(cell.y, board.y, board.bottom() - 1)}));
}

void Navigator::close_in_on(const CellRect& area) {
  constexpr int room_cells = 12;
  constexpr int max_pixels = 16;
  pilot_ = Pilot::Player;
  camera_.fit_in_steps(area.grown(room_cells), max_pixels);
}

void Navigator::fit_pattern() {
  runner_.bounds([this](const CellRect& bounds) {
    match_board();
    take_from_scene();
    if (bounds.empty()) {
      show_new_board({});
    } else {
      camera_.fit(with_margin(bounds, camera_.topology()), Zoom::max_pixels / 2);
    }
  });
}

void Navigator::show_new_board(const CellRect& bounds, std::optional<int> cell_size_px) {
  constexpr int max_opening_pixels = 16;
  const Topology& topology = runner_.frame().topology;
  pilot_ = Pilot::Player;
  camera_ = Camera(camera_.area(), topology, {cell_size_px.value_or(cell_size_px_)});
  if (cell_size_px) {
    if (!bounds.empty() && !camera_.shows_whole_board()) camera_.centre_on(bounds.centre());
  } else if (topology.is_bounded()) {
    show_board();
  } else if (!bounds.empty()) {
    camera_.fit(with_margin(bounds, topology), max_opening_pixels);
  }
}

void Navigator::set_cell_size(int pixels) {
  pixels = std::clamp(pixels, 1, Zoom::max_pixels);
  if (!fits_window()) {
    take_from_scene();
    camera_.set_zoom({pixels}, camera_.area().centre());
    return;
  }
  settings_.cell_size_px = cell_size_px_ = pixels;
  refit();
  refits_for_cell_size_ = true;
}

void Navigator::enlarge_cells() {
  if (camera_.zoom().shrink > 0 && !fits_window()) {
    zoom_by(1, camera_.area().centre());
  } else {
    set_cell_size(Zoom{cell_size_px()}.closer().pixels);
  }
}

void Navigator::shrink_cells() {
  if (camera_.zoom().pixels == 1 && !fits_window()) {
    zoom_by(-1, camera_.area().centre());
  } else {
    set_cell_size(Zoom{cell_size_px()}.further().pixels);
  }
}

void Navigator::refit() {
  refit_request_ = runner_.refit(window_cells());
  refits_for_cell_size_ = false;
}

// A board that is magnified to fill the window would shrink away under the finger.
void Navigator::refit_if_too_small() {
  if (fills_window_) return;
  const CellRect board = runner_.frame().topology.rect();
  if (!return_ && overflows_window() && !board.contains(CellRect::centred(window_cells()))) refit();
}

// A board that has kept its size still gets the larger cells that were asked for.
void Navigator::finish_refit() {
  refit_request_.reset();
  if (!fits_window()) return;
  show_board();
  if (!overflows_window()) return;
  if (refits_for_cell_size_) camera_ = Camera(camera_.area(), camera_.topology(), {cell_size_px_});
  if (fills_window_) return;  // Then nothing looks amiss, and it happens at every turn.
  messages_.show({.kind = Message::Kind::Hint,
                  .text = "The board has kept its size, so that no cell is lost",
                  .offers = {{"Crop to the window", "board.crop"}},
                  .holds = [this] { return refit_request_ || overflows_window(); }});
}

void Navigator::take_frame(bool is_drawing) {
  const Frame& frame = runner_.frame();
  match_board();
  if (refit_request_ && frame.sequence >= *refit_request_) finish_refit();
  if (is_following() && !is_drawing && frame.bounds && !frame.bounds->empty())
    follow(*frame.bounds);
  camera_.set_grid(frame.rule.grid());
  send_view();
}

void Navigator::send_view() {
  const bool wraps = camera_.topology().is_plain_torus();
  runner_.set_view({.view = {camera_.viewport(), wraps, wraps, shows_activity_},
                    .minimap_side = minimap_side_,
                    .wants_bounds = is_following(),
                    .wants_load = wants_load_,
                    .lens = lens_,
                    .wants_passage = !look_.plain,
                    .wants_additions = !look_.plain && look_.inherited_colours});
}

void Navigator::match_board() {
  const Topology& topology = runner_.frame().topology;
  if (topology == camera_.topology()) return;
  const bool resized = topology.rect() != camera_.topology().rect();
  const bool was_whole = camera_.shows_whole_board();
  camera_.set_topology(topology);
  grip_.reset();
  if (topology.is_bounded() && (resized || was_whole)) show_board();
}

Camera Navigator::whole_board_camera() const {
  const Topology& topology = camera_.topology();
  if (fits_window() && (refit_request_ || topology.size == window_cells()))
    return {camera_.area(), topology, {cell_size_px_}};
  Camera whole = camera_;
  whole.fit(topology.rect(), fits_window() ? cell_size_px_ : Zoom::max_pixels);
  return whole;
}

// A board is larger than the window if it had to keep its cells, and smaller after an undo.
void Navigator::show_board() {
  if (!fills_window_ || !overflows_window()) {
    camera_ = whole_board_camera();
    return;
  }
  const Topology topology = camera_.topology();
  const CellSize window = window_cells();
  const auto pixels_to_fill = [&](std::int64_t window_side, std::int64_t board_side) {
    return (window_side * cell_size_px_ + board_side - 1) / board_side;
  };
  const std::int64_t pixels =
      std::max({std::int64_t{cell_size_px_}, pixels_to_fill(window.width, topology.size.width),
                pixels_to_fill(window.height, topology.size.height)});
  camera_ = Camera(camera_.area(), topology, Zoom::nearest(static_cast<double>(pixels)));
}

// The pattern may wander a little before the camera moves, so that an oscillator does not shake it.
void Navigator::follow(const CellRect& bounds) {
  const CellRect seen = camera_.visible_cells();
  const bool nears_the_bars = bounds.height > seen.height - seen.height / 5 &&
                              seen.height < camera_.topology().rect().height;
  if (bounds.width > seen.width || nears_the_bars) {
    camera_.fit_in_steps(with_margin(bounds, camera_.topology()), camera_.zoom().pixels);
    return;
  }
  const auto followed = [](std::int64_t camera, std::int64_t pattern, std::int64_t spare) {
    return std::clamp(camera, pattern - spare / 8, pattern + spare / 8);
  };
  const CellPoint centre = camera_.topology().fold(camera_.centre()).value_or(camera_.centre());
  const CellPoint next{followed(centre.x, bounds.centre().x, seen.width - bounds.width),
                       followed(centre.y, bounds.centre().y, seen.height - bounds.height)};
  const int shrink = camera_.zoom().shrink;
  if (std::max(std::abs(next.x - centre.x), std::abs(next.y - centre.y)) >> shrink > 0) {
    camera_.centre_on(next);
  }
}

}  // namespace petri
