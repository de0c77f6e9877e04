#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/checkpoint.h"
#include "base/clock.h"
#include "base/os/machine.h"
#include "base/os/signals.h"

namespace petri {

// "petri: MESSAGE" on standard error, on one line whatever the message quotes.
void print_message(std::string_view message);

// The message with the way out of its obstacle, as flags.
std::string text_for_terminal(const Error& error);

// "running  [=====>     ]  42%  12 s left", narrower than the terminal.
std::string progress_line(std::string_view activity, double fraction_done, double elapsed_seconds,
                          int columns);

// The user's end of a command with no window: results, warnings, a progress bar and Ctrl+C.
class Console {
 public:
  Console() = default;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { erase_bar(); }

  // To standard output. Throws an Error.
  void print(std::string_view text);
  // For an error that does not end the command.
  void complain(std::string_view message);
  void warn(std::string_view warning);
  void warn(const std::vector<std::string>& warnings);

  // These show the progress of slow work on a terminal. The first stops at Ctrl+C. The second is
  // for saving what there is, which only a further Ctrl+C stops.
  Checkpoint working(std::string activity);
  Checkpoint finishing(std::string activity);
  // In place of that bar. `line` is given the terminal's width, and is called only if it is shown.
  void show_status(const std::function<std::string(int columns)>& line);

  // For when a file goes to standard output: if that is the terminal too, a bar would garble it.
  void yield_to_output() { on_terminal_ = on_terminal_ && !output_is_terminal(); }

  bool interrupted() const { return signals_.received(); }
  bool interrupted_again() const { return signals_.repeated(); }

 private:
  Checkpoint watch(std::string activity, bool (StopSignals::*stopped)() const);
  void erase_bar();

  StopSignals signals_;
  bool on_terminal_ = terminal_columns().has_value();
  bool bar_shown_ = false;
  double next_draw_seconds_ = steady_seconds() + 0.3;  // Quick commands show no bar.
};

}  // namespace petri
