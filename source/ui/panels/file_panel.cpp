#include "ui/panels/file_panel.h"

#include <algorithm>
#include <utility>

#include "base/os/folders.h"
#include "ui/graphics/utf8.h"

namespace petri {

Question replacing_question(const std::string& path, std::function<void()> replace) {
  return {"Replace " + std::string(name_in_path(path)) + "? What it holds now will be lost.",
          {{"Replace", std::move(replace)}}};
}

const FolderBrowser::Entry* FilePanel::selected_entry() const {
  const auto index = static_cast<std::size_t>(list_.selected());
  return index < browser_.entries().size() ? &browser_.entries()[index] : nullptr;
}

std::optional<std::string> FilePanel::show_location(Widgets& ui, Box row) const {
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
    path.remove_prefix(std::min(path.find_first_of(path_separators, 1), next_character(path, 24)));
  }
  ui.canvas().text((path.size() < browser_.folder().size() ? "…" : "") + std::string(path), row,
                   {ui.skin().dim_text});
  return destination;
}

bool FilePanel::show_entries(Widgets& ui, Box& room, std::string_view when_empty) {
  const std::vector<FolderBrowser::Entry>& entries = browser_.entries();
  if (!ui.is_on_page()) {
    ui.canvas().outline(room, ui.skin().border, measure::radius + 2);
    room = room.inset(4);
  }
  if (entries.empty() || entries.back().name == "..") {
    placeholder(ui, room, browser_.problem().empty() ? when_empty : browser_.problem());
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
  return list_.show(ui, room, look, draw).has_value();
}

}  // namespace petri
