// The two ways to reach a command by name: the menu and the palette.

#include <algorithm>
#include <array>
#include <vector>

#include "commands/game.h"
#include "ui/command_labels.h"
#include "ui/panels/panel_view.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"

namespace petri {
namespace {

constexpr float command_row_height = 32;

struct MenuItem {
  Icon icon;
  std::string_view label;
  std::string_view command;
};

// In rows of two.
constexpr auto menu_items = std::to_array<MenuItem>({
    {icons::library, "Pattern library", "stamp.library"},
    {icons::board, "Board and soup", "board.setup"},
    {icons::folder, "Open", "file.open"},
    {icons::rule, "Rule", "board.rule"},
    {icons::save, "Save as", "file.save_as"},
    {icons::sparkle, "Identify", "study.identify"},
    {icons::picture, "Export a picture", "file.export_png"},
    {icons::census, "Census", "study.census"},
    {icons::film, "Export a GIF", "file.export_gif"},
    {icons::graph, "Population graph", "study.graph"},
    {icons::paste, "Paste", "edit.paste"},
    {icons::clock, "Timeline", "play.timeline"},
    {icons::info, "About this pattern", "study.info"},
    {icons::step, "Go to generation", "play.go_to"},
    {icons::settings, "Look and settings", "look.settings"},
    {icons::fit, "Fit the pattern", "view.fit"},
    {icons::search, "All commands", "help.palette"},
    {icons::fullscreen, "Fullscreen", "window.fullscreen"},
    {icons::help, "Keys and mouse", "help.keys"},
    {icons::moon, "Ambient mode", "window.ambient"},
    {icons::quit, "Quit", "window.quit"},
    {icons::target, "Follow the pattern", "view.follow"},
});

class MenuPanel : public PanelView {
 public:
  using PanelView::PanelView;

  Shape shape() const override {
    constexpr std::size_t rows = (menu_items.size() + 1) / 2;
    return {.width = 540, .height = command_row_height * rows, .hangs_from_menu_button = true};
  }

  void show(Widgets& ui, Box body) override {
    ui.set_focusable(false);
    const ScrollList::Look look{.name = "menu",
                                .count = menu_items.size(),
                                .item_height = command_row_height,
                                .columns = 2,
                                .driven = true};
    const auto picked = list_.show(ui, body, look, [&](int index, const Box& box) {
      const MenuItem& item = menu_items[index];
      const Command& command = command_named(item.command);
      const Argb ink = command.is_checked(game()) ? ui.skin().accent : ui.skin().text;
      Box row = box.inset(10, 0);
      ui.canvas().icon(item.icon, row.cut_left(20, 10), faded(ink, 0.85F));
      if (box.width > 240) {
        ui.canvas().text(key_label(game(), command), row,
                         {ui.skin().dim_text, measure::small_text, Align::Right});
      }
      ui.canvas().text(item.label, row, {ink});
    });
    if (!picked) return;
    close();
    game().run(menu_items[*picked].command);
  }

 private:
  ScrollList list_;
};

class PalettePanel : public PanelView {
 public:
  using PanelView::PanelView;

  Shape shape() const override {
    const auto rows = static_cast<float>(std::clamp<std::size_t>(found_.size(), 1, 12));
    return {.width = 540, .height = 44 + rows * command_row_height};
  }

  void show(Widgets& ui, Box body) override {
    const auto search = search_.show(ui, body.cut_top(36, measure::gap),
                                     {"search", "Search all commands", icons::search});
    if (search.edited) {
      found_ = search_commands(search_.text());
      list_.select(0);
    }
    if (found_.empty()) placeholder(ui, body, "No command matches that.");
    const ScrollList::Look look{.name = "commands",
                                .count = static_cast<int>(found_.size()),
                                .item_height = command_row_height,
                                .driven = true};
    const auto picked = list_.show(ui, body, look, [&](int index, const Box& box) {
      draw(ui, *found_[index], box.inset(10, 0));
    });
    if (!picked || !found_[*picked]->is_enabled(game())) return;
    close();
    game().run(*found_[*picked]);
  }

 private:
  void draw(Widgets& ui, const Command& command, Box row) const {
    const Skin& skin = ui.skin();
    if (row.width > 420) {
      ui.canvas().text(command.group, row.cut_left(72, 6), {skin.dim_text, measure::small_text});
    }
    key_cap(ui, row, key_label(game(), command));
    if (command.is_checked(game()))
      ui.canvas().icon(icons::check, row.cut_right(24), skin.accent, 16);
    ui.canvas().text(command.help, row, {faded(skin.text, command.is_enabled(game()) ? 1 : 0.4F)});
  }

  TextField search_;
  ScrollList list_;
  std::vector<const Command*> found_ = search_commands("");
};

}  // namespace

std::unique_ptr<PanelView> make_menu_panel(Game& game) {
  return std::make_unique<MenuPanel>(game);
}

std::unique_ptr<PanelView> make_palette_panel(Game& game) {
  return std::make_unique<PalettePanel>(game);
}

}  // namespace petri
