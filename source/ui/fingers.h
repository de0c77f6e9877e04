#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "editor/pixels.h"
#include "ui/interface.h"

namespace petri {

// Says what touches mean. One finger uses the tool or a control, and two move the view. A touch
// stays with whichever it began on, so one that is for the controls never reaches the board.
class Fingers {
 public:
  struct Action {
    enum class Kind {
      // For the controls.
      Point,
      Press,
      Release,
      Scroll,
      LetGo,  // Without a click.
      // For the board.
      StartStroke,
      DrawTo,
      EndStroke,
      DiscardStroke,
      Grip,
      MoveGrip,
      // For both.
      Leave
    };

    Kind kind = Kind::Point;
    PixelPoint pixel;  // Where; for Scroll, how far.
    // For Press, the number of taps; for MoveGrip, how many times as far apart the fingers are.
    double amount = 0;
  };
  using Actions = std::vector<Action>;

  struct Landing {
    PixelPoint pixel;
    FingerClaim claim = FingerClaim::Board;
    bool can_scroll = true;
    bool stops_coasting = false;  // Then it is no tap.
    int slack_px = 0;             // How far the finger may stray and still be a tap.
    double seconds = 0;
  };

  bool any() const { return !fingers_.empty(); }

  Actions down(std::int64_t finger, const Landing& landing);
  Actions moved(std::int64_t finger, PixelPoint pixel);
  Actions up(std::int64_t finger, double now_seconds);
  // Takes back what is under way. The fingers that are down do nothing more.
  Actions cancel();

  // When the finger that rests on a control becomes a long press.
  std::optional<double> long_press_seconds() const;
  // If that has named a control, lifting the finger is no tap.
  void note_long_press(bool has_named);

 private:
  enum class Mode { Undecided, Dragging, Scrolling, Drawing, Viewing };

  Actions second_down(std::int64_t finger, const Landing& landing);
  Actions decide(PixelPoint pixel);
  Actions tap(double now_seconds);
  bool began_on_control() const;
  // Of two fingers.
  PixelPoint middle() const;
  double spread_px() const;

  std::map<std::int64_t, PixelPoint> fingers_;
  Landing first_;
  Mode mode_ = Mode::Undecided;
  bool awaits_long_press_ = false;
  bool may_tap_ = false;
  double first_spread_px_ = 1;
  PixelPoint last_tap_;
  std::optional<double> last_tap_seconds_;
};

}  // namespace petri
