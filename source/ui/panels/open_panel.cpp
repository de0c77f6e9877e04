#include "ui/panels/open_panel.h"

#include <algorithm>
#include <array>

#include "game/board/appearance.h"
#include "game/board/editing/cut_and_paste.h"
#include "game/board/files/pattern_files.h"
#include "game/scripts/scripts.h"
#include "storage/kept_boards.h"
#include "ui/panels/file_panel.h"
#include "ui/panels/previews.h"

namespace petri {
namespace {

class OpenPanel : public FilePanel {
 public:
  OpenPanel(Host& host, PatternFiles& files, CutAndPaste& cut_and_paste, Scripts& scripts,
            const Appearance& appearance, Panel which)
      : FilePanel(host, files.path(),
                  [which](std::string_view name) {
                    return has_openable_extension(name) ||
                           (which == Panel::Open && can_run_scripts() && is_script_path(name));
                  }),
        files_(files),
        cut_and_paste_(cut_and_paste),
        scripts_(scripts),
        appearance_(appearance),
        is_for_stamps_(which == Panel::OpenStamp),
        previews_([&host] { host.wake(); }) {
    select_first();
  }

  Shape shape() const override {
    return {is_for_stamps_ ? "Take a file as a stamp" : "Open a pattern", 720, 460};
  }

  void show(Widgets& ui, Box& body) override {
    previews_.begin_pass(ui);
    const Box top = body.cut_top(control_height(ui), 6);
    const std::string_view action = is_for_stamps_ ? "Take" : is_on_script() ? "Run" : "Open";
    std::vector<Footer::Button> buttons{{action, 80, Emphasis::Primary}};
    if (!is_for_stamps_ && !is_on_script()) buttons.push_back({as_a_stamp, 124});
    if (!is_for_stamps_) buttons.push_back({your_boards, 104});
    const Footer footer(ui, body, "", buttons);
    if (typed_.show(ui, top, {"filter", "Filter by name, or type a path", icons::search}).edited) {
      shows_recents_ = false;
      browser_.type(typed_.text(), true);
      select_first();
    }
    Box location = body.cut_top(ui.pressable(30), 6);
    if (icon_button(ui, location.cut_right(72, measure::gap),
                    {.tooltip = "Recent files", .label = "Recent", .on = shows_recents_})) {
      toggle_recents();
      // After a click, Enter is for the list.
      if (ui.event().kind != WidgetEvent::Kind::Key) ui.reset_focus();
    }
    if (shows_recents_) {
      ui.canvas().text("Recent files", location.inset(4, 0), {ui.skin().dim_text});
    } else if (const auto folder = show_location(ui, location)) {
      enter(*folder);
    }
    const bool wide = body.width > 540 && !ui.is_on_page();
    const Box preview = wide ? body.cut_right(250, 14) : cut_footer(ui, body, 96, 10);
    const bool picked = show_entries(
        ui, body,
        shows_recents_ ? "Nothing has been opened or saved yet." : "No pattern files here.");
    show_preview(ui, preview, wide);
    const std::string_view pressed = footer.show(ui);
    if (pressed == buttons.front().label || picked) open_choice(is_for_stamps_ || ui.event().shift);
    if (pressed == as_a_stamp) open_choice(true);
    if (pressed == your_boards) host().set_open(Panel::Boards, true);
    if (ui.take_key(SDLK_RETURN)) open_choice(is_for_stamps_ || ui.event().shift);
  }

 private:
  static constexpr std::string_view as_a_stamp = "Take as a stamp";
  static constexpr std::string_view your_boards = "Your boards";

  bool is_on_script() const {
    const FolderBrowser::Entry* const entry = selected_entry();
    return entry != nullptr && !entry->is_folder && is_script_path(entry->name);
  }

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

  void toggle_recents() {
    const bool is_wanted = !shows_recents_;
    enter(browser_.folder());
    if (!is_wanted) return;
    std::vector<FolderBrowser::Entry> entries;
    for (const std::string& path : files_.recents())
      entries.push_back({std::string(name_in_path(path)), false, path});
    browser_.list_instead(std::move(entries));
    list_.select(0);
    shows_recents_ = true;
  }

  void enter(const std::string& folder) {
    shows_recents_ = false;
    typed_.editor().set_text("");
    browser_.enter(folder);
    select_first();
  }

  void open_choice(bool as_stamp) {
    const FolderBrowser::Entry* const entry = selected_entry();
    const std::string path = entry ? browser_.path_of(*entry) : browser_.resolve(typed_.text());
    if (is_folder(path)) {
      enter(path);
      return;
    }
    const bool is_there = is_plain_file(path);
    if (is_there) close();
    if (is_there && !is_for_stamps_ && is_script_path(path)) return scripts_.run({path});
    // Opening says what is wrong with any other path.
    as_stamp&& is_there ? cut_and_paste_.pick_up_file(path) : files_.open(path);
  }

  void show_script(Widgets& ui, Box box, const std::string& path) {
    const Skin& skin = ui.skin();
    if (script_.path != path) script_ = script_at(path);
    ui.canvas().fill(box, skin.raised, measure::radius);
    box = box.inset(12, 10);
    paragraph(ui, box, script_.name(), {skin.text, 14}, 1);
    paragraph(ui, box, "A Lua script", {skin.dim_text, measure::small_text}, 1);
    if (const auto room = static_cast<int>(box.height / measure::line); room > 0)
      paragraph(ui, box, script_.purpose, {skin.text, measure::small_text}, room);
  }

  void show_preview(Widgets& ui, Box box, bool wide) {
    const Skin& skin = ui.skin();
    const FolderBrowser::Entry* const entry = selected_entry();
    if (entry == nullptr || entry->is_folder) {
      ui.canvas().fill(box, skin.raised, measure::radius);
      wrapped_text(ui, box.inset(12, 0), "Choose a file to see what it holds.",
                   {skin.dim_text, measure::body_text, Align::Centre});
      return;
    }
    if (is_on_script()) return show_script(ui, box, browser_.path_of(*entry));
    const Box picture = wide ? box.cut_top(std::min(box.width, box.height - 110), 10)
                             : box.cut_left(box.height, 12);
    const Preview* const preview =
        previews_.draw(ui, picture, {.shelf = Shelf::User, .path = browser_.path_of(*entry)},
                       appearance_.usual_look());
    const bool named = preview != nullptr && !preview->info.name.empty();
    paragraph(ui, box, named ? preview->info.name : entry->name, {skin.text, 14}, 1);
    if (preview == nullptr) return;
    const TextStyle note{skin.dim_text, measure::small_text};
    paragraph(ui, box, preview->info.author, note, 1);
    paragraph(ui, box, preview->facts, note, 1);
    paragraph(ui, box, preview->problem, {skin.error, measure::small_text}, 4);
    for (const std::string& comment : preview->info.comments) {
      if (comment.starts_with(autosave_mark)) continue;
      const auto room = static_cast<int>(box.height / measure::line);
      if (room <= 0) break;
      paragraph(ui, box, comment, {skin.text, measure::small_text}, room);
    }
  }

  PatternFiles& files_;
  CutAndPaste& cut_and_paste_;
  Scripts& scripts_;
  Script script_;  // The last one to be selected.
  const Appearance& appearance_;
  bool is_for_stamps_;
  Previews previews_;
  bool shows_recents_ = false;
};

}  // namespace

std::unique_ptr<PanelView> make_open_panel(Host& host, PatternFiles& files,
                                           CutAndPaste& cut_and_paste, Scripts& scripts,
                                           const Appearance& appearance, Panel which) {
  return std::make_unique<OpenPanel>(host, files, cut_and_paste, scripts, appearance, which);
}

}  // namespace petri
