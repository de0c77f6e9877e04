// The bars and the side panels, which are round the board while the game goes on.

#include <algorithm>
#include <vector>

#include "game/game.h"
#include "ui/hud/button_bar.h"
#include "ui/hud/recording_sign.h"
#include "ui/hud/script_sign.h"
#include "ui/hud/side_panels.h"
#include "ui/hud/state_strip.h"
#include "ui/interface.h"

namespace petri {

bool Interface::bars_give_way() const {
  constexpr float least_height_for_bars_and_lesson = 420;
  if (!widgets_.is_for_thumbs()) return false;
  return front_ || is_asking_ ||
         (game_.tour.is_on() && widgets_.window().height < least_height_for_bars_and_lesson);
}

Box Interface::show_surroundings(const Stage& stage, float opacity, Box& area) {
  const float awake = wakefulness(stage.now_seconds);
  if (can_rest() && awake > 0) widgets_.redraw_at(mouse_used_seconds_ + seconds_until_rest);
  const bool has_room = !is_bare() && !bars_give_way();
  stage.canvas.set_opacity(awake * opacity);
  if (awake > 0 && has_room) {
    show_bars(area);
  } else {
    toolbar_->close_tray();
    if (awake > 0 && is_bare() && !bars_give_way()) show_way_back(area);
    area = area.inset(measure::gap);
  }
  stage.canvas.set_opacity(opacity);
  show_script_sign(widgets_, game_.commands, game_.scripts, area);
  Box panel_area = area;
  if (const Box sign = show_recording_sign(widgets_, game_.commands, game_.recorder, area);
      sign.height > 0) {
    area.cut_top(sign.height, measure::gap);
    if (widgets_.is_for_thumbs() || !front_ || front_card_.right() > sign.x) panel_area = area;
  }
  int close_up_side = 0;
  // The tray is over the board only for a moment, and may leave little room.
  if (has_room && !toolbar_->is_tray_open()) {
    if (!front_) caption_.show(widgets_, game_.board().caption(), !host_.traits().is_in_page, area);
    close_up_side = show_side_panels(area, front_ ? front_card_ : Box{});
  }
  if (game_.board().magnifier.set_close_up_side(close_up_side))
    widgets_.redraw_at(widgets_.now_seconds());
  stage.canvas.set_opacity(1);
  if (game_.board().magnifier.is_on()) {
    show_lens(widgets_, game_.board().frame().lens, game_.board().appearance.look(),
              stage.spot_at(game_.board().pointer.focus()), stage.box());
  }
  return panel_area;
}

// A panel or a question that lies over the page has the pointer and the keys.
Box Interface::show_stress_page(Box& area) {
  widgets_.canvas().fill(area, widgets_.skin().surface);
  widgets_.block(area);
  if (!bars_give_way()) {
    tab_strip_.show(widgets_, area);
    if (const Box sign =
            show_recording_sign(widgets_, game_.commands, game_.recorder, area.inset(measure::gap));
        sign.height > 0)
      area.cut_top(sign.height, measure::gap);
    const bool was_enabled = widgets_.is_enabled();
    widgets_.set_enabled(was_enabled && !front_);
    stress_page_.show(widgets_, area, game_.board().appearance.usual_look(),
                      !front_ && !is_asking_);
    widgets_.set_enabled(was_enabled);
  }
  area = area.inset(measure::gap);
  return area;
}

void Interface::show_bars(Box& area) {
  if (host_.traits().is_in_page) {
    area = area.inset(measure::gap);
    return toolbar_->show_for_page(widgets_, area);
  }
  tab_strip_.show(widgets_, area);
  status_line_->show(widgets_, area, frames_per_second_);
  area = area.inset(measure::gap);
  toolbar_->show(widgets_, area);
  if (front_ || toolbar_->is_tray_open()) return;
  if (!game_.scripts.is_running()) toolbar_->show_options(widgets_, area);
  if (game_.board().states.has_choice() && game_.toolbox.tool() != Tool::Select &&
      !game_.toolbox.holds_passing_tool()) {
    show_state_strip(widgets_, game_.commands, game_.board().states, game_.board().frame().rule,
                     game_.board().appearance.look(), area);
  }
}

// Without this, hiding the interface with the mouse could not be undone with it.
void Interface::show_way_back(const Box& window) {
  Box area = window.inset(measure::gap);
  // A finger cannot rest over the place, so any touch shows it for a moment.
  const double shown_until = touched_seconds_ + seconds_until_rest;
  if (widgets_.now_seconds() < shown_until) {
    widgets_.redraw_at(shown_until);
  } else if (!Box(window).cut_top(56).contains(widgets_.pointer())) {
    return;
  }
  const BarItems row{{.command = game_.ambient.is_on() ? "window.ambient" : "window.hide_interface",
                      .label = "Show the controls",
                      .width = 130}};
  show_bar(widgets_, game_.commands, area, {&row, 1});
}

int Interface::show_side_panels(Box& area, const Box& front_card) {
  const Camera& camera = game_.board().camera();
  const Frame& frame = game_.board().frame();
  const bool wants_map =
      host_.is_open(Panel::Minimap) && !host_.traits().is_in_page && !camera.shows_whole_board();
  game_.board().navigator.set_minimap_side(
      wants_map ? widgets_.canvas().pixels(minimap_side(widgets_)) : 0);

  const bool wants_figures = host_.is_open(Panel::Performance);
  if (game_.board().navigator.set_wants_load(wants_figures))
    widgets_.redraw_at(widgets_.now_seconds());
  if (!wants_figures) performance_ = {};

  // In a wide window the timeline and the messages fit between the corners.
  const bool is_wide = area.width >= 1560;
  const Box whole = area;
  if (host_.is_open(Panel::Timeline) && !game_.scripts.is_running() &&
      !Box(area).cut_bottom(60).overlaps(front_card)) {
    show_timeline(widgets_, game_.commands, game_.board().playback, frame, area);
  }
  // A card that would cover another, or leave its room, waits until there is more.
  const Box corners = is_wide ? whole : area;
  std::vector<Box> taken{front_card};
  const auto takes = [&](const Box& box) {
    const bool is_free =
        box.y > corners.y - 1 &&
        std::ranges::none_of(taken, [&](const Box& other) { return box.overlaps(other); });
    if (is_free) taken.push_back(box);
    return is_free;
  };
  float height = 0;
  float corner_width = 0;
  Box above_graph = corners;
  if (const Box box = graph_box(widgets_, corners);
      host_.is_open(Panel::Graph) && box.height > 70 && takes(box)) {
    show_graph(widgets_, game_.commands, frame, box);
    height = box.height;
    corner_width = box.width;
    if (corners.height > 2 * box.height) {
      above_graph.cut_bottom(box.height, measure::gap);
    } else {
      above_graph.cut_left(box.width, measure::gap);
    }
  }
  if (const Box box = PerformanceCard::box_in(widgets_, above_graph);
      wants_figures && box.width > 150 && box.height > 70 && takes(box))
    performance_.show(widgets_, game_.commands, frame, box);
  if (wants_map && minimap_is_useful(frame, camera) && !is_at_rest(widgets_.now_seconds())) {
    if (const Box box = minimap_box(widgets_, frame.minimap.viewport, corners); takes(box)) {
      show_minimap(widgets_, game_.board().navigator, frame.minimap,
                   game_.board().appearance.look(), box);
      height = std::max(height, box.height);
      corner_width = std::max(corner_width, box.width);
    }
  }
  int close_up_side = 0;
  const Magnifier& magnifier = game_.board().magnifier;
  if (const Box box = close_up_box(widgets_, corners);
      host_.is_open(Panel::CloseUp) && magnifier.is_close_up_useful() && !magnifier.is_on() &&
      box.width > 120 && takes(box)) {
    constexpr float cell_points = 5;
    show_close_up(widgets_, game_.commands, frame.lens, game_.board().appearance.look(), box);
    close_up_side = static_cast<int>(box.width / cell_points);
  }
  // Messages stay at the foot of the window, if there is room for them between the corners.
  constexpr float least_message_width = 300;
  if (const Box between = area.inset(corner_width + measure::gap, 0);
      between.width >= least_message_width) {
    area = between;
  } else if (height > 0) {
    area.cut_bottom(height, measure::gap);
  }
  return close_up_side;
}

}  // namespace petri
