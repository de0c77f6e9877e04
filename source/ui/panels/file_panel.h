#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "game/messages.h"
#include "ui/panels/folder_browser.h"
#include "ui/panels/panel_view.h"
#include "ui/widgets/scroll_list.h"
#include "ui/widgets/text_field.h"

namespace petri {

// To ask before a file is written over.
Question replacing_question(const std::string& path, std::function<void()> replace);

// The browser that opening, saving and exporting share.
class FilePanel : public PanelView {
 protected:
  FilePanel(Host& host, const std::string& path, FolderBrowser::NameTest lists_file)
      : PanelView(host), browser_(path, std::move(lists_file)) {}

  // Null if there is none.
  const FolderBrowser::Entry* selected_entry() const;

  // The folder's path, with buttons to leave it. Returns the folder to go to, if one was pressed.
  std::optional<std::string> show_location(Widgets& ui, Box row) const;

  // True if the selected entry was picked.
  bool show_entries(Widgets& ui, Box& room, std::string_view when_empty);

  FolderBrowser browser_;
  TextField typed_;
  ScrollList list_;
};

}  // namespace petri
