#include "ui/event_router.h"

#include <algorithm>
#include <cmath>

#include "game/game.h"
#include "ui/platform/keys.h"

namespace petri {
namespace {

std::optional<Button> game_button(int sdl_button) {
  if (sdl_button == SDL_BUTTON_LEFT) return Button::Left;
  if (sdl_button == SDL_BUTTON_MIDDLE) return Button::Middle;
  return sdl_button == SDL_BUTTON_RIGHT ? std::optional(Button::Right) : std::nullopt;
}

}  // namespace

void EventRouter::route(const SDL_Event& event, const Stage& stage) {
  if (event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN ||
      event.type == SDL_MOUSEWHEEL)
    coasting_.stop();
  switch (event.type) {
    case SDL_QUIT:
      interface_.commit_typing();
      game_.request_quit();
      break;
    case SDL_KEYDOWN:
      if (event.key.keysym.sym == SDLK_AC_BACK) return go_back(stage);
      key_down(event.key, stage);
      break;
    case SDL_KEYUP:
      drops_text_ = false;
      shift_is_down_ = (event.key.keysym.mod & KMOD_SHIFT) != 0;
      if (const auto chord = chord_of_key(event.key.keysym)) game_.handle(KeyReleased{chord->key});
      break;
    case SDL_TEXTINPUT:
      text(event.text, stage);
      break;
    case SDL_TEXTEDITING:
      composition(event.edit, stage);
      break;
    case SDL_MOUSEMOTION:
      motion(window_.pixel_at(event.motion.x, event.motion.y), stage);
      break;
    case SDL_MOUSEBUTTONDOWN:
      mouse_ = window_.pixel_at(event.button.x, event.button.y);
      lost_buttons_.pressed(SDL_BUTTON(event.button.button));
      press(event.button.button, event.button.clicks == 2, stage);
      break;
    case SDL_MOUSEBUTTONUP:
      if (lost_buttons_.released(SDL_BUTTON(event.button.button)))
        press(event.button.button, false, stage);
      release(event.button.button, stage);
      break;
    case SDL_MOUSEWHEEL:
      wheel(event.wheel, stage);
      break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
      finger(event.tfinger, stage);
      break;
    case SDL_DROPFILE:
      interface_.commit_typing();
      game_.take_drop(SdlText(event.drop.file).get());
      break;
    case SDL_WINDOWEVENT:
      window_event(event.window, stage);
      break;
    default:
      if (cancels_touches(event)) act(fingers_.cancel(), stage);
      break;
  }
}

void EventRouter::key_down(const SDL_KeyboardEvent& event, const Stage& stage) {
  const std::uint16_t modifiers = event.keysym.mod;
  const std::uint64_t front_changes = host_.front_changes();
  const bool was_fullscreen = host_.is_fullscreen();
  const WidgetEvent key{.kind = WidgetEvent::Kind::Key,
                        .key = plain_keycode(event.keysym),
                        .control = (modifiers & KMOD_CTRL) != 0,
                        .shift = (modifiers & KMOD_SHIFT) != 0,
                        .alt = (modifiers & KMOD_ALT) != 0};
  shift_is_down_ = key.shift;
  key_was_letter_ = key.key >= SDLK_a && key.key <= SDLK_z &&
                    (modifiers & (KMOD_RALT | KMOD_MODE)) == 0 && !Keyboard::now().is_latin;
  key_repeats_ = event.repeat != 0;
  // Enter that is still held from before a panel or question opened must not answer it.
  const bool offered = !key_repeats_ || key.key != SDLK_RETURN;
  if (!offered || !interface_.handle(stage, key)) {
    if (const auto chord = chord_of_key(event.keysym))
      game_.handle(KeyPressed{*chord, key_repeats_});
  }
  // The window may move under the mouse before it has its new size.
  if (host_.is_fullscreen() != was_fullscreen) game_.board().end_gesture();
  // The L that opens the library must not also be typed into its search field.
  const bool is_shortcut =
      (modifiers & (KMOD_CTRL | KMOD_LALT)) != 0 && (modifiers & KMOD_RALT) == 0;
  drops_text_ = is_shortcut || host_.front_changes() != front_changes;
}

// A question, the tray and a panel within another answer Esc themselves.
void EventRouter::go_back(const Stage& stage) {
  if (!interface_.handle(stage, {.kind = WidgetEvent::Kind::Key, .key = SDLK_ESCAPE}))
    host_.close_front_panel();
  told_can_go_back_.reset();
}

void EventRouter::follow_panels() {
  const bool can = host_.front_panel() || game_.messages.question() || interface_.is_tray_open();
  if (std::exchange(told_can_go_back_, can) != can) this_system().set_can_go_back(can);
}

void EventRouter::text(const SDL_TextInputEvent& event, const Stage& stage) {
  if (drops_text_ ||
      interface_.handle(stage, {.kind = WidgetEvent::Kind::Text, .text = event.text})) {
    return;
  }
  const auto chord = chord_of_text(event.text);
  if (chord && !key_was_letter_) game_.handle(KeyPressed{*chord, key_repeats_});
}

// An input method has taken a key that no field wanted. If it shows which, that still counts.
void EventRouter::composition(const SDL_TextEditingEvent& event, const Stage& stage) {
  if (text_field_ || event.text[0] == '\0') return;
  has_input_method_ = true;
  follow_focus(stage);
  const auto chord = KeyChord::parse(event.text);
  if (!chord || chord->key.size() != 1 || game_.messages.question()) return;
  game_.handle(KeyPressed{*chord});
  game_.handle(KeyReleased{chord->key});
}

void EventRouter::follow_focus(const Stage& stage) {
  std::optional<PixelRect> field;
  if (const std::optional<Box>& box = interface_.text_field()) {
    const Canvas& canvas = stage.canvas;
    field = {canvas.pixels(box->x), canvas.pixels(box->y), canvas.pixels(box->width),
             canvas.pixels(box->height)};
  }
  const bool wants_text = field || !has_input_method_;
  if (wants_text && !Keyboard::now().sends_text) SDL_StartTextInput();
  if (!wants_text && Keyboard::now().sends_text) SDL_StopTextInput();
  if (std::exchange(text_field_, field) != field) window_.place_text_field(field);
}

void EventRouter::motion(PixelPoint to, const Stage& stage) {
  mouse_ = to;
  stirred_seconds_ = stage.now_seconds;
  interface_.note_mouse_use(stage.now_seconds);
  if (!game_.is_dragging()) {
    interface_.set_pointer(stage.spot_at(to));
    if (interface_.has_pointer()) {
      interface_.handle(stage, {.kind = WidgetEvent::Kind::Move});
      game_.handle(PointerLeft{});
      return;
    }
  }
  game_.handle(PointerMoved{to, shift_is_down_});
}

void EventRouter::press(int button, bool double_click, const Stage& stage) {
  const bool are_controls_unseen =
      interface_.is_at_rest(stage.now_seconds) && !interface_.covers(stage.spot_at(mouse_));
  interface_.note_mouse_use(stage.now_seconds);
  if (!game_.is_dragging()) {
    interface_.set_pointer(stage.spot_at(mouse_));
    using enum WidgetEvent::Kind;
    const auto kind = are_controls_unseen           ? None
                      : button == SDL_BUTTON_LEFT   ? Press
                      : button == SDL_BUTTON_MIDDLE ? MiddlePress
                                                    : None;
    if (interface_.handle(stage, {kind, double_click}) || interface_.has_pointer()) return;
    interface_.set_pointer(std::nullopt);
  }
  const auto is_held = [](int keys) { return (SDL_GetModState() & keys) != 0; };
  if (const auto pressed = game_button(button)) {
    game_.handle(ButtonPressed{*pressed, mouse_, is_held(KMOD_CTRL), is_held(KMOD_SHIFT),
                               is_held(KMOD_ALT)});
  }
}

void EventRouter::release(int button, const Stage& stage) {
  if (!game_.is_dragging()) {
    if (button == SDL_BUTTON_LEFT) interface_.handle(stage, {.kind = WidgetEvent::Kind::Release});
  } else if (const auto released = game_button(button)) {
    game_.handle(ButtonReleased{*released, mouse_});
  }
}

bool EventRouter::make_up_dropped_presses(const Stage& stage) {
  constexpr double watch_seconds = 3;
  if (!lost_buttons_.any() || stage.now_seconds > stirred_seconds_ + watch_seconds) return false;
  SDL_Point on_desktop{};
  const std::uint32_t really_down = SDL_GetGlobalMouseState(&on_desktop.x, &on_desktop.y);
  // That state is newer than any events that are waiting, so they must be handled first.
  SDL_PumpEvents();
  if (SDL_HasEvents(SDL_MOUSEMOTION, SDL_MOUSEBUTTONUP) == SDL_TRUE) return true;
  const std::uint32_t dropped = lost_buttons_.reconcile(really_down);
  // SDL also misses where the mouse comes back into the window.
  if (lost_buttons_.any_stuck()) mouse_ = window_.pixel_at_desktop(on_desktop.x, on_desktop.y);
  for (const int button : {SDL_BUTTON_LEFT, SDL_BUTTON_MIDDLE, SDL_BUTTON_RIGHT}) {
    if ((dropped & SDL_BUTTON(button)) == 0) continue;
    lost_buttons_.pressed(SDL_BUTTON(button));
    press(button, false, stage);
  }
  return true;
}

void EventRouter::wheel(const SDL_MouseWheelEvent& event, const Stage& stage) {
  interface_.note_mouse_use(stage.now_seconds);
  if (!game_.is_dragging()) {
    interface_.set_pointer(stage.spot_at(mouse_));
    interface_.handle(stage, {.kind = WidgetEvent::Kind::Wheel, .wheel_notches = event.preciseY});
    if (interface_.has_pointer()) return;
  }
  game_.handle(WheelTurned{event.preciseY, mouse_});
}

void EventRouter::finger(const SDL_TouchFingerEvent& event, const Stage& stage) {
  // A touchpad's fingers are at no place in the window.
  if (SDL_GetTouchDeviceType(event.touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
  const auto along = [](float share, int pixels) {
    return static_cast<int>(std::lround(share * static_cast<float>(pixels)));
  };
  const PixelPoint pixel{along(event.x, stage.window.width), along(event.y, stage.window.height)};
  if (event.type == SDL_FINGERDOWN) return land_finger(event.fingerId, pixel, stage);
  interface_.note_touch(stage.now_seconds);
  act(event.type == SDL_FINGERMOTION ? fingers_.moved(event.fingerId, pixel)
                                     : fingers_.up(event.fingerId, stage.now_seconds),
      stage);
  if (!fingers_.any()) coasting_.let_go(stage.now_seconds);
}

void EventRouter::land_finger(std::int64_t finger, PixelPoint pixel, const Stage& stage) {
  constexpr float tap_slack_points = 10;
  const float scale = std::max(stage.pixels_per_point, stage.natural_pixels_per_point);
  Fingers::Landing landing{.pixel = pixel,
                           .claim = interface_.claim_at(stage.spot_at(pixel), stage.now_seconds),
                           .stops_coasting = !fingers_.any() && coasting_.stop(),
                           .slack_px = static_cast<int>(tap_slack_points * scale),
                           .seconds = stage.now_seconds};
  interface_.note_touch(stage.now_seconds);
  if (landing.claim == FingerClaim::Draggable && !fingers_.any()) {
    interface_.set_pointer(stage.spot_at(pixel));
    landing.can_scroll = interface_.handle(stage, {.kind = WidgetEvent::Kind::Wheel});
  }
  act(fingers_.down(finger, landing), stage);
}

void EventRouter::look_for_long_press(const Stage& stage) {
  if (stage.now_seconds < long_press_seconds().value_or(Widgets::never)) return;
  interface_.note_touch(stage.now_seconds);
  fingers_.note_long_press(interface_.handle(stage, {.kind = WidgetEvent::Kind::LongPress}));
}

void EventRouter::act(const Fingers::Actions& actions, const Stage& stage) {
  for (const Fingers::Action& action : actions) act(action, stage);
}

void EventRouter::act(const Fingers::Action& action, const Stage& stage) {
  using Kind = Fingers::Action::Kind;
  const Spot spot = stage.spot_at(action.pixel);
  switch (action.kind) {
    case Kind::Point:
      interface_.set_pointer(spot);
      interface_.handle(stage, {.kind = WidgetEvent::Kind::Move});
      break;
    case Kind::Press:
      interface_.set_pointer(spot);
      interface_.handle(stage, {WidgetEvent::Kind::Press, action.amount > 1});
      break;
    case Kind::Release:
      interface_.handle(stage, {.kind = WidgetEvent::Kind::Release});
      break;
    case Kind::Scroll:
      swiped_ = interface_.widgets().pointer();
      coasting_.note_swipe(spot.y, stage.now_seconds);
      return scroll(spot.y, stage);
    case Kind::LetGo:
      coasting_.stop();
      return interface_.drop_drag();
    case Kind::StartStroke:
      interface_.set_pointer(std::nullopt);
      return game_.handle(ButtonPressed{Button::Left, action.pixel});
    case Kind::DrawTo:
      return game_.handle(PointerMoved{action.pixel, shift_is_down_});
    case Kind::EndStroke:
      return game_.handle(ButtonReleased{Button::Left, action.pixel});
    case Kind::DiscardStroke:
      game_.board().pointer.discard_gesture();
      break;
    case Kind::Grip:
      return game_.board().navigator.grip(action.pixel);
    case Kind::MoveGrip:
      return game_.board().navigator.move_grip(action.pixel, action.amount);
    case Kind::Leave:
      return leave();
  }
}

void EventRouter::scroll(float by_points, const Stage& stage) {
  interface_.handle(stage, {.kind = WidgetEvent::Kind::Wheel,
                            .wheel_notches = by_points / Widgets::notch_points});
}

bool EventRouter::coast(const Stage& stage) {
  constexpr float least_telling_points = 0.01F;
  if (!coasting_.is_on()) return false;
  const auto points = static_cast<float>(coasting_.advance_points(stage.now_seconds));
  interface_.set_pointer(swiped_);
  scroll(points, stage);
  interface_.set_pointer(std::nullopt);
  if (std::abs(points) > least_telling_points && !interface_.widgets().has_scrolled())
    coasting_.stop();
  return coasting_.is_on();
}

void EventRouter::leave() {
  if (game_.is_dragging()) return;
  interface_.set_pointer(std::nullopt);
  game_.handle(PointerLeft{});
}

void EventRouter::window_event(const SDL_WindowEvent& event, const Stage& stage) {
  stirred_seconds_ = stage.now_seconds;
  if (event.event == SDL_WINDOWEVENT_FOCUS_LOST) {
    lost_buttons_.focus_lost();
    act(fingers_.cancel(), stage);
    interface_.drop_drag();
    game_.handle(FocusLost{});
  }
  if (event.event == SDL_WINDOWEVENT_LEAVE) leave();
}

}  // namespace petri
