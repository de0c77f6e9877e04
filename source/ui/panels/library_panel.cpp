#include "ui/panels/library_panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "game/board/appearance.h"
#include "game/board/editing/cut_and_paste.h"
#include "game/board/files/pattern_files.h"
#include "game/messages.h"
#include "game/unseen_folders.h"
#include "ui/panels/entry_buttons.h"
#include "ui/panels/previews.h"
#include "ui/panels/prompts.h"
#include "ui/panels/word_card.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"
#include "ui/wording.h"

namespace petri {
namespace {

class LibraryPanel : public PanelView {
 public:
  LibraryPanel(Host& host, PatternFiles& files, CutAndPaste& cut_and_paste, Messages& messages,
               const Appearance& appearance, Workspace& workspace)
      : PanelView(host),
        files_(files),
        cut_and_paste_(cut_and_paste),
        messages_(messages),
        appearance_(appearance),
        library_(files.library_folder()),
        previews_([&host] { host.wake(); }),
        card_(*this, workspace) {
    find_entries();
  }

  Shape shape() const override { return {"Pattern library", 880, 660}; }

  void show(Widgets& ui, Box& body) override {
    previews_.begin_pass(ui);
    if (std::exchange(*has_deleted_, false)) find_entries();
    std::optional<EntryAction> action = take_entry_key(ui, search_.editor());
    Box top = body.cut_top(control_height(ui), measure::gap);
    // For thumbs the shelves are folded into a button, and also to make room for a word.
    const bool is_cramped = card_.word() != nullptr && body.height < 480;
    const bool is_folded = ui.is_for_thumbs() || is_cramped;
    Box second = !is_folded        ? top.cut_right(96, measure::gap)
                 : top.width > 400 ? top.cut_right(210, measure::gap)
                                   : body.cut_top(control_height(ui), measure::gap);
    if (search_.show(ui, top, {"search", "Search for a pattern or a word", icons::search}).edited) {
      find_entries();
      list_.select(0);
    }
    const Box file_button = is_folded ? second.cut_right(second.height, measure::gap) : second;
    if (is_folded) show_shelf_button(ui, second);
    if (!is_folded || is_choosing_shelf_) choose_shelf(ui, body);

    if (card_.word() != nullptr && !(is_cramped && is_choosing_shelf_))
      card_.show(ui, body.cut_top(card_.height(ui, body.width), measure::gap));
    if (!is_searching() && shelf_ == words) {
      show_words(ui, body);
    } else if (entries_.empty() && card_.word() != nullptr) {
      if (ui.take_key(SDLK_RETURN)) card_.open_example();
    } else {
      show_patterns(ui, body, !ui.is_on_page() && !is_cramped, action);
    }
    if (is_folded ? icon_button(ui, file_button, {icons::folder, "From a file"})
                  : button(ui, file_button, "From a file")) {
      close();
      host().set_open(Panel::OpenStamp, true);
    }
  }

 private:
  static constexpr std::string_view highlights = "Highlights";
  static constexpr std::string_view words = "Words";
  static constexpr std::string_view mine = "My patterns";
  static constexpr std::string_view gollys = "Golly's";

  // Pointing does not select, or the way to the card's buttons would lead over other words.
  void show_words(Widgets& ui, Box& body) {
    const ScrollList::Look look{.name = "words",
                                .count = static_cast<int>(glossary().size()),
                                .item_height = 30,
                                .columns = std::max(1, static_cast<int>(body.width / 160)),
                                .picking = ui.is_for_thumbs() ? ScrollList::Picking::OneClick
                                                              : ScrollList::Picking::DoubleClick,
                                .driven = true};
    const auto picked = list_.show(ui, body, look, [&](int index, const Box& box) {
      ui.canvas().text(glossary()[index].word, box.inset(8, 0), {ui.skin().text});
    });
    // A thumb that lands on a word may be about to swipe.
    const bool is_tap = ui.is_for_thumbs() && ui.event().kind != WidgetEvent::Kind::Key;
    if (picked || !is_tap) card_.set_word(&glossary()[list_.selected()]);
    if (picked) is_tap ? card_.reveal() : card_.open_example();
  }

  void show_patterns(Widgets& ui, Box& body, bool has_details, std::optional<EntryAction> action) {
    const Box details =
        has_details
            ? body.cut_bottom(2 * measure::line + (body.width > 560 ? 0 : measure::line), 12)
            : Box{};
    if (entries_.empty()) placeholder(ui, body, why_empty());
    const int columns = std::max(1, static_cast<int>(body.width / 124));
    const ScrollList::Look look{.name = "patterns",
                                .count = static_cast<int>(entries_.size()),
                                .item_height = 154,
                                .columns = columns,
                                .driven = true,
                                .describe = [&](int index, const Box& tile) {
                                  const LibraryEntry& entry = entries_[index];
                                  return entry_button_name(
                                      ui, entry.shelf == Shelf::User ? buttons_on(ui, tile) : Box{},
                                      dotted({entry.name, entry.credit, entry.summary}));
                                }};
    const auto picked = list_.show(
        ui, body, look, [&](int index, const Box& box) { draw_tile(ui, entries_[index], box); });
    if (entries_.empty()) return;
    const LibraryEntry& entry = entries_[list_.selected()];
    if (!details.is_empty()) draw_details(ui, entry, details);
    if (picked) {
      action = entry.shelf == Shelf::User ? picked_action(ui, buttons_on(ui, list_.selected_box()))
                                          : EntryAction::Use;
    }
    if (action) act(*action, entry);
  }

  bool is_searching() const { return !trimmed(search_.text()).empty(); }

  // A search goes through every shelf.
  void find_entries() {
    entries_ = !is_searching() && shelf_ == highlights ? highlighted_entries()
                                                       : library_.search(search_.text());
    if (!is_searching() && shelf_ != highlights)
      std::erase_if(entries_, [&](const LibraryEntry& entry) { return shelf_of(entry) != shelf_; });
    const std::vector<const GlossaryEntry*> found =
        search_glossary(!is_searching() && shelf_ == words ? words : search_.text());
    card_.set_word(found.empty() ? nullptr : found.front());
  }

  void act(EntryAction action, const LibraryEntry& entry) {
    if (action == EntryAction::Use) {
      close();
      cut_and_paste_.pick_up(entry);
    } else if (entry.shelf != Shelf::User) {
      messages_.say("Only your own patterns can be renamed or deleted");
    } else if (action == EntryAction::Rename) {
      step_into(make_rename_prompt(
          host(), "Rename the pattern",
          "A name that is taken gets a number, so nothing is overwritten.", entry.name,
          [this, entry](const std::string& name) { rename(entry, name); }));
    } else {
      const auto remove = [entry, folder = files_.library_folder(), done = has_deleted_] {
        *done = true;
        Library(folder, "").remove(entry);
      };
      messages_.ask({fmt::format("Delete “{}” from your patterns? This cannot be undone.",
                                 name_label(entry.name)),
                     {{"Delete", remove}}});
    }
  }

  void rename(const LibraryEntry& entry, const std::string& name) {
    const std::string path = library_.rename(entry, name).path;
    previews_.forget(path);
    shelf_ = mine;
    search_.editor().set_text("");
    find_entries();
    list_.select(static_cast<int>(std::ranges::find(entries_, path, &LibraryEntry::path) -
                                  entries_.begin()));
  }

  static Box buttons_on(const Widgets& ui, const Box& tile) {
    const float width = entry_buttons_width(ui);
    return tile.inset(3).cut_bottom(width / 2).centred(width, width / 2);
  }

  static std::string_view shelf_of(const LibraryEntry& entry) {
    if (entry.shelf == Shelf::BuiltIn) return entry.group;
    return entry.shelf == Shelf::User ? mine : gollys;
  }

  void show_shelf_button(Widgets& ui, const Box& box) {
    ui.canvas().fill(box, ui.skin().raised, measure::radius);
    if (icon_button(ui, box, {.tooltip = "Choose a shelf", .on = is_choosing_shelf_}))
      is_choosing_shelf_ = !is_choosing_shelf_;
    Box row = box.inset(10, 0);
    ui.canvas().icon(icons::down, row.cut_right(16), ui.skin().dim_text, 18);
    ui.canvas().text(is_searching() ? "Every shelf" : shelf_, row, {ui.skin().text});
  }

  void choose_shelf(Widgets& ui, Box& body) {
    std::vector<std::string_view> labels{highlights};
    for (const std::string_view group : classic_groups) labels.push_back(group);
    labels.push_back(other_rules_group);
    labels.push_back(words);
    labels.push_back(mine);
    if (host().traits().has_folders()) labels.push_back(gollys);
    const int chosen =
        is_searching() ? -1 : static_cast<int>(std::ranges::find(labels, shelf_) - labels.begin());
    if (const auto wanted = chips(ui, "shelves", body, labels, chosen)) {
      shelf_ = labels[*wanted];
      is_choosing_shelf_ = false;
      search_.editor().set_text("");
      find_entries();
      list_.select(0);
    }
  }

  std::string why_empty() const {
    if (is_searching()) return "No pattern matches that.";
    if (shelf_ == gollys) return "Golly's collection appears here when Golly is installed.";
    if (!host().traits().has_folders()) return "Select some cells and save them to your patterns.";
    return "Select some cells and save them to your patterns, or put pattern files in " +
           files_.library_folder();
  }

  void draw_tile(Widgets& ui, const LibraryEntry& entry, const Box& box) {
    Box tile = box.inset(5);
    const bool is_mine = entry.shelf == Shelf::User;
    if (is_mine) {
      const Box buttons = buttons_on(ui, box);
      draw_entry_buttons(ui, list_, buttons);
      tile.height = buttons.y - tile.y;
    }
    const std::string_view folder = std::string_view(entry.group).substr(entry.group.find(':') + 1);
    // The picture gives way to a caption of any length.
    const std::string_view note =
        entry.behaviour.empty() ? trimmed(folder) : std::string_view(entry.behaviour);
    const auto name_lines = ui.canvas().wrap(entry.name, measure::small_text, tile.width);
    const auto note_lines = ui.canvas().wrap(note == mine ? "" : note, 11, tile.width);
    const auto lines = static_cast<float>(std::clamp<std::size_t>(
        name_lines.size() + note_lines.size(), is_mine ? 1 : 3, is_mine ? 4 : 7));
    Box caption = tile.cut_bottom(15 * lines, 4);
    const auto write = [&](const std::vector<std::string_view>& text, const TextStyle& style) {
      for (const std::string_view line : text) {
        if (caption.height > 1) ui.canvas().text(line, caption.cut_top(15), style);
      }
    };
    write(name_lines, {ui.skin().text, measure::small_text, Align::Centre});
    write(note_lines, {ui.skin().dim_text, 11, Align::Centre});
    previews_.draw(ui, tile, entry, appearance_.usual_look());
  }

  void draw_details(Widgets& ui, const LibraryEntry& entry, Box box) {
    const Skin& skin = ui.skin();
    ui.canvas().fill({box.x, box.y - 7, box.width, 1}, skin.border);
    std::string credit = dotted({entry.credit, entry.behaviour});
    std::string summary = entry.summary;
    if (const Preview* const file = entry.path.empty() ? nullptr : previews_.find(entry)) {
      const std::vector<std::string>& comments = file->info.comments;
      credit = dotted({file->info.author, file->facts});
      summary = comments.empty() ? without_unseen_folders(file->problem, host().traits())
                                 : comments.front();
    }
    Box top = box.cut_top(measure::line);
    const float name_width = std::min(top.width, ui.canvas().text_width(entry.name, 14));
    ui.canvas().text(entry.name, top.cut_left(name_width, 12), {skin.accent, 14});
    ui.canvas().text(credit, top, {skin.dim_text, measure::small_text});
    paragraph(ui, box, summary, {skin.text}, box.height > measure::line + 1 ? 2 : 1);
  }

  PatternFiles& files_;
  CutAndPaste& cut_and_paste_;
  Messages& messages_;
  const Appearance& appearance_;
  Library library_;
  std::string_view shelf_ = highlights;
  bool is_choosing_shelf_ = false;
  std::vector<LibraryEntry> entries_;
  TextField search_;
  ScrollList list_;
  Previews previews_;
  WordCard card_;
  // The question about deleting may outlive the panel.
  std::shared_ptr<bool> has_deleted_ = std::make_shared<bool>();
};

}  // namespace

std::unique_ptr<PanelView> make_library_panel(Host& host, PatternFiles& files,
                                              CutAndPaste& cut_and_paste, Messages& messages,
                                              const Appearance& appearance, Workspace& workspace) {
  return std::make_unique<LibraryPanel>(host, files, cut_and_paste, messages, appearance,
                                        workspace);
}

}  // namespace petri
