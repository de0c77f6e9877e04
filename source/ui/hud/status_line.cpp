#include "ui/hud/status_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "ui/command_labels.h"
#include "ui/widgets/controls.h"
#include "ui/wording.h"

namespace petri {
namespace {

constexpr float status_row_height = 20;
constexpr float reading_padding = 7;

struct Reading {
  std::string before;
  std::string value;
  std::string after;
  std::string_view command;
  float min_width = 0;
};

// The same for all figures of a length, so that neighbours hold still while they change.
float steady_width(Canvas& canvas, std::string text) {
  std::ranges::replace_if(
      text, [](char mark) { return mark >= '0' && mark <= '9'; }, '0');
  return text.empty() ? 0 : canvas.text_width(text, measure::small_text) + 1;
}

float reading_width(Canvas& canvas, const Reading& reading) {
  const float text = steady_width(canvas, reading.before) + steady_width(canvas, reading.value) +
                     steady_width(canvas, reading.after);
  return std::max(reading.min_width, text) + 2 * reading_padding;
}

std::vector<Reading> board_readings(const Game& game) {
  const Frame& frame = game.frame();
  std::vector<Reading> readings{{"Gen ", short_count(frame.generation), "", "play.go_to"},
                                {"", short_count(frame.population), " alive", "study.graph"},
                                {"", board_label(frame.topology), "", "board.setup"},
                                {"", frame.rule.name(), "", "board.rule"},
                                {"Zoom ", game.camera().zoom().label(), "", "view.fit"}};
  if (const auto seed = game.board.seed()) {
    readings.push_back({"Seed ", std::to_string(*seed), "", "board.setup"});
  }
  if (game.playback.step() > 1) {
    readings.push_back({"Step ", short_count(game.playback.step()), "", "look.settings"});
  }
  const std::optional<CellPoint> cell = game.pointer.cell();
  readings.push_back(
      {"At ", cell ? fmt::format("{}, {}", cell->x, cell->y) : "–", "", "view.jump", 80});
  return readings;
}

std::vector<Reading> speed_readings(const Game& game, double frames_per_second) {
  const Reading speed = game.playback.is_playing()
                            ? Reading{"", short_rate(game.frame().generations_per_second), " gen/s"}
                            : Reading{"", "Paused"};
  return {speed, {"", short_rate(frames_per_second), " fps"}};
}

void show_reading(Widgets& ui, Game& game, const Reading& reading, const Box& box) {
  if (!reading.command.empty()) {
    const Command& command = command_named(reading.command);
    const Touch touch = ui.touch_part(reading.before + std::string(command.name), box);
    if (touch.hovered) ui.canvas().fill(box, faded(ui.skin().text, 0.1F), 5);
    ui.tooltip(touch, box, command.help, key_label(game, command));
    if (touch.clicked) game.run(command);
  }
  const TextStyle dim{ui.skin().dim_text, measure::small_text};
  Box row = box.inset(reading_padding, 0);
  ui.canvas().text(reading.before, row.cut_left(steady_width(ui.canvas(), reading.before)), dim);
  const float after_width = steady_width(ui.canvas(), reading.after);
  const Box after = row.cut_right(after_width);
  ui.canvas().text(
      reading.value, row,
      {ui.skin().text, measure::small_text, after_width > 0 ? Align::Right : Align::Left});
  ui.canvas().text(reading.after, after, dim);
}

}  // namespace

void StatusLine::show(Widgets& ui, Game& game, Box& window, double frames_per_second) {
  Canvas& canvas = ui.canvas();
  const float room = window.width - 8;
  const std::vector<Reading> readings = board_readings(game);
  const std::vector<Reading> speeds = speed_readings(game, frames_per_second);

  // Readings flow like words, and the speeds end the last row.
  std::vector<Box> places;
  Box next{0, 0, 0, status_row_height};
  const auto place = [&](float width) {
    next.x = next.right();
    next.width = std::min(width, room);
    if (next.right() > room) next = {0, next.bottom(), next.width, next.height};
    return next;
  };
  places.reserve(readings.size());
  for (const Reading& reading : readings) places.push_back(place(reading_width(canvas, reading)));
  place(reading_width(canvas, speeds[0]) + reading_width(canvas, speeds[1]));
  if (std::exchange(rows_for_width_, window.width) != window.width) rows_ = 1;
  rows_ = std::max(rows_, static_cast<int>(next.bottom() / status_row_height));

  const Box bar = window.cut_bottom(static_cast<float>(rows_) * status_row_height + 6);
  ui.block(bar);
  canvas.fill(bar, ui.skin().surface);
  canvas.fill({bar.x, bar.y, bar.width, 1}, ui.skin().border);
  Box inside = bar.inset(4, 3);
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const Box& at = places[i];
    show_reading(ui, game, readings[i], {inside.x + at.x, inside.y + at.y, at.width, at.height});
  }
  Box last_row = inside.cut_bottom(status_row_height);
  for (const Reading& speed : {speeds[1], speeds[0]}) {
    show_reading(ui, game, speed, last_row.cut_right(reading_width(canvas, speed)));
  }
}

}  // namespace petri
