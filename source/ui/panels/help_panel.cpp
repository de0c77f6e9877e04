#include "ui/panels/help_panel.h"

#include <algorithm>
#include <span>
#include <vector>

#include "game/commands/command_runner.h"
#include "ui/widgets/scroll_list.h"

namespace petri {
namespace {

class HelpPanel : public PanelView {
 public:
  HelpPanel(Host& host, CommandRunner& commands) : PanelView(host), commands_(commands) {
    const auto add_pointing = [this](std::string_view heading, std::span<const MouseHelp> lines) {
      sections_.push_back({{heading}});
      for (const MouseHelp& line : lines)
        sections_.back().push_back({line.help, {std::string(line.input)}});
    };
    add_pointing("Mouse", mouse_help());
    add_pointing("Touch", touch_help());
    for (const Command& command : all_commands()) {
      Line line{command.help};
      for (const KeyChord& chord : commands.keys_of(command)) {
        line.keys.push_back(chord.name());
      }
      if (line.keys.empty()) continue;
      if (sections_.back().front().text != command.group) sections_.push_back({{command.group}});
      sections_.back().push_back(std::move(line));
    }
  }

  Shape shape() const override { return {"Keys and mouse", 1560, 740}; }

  void show(Widgets& ui, Box& body) override {
    const std::string palette_key = commands_.key_label(command_named("help.palette"));
    ui.canvas().text((palette_key.empty() ? "All commands" : palette_key) +
                         " searches these and the commands that have no key.",
                     cut_footer(ui, body, 14, 12), {ui.skin().dim_text, measure::small_text});
    const int count = std::max(1, static_cast<int>(body.width / 360));
    const std::vector<Lines> columns = in_columns(count);
    const auto rows = static_cast<int>(std::ranges::max(columns, {}, &Lines::size).size()) - 1;
    list_.show(
        ui, body,
        {.name = "keys", .count = rows, .item_height = 24, .picking = ScrollList::Picking::None},
        [&](std::size_t row, const Box& box) {
          for (int i = 0; i < count; ++i) {
            if (row < columns[i].size()) draw(ui, columns[i][row], box.column(i, count, 28));
          }
        });
  }

 private:
  // A heading has no keys.
  struct Line {
    std::string_view text;
    std::vector<std::string> keys;
  };
  using Lines = std::vector<Line>;

  // Each section, and a blank line, goes to the column that is shortest so far.
  std::vector<Lines> in_columns(int count) const {
    std::vector<Lines> columns(count);
    for (const Lines& section : sections_) {
      Lines& column = *std::ranges::min_element(columns, {}, &Lines::size);
      column.insert(column.end(), section.begin(), section.end());
      column.emplace_back();
    }
    return columns;
  }

  static void draw(Widgets& ui, const Line& line, Box box) {
    // A command's other keys give way to its words.
    const float text_width = ui.canvas().text_width(line.text, measure::small_text);
    const bool crowded = line.keys.size() > 1 && box.width - text_width < 100;
    for (std::size_t i = crowded ? 1 : line.keys.size(); i > 0; --i)
      key_cap(ui, box, line.keys[i - 1]);
    ui.canvas().text(line.text, box,
                     line.keys.empty() ? TextStyle{ui.skin().accent, 14}
                                       : TextStyle{ui.skin().text, measure::small_text});
  }

  CommandRunner& commands_;
  std::vector<Lines> sections_;
  ScrollList list_;
};

// A phone has no keys to list.
class GesturesPanel : public PanelView {
 public:
  using PanelView::PanelView;

  Shape shape() const override { return {"Gestures", 420}; }

  void show(Widgets& ui, Box& body) override {
    for (const MouseHelp& line : touch_help()) {
      paragraph(ui, body, line.input, {ui.skin().accent});
      paragraph(ui, body, line.help, {ui.skin().text});
      body.cut_top(measure::gap);
    }
    paragraph(ui, body, "What has no button is under “All commands” in the menu.",
              {ui.skin().dim_text, measure::small_text});
  }
};

}  // namespace

std::unique_ptr<PanelView> make_help_panel(Host& host, CommandRunner& commands) {
  if (host.traits().is_for_thumbs) return std::make_unique<GesturesPanel>(host);
  return std::make_unique<HelpPanel>(host, commands);
}

}  // namespace petri
