#include "ui/hud/status_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "ui/widgets/controls.h"
#include "ui/wording.h"

namespace petri {
namespace {

constexpr float status_row_height = 20;
constexpr float readout_padding = 7;

struct Readout {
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

float readout_width(Canvas& canvas, const Readout& readout) {
  const float text = steady_width(canvas, readout.before) + steady_width(canvas, readout.value) +
                     steady_width(canvas, readout.after);
  return text > 0 ? std::max(readout.min_width, text) + 2 * readout_padding : 0;
}

std::vector<Readout> board_readouts(const StatusLine::Parts& parts) {
  const Frame& frame = parts.frame;
  std::vector<Readout> readouts{{"Gen ", short_count(frame.generation), "", "play.go_to"},
                                {"", short_count(frame.population), " alive", "study.graph"},
                                {"", board_label(frame.topology), "", "board.setup"},
                                {"", frame.rule.name(), "", "board.rule"},
                                {"Zoom ", parts.camera.zoom().label(), "", "view.fit"}};
  if (const auto seed = parts.frame.facts.seed) {
    readouts.push_back({"Seed ", std::to_string(*seed), "", "board.setup"});
  }
  if (parts.feeding.is_on()) readouts.push_back({"", "Kept alive", "", "play.keep_alive"});
  if (const std::optional<HuntResults>& results = parts.hunt.results();
      results && parts.hunt.is_on())
    readouts.push_back({"Hunting: ", short_count(results->soups), " soups", "study.hunt"});
  if (const CellRect area = parts.selector.shown_area(); !area.empty()) {
    const std::optional<BigCount> cells = parts.selector.population();
    readouts.push_back({"Selected ",
                        size_label(area.size()) + (cells ? ", " + short_count(*cells) : ""),
                        cells ? " alive" : "", "selection.shrink"});
  }
  if (parts.playback.step() > 1) {
    readouts.push_back({"Step ", short_count(parts.playback.step()), "", "look.settings"});
  }
  const std::optional<CellPoint> cell = parts.pointer.cell();
  readouts.push_back(
      {"At ", cell ? fmt::format("{}, {}", cell->x, cell->y) : "–", "", "view.jump", 80});
  return readouts;
}

Readout settled_readout(const Settling& settling, const std::optional<BigCount>& edited_at) {
  constexpr std::string_view command = "play.keep_alive";
  if (!settling.was_active) return {"", "Settled", "", command};
  if (!edited_at) {
    return {settling.is_exact ? "Settled at " : "Settled by ", short_count(settling.generation), "",
            command};
  }
  return {settling.is_exact ? "Settled after " : "Settled within ",
          short_count(settling.generation - *edited_at), " gen", command};
}

std::vector<Readout> speed_readouts(const StatusLine::Parts& parts, double frames_per_second) {
  const Frame& frame = parts.frame;
  if (frame.waits_for_cells) return {{"", "Waiting for cells"}, {}};
  if (!parts.playback.is_playing()) return {{"", "Paused"}, {}};
  if (frame.is_idle && frame.settling)
    return {settled_readout(*frame.settling, frame.edited_at), {}};
  if (frame.is_slowed) {
    return {{"Slowed to ", short_rate(frame.generations_per_second), " gen/s", "look.settings"},
            {}};
  }
  return {{"", short_rate(frame.generations_per_second), " gen/s"},
          frames_per_second > 0 ? Readout{"", short_rate(frames_per_second), " fps"} : Readout{}};
}

void show_readout(Widgets& ui, CommandRunner& commands, const Readout& readout, const Box& box) {
  if (!readout.command.empty()) {
    const Command& command = command_named(readout.command);
    const Touch touch = ui.touch_part(readout.before + std::string(command.name), box);
    if (touch.hovered) ui.canvas().fill(box, faded(ui.skin().text, 0.1F), 5);
    ui.tooltip(touch, box, command.help, commands.key_label(command));
    if (touch.clicked) commands.run(command);
  }
  const TextStyle dim{ui.skin().dim_text, measure::small_text};
  Box row = box.inset(readout_padding, 0);
  ui.canvas().text(readout.before, row.cut_left(steady_width(ui.canvas(), readout.before)), dim);
  const float after_width = steady_width(ui.canvas(), readout.after);
  const Box after = row.cut_right(after_width);
  ui.canvas().text(
      readout.value, row,
      {ui.skin().text, measure::small_text, after_width > 0 ? Align::Right : Align::Left});
  ui.canvas().text(readout.after, after, dim);
}

// One row, with as many figures as it has room for. They are too small to tap, so the menu has what
// they would open.
void show_brief_line(Widgets& ui, const StatusLine::Parts& parts, const Box& bar) {
  constexpr std::size_t speed_index = 2;
  std::vector<Readout> readouts = board_readouts(parts);
  readouts.pop_back();  // A finger is at no cell for long.
  // The toolbar has no room to say what its buttons have set.
  if (!parts.playback.is_playing())
    readouts.insert(readouts.begin() + speed_index, {"Speed ", parts.playback.speed_label()});
  readouts.push_back(speed_readouts(parts, 0).front());
  std::rotate(readouts.begin() + speed_index, readouts.end() - 1, readouts.end());
  Box row = bar.inset(2, 3);
  for (std::size_t i = 0; i < readouts.size(); ++i) {
    Readout& readout = readouts[i];
    readout.command = {};
    const float width = readout_width(ui.canvas(), readout);
    if (width > row.width) break;
    show_readout(ui, parts.commands, readout,
                 i == speed_index ? row.cut_right(width) : row.cut_left(width));
  }
}

Box cut_status_bar(Widgets& ui, Box& window, int rows) {
  const Box bar = window.cut_bottom(static_cast<float>(rows) * status_row_height +
                                    (ui.is_for_thumbs() ? 2 : 6));
  ui.glass({bar.x - 2, bar.y, bar.width + 4, bar.height + 2}, 0);
  return bar;
}

}  // namespace

void StatusLine::show(Widgets& ui, Box& window, double frames_per_second) {
  if (ui.is_for_thumbs()) return show_brief_line(ui, parts_, cut_status_bar(ui, window, 1));
  Canvas& canvas = ui.canvas();
  const float room = window.width - 8;
  const std::vector<Readout> readouts = board_readouts(parts_);
  const std::vector<Readout> speeds = speed_readouts(parts_, frames_per_second);

  // Readouts flow like words, and the speeds end the last row.
  std::vector<Box> places;
  Box next{0, 0, 0, status_row_height};
  const auto place = [&](float width) {
    next.x = next.right();
    next.width = std::min(width, room);
    if (next.right() > room) next = {0, next.bottom(), next.width, next.height};
    return next;
  };
  places.reserve(readouts.size());
  for (const Readout& readout : readouts) places.push_back(place(readout_width(canvas, readout)));
  place(readout_width(canvas, speeds[0]) + readout_width(canvas, speeds[1]));
  if (std::exchange(rows_for_width_, window.width) != window.width) rows_ = 1;
  rows_ = std::max(rows_, static_cast<int>(next.bottom() / status_row_height));

  Box inside = cut_status_bar(ui, window, rows_).inset(4, 3);
  for (std::size_t i = 0; i < readouts.size(); ++i) {
    const Box& at = places[i];
    show_readout(ui, parts_.commands, readouts[i],
                 {inside.x + at.x, inside.y + at.y, at.width, at.height});
  }
  Box last_row = inside.cut_bottom(status_row_height);
  for (const Readout& speed : {speeds[1], speeds[0]}) {
    show_readout(ui, parts_.commands, speed, last_row.cut_right(readout_width(canvas, speed)));
  }
}

}  // namespace petri
