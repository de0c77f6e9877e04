#include "ui/panels/palette_panel.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "game/commands/command_runner.h"
#include "game/scripts/scripts.h"
#include "ui/panels/word_card.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"

namespace petri {
namespace {

class PalettePanel : public PanelView {
 public:
  PalettePanel(Host& host, CommandRunner& commands, Workspace& workspace, Scripts& scripts)
      : PanelView(host), commands_(commands), scripts_(scripts), card_(*this, workspace) {}

  Shape shape() const override {
    const auto rows = static_cast<float>(std::clamp(count(), 1, card_.word() != nullptr ? 7 : 12));
    return {.width = 540,
            .height = 44 + card_height_,
            .rows = rows,
            .row_height = row_height,
            .title_for_thumbs = "All commands"};
  }

  void show(Widgets& ui, Box& body) override {
    const auto search =
        search_.show(ui, body.cut_top(ui.pressable(36), measure::gap),
                     {"search", "Search all commands, or a word such as eater", icons::search});
    if (search.edited) find();
    Box card = ui.is_on_page() ? Box{} : body.cut_bottom(card_height_);
    if (count() == 0) placeholder(ui, body, "No command or word matches that.");
    const ScrollList::Look look{
        .name = "commands",
        .count = count(),
        .item_height = ui.is_for_thumbs() ? 2 * measure::line + 4 : row_height,
        .driven = search.focused,
        .describe = [this](int index, const Box&) {
          if (const Script* const script = script_in_row(index)) return script->purpose;
          return std::string(word_at(index) != nullptr ? word_at(index)->meaning
                                                       : found_[index]->help);
        }};
    const int selected_before = list_.selected();
    const auto picked = list_.show(ui, body, look, [&](int index, const Box& box) {
      if (const Script* const script = script_in_row(index))
        return draw(ui, *script, box.inset(10, 0));
      word_at(index) != nullptr ? draw(ui, *word_at(index), box.inset(10, 0))
                                : draw(ui, *found_[index], box.inset(10, 0));
    });
    // Pointing does not change the word, or the way to the card's buttons would.
    if (list_.selected() != selected_before && ui.event().kind == WidgetEvent::Kind::Key &&
        word_at(list_.selected()) != nullptr)
      card_.set_word(word_at(list_.selected()));
    if (picked) pick(*picked);
    show_word(ui, body, card);
  }

 private:
  static constexpr float row_height = 32;

  // The commands come first, then the scripts, and then the words.
  int count() const {
    return static_cast<int>(found_.size() + found_scripts_.size() + words_.size());
  }
  const Script* script_in_row(int index) const {
    const int nth = index - static_cast<int>(found_.size());
    return nth >= 0 && nth < std::ssize(found_scripts_) ? &found_scripts_[nth] : nullptr;
  }
  const GlossaryEntry* word_at(int index) const {
    const int first = static_cast<int>(found_.size() + found_scripts_.size());
    return index >= first && index < count() ? words_[index - first] : nullptr;
  }

  void find() {
    found_ = search_commands(search_.text());
    found_scripts_ = all_scripts_;
    std::erase_if(found_scripts_,
                  [this](const Script& script) { return !script_matches(script, search_.text()); });
    words_ = search_glossary(search_.text());
    card_.set_word(word_at(0) != nullptr ? word_at(0) : find_word(search_.text()));
    list_.select(0);
  }

  void pick(int index) {
    const GlossaryEntry* const word = word_at(index);
    if (const Script* const script = script_in_row(index)) {
      scripts_.run(*script);
    } else if (word == nullptr) {
      if (commands_.is_enabled(*found_[index])) close();
      commands_.run(*found_[index]);
    } else if (word == card_.word()) {
      card_.open_example();
    } else {
      card_.set_word(word);
      card_.reveal();
    }
  }

  void show_word(Widgets& ui, Box& body, Box room) {
    const float height = card_.word() != nullptr ? card_.height(ui, body.width) + measure::gap : 0;
    if (ui.is_on_page()) room = body.cut_top(height);
    if (std::exchange(card_height_, height) != height) ui.redraw_at(ui.now_seconds());
    room.cut_top(measure::gap);
    card_.show(ui, room);
  }

  static void draw_group(Widgets& ui, std::string_view group, Box& row) {
    if (row.width > 420)
      ui.canvas().text(group, row.cut_left(72, 6), {ui.skin().dim_text, measure::small_text});
  }

  static void draw(Widgets& ui, const GlossaryEntry& word, Box row) {
    draw_group(ui, "Words", row);
    wrapped_text(ui, row, std::string(word.word) + ": what it means", {ui.skin().text});
  }

  static void draw(Widgets& ui, const Script& script, Box row) {
    draw_group(ui, "Scripts", row);
    const std::string label = "Run " + script.name();
    const float width = ui.canvas().text_width(label, measure::body_text) + 1;
    ui.canvas().text(label, row.cut_left(std::min(width, row.width), 10), {ui.skin().text});
    ui.canvas().text(script.purpose, row, {ui.skin().dim_text, measure::small_text});
  }

  void draw(Widgets& ui, const Command& command, Box row) const {
    const Skin& skin = ui.skin();
    draw_group(ui, command.group, row);
    key_cap(ui, row, commands_.key_label(command));
    if (commands_.is_checked(command))
      ui.canvas().icon(icons::check, row.cut_right(24), skin.accent, 16);
    wrapped_text(ui, row, command.help,
                 {faded(skin.text, commands_.is_enabled(command) ? 1 : 0.4F)});
  }

  CommandRunner& commands_;
  Scripts& scripts_;
  TextField search_;
  ScrollList list_;
  std::vector<const Command*> found_ = search_commands("");
  std::vector<Script> all_scripts_ = scripts_.list();
  std::vector<Script> found_scripts_ = all_scripts_;
  std::vector<const GlossaryEntry*> words_;
  WordCard card_;
  float card_height_ = 0;  // With the gap above it, as last measured.
};

}  // namespace

std::unique_ptr<PanelView> make_palette_panel(Host& host, CommandRunner& commands,
                                              Workspace& workspace, Scripts& scripts) {
  return std::make_unique<PalettePanel>(host, commands, workspace, scripts);
}

}  // namespace petri
