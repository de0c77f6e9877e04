#pragma once

#include <functional>

#include "ui/widgets/scroll_bar.h"

namespace petri {

// Controls of any kind, one below the other, that scroll if they are higher than their frame.
class ScrollPage {
 public:
  // It cuts all that it shows off the top of `body`, which has no bottom.
  using Fill = std::function<void(Box& body)>;

  // The contents keep `margin` from the frame's sides, and the scroll bar lies in the right one.
  void show(Widgets& ui, const Box& frame, float margin, const Fill& fill);
  // Of a frame that would have needed no scrolling in the last pass.
  float height() const { return height_; }

  // Above the contents and below them, for a focus ring.
  static constexpr float lead = 4;

 private:
  float height_ = 0;
  float scroll_ = 0;
  ScrollBar bar_;
};

}  // namespace petri
