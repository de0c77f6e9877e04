#include "ui/panels/hunt_panel.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "game/board/appearance.h"
#include "game/study/hunt.h"
#include "game/study/object_reports.h"
#include "life/pattern_ops.h"
#include "ui/panels/hunt_choices.h"
#include "ui/panels/live_boards.h"
#include "ui/widgets/scroll_list.h"
#include "ui/wording.h"

namespace petri {
namespace {

class HuntPanel : public PanelView {
 public:
  HuntPanel(Host& host, Hunt& hunt, ObjectReports& reports, const Appearance& appearance)
      : PanelView(host), hunt_(hunt), reports_(reports), appearance_(appearance) {}

  Shape shape() const override {
    return {"Hunt", 760, 80 + 3 * tile_height + 10 + measure::control};
  }

  void show(Widgets& ui, Box& body) override {
    boards_.begin_pass(ui);
    const std::optional<HuntResults>& results = hunt_.results();
    if (!results) return placeholder(ui, body, "No hunt has begun.");
    show_figures(ui, body, *results);
    const std::string_view switch_label = hunt_.is_on() ? "Stop" : "Go on";
    const Footer footer(
        ui, body, body.width > 600 ? "A click shows a find in its soup." : "",
        {{switch_label, 76, Emphasis::Primary}, {"Soups…", 80}, {"All hunts", 84}, {"Copy", 64}});
    const bool has_new_filter = choose_filter(ui, body);

    // The finds hold still for a moment while one is being aimed at.
    if (!ui.canvas().is_visible() && body.contains(ui.pointer()))
      held_until_seconds_ = ui.now_seconds() + 1.5;
    const std::string hunt_name =
        fmt::format("{} {} {}", results->rule.name(), results->style.text(), results->seed);
    const std::pair progress(results->soups, results->last_identified);
    if (std::exchange(hunt_name_, hunt_name) != hunt_name || has_new_filter ||
        (progress != progress_ && (finds_.empty() || ui.now_seconds() > held_until_seconds_))) {
      progress_ = progress;
      finds_ = results->finds(filters[filter_]);
    }
    const ScrollList::Look look{.name = "finds",
                                .count = static_cast<int>(finds_.size()),
                                .item_height = tile_height,
                                .columns = std::clamp(static_cast<int>(body.width / 140), 1, 5)};
    const auto picked = list_.show(ui, body, look, [&](int index, const Box& box) {
      draw(ui, *results, finds_[index].entry, box.inset(5));
    });
    if (finds_.empty()) {
      placeholder(ui, body,
                  results->soups == 0 ? "Stirring the first soups…"
                  : filter_ > 0       ? "None of these so far."
                                      : "No soup has left anything yet.");
    }

    const std::string_view pressed = footer.show(ui);
    if (pressed == switch_label) hunt_.is_on() ? hunt_.stop() : hunt_.go_on();
    if (pressed == "Soups…") step_into(make_hunt_soups_view(host(), hunt_));
    if (pressed == "All hunts") step_into(make_kept_hunts_view(host(), hunt_));
    if (pressed == "Copy") reports_.copy(results->table(), "the table");
    if (!picked) return;
    close();
    hunt_.open_find(finds_[*picked].entry);
  }

 private:
  static constexpr float tile_height = 140;
  static constexpr std::array<std::optional<FindKind>, 5> filters{
      std::nullopt, FindKind::Unsettled, FindKind::Ship, FindKind::Oscillator, FindKind::StillLife};

  static void show_figures(Widgets& ui, Box& body, const HuntResults& results) {
    std::string unsettled = format_count(results.census.unsettled) + " never settled";
    if (results.unidentified() > 0)
      unsettled += fmt::format(" ({} not identified yet)", format_count(results.unidentified()));
    // They keep their height while the figures grow, so that nothing moves under a finger.
    const float line_height = body.width < 480 ? 2 * measure::line : measure::line;
    wrapped_text(ui, body.cut_top(line_height),
                 fmt::format("{} of {} left {}", counted_noun(results.soups, "soup"),
                             results.rule.name(), counted_noun(results.census.total(), "object")),
                 {ui.skin().text});
    wrapped_text(ui, body.cut_top(line_height, measure::gap),
                 dotted({results.style.text(), fmt::format("Seed {}", results.seed), unsettled,
                         results.explosion ? "Explosive" : ""}),
                 {ui.skin().dim_text, measure::small_text});
  }

  bool choose_filter(Widgets& ui, Box& body) {
    constexpr std::array<std::string_view, filters.size()> labels{"All", "Never settle", "Ships",
                                                                  "Oscillators", "Still lifes"};
    const std::optional<int> wanted = chips(ui, "kind", body, labels, filter_);
    if (!wanted) return false;
    filter_ = *wanted;
    list_.select(0);
    return true;
  }

  void draw(Widgets& ui, const HuntResults& results, const CensusEntry& entry, Box tile) {
    const std::string speed = entry.moves() ? ship_speed(entry.displacement, entry.period) : "";
    ui.canvas().text(dotted({speed, format_count(entry.count) + " found"}), tile.cut_bottom(15),
                     {ui.skin().dim_text, measure::small_text, Align::Centre});
    ui.canvas().text(capitalised(entry.label()), tile.cut_bottom(17, 3),
                     {ui.skin().text, measure::small_text, Align::Centre});
    // The thumbnail is a torus, which must leave the object room for its sparks.
    const CellSize size = entry.example.bounds().size();
    const float side =
        1.5F * static_cast<float>(std::max(size.width, size.height) + 4 * results.rule.reach());
    const float cell_points = std::clamp(std::floor(tile.height / side), 1.0F, 7.0F);
    const CellRect place = entry.example.bounds();
    const std::string name = fmt::format("{} {} {} {}", hunt_name_, entry.soup, place.x, place.y);
    boards_.draw(ui, tile, name, appearance_.usual_look(), cell_points, [&](CellSize board) {
      const Pattern cells = entry.example.moved_to(CellRect::centred(size).corner());
      return LiveBoards::Start{
          {.rule = results.rule, .cells = cropped(cells, CellRect::centred(board))}, 6};
    });
  }

  Hunt& hunt_;
  ObjectReports& reports_;
  const Appearance& appearance_;
  int filter_ = 0;
  std::vector<Find> finds_;
  // What those are from.
  std::string hunt_name_;
  std::pair<std::uint64_t, std::uint64_t> progress_;
  double held_until_seconds_ = 0;
  ScrollList list_;
  LiveBoards boards_;
};

}  // namespace

std::unique_ptr<PanelView> make_hunt_panel(Host& host, Hunt& hunt, ObjectReports& reports,
                                           const Appearance& appearance) {
  return std::make_unique<HuntPanel>(host, hunt, reports, appearance);
}

}  // namespace petri
