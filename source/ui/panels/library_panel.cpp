#include "ui/panels/library_panel.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "game/board/appearance.h"
#include "game/board/editing/cut_and_paste.h"
#include "game/board/files/pattern_files.h"
#include "ui/panels/previews.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"

namespace petri {
namespace {

class LibraryPanel : public PanelView {
 public:
  LibraryPanel(Host& host, PatternFiles& files, CutAndPaste& cut_and_paste,
               const Appearance& appearance)
      : PanelView(host),
        files_(files),
        cut_and_paste_(cut_and_paste),
        appearance_(appearance),
        library_(files.library_folder()),
        previews_([&host] { host.wake(); }) {
    find_entries();
  }

  Shape shape() const override { return {"Pattern library", 880, 660}; }

  void show(Widgets& ui, Box body) override {
    previews_.begin_pass(ui);
    const auto search =
        search_.show(ui, body.cut_top(measure::control, measure::gap),
                     {"search", "Search by name, kind or discoverer", icons::search});
    if (search.edited) find_entries();
    choose_shelf(ui, body);

    const Box details =
        body.cut_bottom(2 * measure::line + (body.width > 560 ? 0 : measure::line), 12);
    if (entries_.empty()) placeholder(ui, body, why_empty());
    const int columns = std::max(1, static_cast<int>(body.width / 124));
    const ScrollList::Look look{.name = "patterns",
                                .count = static_cast<int>(entries_.size()),
                                .item_height = 154,
                                .columns = columns,
                                .driven = true};
    const auto picked = list_.show(
        ui, body, look, [&](int index, const Box& box) { draw_tile(ui, entries_[index], box); });
    if (!entries_.empty()) draw_details(ui, entries_[list_.selected()], details);
    if (!picked) return;
    close();
    cut_and_paste_.pick_up(entries_[*picked]);
  }

 private:
  static constexpr std::string_view highlights = "Highlights";
  static constexpr std::string_view mine = "My patterns";
  static constexpr std::string_view gollys = "Golly's";

  // The parts that are not empty, with dots between.
  static std::string dotted(std::initializer_list<std::string_view> parts) {
    std::string text;
    for (const std::string_view part : parts) {
      if (!part.empty()) text.append(text.empty() ? "" : "  ·  ").append(part);
    }
    return text;
  }

  bool is_searching() const { return !trimmed(search_.text()).empty(); }

  // A search goes through every shelf.
  void find_entries() {
    entries_ = !is_searching() && shelf_ == highlights ? highlighted_entries()
                                                       : library_.search(search_.text());
    if (!is_searching() && shelf_ != highlights)
      std::erase_if(entries_, [&](const LibraryEntry& entry) { return shelf_of(entry) != shelf_; });
    list_.select(0);
  }

  static std::string_view shelf_of(const LibraryEntry& entry) {
    if (entry.shelf == Shelf::BuiltIn) return entry.group;
    return entry.shelf == Shelf::User ? mine : gollys;
  }

  void choose_shelf(Widgets& ui, Box& body) {
    std::vector<std::string_view> labels{highlights};
    for (const std::string_view group : classic_groups) labels.push_back(group);
    labels.push_back(other_rules_group);
    labels.push_back(mine);
    if (host().traits().has_folders()) labels.push_back(gollys);
    const int chosen =
        is_searching() ? -1 : static_cast<int>(std::ranges::find(labels, shelf_) - labels.begin());
    if (const auto wanted = chips(ui, "shelves", body, labels, chosen)) {
      shelf_ = labels[*wanted];
      search_.editor().set_text("");
      find_entries();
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
    const std::string_view folder = std::string_view(entry.group).substr(entry.group.find(':') + 1);
    // The picture gives way to a caption of any length.
    const std::string_view note =
        entry.behaviour.empty() ? trimmed(folder) : std::string_view(entry.behaviour);
    const auto name_lines = ui.canvas().wrap(entry.name, measure::small_text, tile.width);
    const auto note_lines = ui.canvas().wrap(note, 11, tile.width);
    const auto lines =
        static_cast<float>(std::clamp<std::size_t>(name_lines.size() + note_lines.size(), 3, 7));
    Box caption = tile.cut_bottom(15 * lines, 4);
    for (const std::string_view line : name_lines)
      ui.canvas().text(line, caption.cut_top(15),
                       {ui.skin().text, measure::small_text, Align::Centre});
    for (const std::string_view line : note_lines)
      ui.canvas().text(line, caption.cut_top(15), {ui.skin().dim_text, 11, Align::Centre});
    previews_.draw(ui, tile, entry, appearance_.look());
  }

  void draw_details(Widgets& ui, const LibraryEntry& entry, Box box) {
    const Skin& skin = ui.skin();
    ui.canvas().fill({box.x, box.y - 7, box.width, 1}, skin.border);
    std::string credit = dotted({entry.credit, entry.behaviour});
    std::string summary = entry.summary;
    if (const Preview* const file = entry.path.empty() ? nullptr : previews_.find(entry)) {
      const std::vector<std::string>& comments = file->info.comments;
      credit = dotted({file->info.author, file->facts});
      summary = comments.empty() ? file->problem : comments.front();
    }
    Box top = box.cut_top(measure::line);
    const float name_width = std::min(top.width, ui.canvas().text_width(entry.name, 14));
    ui.canvas().text(entry.name, top.cut_left(name_width, 12), {skin.accent, 14});
    ui.canvas().text(credit, top, {skin.dim_text, measure::small_text});
    paragraph(ui, box, summary, {skin.text}, box.height > measure::line + 1 ? 2 : 1);
  }

  PatternFiles& files_;
  CutAndPaste& cut_and_paste_;
  const Appearance& appearance_;
  Library library_;
  std::string_view shelf_ = highlights;
  std::vector<LibraryEntry> entries_;
  TextField search_;
  ScrollList list_;
  Previews previews_;
};

}  // namespace

std::unique_ptr<PanelView> make_library_panel(Host& host, PatternFiles& files,
                                              CutAndPaste& cut_and_paste,
                                              const Appearance& appearance) {
  return std::make_unique<LibraryPanel>(host, files, cut_and_paste, appearance);
}

}  // namespace petri
