#include "ui/panels/menu_panel.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/os/paths.h"
#include "game/board/files/pattern_files.h"
#include "game/commands/command_runner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scroll_list.h"

namespace petri {
namespace {

class MenuPanel : public PanelView {
 public:
  MenuPanel(Host& host, CommandRunner& commands, PatternFiles& files)
      : PanelView(host), commands_(commands), files_(files) {
    if (!host.traits().can_quit) left_.pop_back();
    for (const Item& item : {Item{"Copy a link", icons::copy, "file.copy_link"},
                             Item{"Copy embed code", icons::code, "file.copy_embed"},
                             Item{"Download all boards", icons::save, "file.download_all"}}) {
      if (commands.is_enabled(command_named(item.command))) left_.push_back(item);
    }
    if (host.traits().is_for_thumbs)
      std::ranges::find(right_, "help.keys", &Item::command)->label = "Gestures";
    for (const std::string_view name : {"tab.reopen", "view.labels"}) {
      if (!commands.is_enabled(command_named(name)))
        left_.erase(std::ranges::find(left_, name, &Item::command));
    }
    add_recents();
    list_.select(host.traits().is_for_thumbs ? -1 : 2);
  }

  Shape shape() const override {
    return {.width = 560,
            .rows = static_cast<float>(rows()),
            .row_height = row_height,
            .hangs_from_menu_button = true,
            .title_for_thumbs = "Menu"};
  }

  void show(Widgets& ui, Box& body) override {
    ui.set_focusable(false);
    has_one_column_ = body.width < least_width_for_two_columns;
    const ScrollList::Look look{
        .name = "menu",
        .count = has_one_column_ ? static_cast<int>(left_.size() + right_.size()) : 2 * rows(),
        .item_height = row_height,
        .columns = has_one_column_ ? 1 : 2,
        .driven = true,
        .is_label = [this](int index) { return item_at(index).is_heading(); }};
    const auto picked = list_.show(
        ui, body, look, [&](int index, const Box& box) { draw(ui, item_at(index), box); });
    const Item item = picked ? item_at(*picked) : Item{};
    if (item.is_heading()) return;
    close();
    if (item.command.empty()) return files_.open(item.path);
    commands_.run(item.command);
  }

 private:
  struct Item {
    std::string label;
    Icon icon;
    std::string_view command;
    std::string path;  // To open, in place of a command.

    bool is_heading() const { return command.empty() && path.empty(); }
  };

  // They have the rows that are left beside the other column, below their heading, and two at
  // least.
  void add_recents() {
    const std::size_t most = std::max(right_.size(), left_.size() + 3) - left_.size() - 1;
    std::vector<std::string> recents = files_.recents();
    recents.resize(std::min(recents.size(), most));
    if (!recents.empty()) left_.push_back({"RECENT"});
    for (const std::string& path : recents)
      left_.push_back({as_path(path).filename().string(), icons::file, {}, path});
  }

  static constexpr float row_height = 28;
  static constexpr float least_width_for_two_columns = 340;

  int rows() const { return static_cast<int>(std::max(left_.size(), right_.size())); }

  Item item_at(std::size_t index) const {
    if (has_one_column_)
      return index < left_.size() ? left_[index] : right_.at(index - left_.size());
    const std::vector<Item>& column = index % 2 == 0 ? left_ : right_;
    return index / 2 < column.size() ? column[index / 2] : Item{};
  }

  void draw(Widgets& ui, const Item& item, const Box& box) const {
    const Skin& skin = ui.skin();
    Box row = box.inset(ui.is_for_thumbs() ? 6 : 10, 0);
    if (item.is_heading())
      return ui.canvas().text(item.label, row.cut_bottom(20), {skin.dim_text, 11});
    const Command* const command = find_command(item.command);
    Argb ink = command != nullptr && commands_.is_checked(*command) ? skin.accent : skin.text;
    if (command != nullptr && !commands_.is_enabled(*command)) ink = faded(skin.text, 0.4F);
    ui.canvas().icon(item.icon, row.cut_left(20, 10), faded(ink, 0.85F));
    if (command != nullptr && box.width > 240)
      ui.canvas().text(commands_.key_label(*command), row,
                       {skin.dim_text, measure::small_text, Align::Right});
    wrapped_text(ui, row, item.label, {ink});
  }

  CommandRunner& commands_;
  PatternFiles& files_;
  std::vector<Item> left_{
      {"PLAY"},
      {"Scenes", icons::scenes, "play.scenes"},
      {"Pattern library", icons::library, "stamp.library"},
      {"Board and soup", icons::board, "board.setup"},
      {"Rule", icons::rule, "board.rule"},
      {"Keep it alive", icons::sprout, "play.keep_alive"},
      {"Ambient mode", icons::moon, "window.ambient"},
      {"Place labels", icons::label, "tool.label"},
      {"Show labels", icons::label, "view.labels"},
      {"FILES"},
      {"New tab", icons::plus, "tab.new"},
      {"Reopen closed tab", icons::restart, "tab.reopen"},
      {"Your boards", icons::boards, "file.boards"},
      {"Open", icons::folder, "file.open"},
      {"Save", icons::save, "file.save"},
      {"Save as", icons::file, "file.save_as"},
      {"Export a picture", icons::picture, "file.export_png"},
      {"Export a GIF", icons::film, "file.export_gif"},
      {"Paste", icons::paste, "edit.paste"},
      {"Quit", icons::quit, "window.quit"},
  };
  std::vector<Item> right_{
      {"STUDY"},
      {"Identify", icons::sparkle, "study.identify"},
      {"Census", icons::census, "study.census"},
      {"Hunt through soups", icons::search, "study.hunt"},
      {"Population graph", icons::graph, "study.graph"},
      {"Timeline", icons::clock, "play.timeline"},
      {"Go to generation", icons::step, "play.go_to"},
      {"About this pattern", icons::info, "study.info"},
      {"Performance", icons::top_speed, "study.performance"},
      {"Stress test", icons::gauge, "study.stress"},
      {"VIEW"},
      {"Fit the pattern", icons::fit, "view.fit"},
      {"Follow the pattern", icons::target, "view.follow"},
      {"Where it is active", icons::pulse, "view.activity"},
      {"Close-up", icons::search, "view.close_up"},
      {"Record a video", icons::film, "file.record"},
      {"Fullscreen", icons::fullscreen, "window.fullscreen"},
      {"Look and settings", icons::settings, "look.settings"},
      {"HELP"},
      {"Take the tour", icons::glider, "help.tour"},
      {"Keys and mouse", icons::help, "help.keys"},
      {"All commands", icons::search, "help.palette"},
  };
  bool has_one_column_ = false;
  ScrollList list_;
};

}  // namespace

std::unique_ptr<PanelView> make_menu_panel(Host& host, CommandRunner& commands,
                                           PatternFiles& files) {
  return std::make_unique<MenuPanel>(host, commands, files);
}

}  // namespace petri
