#pragma once

#include <functional>
#include <optional>
#include <string>

#include "ui/widgets/controls.h"

namespace petri {

// Small switches side by side, in as many rows as they need. They are one stop for Tab, in which
// the sideways arrows move and Space flips.
class SwitchGrid {
 public:
  struct Switch {
    std::string name;
    std::string tooltip;
    bool is_on = false;
    bool is_partly_on = false;
  };
  struct Look {
    std::string_view name;
    int columns = 1;
    float row_height = 0;
  };
  using DrawFace = std::function<void(int index, const Box& face, Argb ink)>;

  // Cuts its rows off the top of `area`. The index of the switch that was flipped.
  std::optional<int> show(Widgets& ui, Box& area, const Look& look,
                          std::span<const Switch> switches, const DrawFace& draw_face);

 private:
  int cursor_ = 0;
};

}  // namespace petri
