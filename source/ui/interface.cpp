#include "ui/interface.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "game/game.h"
#include "ui/hud/button_bar.h"
#include "ui/hud/notices.h"
#include "ui/hud/recording_sign.h"
#include "ui/hud/side_panels.h"
#include "ui/hud/state_strip.h"
#include "ui/panels/panel_list.h"

namespace petri {
namespace {

constexpr double seconds_until_rest = 2;
constexpr double seconds_fading = 0.25;
constexpr float opacity_over_cursor = 0.2F;

}  // namespace

float Stage::scale_for(PixelRect window, float wanted, const HostTraits& /*traits*/) {
  constexpr float min_width = 400;
  constexpr float min_height = 520;
  const float fitting = std::min(static_cast<float>(window.width) / min_width,
                                 static_cast<float>(window.height) / min_height);
  // In steps, so that dragging the window's edge does not make fonts of every size.
  return std::max(0.5F, std::min(wanted, std::floor(fitting * 16) / 16));
}

Box Stage::box() const {
  const Spot corner = spot_at({window.width, window.height});
  return {0, 0, corner.x, corner.y};
}

Spot Stage::spot_at(PixelPoint pixel) const {
  return {static_cast<float>(pixel.x) / pixels_per_point,
          static_cast<float>(pixel.y) / pixels_per_point};
}

Interface::Interface(Game& game, WindowHost& host, double now_seconds)
    : game_(game),
      host_(host),
      tab_strip_(game.workspace, game.commands),
      mouse_used_seconds_(now_seconds) {
  widgets_.set_for_thumbs(host.traits().is_for_thumbs);
}

void Interface::follow_game() {
  const std::shared_ptr<Board> left = std::exchange(board_, game_.workspace.shared_current());
  if (left != board_) {
    toolbar_ = std::make_unique<Toolbar>(Toolbar::Parts{game_.commands, board_->playback,
                                                        board_->camera(), game_.toolbox,
                                                        board_->selector, board_->gestures});
    status_line_ = std::make_unique<StatusLine>(
        StatusLine::Parts{game_.commands, board_->frame(), board_->playback, board_->camera(),
                          board_->pointer, board_->feeding, board_->selector, game_.hunt});
    performance_ = {};
  }
  if (std::exchange(front_changes_, host_.front_changes()) == host_.front_changes() &&
      left == board_)
    return;
  commit_typing();
  front_ = host_.front_panel() ? make_panel(*host_.front_panel(), game_) : nullptr;
  widgets_.reset_focus();
}

bool Interface::handle(const Stage& stage, WidgetEvent event) {
  stage.canvas.begin_pass(stage.pixels_per_point, false);
  return pass(stage, std::move(event));
}

void Interface::draw(const Stage& stage, double frames_per_second) {
  frames_per_second_ = frames_per_second;
  // Once without drawing, so that a panel that has just opened has its size and its focus.
  if (host_.front_changes() != front_changes_ || board_ != game_.workspace.shared_current())
    handle(stage, {});
  stage.canvas.begin_pass(stage.pixels_per_point, true);
  pass(stage, {});
}

void Interface::commit_typing() {
  if (front_) front_->commit_typing();
}

FingerClaim Interface::claim_at(Spot spot, double now_seconds) const {
  if (is_at_rest(now_seconds)) return FingerClaim::BoardUnlessTap;
  if (widgets_.covers(spot)) return FingerClaim::Draggable;
  return front_ ? FingerClaim::BoardUnlessTap : FingerClaim::Board;
}

bool Interface::can_rest() const {
  return host_.is_fullscreen() && !host_.front_panel() && !game_.messages.question() &&
         !widgets_.is_dragging() && !game_.board().pointer.is_dragging();
}

float Interface::wakefulness(double now_seconds) const {
  const double left = mouse_used_seconds_ + seconds_until_rest + seconds_fading - now_seconds;
  return can_rest() ? static_cast<float>(std::clamp(left / seconds_fading, 0.0, 1.0)) : 1;
}

bool Interface::pass(const Stage& stage, WidgetEvent event) {
  const double now = stage.now_seconds;
  const bool is_asking = game_.messages.question().has_value();
  follow_game();
  if (std::exchange(is_asking_, is_asking) != is_asking) widgets_.reset_focus();
  if (!can_rest()) note_mouse_use(now);
  widgets_.set_shrinking(std::min(1.0F, stage.pixels_per_point / stage.natural_pixels_per_point));

  const bool is_key = event.kind == WidgetEvent::Kind::Key || event.kind == WidgetEvent::Kind::Text;
  const bool is_press = event.kind == WidgetEvent::Kind::Press;
  // A stroke or the cursor may go under the controls, and must be seen there.
  const bool is_drawing =
      game_.board().pointer.is_cursor_shown() || game_.board().gestures.is_open();
  const bool hides_cursor =
      !front_ && is_drawing && widgets_.covers(stage.spot_at(game_.board().pointer.focus()));
  const float opacity = hides_cursor ? opacity_over_cursor : 1;
  widgets_.begin_pass(stage.canvas, Skin::of(game_.board().appearance.theme()), stage.box(),
                      std::move(event), now);
  const bool on_progress =
      (is_press || widgets_.is_dragging()) && progress_card_.contains(widgets_.pointer());
  widgets_.set_enabled(!is_asking && !on_progress);

  const float awake = wakefulness(now);
  const bool is_bare = host_.is_interface_hidden() || game_.ambient.is_on();
  if (can_rest() && awake > 0) widgets_.redraw_at(mouse_used_seconds_ + seconds_until_rest);
  Box area = stage.box();
  stage.canvas.set_opacity(awake * opacity);
  if (awake > 0 && !is_bare) {
    show_bars(area);
  } else {
    if (awake > 0) show_way_back(area);
    area = area.inset(measure::gap);
  }
  stage.canvas.set_opacity(opacity);
  const Box panel_area = area;
  if (const Box sign = show_recording_sign(widgets_, game_.commands, game_.recorder, area);
      sign.height > 0)
    area.cut_top(sign.height, measure::gap);
  if (!is_bare) show_side_panels(area, front_ ? front_card_ : Box{});
  stage.canvas.set_opacity(1);
  if (game_.board().magnifier.is_on()) {
    show_lens(widgets_, game_.board().frame().lens, game_.board().appearance.look(),
              stage.spot_at(game_.board().pointer.focus()), stage.box());
  }
  if (front_) {
    widgets_.drop_tooltip();
    show_front_panel(panel_area);
    area = panel_area;  // Messages had better cover a corner than the panel in use.
  }

  widgets_.set_enabled(!is_asking);
  const std::optional<Progress> progress = game_.progress();
  progress_card_ = progress ? progress_box(area) : Box{};
  if (progress) {
    if (show_progress(widgets_, progress_card_, *progress)) game_.escape();
    area.cut_bottom(progress_card_.height, measure::gap);
  }
  show_messages(widgets_, game_.commands, game_.messages, area, !front_ && !is_bare);

  widgets_.set_enabled(true);
  if (is_asking && game_.messages.question())
    show_question(widgets_, game_.messages, game_.board().appearance.theme(), stage.box());
  if (front_ && !is_asking) keep_keys_from_the_board();
  return widgets_.end_pass() || (is_asking && is_key);
}

void Interface::show_bars(Box& area) {
  tab_strip_.show(widgets_, area);
  status_line_->show(widgets_, area, frames_per_second_);
  area = area.inset(measure::gap);
  toolbar_->show(widgets_, area);
  if (front_) return;
  toolbar_->show_options(widgets_, area);
  if (game_.board().states.has_choice() && game_.toolbox.tool() != Tool::Select &&
      !game_.toolbox.holds_stamp()) {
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

void Interface::show_side_panels(Box& area, const Box& front_card) {
  const Camera& camera = game_.board().camera();
  const Frame& frame = game_.board().frame();
  const bool wants_map = host_.is_open(Panel::Minimap) && !camera.shows_whole_board();
  game_.board().navigator.set_minimap_side(wants_map ? widgets_.canvas().pixels(minimap_side) : 0);

  const bool wants_figures = host_.is_open(Panel::Performance);
  if (game_.board().navigator.set_wants_load(wants_figures))
    widgets_.redraw_at(widgets_.now_seconds());
  if (!wants_figures) performance_ = {};
  if (const Box box = PerformanceCard::box_in(area); wants_figures && !box.overlaps(front_card))
    performance_.show(widgets_, game_.commands, frame, box);

  // In a wide window the timeline and the messages fit between the corners.
  const bool is_wide = area.width >= 1560;
  const Box whole = area;
  if (host_.is_open(Panel::Timeline) && !Box(area).cut_bottom(60).overlaps(front_card)) {
    show_timeline(widgets_, game_.commands, game_.board().playback, frame, area);
  }
  const Box corners = is_wide ? whole : area;
  float height = 0;
  float corner_width = 0;
  if (const Box box = graph_box(corners);
      host_.is_open(Panel::Graph) && !box.overlaps(front_card)) {
    show_graph(widgets_, game_.commands, frame, box);
    height = box.height;
    corner_width = box.width;
  }
  if (wants_map && minimap_is_useful(frame, camera) && !is_at_rest(widgets_.now_seconds())) {
    if (const Box box = minimap_box(frame.minimap.viewport, corners); !box.overlaps(front_card)) {
      show_minimap(widgets_, game_.board().navigator, frame.minimap,
                   game_.board().appearance.look(), box);
      height = std::max(height, box.height);
      corner_width = std::max(corner_width, box.width);
    }
  }
  // Messages stay at the foot of the window, if there is room for them between the corners.
  constexpr float least_message_width = 300;
  if (const Box between = area.inset(corner_width + measure::gap, 0);
      between.width >= least_message_width) {
    area = between;
  } else if (height > 0) {
    area.cut_bottom(height, measure::gap);
  }
}

void Interface::show_front_panel(const Box& area) {
  game_.messages.report_errors(
      [&] { front_card_ = front_->show_card(widgets_, area, toolbar_->left()); });
  const bool is_pop_up = front_->shape().title.empty();
  if (is_pop_up && widgets_.is_pending(WidgetEvent::Kind::Press) &&
      !front_card_.contains(widgets_.pointer())) {
    host_.close_front_panel();
    widgets_.take_event();
  }
}

// Other keys that a panel has no use for still reach the game, so that Space pauses it.
void Interface::keep_keys_from_the_board() {
  for (const SDL_Keycode key : {SDLK_LEFT, SDLK_RIGHT, SDLK_UP, SDLK_DOWN, SDLK_RETURN, SDLK_PAGEUP,
                                SDLK_PAGEDOWN, SDLK_DELETE, SDLK_BACKSPACE}) {
    widgets_.take_key(key);
  }
}

}  // namespace petri
