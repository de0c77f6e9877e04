#pragma once

#include <cstdint>
#include <utility>

namespace petri {

// If the window loses the focus while a mouse button is down and it is then released outside, SDL
// never hears of it, and drops that button's next press as a repeat. This works out when such a
// press has happened. Buttons are masks, as from SDL_BUTTON.
class LostButtons {
 public:
  void pressed(std::uint32_t button) {
    down_ |= button;
    orphaned_ &= ~button;
    stuck_ &= ~button;
  }
  // True if its press was dropped, and should be made up for first.
  bool released(std::uint32_t button) {
    const bool was_stuck = (stuck_ & button) != 0;
    pressed(button);
    down_ &= ~button;
    return was_stuck;
  }

  void focus_lost() { orphaned_ |= std::exchange(down_, 0); }

  bool any() const { return (orphaned_ | stuck_) != 0; }
  bool any_stuck() const { return stuck_ != 0; }
  // Given the buttons that are really down, returns those whose press has been dropped.
  std::uint32_t reconcile(std::uint32_t really_down) {
    const std::uint32_t dropped = stuck_ & really_down;
    stuck_ |= orphaned_ & ~really_down;
    orphaned_ &= really_down;
    return dropped;
  }

 private:
  std::uint32_t down_ = 0;
  std::uint32_t orphaned_ = 0;  // Down when the focus went, and perhaps still.
  std::uint32_t stuck_ = 0;     // Really up, and down as far as SDL knows.
};

}  // namespace petri
