#pragma once

#include <memory>
#include <string>

#include "game/host.h"
#include "ui/widgets/controls.h"

namespace petri {

// The contents of a panel, and its own state, from when it opens until it closes.
class PanelView {
 public:
  struct Shape {
    std::string title;  // Without one it is a pop-up, which a click outside it closes.
    // Of the contents. A small window gives less.
    float width = 0;
    float height = 0;
    // A list to pick from, whose height is added.
    float rows = 0;
    float row_height = 0;
    bool hangs_from_menu_button = false;
  };

  explicit PanelView(Host& host) : host_(host) {}
  PanelView(const PanelView&) = delete;
  PanelView& operator=(const PanelView&) = delete;
  virtual ~PanelView() = default;

  virtual Shape shape() const = 0;
  virtual void show(Widgets& ui, Box body) = 0;

  // The view lives on to the end of the pass.
  void close() const { host_.close_front_panel(); }

 protected:
  Host& host() const { return host_; }

 private:
  Host& host_;
};

// Draws the panel's card and title within `area`, and its contents. Returns the card.
Box show_panel(Widgets& ui, PanelView& view, const Box& area, float menu_button_x);

// Cuts a form's next row off `body` and labels it. Returns the room for its control.
Box form_row(Widgets& ui, Box& body, std::string_view label);

}  // namespace petri
