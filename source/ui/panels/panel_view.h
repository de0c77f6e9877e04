#pragma once

#include <memory>
#include <string>

#include "game/host.h"
#include "ui/panels/form.h"
#include "ui/widgets/scroll_page.h"

namespace petri {

// The contents of a panel, and its own state, from when it opens until it closes.
class PanelView {
 public:
  struct Shape {
    std::string title;  // Without one it is a pop-up, which a click outside it closes.
    // Of the contents. A small window gives less. With no height or rows, and always for
    // thumbs, they lie on a ScrollPage, and the panel is as high as what they cut off it.
    float width = 0;
    float height = 0;
    // A list to pick from, whose height is added.
    float rows = 0;
    float row_height = 0;
    bool hangs_from_menu_button = false;
    // A pop-up may fill a phone, so there it has a title and a close button.
    std::string_view title_for_thumbs;
  };

  explicit PanelView(Host& host) : host_(host) {}
  PanelView(const PanelView&) = delete;
  PanelView& operator=(const PanelView&) = delete;
  virtual ~PanelView() = default;

  virtual Shape shape() const = 0;
  virtual void show(Widgets& ui, Box& body) = 0;
  // Gives the game any typing that the view has held back. It is called before the view goes, and
  // before the game is saved or ended.
  virtual void commit_typing();

  // The view lives on to the end of the pass.
  void close();
  // Draws the panel's card and title within `area`, and its contents. Returns the card.
  Box show_card(Widgets& ui, const Box& area, float menu_button_x);
  // Whether the next pass shows other contents, which have yet to be measured.
  bool is_changing() const { return must_refocus_; }

 protected:
  Host& host() const { return host_; }
  // `inner` takes this view's place until it closes, and this one is then as it was.
  void step_into(std::unique_ptr<PanelView> inner);

 private:
  void show_title(Widgets& ui, std::string_view title, Box row);

  Host& host_;
  ScrollPage page_;
  std::unique_ptr<PanelView> inner_;
  bool is_inner_ = false;
  bool has_closed_ = false;
  bool must_refocus_ = false;
};

}  // namespace petri
