#include "cli/console.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "base/os/files.h"
#include "formats/text_encoding.h"

namespace petri {
namespace {

constexpr std::string_view erase_rest_of_line = "\x1b[K";

// A standard error that is closed or full is no reason to fail.
void write_to_standard_error(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
  std::fflush(stderr);  // Windows buffers it when it is a file or a pipe.
}

std::string time_left(double fraction_done, double elapsed_seconds) {
  if (fraction_done <= 0 || elapsed_seconds < 1) return {};
  const double seconds = elapsed_seconds * (1 - fraction_done) / fraction_done;
  if (seconds < 100) return fmt::format("{:.0f} s left", seconds);
  if (seconds < 6000) return fmt::format("{:.0f} min left", seconds / 60);
  return seconds < 360'000 ? fmt::format("{:.0f} h left", seconds / 3600) : "days left";
}

}  // namespace

void print_message(std::string_view message) {
  write_to_standard_error(fmt::format("petri: {}\n", one_line(message, ' ')));
}

std::string progress_line(std::string_view activity, double fraction_done, double elapsed_seconds,
                          int columns) {
  const double done = fraction_done > 0 ? std::min(fraction_done, 1.0) : 0;
  const int width = std::clamp(columns - 24 - static_cast<int>(activity.size()), 4, 40);
  const std::string filled(static_cast<std::size_t>(done * width), '#');
  const std::string line =
      fmt::format("{} [{:.<{}}] {:3}%  {}", activity, filled, width, static_cast<int>(done * 100),
                  time_left(done, elapsed_seconds));
  return line.substr(0, std::max(columns - 1, 0));
}

void Console::print(std::string_view text) {
  erase_bar();
  write_file("-", text);
}

void Console::complain(std::string_view message) {
  erase_bar();
  print_message(message);
}

void Console::warn(std::string_view warning) {
  complain(fmt::format("warning: {}", warning));
}

void Console::warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) warn(warning);
}

Checkpoint Console::working(std::string activity) {
  return watch(std::move(activity), &StopSignals::received);
}

Checkpoint Console::finishing(std::string activity) {
  return watch(std::move(activity), &StopSignals::repeated);
}

Checkpoint Console::watch(std::string activity, bool (StopSignals::*stopped)() const) {
  erase_bar();
  return Checkpoint([this, stopped, activity = std::move(activity),
                     age = Stopwatch()](double done) {
    show_status([&](int columns) { return progress_line(activity, done, age.seconds(), columns); });
    return !(signals_.*stopped)();
  });
}

void Console::show_status(const std::function<std::string(int)>& line) {
  if (!on_terminal_ || steady_seconds() < next_draw_seconds_) return;
  const int columns = terminal_columns().value_or(0);
  write_to_standard_error(
      fmt::format("\r{}{}", line(columns).substr(0, std::max(columns - 1, 0)), erase_rest_of_line));
  bar_shown_ = true;
  next_draw_seconds_ = steady_seconds() + 0.1;
}

void Console::erase_bar() {
  if (bar_shown_) write_to_standard_error(fmt::format("\r{}", erase_rest_of_line));
  bar_shown_ = false;
}

std::string text_for_terminal(const Error& error) {
  std::string message = error.what();
  if (error.obstacle() == Obstacle::None) return message;
  return message +
         (error.obstacle() == Obstacle::MemoryBudget ? "; raise --memory" : "; try --engine auto");
}

}  // namespace petri
