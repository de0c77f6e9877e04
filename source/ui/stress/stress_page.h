#pragma once

#include "game/commands/command_runner.h"
#include "game/study/stress_tab.h"
#include "ui/widgets/scroll_page.h"

namespace petri {

// What the stress test's tab shows in place of a board.
class StressPage {
 public:
  StressPage(StressTab& test, CommandRunner& commands) : test_(test), commands_(commands) {}

  // It fills `area`. Without `has_keys`, they are for a panel that lies over it.
  void show(Widgets& ui, const Box& area, const Look& look, bool has_keys);
  // Where the menu hangs.
  float left() const { return left_; }

 private:
  void show_heading(Widgets& ui, Box& body);
  void show_sharing(Widgets& ui, Box& area);
  void show_choices(Widgets& ui, Box& body);
  void choose_size(Widgets& ui, Box& place);
  void choose_time(Widgets& ui, Box& place);
  void choose_engine(Widgets& ui, Box& place);

  StressTab& test_;
  CommandRunner& commands_;
  ScrollPage page_;
  float left_ = 0;
};

}  // namespace petri
