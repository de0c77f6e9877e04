#pragma once

#include <SDL_events.h>

#include "game/input.h"
#include "ui/coasting.h"
#include "ui/fingers.h"
#include "ui/game_window.h"
#include "ui/interface.h"
#include "ui/platform/keys.h"
#include "ui/platform/lost_buttons.h"

namespace petri {

// Offers each key, mouse and touch event to the interface, and passes what is left to the game as a
// plain value. A drag stays with whichever it began on.
class EventRouter {
 public:
  EventRouter(const Window& window, WindowHost& host, Interface& interface, Game& game)
      : window_(window), host_(host), interface_(interface), game_(game) {}

  void route(const SDL_Event& event, const Stage& stage);
  // Text is how punctuation comes, so it is always on, unless that lets an input method take the
  // letter keys. Then it is on only while a field has the focus.
  void follow_focus(const Stage& stage);
  // See LostButtons. No event tells of such a press, so true asks to be called again next frame.
  bool make_up_dropped_presses(const Stage& stage);
  // No event tells of a finger that rests either. This needs a frame at long_press_seconds().
  void look_for_long_press(const Stage& stage);
  std::optional<double> long_press_seconds() const { return fingers_.long_press_seconds(); }
  // Scrolls on after a swipe. True asks to be called again next frame.
  bool coast(const Stage& stage);
  // Tells the system whether Back has something to close.
  void follow_panels();

 private:
  void key_down(const SDL_KeyboardEvent& event, const Stage& stage);
  void go_back(const Stage& stage);
  void text(const SDL_TextInputEvent& event, const Stage& stage);
  void composition(const SDL_TextEditingEvent& event, const Stage& stage);
  void motion(PixelPoint to, const Stage& stage);
  void press(int button, bool double_click, const Stage& stage);
  void release(int button, const Stage& stage);
  void wheel(const SDL_MouseWheelEvent& event, const Stage& stage);
  void finger(const SDL_TouchFingerEvent& event, const Stage& stage);
  void land_finger(std::int64_t finger, PixelPoint pixel, const Stage& stage);
  void act(const Fingers::Actions& actions, const Stage& stage);
  void act(const Fingers::Action& action, const Stage& stage);
  void scroll(float by_points, const Stage& stage);
  void leave();
  void window_event(const SDL_WindowEvent& event, const Stage& stage);

  const Window& window_;
  WindowHost& host_;
  Interface& interface_;
  Game& game_;
  PixelPoint mouse_;
  bool shift_is_down_ = false;  // As of the event in hand; SDL's own state runs ahead of its queue.
  double stirred_seconds_ = 0;  // When the mouse last moved, or the window had news.
  LostButtons lost_buttons_;
  Fingers fingers_;
  Coasting coasting_;
  Spot swiped_;  // Where the swipe that coasts began.
  std::optional<bool> told_can_go_back_ = false;
  // Of the last key press, whose text comes as an event of its own.
  bool key_repeats_ = false;
  bool drops_text_ = false;
  bool key_was_letter_ = false;
  bool has_input_method_ = language_needs_input_method();
  std::optional<PixelRect> text_field_;
};

}  // namespace petri
