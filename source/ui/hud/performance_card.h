#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "game/commands/command_runner.h"
#include "simulation/frame.h"
#include "ui/widgets/scroll_page.h"

namespace petri {

// The figures of the engine and the window, with a graph of the last half minute.
class PerformanceCard {
 public:
  static Box box_in(const Widgets& ui, const Box& area);
  void show(Widgets& ui, CommandRunner& commands, const Frame& frame, const Box& box);
  // The same figures, with the machine and the board, to copy.
  std::string text(const Frame& frame) const;

 private:
  void show_figures(Widgets& ui, const Frame& frame, Box& page) const;
  void measure(const Frame& frame, double now_seconds);
  std::vector<std::pair<std::string, std::string>> figures(const Frame& frame) const;

  std::optional<double> drawn_seconds_;  // Of the last picture, while they follow one another.
  std::deque<double> frame_seconds_;
  double measured_seconds_ = 0;
  std::deque<double> speeds_;  // In generations a second, oldest first.
  std::uint64_t resident_bytes_ = 0;
  ScrollPage page_;
};

}  // namespace petri
