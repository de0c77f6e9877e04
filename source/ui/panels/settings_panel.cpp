#include "ui/panels/settings_panel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/os/paths.h"
#include "base/text.h"
#include "game/board/appearance.h"
#include "game/board/playback.h"
#include "game/preferences.h"
#include "ui/widgets/text_field.h"

namespace petri {
namespace {

struct SettingSwitch {
  std::string_view label;
  bool Settings::*value;
  std::string_view note;
};

// Those with a note come last, to share a row where there are two columns.
constexpr std::array<SettingSwitch, 8> setting_switches{{
    {"Plain two-colour cells", &Settings::plain_look, ""},
    {"Reduced flashing", &Settings::reduced_flashing, ""},
    {"Cell borders", &Settings::cell_borders, ""},
    {"Every tenth grid line heavier", &Settings::heavy_grid, ""},
    {"Glow (needs a graphics card)", &Settings::glow, ""},
    {"Round cells (when zoomed in)", &Settings::round_cells, ""},
    {"Inherited colours", &Settings::inherited_colours,
     "Each stroke and source has a hue, which new cells take from their neighbours."},
    {"Slow down after drawing", &Settings::slow_after_drawing,
     "Fast play slows for a moment, so that you can see what your stroke does."},
}};

class SettingsPanel : public PanelView {
 public:
  SettingsPanel(Host& host, Preferences& preferences, Appearance& appearance, Playback& playback)
      : PanelView(host),
        preferences_(preferences),
        appearance_(appearance),
        playback_(playback),
        step_(std::to_string(playback.step())) {}

  Shape shape() const override { return {"Look and settings", 560}; }

  void show(Widgets& ui, Box& body) override {
    const TextStyle note{ui.skin().dim_text, measure::small_text};
    double& scale = preferences_.settings().ui_scale;
    // There it stays in sight while all else changes its size.
    if (ui.is_for_thumbs()) choose_scale(ui, body, scale);
    choose_theme(ui, body);
    paragraph(ui, body, appearance_.theme().description, note);
    body.cut_top(6);
    show_switches(ui, body);
    body.cut_top(measure::gap);
    if (!ui.is_for_thumbs()) choose_scale(ui, body, scale);
    choose_step(ui, body);
    const bool has_folders = host().traits().has_folders();
    paragraph(ui, body,
              has_folders ? "These and the keys are kept in " + full_path(preferences_.path())
                          : "These are kept in this browser.",
              note, 3);
  }

 private:
  void show_switches(Widgets& ui, Box& body) const {
    constexpr float least_width_for_two_columns = 500;
    const int columns = body.width >= least_width_for_two_columns ? 2 : 1;
    Box row;
    int column = 0;
    for (const auto& [label, value, note] : setting_switches) {
      if (column == 0) row = body;
      Box box = row.column(column, columns, 28);
      if (toggle(ui, box.cut_top(toggle_height(ui, box.width, label)), label,
                 appearance_.is_on(value)))
        appearance_.set(value, !appearance_.is_on(value));
      paragraph(ui, box, note, {ui.skin().dim_text, measure::small_text});
      body.cut_top(std::max(0.0F, box.y - body.y));
      column = (column + 1) % columns;
    }
  }

  void choose_theme(Widgets& ui, Box& body) const {
    const auto count = static_cast<int>(themes().size());
    const auto chosen = static_cast<int>(&appearance_.theme() - themes().data());
    const int columns =
        even_columns(count, ui.pressable(46) + measure::gap, body.width + measure::gap);
    const int rows = (count + columns - 1) / columns;
    const Box box =
        body.cut_top(static_cast<float>(rows) * (74 + measure::gap) - measure::gap, measure::gap);
    const Touch touch = ui.touch("themes", box);
    int wanted = std::clamp(chosen + take_sideways_key(ui, touch), 0, count - 1);
    for (int i = 0; i < count; ++i) {
      Box tile = box.inset(-measure::gap / 2).cell(i, columns, rows).inset(measure::gap / 2);
      if (ui.is_over_item(touch, themes()[i].title, tile) && touch.pressed) wanted = i;
      ui.canvas().text(
          themes()[i].title, tile.cut_bottom(18, 2),
          {i == chosen ? ui.skin().accent : ui.skin().text, measure::small_text, Align::Centre});
      draw_swatch(ui.canvas(), tile, themes()[i]);
      ui.canvas().outline(tile, i == chosen ? ui.skin().accent : ui.skin().border, measure::radius,
                          i == chosen ? 2 : 1);
    }
    ui.focus_ring(touch, box.inset(-1), measure::radius);
    if (wanted != chosen) appearance_.set_theme(themes()[wanted]);
  }

  // A glider and its trail. Digits are ages.
  static void draw_swatch(Canvas& canvas, const Box& tile, const Theme& theme) {
    constexpr std::array<std::string_view, 3> rows{"t3.", ".t3", "012"};
    constexpr float cell = 10;
    canvas.fill(tile, theme.background.pixel(), measure::radius);
    Box grid = tile.centred(3 * cell, 3 * cell);
    for (const std::string_view cells : rows) {
      Box row = grid.cut_top(cell);
      for (const char mark : cells) {
        const Box square = row.cut_left(cell).inset(1);
        if (mark == '.') continue;
        canvas.fill(square, (mark == 't' ? theme.trail : theme.ages[mark - '0']).pixel(), 2);
      }
    }
  }

  static void choose_scale(Widgets& ui, Box& body, double& scale) {
    std::vector<std::string_view> labels{"Auto", "100%", "125%", "150%", "200%"};
    std::vector scales{0.0, 1.0, 1.25, 1.5, 2.0};
    double shown = scale;
    // On a phone Auto is 100%, and a size that the screen has no room for is not offered.
    if (ui.is_for_thumbs()) {
      const double largest =
          std::min(ui.window().width, ui.window().height) / ui.unscaled(measure::least_window_side);
      labels.erase(labels.begin());
      std::erase_if(scales,
                    [&](double each) { return each == 0 || each > std::max(1.0, largest); });
      labels.resize(scales.size());
      shown = scale == 0 ? 1 : std::min(scale, scales.back());
    }
    const auto found = std::ranges::find(scales, shown);
    const int chosen = found == scales.end() ? -1 : static_cast<int>(found - scales.begin());
    if (const auto wanted = form_choice(ui, body, "Text size", labels, chosen))
      scale = scales[*wanted];
  }

  void choose_step(Widgets& ui, Box& body) {
    Box row = form_row(ui, body, "Step");
    const auto field = step_.show(ui, row.cut_left(84, 10), {.name = "step"});
    const auto step = parse_number<std::uint64_t>(trimmed(step_.text())).value_or(0);
    if (field.edited && step > 0) playback_.set_step(step);
    const std::string_view note =
        step > 0 ? "Show every Nth generation" : "Type a whole number from 1 up";
    const TextStyle style{step > 0 ? ui.skin().dim_text : ui.skin().error, measure::small_text};
    if (paragraph_height(ui, row.width, note, style.size) <= row.height)
      return wrapped_text(ui, row, note, style);
    paragraph(ui, body, note, style);
  }

  Preferences& preferences_;
  Appearance& appearance_;
  Playback& playback_;
  TextField step_;
};

}  // namespace

std::unique_ptr<PanelView> make_settings_panel(Host& host, Preferences& preferences,
                                               Appearance& appearance, Playback& playback) {
  return std::make_unique<SettingsPanel>(host, preferences, appearance, playback);
}

}  // namespace petri
