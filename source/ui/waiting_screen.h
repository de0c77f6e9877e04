#pragma once

#include "game/preferences.h"
#include "ui/interface.h"

namespace petri {

// What the window shows during long work before the game has begun, or after it has ended.
class WaitingScreen {
 public:
  enum class OnQuit { GiveUp, KeepWaiting };

  WaitingScreen(const Window& window, const Preferences& preferences, OnQuit on_quit)
      : window_(window), preferences_(preferences), on_quit_(on_quit) {}

  // Takes the input that has come, and draws. False if the player will not wait.
  bool show(const Stage& stage, const Progress& progress);

 private:
  bool pass(const Stage& stage, WidgetEvent::Kind kind, const Progress& progress);

  const Window& window_;
  const Preferences& preferences_;
  OnQuit on_quit_;
  Widgets widgets_;
};

}  // namespace petri
