#include "ui/panels/palette_panel.h"

#include <algorithm>
#include <array>
#include <vector>

#include "game/commands/command_runner.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"

namespace petri {
namespace {

class PalettePanel : public PanelView {
 public:
  PalettePanel(Host& host, CommandRunner& commands) : PanelView(host), commands_(commands) {}

  Shape shape() const override {
    const auto rows = static_cast<float>(std::clamp<std::size_t>(found_.size(), 1, 12));
    return {.width = 540,
            .height = 44,
            .rows = rows,
            .row_height = row_height,
            .title_for_thumbs = "All commands"};
  }

  void show(Widgets& ui, Box& body) override {
    const auto search = search_.show(ui, body.cut_top(ui.pressable(36), measure::gap),
                                     {"search", "Search all commands", icons::search});
    if (search.edited) {
      found_ = search_commands(search_.text());
      list_.select(0);
    }
    if (found_.empty()) placeholder(ui, body, "No command matches that.");
    const ScrollList::Look look{
        .name = "commands",
        .count = static_cast<int>(found_.size()),
        .item_height = ui.is_for_thumbs() ? 2 * measure::line + 4 : row_height,
        .driven = true,
        .describe = [this](int index, const Box&) { return std::string(found_[index]->help); }};
    const auto picked = list_.show(ui, body, look, [&](int index, const Box& box) {
      draw(ui, *found_[index], box.inset(10, 0));
    });
    if (!picked) return;
    if (commands_.is_enabled(*found_[*picked])) close();
    commands_.run(*found_[*picked]);
  }

 private:
  static constexpr float row_height = 32;

  void draw(Widgets& ui, const Command& command, Box row) const {
    const Skin& skin = ui.skin();
    if (row.width > 420) {
      ui.canvas().text(command.group, row.cut_left(72, 6), {skin.dim_text, measure::small_text});
    }
    key_cap(ui, row, commands_.key_label(command));
    if (commands_.is_checked(command))
      ui.canvas().icon(icons::check, row.cut_right(24), skin.accent, 16);
    wrapped_text(ui, row, command.help,
                 {faded(skin.text, commands_.is_enabled(command) ? 1 : 0.4F)});
  }

  CommandRunner& commands_;
  TextField search_;
  ScrollList list_;
  std::vector<const Command*> found_ = search_commands("");
};

}  // namespace

std::unique_ptr<PanelView> make_palette_panel(Host& host, CommandRunner& commands) {
  return std::make_unique<PalettePanel>(host, commands);
}

}  // namespace petri
