#pragma once

#include <optional>
#include <string>

#include "game/board/editing/gestures.h"
#include "game/board/editing/held_arrows.h"
#include "game/board/navigator.h"
#include "game/input.h"

namespace petri {

// Where the player is pointing, with the mouse or the keyboard's cell cursor, and which button or
// key holds the open gesture.
class Pointer : public Part {
 public:
  Pointer(Navigator& navigator, Gestures& gestures)
      : navigator_(navigator), gestures_(gestures), topology_(camera().topology()) {}

  // The board's cell under the cursor if that is shown, or else under the mouse.
  std::optional<CellPoint> cell() const;
  // Where the zoom keys zoom.
  PixelPoint focus() const;
  // Whether a button is down on the board, so that pointer events must not go to the controls.
  bool is_dragging() const { return button_ || panning_; }

  void handle(const PointerMoved& event);
  void handle(const ButtonPressed& event);
  void handle(const ButtonReleased& event);
  void handle(const WheelTurned& event);
  void handle(const PointerLeft& event);
  void handle(const FocusLost& event);
  void handle(const KeyReleased& event);

  bool is_cursor_shown() const { return cursor_.has_value(); }
  // By so many texels. A hidden cursor only appears.
  void move_cursor(PixelPoint by);
  // The same, and on and on until `key` is released.
  void hold_cursor_key(const std::string& key, PixelPoint by, double now_seconds);
  // Opens a gesture at the cursor until `key` is released. With no key it is a click.
  void press_at_cursor(const std::string& key);
  // Both are false if there was none. A drag with the hand counts as a gesture.
  bool hide_cursor();
  bool discard_gesture();
  // For quitting. What has been poured is on the board already, and stays.
  void leave_gesture();

  // Takes up the mouse, and perhaps the cursor, where they were on the board that was in front.
  void take_over(const Pointer& other, bool takes_cursor);

  void update(double now_seconds) override;
  std::optional<double> due_seconds(double now_seconds) const override {
    return arrows_.any() ? std::optional(now_seconds) : std::nullopt;
  }
  bool escape(Escape kind) override {
    return (kind == Escape::Gesture && discard_gesture()) ||
           (kind == Escape::Cursor && hide_cursor());
  }
  // A thumb does not hover, so for thumbs a stamp shows in the middle until it is used.
  void draw(Overlay& overlay, bool is_for_thumbs) const;

 private:
  const Camera& camera() const { return navigator_.camera(); }
  std::optional<CellPoint> mouse_cell() const;
  void drag_to_mouse();
  void release();

  Navigator& navigator_;
  Gestures& gestures_;
  Topology topology_;
  std::optional<PixelPoint> mouse_;
  std::optional<CellPoint> cursor_;
  HeldArrows arrows_;
  // At most one of these two holds the gesture.
  std::optional<Button> button_;
  std::string key_;
  bool straight_ = false;
  std::optional<Button> panning_;
  double wheel_notches_ = 0;
};

}  // namespace petri
