#pragma once

#include <SDL_keycode.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ui/graphics/canvas.h"
#include "ui/widgets/skin.h"

namespace petri {

// What one pass over the interface answers. A pass with no event draws.
struct WidgetEvent {
  enum class Kind { None, Move, Press, Release, MiddlePress, LongPress, Wheel, Key, Text };

  Kind kind = Kind::None;
  bool double_click = false;
  float wheel_notches = 0;  // Positive away from the user.
  SDL_Keycode key = SDLK_UNKNOWN;
  bool control = false;
  bool shift = false;
  bool alt = false;
  std::string text;
};

// How the pointer and keyboard stand to one control in this pass.
struct Touch {
  bool hovered = false;
  bool pressed = false;  // The button went down on it.
  bool held = false;     // ...and has not come up, wherever the pointer is.
  bool clicked = false;  // Released over it.
  bool focused = false;
};

// What a finger that moves on a control does.
enum class Swipe { Scrolls, Drags };

// A place that answered the pointer in a pass.
struct Target {
  std::string name;
  Box box;
  Box shown;             // What scrolling leaves of it.
  bool is_item = false;  // Then it lies within the control before it.
  Swipe swipe = Swipe::Scrolls;
};

// The core of an immediate-mode interface. The whole interface is one function, run once for each
// event and once for each picture, so controls keep no objects and see events in their true order.
// This holds what lasts between passes: the pointer, the held control and the keyboard focus.
class Widgets {
 public:
  static constexpr double never = std::numeric_limits<double>::infinity();
  // How far a notch of the wheel scrolls.
  static constexpr float notch_points = 60;

  void begin_pass(Canvas& canvas, const Skin& skin, const Box& window, WidgetEvent event,
                  double now_seconds);
  // Moves the focus on Tab, and draws the tooltip. True if a control took the event.
  bool end_pass();

  Canvas& canvas() const { return *canvas_; }
  const Skin& skin() const { return skin_; }
  const WidgetEvent& event() const { return event_; }
  const Box& window() const { return window_; }
  double now_seconds() const { return now_seconds_; }

  bool is_for_thumbs() const { return is_for_thumbs_; }
  void set_for_thumbs(bool on) { is_for_thumbs_ = on; }
  // The text size changes the points, but not the thumb. This makes up for it.
  float unscaled(float points) const { return points / text_scale_; }
  void set_text_scale(float ratio) { text_scale_ = ratio; }
  // The side of a control, or more if that is too small for a thumb and one is used.
  float pressable(float side) const {
    constexpr float thumb_side = 44;
    return is_for_thumbs_ ? std::max(side, unscaled(thumb_side)) : side;
  }

  // Whether controls are being laid out on a ScrollPage, which has no bottom.
  bool is_on_page() const { return is_on_page_; }
  void set_on_page(bool on) { is_on_page_ = on; }
  // Asks that page to scroll to the box.
  void reveal(const Box& box) { to_reveal_ = box; }
  std::optional<Box> take_box_to_reveal() { return std::exchange(to_reveal_, std::nullopt); }

  // Nothing while it is outside the window or busy with the board.
  void set_pointer(std::optional<Spot> pointer) { pointer_ = pointer; }
  Spot pointer() const { return pointer_.value_or(Spot{-1, -1}); }
  bool is_dragging() const { return held_ != 0; }
  void drop_drag() { held_ = 0; }

  // Draws a floating card, which keeps the pointer from the board below it.
  void card(const Box& box, float radius);
  // The same for a bar that is always there. The cells under it show through until it is pointed
  // at.
  void glass(const Box& box, float radius);
  void block(const Box& box) { blocked_.push_back(box); }
  bool covers(Spot spot) const;

  // While false, controls are drawn but answer nothing.
  void set_enabled(bool enabled) { enabled_ = enabled; }
  bool is_enabled() const { return enabled_; }
  // While true, controls join the Tab order.
  void set_focusable(bool focusable) { focusable_ = focusable; }
  // `name` tells the control from the others on screen.
  Touch touch(std::string_view name, const Box& box, Swipe swipe = Swipe::Scrolls);
  // The same for a part of a control, which never takes the focus.
  Touch touch_part(std::string_view name, const Box& box, Swipe swipe = Swipe::Scrolls);
  // Whether the pointer is on this one of the items of the control that was touched last.
  bool is_over_item(const Touch& control, std::string_view name, const Box& item);
  const std::vector<Target>& targets() const { return targets_; }

  // For a pass whose controls have no use for the arrow keys.
  void tab_with_arrows();
  // The first focusable control takes it.
  void reset_focus() { focused_ = 0; }
  // Rings are for people who are using the keyboard.
  void focus_ring(const Touch& touch, const Box& box, float radius) const;

  // Each answers true once, if the event is what it names.
  bool take_key(SDL_Keycode key);
  bool take_shortcut(SDL_Keycode key);  // With Ctrl.
  bool take_activation(const Touch& touch);
  bool take_middle_press(const Box& over);
  float take_wheel(const Box& over);
  // The same for what scrolls by `notch_points`, from 0 to `most_points`.
  void scroll_by_wheel(const Box& over, float& scroll_points, float most_points);
  // Whether that has moved anything in this pass.
  bool has_scrolled() const { return has_scrolled_; }
  bool is_pending(WidgetEvent::Kind kind) const {
    return enabled_ && !taken_ && event_.kind == kind;
  }
  void take_event() { taken_ = true; }

  // Shown once the pointer has rested on the control, or after a long press.
  void tooltip(const Touch& touch, const Box& box, std::string_view text,
               std::string_view key = {});

  // For a layer that comes over the controls so far.
  void drop_tooltip() { tooltip_.reset(); }
  // The field that has the focus in this pass, if any.
  const std::optional<Box>& text_field() const { return text_field_; }
  void set_text_field(const Box& box);
  // Asks for a picture at that time even if nothing else happens.
  void redraw_at(double seconds) { redraw_seconds_ = std::min(redraw_seconds_, seconds); }
  double redraw_seconds() const { return redraw_seconds_; }

 private:
  using Id = std::size_t;
  struct Tooltip {
    Box control;
    std::string text;
    std::string key;
  };

  void move_focus();
  void show_tooltip();
  void draw_tooltip(const Tooltip& tip) const;

  Canvas* canvas_ = nullptr;
  Skin skin_;
  Box window_;
  WidgetEvent event_;
  double now_seconds_ = 0;
  bool taken_ = false;
  bool has_scrolled_ = false;
  bool enabled_ = true;
  bool focusable_ = false;
  std::vector<Box> blocked_;
  std::vector<Id> tab_order_;
  std::vector<Target> targets_;
  bool is_on_page_ = false;
  std::optional<Box> to_reveal_;
  std::optional<Tooltip> tooltip_;
  std::optional<Box> text_field_;
  double redraw_seconds_ = never;

  std::optional<Spot> pointer_;
  Id held_ = 0;
  Id focused_ = 0;
  bool shows_focus_ = false;
  bool is_for_thumbs_ = false;
  bool has_focus_moved_ = false;
  float text_scale_ = 1;
  std::optional<Tooltip> named_;  // By a long press.
  double named_until_seconds_ = 0;
  double tooltip_seconds_ = never;  // When tooltips start to show.
};

}  // namespace petri
