#pragma once

#include <array>
#include <cstddef>

#include "game/commands/command_runner.h"
#include "game/workspace/workspace.h"
#include "ui/widgets/widgets.h"

namespace petri {

// The tabs, along the top of the window. Those that do not fit are reached by an arrow at either
// end, or by the wheel.
class TabStrip {
 public:
  TabStrip(Workspace& workspace, CommandRunner& commands)
      : workspace_(workspace), commands_(commands) {}

  // Cuts its room off `window`. With one tab there is no strip.
  void show(Widgets& ui, Box& window);

 private:
  // Cuts the arrows off `row`, and returns how many tabs fit between them.
  std::size_t show_arrows(Widgets& ui, Box& row, std::size_t count);
  void show_tab(Widgets& ui, const Box& box, const TabInfo& tab, std::size_t index);

  Workspace& workspace_;
  CommandRunner& commands_;
  float first_shown_ = 0;  // With the fraction that a touchpad's wheel has left over.
  // The current tab, the number of tabs and how many fitted, when the current one was last brought
  // into view.
  std::array<std::size_t, 3> revealed_for_{};
};

}  // namespace petri
