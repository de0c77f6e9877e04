#include "ui/hud/performance_card.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/cpu.h"
#include "base/os/machine.h"
#include "base/os/memory.h"
#include "base/text.h"
#include "base/version.h"
#include "ui/graphics/icons.h"
#include "ui/hud/button_bar.h"
#include "ui/hud/curve.h"
#include "ui/widgets/controls.h"
#include "ui/wording.h"

namespace petri {
namespace {

constexpr std::size_t graphed_speeds = 120;
constexpr double seconds_between_speeds = 0.25;
constexpr std::size_t timed_frames = 120;
constexpr const char* no_figure = "–";

std::string short_duration(double seconds) {
  if (seconds >= 1) return fmt::format("{:.2f} s", seconds);
  if (seconds >= 1e-3) return fmt::format("{:.3g} ms", seconds * 1e3);
  return seconds >= 1e-6 ? fmt::format("{:.3g} µs", seconds * 1e6)
                         : fmt::format("{:.3g} ns", seconds * 1e9);
}

void add_newest(std::deque<double>& values, double value, std::size_t most) {
  if (values.size() == most) values.pop_front();
  values.push_back(value);
}

}  // namespace

Box PerformanceCard::box_in(const Widgets& ui, const Box& area) {
  return {area.x, area.y, std::min(area.width, 268.0F),
          std::min(area.height, 230 + control_height(ui))};
}

void PerformanceCard::measure(const Frame& frame, double now_seconds) {
  const bool is_moving = frame.playing && !frame.is_idle;
  const std::optional<double> last =
      std::exchange(drawn_seconds_, is_moving ? std::optional(now_seconds) : std::nullopt);
  if (last && is_moving) add_newest(frame_seconds_, now_seconds - *last, timed_frames);
  if (now_seconds < measured_seconds_ + seconds_between_speeds) return;
  measured_seconds_ = now_seconds;
  resident_bytes_ = resident_memory_bytes();
  if (frame.generations_per_second > 0)
    add_newest(speeds_, frame.generations_per_second, graphed_speeds);
}

std::vector<std::pair<std::string, std::string>> PerformanceCard::figures(
    const Frame& frame) const {
  const double speed = frame.generations_per_second;
  const double cells = frame.topology.is_bounded() ? frame.topology.size.area() : frame.load.cells;
  std::vector<double> times(frame_seconds_.begin(), frame_seconds_.end());
  std::ranges::sort(times);
  return {
      {"Cell updates a second", speed > 0 && cells > 0 ? short_rate(speed * cells) : no_figure},
      {"Time a generation",
       frame.seconds_per_generation > 0 ? short_duration(frame.seconds_per_generation) : no_figure},
      {"Engine", frame.engine},
      {"Instruction set", std::string(instruction_set_name())},
      {"Threads", std::to_string(frame.threads)},
      {"Board awake", frame.load.cells > 0
                          ? fmt::format("{:.1f}%", 100 * frame.load.awake_cells / frame.load.cells)
                          : no_figure},
      {"Frame, usual and worst",
       times.empty()
           ? no_figure
           : fmt::format("{:.1f}, {:.1f} ms", 1e3 * times[times.size() / 2], 1e3 * times.back())},
      {"Memory of the process", format_bytes(static_cast<double>(resident_bytes_))},
  };
}

void PerformanceCard::show(Widgets& ui, CommandRunner& commands, const Frame& frame,
                           const Box& box) {
  if (ui.canvas().is_visible()) measure(frame, ui.now_seconds());
  Box body = box;
  Box title = show_side_card(ui, commands, body, "Performance", "study.performance");
  show_bar_item(ui, commands, title.cut_right(title.height),
                {icons::copy, "study.performance_copy"});
  page_.show(ui, body, 12, [&](Box& page) { show_figures(ui, frame, page); });
}

void PerformanceCard::show_figures(Widgets& ui, const Frame& frame, Box& page) const {
  const Skin& skin = ui.skin();
  for (const auto& [name, value] : figures(frame)) {
    Box rest = page;
    const float width =
        std::min(ui.canvas().text_width(value, measure::small_text), page.width * 0.6F);
    ui.canvas().text(value, rest.cut_right(width, 6).cut_top(measure::line),
                     {skin.text, measure::small_text});
    paragraph(ui, rest, name, {skin.dim_text, measure::small_text});
    page.cut_top(rest.y - page.y);
  }
  page.cut_top(6);
  Box body = page.cut_top(56);
  if (speeds_.size() < 2)
    return wrapped_text(ui, body, "The graph grows as the board runs.",
                        {skin.dim_text, measure::body_text, Align::Centre});
  const double top = std::ranges::max(speeds_);
  ui.canvas().text("Speed, from 0 to " + short_rate(top) + " gen/s", body.cut_bottom(14, 2),
                   {skin.dim_text, 11});
  draw_curve(ui, body, std::vector(speeds_.begin(), speeds_.end()), top);
}

std::string PerformanceCard::text(const Frame& frame) const {
  std::string lines =
      fmt::format("Petri {} on {}\n{}, {}, generation {}\n", program_version(), cpu_name(),
                  board_label(frame.topology), frame.rule.name(), short_count(frame.generation));
  for (const auto& [name, value] : figures(frame)) lines += fmt::format("{}: {}\n", name, value);
  return lines;
}

}  // namespace petri
