#include "ui/stress/stress_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "ui/hud/button_bar.h"
#include "ui/stress/stress_sheet.h"
#include "ui/widgets/controls.h"
#include "ui/wording.h"

namespace petri {
namespace {

struct SizeChoice {
  std::string label;
  std::optional<CellSize> size;
  std::optional<double> fill_percent;
};

}  // namespace

void StressPage::show(Widgets& ui, const Box& area, const Look& look, bool has_keys) {
  constexpr float widest = 1040;
  constexpr float usual_height = 720;
  const float margin = std::max(ui.is_for_thumbs() ? 12.0F : 20.0F, (area.width - widest) / 2);
  left_ = area.x + margin;
  // From habit, Space would end a long test or replace its result.
  if (has_keys) ui.take_key(SDLK_SPACE);
  ui.set_focusable(has_keys);
  page_.show(ui, area, margin, [&](Box& body) {
    body.cut_top(measure::gap);
    show_heading(ui, body);
    const bool is_wide = body.width >= least_wide_sheet;
    if (is_wide) show_choices(ui, body);
    const StressScene& scene = test_.scene();
    if (!test_.problem().empty()) {
      paragraph(ui, body, sentence(test_.problem()), {ui.skin().error});
    } else if (scene.stage == StressScene::Stage::Filling) {
      paragraph(ui, body, "Filling the board", {ui.skin().dim_text});
      progress_bar(ui, body.cut_top(20).centred(body.width, 4), scene.filled_share);
    }
    show_stress_sheet(ui, body, scene, look, std::clamp(area.height - usual_height, 0.0F, 300.0F));
    body.cut_top(measure::gap);
    if (is_wide) return;
    show_sharing(ui, body);
    show_choices(ui, body);
  });
  ui.set_focusable(false);
  if (!has_keys) return;
  if (ui.take_shortcut(SDLK_c)) commands_.run("study.stress_copy");
  if (ui.take_shortcut(SDLK_s) || ui.take_shortcut(SDLK_e)) commands_.run("study.stress_picture");
}

// The button comes first, so that Enter starts and stops.
void StressPage::show_heading(Widgets& ui, Box& body) {
  const bool is_wide = body.width >= least_wide_sheet;
  Box row = body.cut_top(control_height(ui), measure::gap);
  const std::string_view label = test_.is_running()     ? "Stop"
                                 : test_.scene().result ? "Run again"
                                                        : "Run";
  if (button(ui, row.cut_right(is_wide ? 124 : 84, measure::gap), label, Emphasis::Primary))
    test_.is_running() ? test_.end_early() : test_.start();
  if (Box place = row; is_wide) {
    place.cut_left(row.width - 256);
    show_sharing(ui, place);
  }
  show_bar_item(ui, commands_, row.cut_left(row.height, measure::gap),
                {icons::menu, "window.menu"});
  if (constexpr std::string_view title = "Stress test";
      ui.canvas().text_width(title, 17) <= row.width)
    ui.canvas().text(title, row, {ui.skin().text, 17});
}

void StressPage::show_sharing(Widgets& ui, Box& area) {
  constexpr std::array<std::string_view, 2> labels{"Copy as text", "Save a picture"};
  if (!test_.scene().result) return;
  const std::vector<Box> places = cut_button_places(ui, area, labels);
  if (button(ui, places[0], labels[0])) commands_.run("study.stress_copy");
  if (button(ui, places[1], labels[1])) commands_.run("study.stress_picture");
  area.cut_top(2 * measure::gap);
}

// Side by side if there is room. They stay while a test runs, so that nothing moves at its
// end.
void StressPage::show_choices(Widgets& ui, Box& body) {
  const bool is_wide = body.width >= least_wide_sheet;
  const bool was_enabled = ui.is_enabled();
  ui.set_enabled(was_enabled && !test_.is_running());
  ui.canvas().set_opacity(test_.is_running() ? 0.45F : 1);
  Box row = body;
  const float engine_width = engine_on_device() != nullptr ? 120 + measure::gap : 0;
  const float rest = body.width - engine_width - measure::gap;
  const auto in_its_place = [&](float width, void (StressPage::*choose)(Widgets&, Box&)) {
    Box place = is_wide ? row.cut_left(width, measure::gap) : body;
    (this->*choose)(ui, place);
    body.cut_top(std::max(0.0F, place.y - body.y));
  };
  in_its_place(rest * 2 / 3, &StressPage::choose_size);
  in_its_place(rest / 3, &StressPage::choose_time);
  if (engine_width > 0) in_its_place(row.width, &StressPage::choose_engine);
  body.cut_top(measure::gap);
  ui.canvas().set_opacity(1);
  ui.set_enabled(was_enabled);
}

void StressPage::choose_size(Widgets& ui, Box& place) {
  constexpr int most = StressPlan::most_fill_percent;
  std::vector<SizeChoice> sizes{{"Small board", CellSize{4096, 4096}},
                                {"Large board"},
                                {"50% memory", {}, 50},
                                {fmt::format("{}% memory", most), {}, most}};
  if (const std::optional<CellSize>& own = test_.board_size())
    sizes.front() = {size_label(*own), own};
  std::vector<std::string_view> labels(sizes.size());
  std::ranges::transform(sizes, labels.begin(), &SizeChoice::label);
  StressPlan& plan = test_.plan();
  const auto chosen = std::ranges::find_if(sizes, [&](const SizeChoice& each) {
    return each.size == plan.size && each.fill_percent == plan.fill_percent;
  });
  if (const auto index =
          choice(ui, "size", place, labels, static_cast<int>(chosen - sizes.begin()))) {
    plan.size = sizes[*index].size;
    plan.fill_percent = sizes[*index].fill_percent;
  }
}

void StressPage::choose_time(Widgets& ui, Box& place) {
  constexpr std::array<double, 4> seconds{10, 60, 600, 3600};
  constexpr std::array<std::string_view, 4> labels{"10 s", "1 min", "10 min", "1 h"};
  double& planned = test_.plan().seconds;
  const auto chosen = static_cast<int>(std::ranges::find(seconds, planned) - seconds.begin());
  if (const auto index = choice(ui, "time", place, labels, chosen)) planned = seconds.at(*index);
}

void StressPage::choose_engine(Widgets& ui, Box& place) {
  constexpr std::array<std::string_view, 2> labels{"CPU", "GPU"};
  const EngineType*& type = test_.plan().engine.type;
  if (const auto index = choice(ui, "engine", place, labels, type->device != nullptr ? 1 : 0))
    type = *index == 1 ? engine_on_device() : test_.cpu_engine();
}

}  // namespace petri
