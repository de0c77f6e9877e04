#include "ui/interface.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "game/game.h"
#include "ui/hud/notices.h"
#include "ui/panels/panel_list.h"

namespace petri {
namespace {

constexpr double seconds_fading = 0.25;
constexpr float opacity_over_cursor = 0.2F;

bool any_contains(const std::vector<Box>& boxes, Spot spot) {
  return std::ranges::any_of(boxes, [&](const Box& box) { return box.contains(spot); });
}

}  // namespace

float Stage::scale_for(PixelRect window, float wanted, float natural, const HostTraits& traits) {
  const auto fitting = [&](float least_width, float least_height) {
    const float scale = std::min(static_cast<float>(window.width) / least_width,
                                 static_cast<float>(window.height) / least_height);
    // In steps, so that dragging the window's edge does not make fonts of every size.
    return std::floor(scale * 16) / 16;
  };
  if (traits.is_for_thumbs || traits.is_in_page)
    return std::min(
        wanted, std::max(natural, fitting(measure::least_window_side, measure::least_window_side)));
  return std::max(0.5F, std::min(wanted, fitting(400, 520)));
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
      stress_page_(game.stress, game.commands),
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
  if (const std::optional<Panel> panel = host_.front_panel();
      panel && needs_board(*panel) && game_.stress.is_in_front())
    host_.close_front_panel();
  if (std::exchange(front_changes_, host_.front_changes()) == host_.front_changes() &&
      left == board_)
    return;
  commit_typing();
  front_ = host_.front_panel() ? make_panel(*host_.front_panel(), game_) : nullptr;
  widgets_.reset_focus();
}

bool Interface::handle(const Stage& stage, WidgetEvent event) {
  const bool is_press = event.kind == WidgetEvent::Kind::Press;
  if (is_press && event.double_click &&
      repeats_closing_press(widgets_.pointer(), stage.now_seconds))
    return true;
  const bool is_click = is_press || event.kind == WidgetEvent::Kind::Release;
  const std::optional<Panel> panel = host_.front_panel();
  const int passing_controls = count_passing_controls();
  const bool is_on_message = any_contains(message_cards_, widgets_.pointer());
  const bool was_touring = game_.tour.is_on();
  stage.canvas.begin_pass(stage.pixels_per_point, false);
  const bool is_taken = pass(stage, std::move(event));
  const bool ends_message = is_taken && is_on_message && !(was_touring && game_.tour.is_on());
  if (is_click && ((panel && panel != host_.front_panel()) ||
                   count_passing_controls() < passing_controls || ends_message)) {
    closing_press_ = widgets_.pointer();
    closing_press_seconds_ = Widgets::never;
  }
  return is_taken;
}

void Interface::draw(const Stage& stage, double frames_per_second) {
  frames_per_second_ = frames_per_second;
  // Once without drawing, so that a panel that has just opened has its size and its focus.
  if (host_.front_changes() != front_changes_ || board_ != game_.workspace.shared_current() ||
      (front_ && front_->is_changing()) || is_asking_ != game_.messages.question().has_value())
    handle(stage, {});
  // What the press began may have held up the window, so its time counts from this picture.
  closing_press_seconds_ = std::min(closing_press_seconds_, stage.now_seconds);
  stage.canvas.begin_pass(stage.pixels_per_point, true);
  pass(stage, {});
}

void Interface::commit_typing() {
  if (front_) front_->commit_typing();
}

int Interface::count_passing_controls() const {
  const std::array are_shown{game_.messages.question().has_value(), is_tray_open(),
                             game_.toolbox.holds_passing_tool(),
                             game_.board().selector.has_selection()};
  return static_cast<int>(std::ranges::count(are_shown, true));
}

bool Interface::repeats_closing_press(Spot spot, double now_seconds) const {
  constexpr double double_tap_seconds = 0.5;
  return now_seconds < closing_press_seconds_ + double_tap_seconds &&
         std::hypot(spot.x - closing_press_.x, spot.y - closing_press_.y) < widgets_.unscaled(32);
}

FingerClaim Interface::claim_at(Spot spot, double now_seconds) const {
  // What the last pass showed at rest, such as a message's button, can be seen and so be tapped.
  const bool is_unseen =
      wakefulness(now_seconds) < 0.5F && !(was_at_rest_ && widgets_.covers(spot));
  const bool shows_way_back =
      is_bare() && !widgets_.covers(spot) && now_seconds >= touched_seconds_ + seconds_until_rest;
  if (is_unseen || shows_way_back || repeats_closing_press(spot, now_seconds))
    return FingerClaim::BoardUnlessTap;
  if (widgets_.covers(spot)) {
    const bool drags = std::ranges::any_of(widgets_.targets(), [&](const Target& target) {
      return target.swipe == Swipe::Drags && target.shown.contains(spot);
    });
    return drags ? FingerClaim::Draggable : FingerClaim::Control;
  }
  if (front_ && front_->shape().title.empty()) return FingerClaim::Control;
  return front_ || any_contains(message_cards_, spot) ? FingerClaim::BoardUnlessTap
                                                      : FingerClaim::Board;
}

bool Interface::can_rest() const {
  return host_.is_fullscreen() && !host_.front_panel() && !game_.messages.question() &&
         !game_.stress.is_in_front() && !is_tray_open() && !widgets_.is_dragging() &&
         !game_.is_dragging() && !game_.scripts.is_running();
}

float Interface::wakefulness(double now_seconds) const {
  const double left = mouse_used_seconds_ + seconds_until_rest + seconds_fading - now_seconds;
  return can_rest() ? static_cast<float>(std::clamp(left / seconds_fading, 0.0, 1.0)) : 1;
}

bool Interface::pass(const Stage& stage, WidgetEvent event) {
  const double now = stage.now_seconds;
  const bool is_asking = game_.messages.question().has_value();
  follow_game();
  if (std::exchange(is_asking_, is_asking) != is_asking) {
    widgets_.reset_focus();
    question_page_ = {};
  }
  if (!can_rest()) note_mouse_use(now);
  was_at_rest_ = is_at_rest(now);
  widgets_.set_text_scale(stage.pixels_per_point / stage.natural_pixels_per_point);

  const bool is_key = event.kind == WidgetEvent::Kind::Key || event.kind == WidgetEvent::Kind::Text;
  const bool is_press = event.kind == WidgetEvent::Kind::Press;
  // A stroke or the cursor may go under the controls, and must be seen there.
  const bool is_drawing =
      game_.board().pointer.is_cursor_shown() || game_.board().gestures.is_open();
  const bool hides_cursor =
      !front_ && is_drawing && widgets_.covers(stage.spot_at(game_.board().pointer.focus()));
  widgets_.begin_pass(stage.canvas, Skin::of(game_.board().appearance.theme()), stage.box(),
                      std::move(event), now);
  // Lower layers come first, and must leave a press to what will be drawn over them.
  const bool is_on_notice =
      ((is_press || widgets_.is_dragging()) && progress_card_.contains(widgets_.pointer())) ||
      (is_press && any_contains(message_cards_, widgets_.pointer()));
  const bool is_enabled = !is_asking && !is_on_notice;
  widgets_.set_enabled(is_enabled);

  Box area = stage.box();
  Box panel_area = game_.stress.is_in_front()
                       ? show_stress_page(area)
                       : show_surroundings(stage, hides_cursor ? opacity_over_cursor : 1, area);
  if (host_.take_wish_for_figures()) {
    host_.set_clipboard_text(performance_.text(game_.board().frame()));
    game_.messages.say("Copied the figures");
  }
  if (!front_) {
    const float least_room_for_notices = game_.tour.is_on() ? 110 : 44;
    if (area.height < least_room_for_notices) area = panel_area;
    show_notices(area);
    keep_lesson_in(area);
  } else if (widgets_.is_for_thumbs()) {
    show_notices_by_panel(panel_area);
    widgets_.set_enabled(is_enabled);
    show_front_panel(panel_area);
  } else {
    widgets_.drop_tooltip();
    show_front_panel(panel_area);
    show_notices(panel_area);  // They had better cover a corner than the panel in use.
  }

  widgets_.set_enabled(true);
  if (is_asking && game_.messages.question())
    show_question(widgets_, game_.messages, game_.board().appearance.theme(), question_page_);
  if (front_ && !is_asking) keep_keys_from_the_board();
  return widgets_.end_pass() || (is_asking && is_key);
}

bool Interface::is_bare() const {
  return (host_.is_interface_hidden() || game_.ambient.is_on()) && !game_.stress.is_in_front();
}

void Interface::show_notices(Box& area) {
  widgets_.set_enabled(!is_asking_);
  progress_card_ = {};
  message_cards_.clear();
  if (is_asking_ && widgets_.is_for_thumbs()) return;
  if (const std::optional<Progress> progress = game_.progress()) {
    progress_card_ = progress_box(area);
    if (show_progress(widgets_, progress_card_, *progress)) game_.escape();
    area.cut_bottom(progress_card_.height, measure::gap);
  }
  const bool with_hints = !front_ && !is_bare() && !is_tray_open() && !game_.stress.is_in_front() &&
                          (!host_.traits().is_in_page || game_.tour.is_on());
  message_cards_ = show_messages(widgets_, game_.commands, game_.messages, area, with_hints);
}

// A phone's panel may fill the window, so it makes room for them.
void Interface::show_notices_by_panel(Box& area) {
  Box room = Box(area).cut_bottom(area.height * 0.4F);
  show_notices(room);
  area.height = room.bottom() - area.y;
}

void Interface::keep_lesson_in(const Box& clear) {
  const Canvas& canvas = widgets_.canvas();
  if (canvas.is_visible() &&
      game_.tour.keep_cells_in({canvas.pixels(clear.x), canvas.pixels(clear.y),
                                canvas.pixels(clear.width), canvas.pixels(clear.height)}))
    widgets_.redraw_at(widgets_.now_seconds());
}

void Interface::show_front_panel(const Box& area) {
  const float menu_x = game_.stress.is_in_front() ? stress_page_.left() : toolbar_->left();
  game_.messages.report_errors([&] { front_card_ = front_->show_card(widgets_, area, menu_x); });
  if (widgets_.is_for_thumbs()) widgets_.block(widgets_.window());
  const bool is_pop_up = front_->shape().title.empty() || widgets_.is_for_thumbs();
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
