#include <algorithm>
#include <array>

#include "base/text.h"
#include "commands/game.h"
#include "ui/panels/panel_view.h"
#include "ui/panels/previews.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"

namespace petri {
namespace {

// The parts that are not empty, with dots between.
std::string dotted(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) {
    if (!part.empty()) text.append(text.empty() ? "" : "  ·  ").append(part);
  }
  return text;
}

class LibraryPanel : public PanelView {
 public:
  explicit LibraryPanel(Game& game)
      : PanelView(game),
        library_(game.files.library_folder()),
        previews_([&host = game.host] { host.wake(); }) {
    find_entries();
  }

  Shape shape() const override { return {"Pattern library", 880, 660}; }

  void show(Widgets& ui, Box body) override {
    previews_.begin_pass(ui);
    Box top = body.cut_top(measure::control, measure::gap);
    const Box shelves = body.width > 560 ? top.cut_right(300, measure::gap)
                                         : body.cut_top(measure::control, measure::gap);
    const auto search =
        search_.show(ui, top, {"search", "Search by name, kind or discoverer", icons::search});
    if (search.edited) find_entries();
    choose_shelf(ui, shelves);

    const Box details =
        body.cut_bottom(2 * measure::line + (body.width > 560 ? 0 : measure::line), 12);
    if (entries_.empty()) placeholder(ui, body, why_empty());
    const int columns = std::max(1, static_cast<int>(body.width / 116));
    const ScrollList::Look look{.name = "patterns",
                                .count = static_cast<int>(entries_.size()),
                                .item_height = 134,
                                .columns = columns,
                                .driven = true};
    const auto picked = list_.show(
        ui, body, look, [&](int index, const Box& box) { draw_tile(ui, entries_[index], box); });
    if (!entries_.empty()) draw_details(ui, entries_[list_.selected()], details);
    if (!picked) return;
    close();
    game().clipboard.pick_up(entries_[*picked]);
  }

 private:
  bool is_searching() const { return !trimmed(search_.text()).empty(); }

  // A search goes through every shelf.
  void find_entries() {
    entries_ = library_.search(search_.text());
    if (!is_searching()) {
      std::erase_if(entries_, [&](const LibraryEntry& entry) { return entry.shelf != shelf_; });
    }
    list_.select(0);
  }

  void choose_shelf(Widgets& ui, const Box& box) {
    constexpr std::array<std::string_view, 3> labels{"Classics", "My patterns", "Golly's"};
    const int chosen = is_searching() ? -1 : static_cast<int>(shelf_);
    if (const auto wanted = choice(ui, "shelves", box, labels, chosen)) {
      shelf_ = static_cast<Shelf>(*wanted);
      search_.editor().set_text("");
      find_entries();
    }
  }

  std::string why_empty() const {
    if (is_searching()) return "No pattern matches that.";
    if (shelf_ == Shelf::Golly) return "Golly's collection appears here when Golly is installed.";
    return "Select some cells and save them to your patterns, or put pattern files in " +
           game().files.library_folder();
  }

  void draw_tile(Widgets& ui, const LibraryEntry& entry, const Box& box) {
    Box tile = box.inset(5);
    const std::string_view folder = std::string_view(entry.group).substr(entry.group.find(':') + 1);
    ui.canvas().text(entry.behaviour.empty() ? trimmed(folder) : entry.behaviour,
                     tile.cut_bottom(15), {ui.skin().dim_text, 11, Align::Centre});
    ui.canvas().text(entry.name, tile.cut_bottom(17, 4),
                     {ui.skin().text, measure::small_text, Align::Centre});
    previews_.draw(ui, tile, entry, game().preferences.look());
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

  Library library_;
  Shelf shelf_ = Shelf::BuiltIn;
  std::vector<LibraryEntry> entries_;
  TextField search_;
  ScrollList list_;
  Previews previews_;
};

}  // namespace

std::unique_ptr<PanelView> make_library_panel(Game& game) {
  return std::make_unique<LibraryPanel>(game);
}

}  // namespace petri
