#pragma once

#include <functional>

namespace petri {

// While the window is moved or resized, or its menu is open, Windows runs a loop of its own inside
// SDL's call for events. For as long as this exists, that loop calls `make_frame`, which must not
// throw. It is for the window's thread, and only one at a time.
class DragFrames {
 public:
  explicit DragFrames(std::function<void()> make_frame);
  DragFrames(const DragFrames&) = delete;
  DragFrames& operator=(const DragFrames&) = delete;
  ~DragFrames();
};

}  // namespace petri
