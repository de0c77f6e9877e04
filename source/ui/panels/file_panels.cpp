// Opening, saving and exporting, which share one browser.

#include <algorithm>
#include <array>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/text.h"
#include "commands/game.h"
#include "formats/image_file.h"
#include "ui/graphics/utf8.h"
#include "ui/panels/folder_browser.h"
#include "ui/panels/panel_view.h"
#include "ui/panels/previews.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"
#include "ui/wording.h"

namespace petri {
namespace {

class FilePanel : public PanelView {
 protected:
  FilePanel(Game& game, const std::string& path, FolderBrowser::NameTest lists_file)
      : PanelView(game), browser_(path, std::move(lists_file)) {}

  // Null if there is none.
  const FolderBrowser::Entry* selected_entry() const {
    const auto index = static_cast<std::size_t>(list_.selected());
    return index < browser_.entries().size() ? &browser_.entries()[index] : nullptr;
  }

  // The folder's path, with buttons to leave it. Returns the folder to go to, if one was pressed.
  std::optional<std::string> show_location(Widgets& ui, Box row) const {
    std::optional<std::string> destination;
    ui.set_focusable(false);
    if (icon_button(ui, row.cut_left(row.height), {icons::up, "Go to the folder above"})) {
      destination = browser_.path_of({".."});
    }
    if (icon_button(ui, row.cut_left(row.height, 6), {icons::home, "Go to your home folder"})) {
      destination = user_folder(UserFolder::Home);
    }
    ui.set_focusable(true);
    // It is the end of a long path that tells where one is.
    std::string_view path = browser_.folder();
    while (ui.canvas().text_width(path, measure::body_text) > row.width - 14 && !path.empty()) {
      path.remove_prefix(std::min(path.find('/', 1), next_character(path, 24)));
    }
    ui.canvas().text((path.size() < browser_.folder().size() ? "…" : "") + std::string(path), row,
                     {ui.skin().dim_text});
    return destination;
  }

  // True if the selected entry was picked.
  bool show_entries(Widgets& ui, const Box& box, std::string_view when_empty) {
    const std::vector<FolderBrowser::Entry>& entries = browser_.entries();
    ui.canvas().outline(box, ui.skin().border, measure::radius + 2);
    if (entries.empty() || entries.back().name == "..") {
      placeholder(ui, box, browser_.problem().empty() ? when_empty : browser_.problem());
    }
    const ScrollList::Look look{.name = "files",
                                .count = static_cast<int>(entries.size()),
                                .item_height = 28,
                                .picking = ScrollList::Picking::DoubleClick,
                                .driven = true};
    const auto draw = [&](int index, const Box& item) {
      const FolderBrowser::Entry& entry = entries[index];
      Box row = item.inset(8, 0);
      ui.canvas().icon(entry.is_folder ? icons::folder : icons::file, row.cut_left(18, 8),
                       entry.is_folder ? ui.skin().accent : ui.skin().dim_text, 18);
      ui.canvas().text(entry.name, row, {ui.skin().text});
    };
    return list_.show(ui, box.inset(4), look, draw).has_value();
  }

  FolderBrowser browser_;
  TextField typed_;
  ScrollList list_;
};

class OpenPanel : public FilePanel {
 public:
  explicit OpenPanel(Game& game)
      : FilePanel(game, game.files.path(), has_pattern_extension),
        previews_([&host = game.host] { host.wake(); }) {
    select_first();
  }

  Shape shape() const override { return {"Open a pattern", 720, 460}; }

  void show(Widgets& ui, Box body) override {
    previews_.begin_pass(ui);
    Box top = body.cut_top(measure::control, 6);
    const Box open_button = top.cut_right(72, measure::gap);
    if (typed_.show(ui, top, {"filter", "Filter by name, or type a path", icons::search}).edited) {
      browser_.type(typed_.text(), true);
      select_first();
    }
    if (const auto folder = show_location(ui, body.cut_top(30, 6))) enter(*folder);
    const bool wide = body.width > 540;
    const Box preview = wide ? body.cut_right(250, 14) : body.cut_bottom(96, 10);
    const bool picked = show_entries(ui, body, "No pattern files here.");
    show_preview(ui, preview, wide);
    if (button(ui, open_button, "Open", Emphasis::Primary) || picked || ui.take_key(SDLK_RETURN)) {
      open_choice();
    }
  }

 private:
  // What was typed in full wins over what merely contains it, and need not be listed at all.
  void select_first() {
    const auto& entries = browser_.entries();
    const std::string path = browser_.resolve(typed_.text());
    const auto exact =
        std::ranges::find(entries, name_in_path(typed_.text()), &FolderBrowser::Entry::name);
    if (exact != entries.end()) {
      list_.select(static_cast<int>(exact - entries.begin()));
    } else if (!typed_.text().empty() && (is_plain_file(path) || is_folder(path))) {
      list_.select(-1);
    } else {
      list_.select(entries.size() > 1 && entries.front().name == ".." ? 1 : 0);
    }
  }

  void enter(const std::string& folder) {
    typed_.editor().set_text("");
    browser_.enter(folder);
    select_first();
  }

  void open_choice() {
    const FolderBrowser::Entry* const entry = selected_entry();
    const std::string path = entry ? browser_.path_of(*entry) : browser_.resolve(typed_.text());
    if (is_folder(path)) {
      enter(path);
      return;
    }
    if (is_plain_file(path)) close();
    game().files.open(path);
  }

  void show_preview(Widgets& ui, Box box, bool wide) {
    const Skin& skin = ui.skin();
    const FolderBrowser::Entry* const entry = selected_entry();
    if (entry == nullptr || entry->is_folder) {
      ui.canvas().fill(box, skin.raised, measure::radius);
      placeholder(ui, box, "Choose a file to see what it holds.");
      return;
    }
    const Box picture = wide ? box.cut_top(std::min(box.width, box.height - 110), 10)
                             : box.cut_left(box.height, 12);
    const Preview* const preview =
        previews_.draw(ui, picture, {.shelf = Shelf::User, .path = browser_.path_of(*entry)},
                       game().preferences.look());
    const bool named = preview != nullptr && !preview->info.name.empty();
    paragraph(ui, box, named ? preview->info.name : entry->name, {skin.text, 14}, 1);
    if (preview == nullptr) return;
    const TextStyle note{skin.dim_text, measure::small_text};
    paragraph(ui, box, preview->info.author, note, 1);
    paragraph(ui, box, preview->facts, note, 1);
    paragraph(ui, box, preview->problem, {skin.error, measure::small_text}, 4);
    for (const std::string& comment : preview->info.comments) {
      const auto room = static_cast<int>(box.height / measure::line);
      if (room <= 0) break;
      paragraph(ui, box, comment, {skin.text, measure::small_text}, room);
    }
  }

  Previews previews_;
};

class SavePanel : public FilePanel {
 public:
  SavePanel(Game& game, Panel which, const std::string& path)
      : FilePanel(game, path,
                  [which](std::string_view name) {
                    return which == Panel::SaveAs ? has_pattern_extension(name)
                                                  : image_format_for(name).has_value();
                  }),
        which_(which) {
    const std::string_view name = name_in_path(path);
    typed_.editor().set_text(name);
    typed_.editor().select(0, name.rfind('.'));
    list_.select(-1);
  }

  Shape shape() const override {
    if (which_ == Panel::SaveAs) return {"Save the pattern", 520, 420};
    const std::string subject = game().selector.has_selection() ? "selection" : "view";
    return {"Export the " + subject, 520, 420};
  }

  void show(Widgets& ui, Box body) override {
    Box top = body.cut_top(measure::control, measure::gap);
    const Box save_button = top.cut_right(72, measure::gap);
    if (typed_.show(ui, top, {"name", "File name"}).edited) {
      drop_second_extension();
      follow_name();
    }
    choose_format(ui, body.cut_top(measure::control, 6));
    if (const auto folder = show_location(ui, body.cut_top(30, 6))) enter(*folder);
    if (!problem_.empty()) {
      Box note = body.cut_bottom(2 * measure::line, 6);
      paragraph(ui, note, problem_, {ui.skin().error, measure::small_text}, 2);
    }
    const int was_selected = list_.selected();
    const bool picked = show_entries(ui, body, "No files of this kind here yet.");
    const FolderBrowser::Entry* const entry = selected_entry();
    if (entry != nullptr && !entry->is_folder && list_.selected() != was_selected) {
      set_name(entry->name);
    }
    if (picked && entry->is_folder) {
      enter(browser_.path_of(*entry));
    } else if (button(ui, save_button, "Save", Emphasis::Primary) || picked ||
               ui.take_key(SDLK_RETURN)) {
      save();
    }
  }

 private:
  std::span<const std::string_view> extensions() const {
    static constexpr std::array<std::string_view, 4> patterns{".rle", ".cells", ".lif", ".mc"};
    static constexpr std::array<std::string_view, 2> images{".png", ".gif"};
    if (which_ == Panel::SaveAs) return patterns;
    return images;
  }

  // The index in extensions() of the format that the name asks for, or -1.
  int typed_format() const { return format_of(typed_.text()); }
  int format_of(const std::string& name) const {
    if (which_ == Panel::SaveAs) {
      const auto format = pattern_format_for(browser_.resolve(name));
      return format ? static_cast<int>(*format) : -1;
    }
    const auto format = image_format_for(name);
    return format ? static_cast<int>(*format) : -1;
  }

  void choose_format(Widgets& ui, const Box& box) {
    static constexpr std::array<std::string_view, 4> patterns{"RLE", "Plaintext", "Life 1.06",
                                                              "Macrocell"};
    static constexpr std::array<std::string_view, 2> images{"Picture (PNG)", "Animation (GIF)"};
    using Labels = std::span<const std::string_view>;
    const int chosen = typed_format();
    const auto wanted = choice(ui, "format", box,
                               which_ == Panel::SaveAs ? Labels(patterns) : Labels(images), chosen);
    if (!wanted) return;
    std::string name(name_in_path(typed_.text()));
    if (chosen >= 0 && lower_case(name).ends_with(".gz")) name.erase(name.rfind('.'));
    if (chosen >= 0) name.erase(std::min(name.rfind('.'), name.size()));
    set_name(name.append(extensions()[*wanted]));
  }

  // Keeps any folders that were typed before it.
  void set_name(std::string_view name) {
    const std::string& text = typed_.text();
    typed_.editor().set_text(text.substr(0, text.rfind('/') + 1).append(name));
    problem_.clear();
  }

  // Typing replaces the suggested name but not its extension, so "gun.mc" would be "gun.mc.rle".
  void drop_second_extension() {
    const std::string stem = typed_.text().substr(0, typed_.text().rfind('.'));
    if (stem == typed_.text() || typed_format() < 0 || format_of(stem) < 0) return;
    if (!lower_case(typed_.text()).ends_with(".gz")) typed_.editor().set_text(stem);
  }

  void follow_name() {
    browser_.type(typed_.text(), false);
    list_.select(-1);
    problem_.clear();
  }

  void enter(const std::string& folder) {
    typed_.editor().set_text(std::string(name_in_path(typed_.text())));
    browser_.enter(folder);
    follow_name();
  }

  void save() {
    std::string path = browser_.resolve(typed_.text());
    if (is_folder(path) && typed_format() < 0) {
      typed_.editor().set_text("");
      enter(path);
      return;
    }
    if (typed_format() < 0) path += extensions()[which_ == Panel::ExportGif ? 1 : 0];
    try {
      check_writable(path);
    } catch (const Error& error) {
      problem_ = sentence(error.what());
      return;
    }
    const auto write = [&game = game(), path, is_pattern = which_ == Panel::SaveAs] {
      game.host.close_front_panel();
      is_pattern ? game.files.save(path) : game.exporter.save_image(path);
    };
    if (is_plain_file(path)) {
      const std::string name(name_in_path(path));
      game().messages.ask(
          {"Replace " + name + "? What it holds now will be lost.", {{"Replace", write}}});
    } else {
      write();
    }
  }

  Panel which_;
  std::string problem_;
};

}  // namespace

std::unique_ptr<PanelView> make_open_panel(Game& game) {
  return std::make_unique<OpenPanel>(game);
}

std::unique_ptr<PanelView> make_save_panel(Game& game, Panel which) {
  const char* const image = which == Panel::ExportGif ? ".gif" : ".png";
  return std::make_unique<SavePanel>(
      game, which, game.files.suggested_path(which == Panel::SaveAs ? ".rle" : image));
}

}  // namespace petri
