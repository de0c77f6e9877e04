#include "ui/panels/scenes_panel.h"

#include <algorithm>

#include "engines/catalogue.h"
#include "game/board/appearance.h"
#include "game/modes/scene_show.h"
#include "ui/panels/live_boards.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scroll_list.h"

namespace petri {
namespace {

class ScenesPanel : public PanelView {
 public:
  ScenesPanel(Host& host, SceneShow& show, const Appearance& appearance)
      : PanelView(host), show_(show), appearance_(appearance) {
    if (show.current() != nullptr) list_.select(static_cast<int>(show.current() - scenes().data()));
  }

  Shape shape() const override { return {"Scenes", 880, 4 * tile_height + footer_height + 10}; }

  void show(Widgets& ui, Box& body) override {
    boards_.begin_pass(ui);
    Box footer = cut_footer(ui, body, ui.pressable(footer_height), 10);
    const ScrollList::Look look{
        .name = "scenes",
        .count = static_cast<int>(scenes().size()),
        .item_height = tile_height,
        .columns =
            std::clamp(static_cast<int>(body.width / (ui.is_for_thumbs() ? 135 : 170)), 1, 4),
        .describe = [](int index, const Box&) { return std::string(scenes()[index].summary); }};
    const auto picked = list_.show(ui, body, look, [&](int index, const Box& box) {
      draw(ui, scenes()[index], box.inset(5));
    });
    const bool surprises = button(ui, footer.cut_right(110, 12).centred(110, control_height(ui)),
                                  "Surprise me", Emphasis::Primary);
    if (!ui.is_on_page()) {
      wrapped_text(ui, footer, scenes()[list_.selected()].summary, {ui.skin().text});
    } else if (ui.is_for_thumbs() && footer.width > 120) {
      wrapped_text(ui, footer, "Hold a scene to read about it.",
                   {ui.skin().dim_text, measure::small_text});
    }
    if (picked || surprises) close();
    if (picked) show_.start(scenes()[*picked]);
    if (surprises) show_.start_surprise();
  }

 private:
  static constexpr float tile_height = 140;
  static constexpr float footer_height = 38;

  void draw(Widgets& ui, const Scene& scene, Box tile) {
    ui.canvas().text(scene.title, tile.cut_bottom(17, 3),
                     {ui.skin().text, measure::body_text, Align::Centre});
    Look look = appearance_.look_with(scene.look);
    look.theme = find_theme(scene.theme);
    const bool is_fine = scene.cell_size_points <= 2 || scene.name == "guns";
    boards_.draw(ui, tile, std::string(scene.name), look, is_fine ? 1 : 2, [&](CellSize size) {
      // Sources are scaled to the board, and on one so small would hardly ever spark.
      std::optional<FeedingStyle> feeding = scene.feeding;
      if (feeding) feeding->sparks = std::max(feeding->sparks, 1.0);
      World world = scene.board(size, 1).world.in_memory();
      // One that grows begins as specks.
      if (scene.lasts_seconds && !scene.is_on_plane)
        world = advanced(world, static_cast<std::uint64_t>(scene.speed * *scene.lasts_seconds / 3));
      return LiveBoards::Start{world, std::min(scene.speed, 120.0), feeding};
    });
  }

  SceneShow& show_;
  const Appearance& appearance_;
  ScrollList list_;
  LiveBoards boards_;
};

}  // namespace

std::unique_ptr<PanelView> make_scenes_panel(Host& host, SceneShow& show,
                                             const Appearance& appearance) {
  return std::make_unique<ScenesPanel>(host, show, appearance);
}

}  // namespace petri
