#include "game/commands/command.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <set>
#include <utility>

#include "base/os/files.h"

namespace petri {
namespace {

TEST(Commands, NoTwoShareANameAHelpLineOrAKey) {
  const Keymap keymap;
  std::set<std::string_view> seen;
  for (const Command& command : all_commands()) {
    EXPECT_TRUE(seen.insert(command.name).second && seen.insert(command.help).second)
        << command.name;
    std::string keys;
    for (const KeyChord& chord : keymap.keys_of(command)) {
      EXPECT_EQ(keymap.command_for(chord), &command) << chord.name();
      keys += (keys.empty() ? "" : " ") + chord.name();
    }
    EXPECT_EQ(keys, command.keys);
  }
}

TEST(Commands, PunctuationWorksWhetherOrNotItNeedsShift) {
  EXPECT_EQ(Keymap().command_for({.key = "?", .shift = true}), find_command("help.keys"));
  EXPECT_EQ(KeyChord::parse("shift+CTRL+pageup"), (KeyChord{"PageUp", true, true}));
  EXPECT_EQ(KeyChord::parse("Ctrl++"), (KeyChord{"+", true}));
  for (const char* wrong : {"", "Ctrl+", "Shift+/", "F13", "AB"}) {
    EXPECT_EQ(KeyChord::parse(wrong), std::nullopt) << wrong;
  }
}

TEST(Commands, SearchPutsTheBestMatchFirst) {
  EXPECT_EQ(search_commands("").size(), all_commands().size());
  EXPECT_EQ(search_commands("GIF").at(0)->name, "file.export_gif");
  EXPECT_EQ(search_commands("save").at(0)->help.substr(0, 4), "Save");
  EXPECT_EQ(search_commands("out zoom").at(0)->name, "view.zoom_out");
  EXPECT_TRUE(search_commands("zoom gif").empty());
}

std::string table_of_keys() {
  const Keymap keymap;
  std::string table = "| mouse | action |\n|---|---|\n";
  for (const auto& [input, help] : mouse_help()) table += fmt::format("| {} | {} |\n", input, help);
  std::string_view group;
  for (const Command& command : all_commands()) {
    if (std::exchange(group, command.group) != command.group) {
      table += fmt::format("\n| {} | keys | name in the settings |\n|---|---|---|\n", group);
    }
    std::string keys;
    for (const KeyChord& chord : keymap.keys_of(command))
      keys += fmt::format("`{}` ", chord.name());
    table += fmt::format("| {} | {}| `{}` |\n", command.help, keys, command.name);
  }
  return table;
}

TEST(Manual, TableOfKeysIsTheCommandList) {
  const std::string marker = "<!-- From here on, this page is made from the command list. -->\n\n";
  const std::string page = read_file(PETRI_KEYS_PAGE, 1 << 20);
  ASSERT_NE(page.find(marker), std::string::npos);
  const std::string fresh = page.substr(0, page.find(marker)) + marker + table_of_keys();
  if (std::getenv("PETRI_UPDATE_DOCS") != nullptr) write_file(PETRI_KEYS_PAGE, fresh);
  EXPECT_TRUE(read_file(PETRI_KEYS_PAGE, 1 << 20) == fresh)
      << "docs/keys.md is stale; run this test again with PETRI_UPDATE_DOCS=1";
}

}  // namespace
}  // namespace petri
