#pragma once

#include "commands/preferences.h"
#include "ui/interface.h"

namespace petri {

// What the window shows while a large first board is being made, before there is a game.
class StartScreen {
 public:
  StartScreen(const Window& window, const Preferences& preferences)
      : window_(window), preferences_(preferences) {}

  // Takes the input that has come, and draws. False if the player will not wait.
  bool show(const Stage& stage, double fraction_done);

 private:
  bool pass(const Stage& stage, WidgetEvent::Kind kind, double fraction_done);

  const Window& window_;
  const Preferences& preferences_;
  Widgets widgets_;
};

}  // namespace petri
