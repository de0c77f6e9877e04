#include "ui/panels/settings_panel.h"

#include <algorithm>
#include <array>
#include <cmath>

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

  Shape shape() const override {
    return {"Look and settings", 560, height_of_the_rest + switches_height()};
  }

  void show(Widgets& ui, Box body) override {
    const TextStyle note{ui.skin().dim_text, measure::small_text};
    choose_theme(ui, body.cut_top(74, 8));
    ui.canvas().text(appearance_.theme().description, body.cut_top(measure::line, 6), note);

    Settings& settings = preferences_.settings();
    columns_ = body.width >= least_width_for_two_columns ? 2 : 1;
    show_switches(ui, body);
    body.cut_top(measure::gap);
    choose_scale(ui, form_row(ui, body, "Text size"), settings.ui_scale);
    choose_step(ui, form_row(ui, body, "Step"));
    const bool has_folders = host().traits().has_folders();
    paragraph(ui, body,
              has_folders ? "These and the keys are kept in " + full_path(preferences_.path())
                          : "These are kept in this browser.",
              note, 2);
  }

 private:
  static constexpr float least_width_for_two_columns = 500;
  static constexpr float height_of_the_rest = 236;
  static constexpr float switch_height = 30;
  static constexpr float least_height_beside_notes = 26;
  static constexpr float note_height = 2 * measure::line;

  int switch_rows() const { return static_cast<int>(setting_switches.size()) / columns_; }
  float switches_height() const {
    const auto notes = std::ranges::count_if(
        setting_switches, [](const SettingSwitch& each) { return !each.note.empty(); });
    return switch_height * static_cast<float>(switch_rows()) +
           note_height * static_cast<float>(notes) / static_cast<float>(columns_);
  }

  // In a low window the rows close up, and then the notes go.
  void show_switches(Widgets& ui, Box& body) const {
    const float room = body.height - 2 * (measure::control + measure::gap);
    const auto rows = static_cast<float>(switch_rows());
    const float notes_height = switches_height() - switch_height * rows;
    const bool has_notes = room >= notes_height + least_height_beside_notes * rows;
    const float height =
        std::clamp((room - (has_notes ? notes_height : 0)) / rows, 21.0F, switch_height);
    Box row;
    int column = 0;
    for (const auto& [label, value, note] : setting_switches) {
      if (column == 0) row = body.cut_top(height + (has_notes && !note.empty() ? note_height : 0));
      Box box = row.column(column, columns_, 28);
      if (toggle(ui, box.cut_top(height), label, appearance_.is_on(value)))
        appearance_.set(value, !appearance_.is_on(value));
      paragraph(ui, box, note, {ui.skin().dim_text, measure::small_text}, 2);
      column = (column + 1) % columns_;
    }
  }

  void choose_theme(Widgets& ui, const Box& box) const {
    const auto count = static_cast<int>(themes().size());
    const auto chosen = static_cast<int>(&appearance_.theme() - themes().data());
    const Touch touch = ui.touch("themes", box);
    int wanted = std::clamp(chosen + take_sideways_key(ui, touch), 0, count - 1);
    for (int i = 0; i < count; ++i) {
      Box tile = box.column(i, count, measure::gap);
      if (touch.pressed && tile.contains(ui.pointer())) wanted = i;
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

  static void choose_scale(Widgets& ui, const Box& box, double& scale) {
    constexpr std::array<std::string_view, 5> labels{"Auto", "100%", "125%", "150%", "200%"};
    constexpr std::array scales{0.0, 1.0, 1.25, 1.5, 2.0};
    const auto found = std::ranges::find(scales, scale);
    const int chosen = found == scales.end() ? -1 : static_cast<int>(found - scales.begin());
    if (const auto wanted = choice(ui, "scale", box, labels, chosen)) scale = scales[*wanted];
  }

  void choose_step(Widgets& ui, Box row) {
    const auto field = step_.show(ui, row.cut_left(84, 10), {.name = "step"});
    const auto step = parse_number<std::uint64_t>(trimmed(step_.text())).value_or(0);
    if (field.edited && step > 0) playback_.set_step(step);
    ui.canvas().text(step > 0 ? "Show every Nth generation" : "Type a whole number from 1 up", row,
                     {step > 0 ? ui.skin().dim_text : ui.skin().error, measure::small_text});
  }

  Preferences& preferences_;
  Appearance& appearance_;
  Playback& playback_;
  TextField step_;
  int columns_ = 2;  // Of switches, as the last pass had room for.
};

}  // namespace

std::unique_ptr<PanelView> make_settings_panel(Host& host, Preferences& preferences,
                                               Appearance& appearance, Playback& playback) {
  return std::make_unique<SettingsPanel>(host, preferences, appearance, playback);
}

}  // namespace petri
