#pragma once

#include <functional>
#include <optional>
#include <string>

#include "ui/widgets/scroll_bar.h"

namespace petri {

// A scrolling list or grid of equal items, of which only the visible ones cost anything.
class ScrollList {
 public:
  enum class Picking {
    None,        // It only scrolls.
    OneClick,    // Pointing selects, and a click picks.
    DoubleClick  // A click selects.
  };
  struct Look {
    std::string_view name;
    int count = 0;
    float item_height = 0;
    int columns = 1;
    Picking picking = Picking::OneClick;
    // Whether it answers keys without the focus, as it does for the search field above it.
    bool driven = false;
    // Whether an item is only a heading or a gap, which cannot be selected.
    std::function<bool(int index)> is_label;
    // What a long press on an item says of it.
    std::function<std::string(int index, const Box& box)> describe;
  };
  using DrawItem = std::function<void(int index, const Box& box)>;

  // The item that was picked, by a click or by Enter. The list fills `room`; on a ScrollPage it
  // cuts its whole height off that instead, and the page scrolls.
  std::optional<int> show(Widgets& ui, Box& room, Look look, const DrawItem& draw_item);

  // -1 for none.
  int selected() const { return selected_; }
  // Where show() last put it.
  const Box& selected_box() const { return selected_box_; }
  // Whether the pointer was on the list in that pass.
  bool is_hovered() const { return is_hovered_; }
  // Also scrolls to it.
  void select(int index) {
    selected_ = index;
    must_reveal_ = true;
  }

 private:
  void answer_keys(Widgets& ui, const Box& box, const Look& look);

  int selected_ = 0;
  Box selected_box_;
  bool is_hovered_ = false;
  bool must_reveal_ = false;
  float scroll_ = 0;
  ScrollBar bar_;
};

}  // namespace petri
