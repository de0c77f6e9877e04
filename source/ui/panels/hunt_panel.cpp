#include "ui/panels/hunt_panel.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "game/board/appearance.h"
#include "game/board/playback.h"
#include "game/study/hunt.h"
#include "game/study/object_reports.h"
#include "life/pattern_ops.h"
#include "ui/panels/live_boards.h"
#include "ui/widgets/scroll_list.h"
#include "ui/wording.h"

namespace petri {
namespace {

class HuntPanel : public PanelView {
 public:
  HuntPanel(Host& host, Hunt& hunt, ObjectReports& reports, Playback& playback,
            const Appearance& appearance)
      : PanelView(host),
        hunt_(hunt),
        reports_(reports),
        playback_(playback),
        appearance_(appearance) {}

  Shape shape() const override {
    return {"Hunt", 760, 46 + 3 * tile_height + 10 + measure::control};
  }

  void show(Widgets& ui, Box& body) override {
    boards_.begin_pass(ui);
    const std::optional<Hunt::Results>& results = hunt_.results();
    if (!results) return placeholder(ui, body, "No hunt has begun.");
    const Census& census = results->census;
    // They keep their height while the figures grow, so that nothing moves under a finger.
    const float line_height = body.width < 340 ? 2 * measure::line : measure::line;
    wrapped_text(ui, body.cut_top(line_height),
                 fmt::format("{} of {} left {}", counted_noun(results->soups, "soup"),
                             results->rule.name(), counted_noun(census.total(), "object")),
                 {ui.skin().text});
    wrapped_text(
        ui, body.cut_top(line_height, measure::gap),
        fmt::format("Seed {}  ·  {} never settled{}", results->seed, format_count(census.unsettled),
                    results->explosion ? "  ·  This rule is explosive" : ""),
        {ui.skin().dim_text, measure::small_text});
    const std::string_view switch_label = hunt_.is_on() ? "Stop" : "Go on";
    const Footer footer(ui, body,
                        ui.is_for_thumbs() ? "A tap opens a find's soup."
                        : body.width > 400 ? "A click opens a find's soup."
                                           : "",
                        {{switch_label, 84, Emphasis::Primary}, {"Copy the table", 120}});

    // The finds hold still for a moment while one is being aimed at.
    if (!ui.canvas().is_visible() && body.contains(ui.pointer()))
      held_until_seconds_ = ui.now_seconds() + 1.5;
    if (std::exchange(seed_, results->seed) != results->seed || rarest_.empty() ||
        ui.now_seconds() > held_until_seconds_)
      rarest_.assign(census.objects.rbegin(), census.objects.rend());
    const ScrollList::Look look{.name = "finds",
                                .count = static_cast<int>(rarest_.size()),
                                .item_height = tile_height,
                                .columns = std::clamp(static_cast<int>(body.width / 140), 1, 5)};
    const auto picked = list_.show(ui, body, look, [&](int index, const Box& box) {
      draw(ui, *results, rarest_[index], box.inset(5));
    });
    if (rarest_.empty())
      placeholder(
          ui, body,
          results->soups == 0 ? "Stirring the first soups…" : "No soup has left anything yet.");

    if (const std::string_view pressed = footer.show(ui); pressed == switch_label) {
      hunt_.is_on() ? hunt_.stop() : hunt_.start();
    } else if (!pressed.empty()) {
      reports_.copy(table_of_soups(census), "the table");
    }
    if (!picked) return;
    close();
    hunt_.open_soup(rarest_[*picked].soup);
    playback_.set_playing(true);
  }

 private:
  static constexpr float tile_height = 140;

  void draw(Widgets& ui, const Hunt::Results& results, const CensusEntry& entry, Box tile) {
    ui.canvas().text(fmt::format("{} found", format_count(entry.count)), tile.cut_bottom(15),
                     {ui.skin().dim_text, measure::small_text, Align::Centre});
    ui.canvas().text(capitalised(entry.label()), tile.cut_bottom(17, 3),
                     {ui.skin().text, measure::small_text, Align::Centre});
    // The thumbnail is a torus, which must leave the object room for its sparks.
    const CellSize size = entry.example.bounds().size();
    const float side =
        1.5F * static_cast<float>(std::max(size.width, size.height) + 4 * results.rule.reach());
    const float cell_points = std::clamp(std::floor(tile.height / side), 1.0F, 7.0F);
    const CellRect place = entry.example.bounds();
    const std::string name = fmt::format("{} {} {} {}", results.seed, entry.soup, place.x, place.y);
    boards_.draw(ui, tile, name, appearance_.usual_look(), cell_points, [&](CellSize board) {
      const Pattern cells = entry.example.moved_to(CellRect::centred(size).corner());
      return LiveBoards::Start{
          {.rule = results.rule, .cells = cropped(cells, CellRect::centred(board))}, 6};
    });
  }

  Hunt& hunt_;
  ObjectReports& reports_;
  Playback& playback_;
  const Appearance& appearance_;
  std::vector<CensusEntry> rarest_;
  std::uint64_t seed_ = 0;
  double held_until_seconds_ = 0;
  ScrollList list_;
  LiveBoards boards_;
};

}  // namespace

std::unique_ptr<PanelView> make_hunt_panel(Host& host, Hunt& hunt, ObjectReports& reports,
                                           Playback& playback, const Appearance& appearance) {
  return std::make_unique<HuntPanel>(host, hunt, reports, playback, appearance);
}

}  // namespace petri
