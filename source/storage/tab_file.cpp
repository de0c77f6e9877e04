#include "storage/tab_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "formats/read/lines.h"
#include "storage/kept_boards.h"

namespace petri {
namespace {

constexpr std::string_view front_tab_mark = "* ";

std::string tab_file_path(const std::string& folder) {
  return folder + "/tabs";
}

}  // namespace

TabList read_tab_list(const std::string& state_folder) {
  constexpr std::size_t max_tab_file_bytes = 1 << 20;
  if (state_folder.empty()) return {};
  std::string text;
  if (failure_of([&] { text = read_file(tab_file_path(state_folder), max_tab_file_bytes); }))
    return {{single_autosave_stem(state_folder)}};
  TabList list;
  for (std::string_view line : split(text, "\r\n")) {
    const bool is_current = take_prefix(line, front_tab_mark);
    const std::string stem = fmt::format("{}/{}", state_folder, line);
    if (line.find_first_of("/\\") != std::string_view::npos ||
        std::ranges::find(list.stems, stem) != list.stems.end())
      continue;
    list.stems.push_back(stem);
    if (is_current) list.current = stem;
  }
  return list;
}

TabFile::TabFile(std::string state_folder) : folder_(std::move(state_folder)) {
  failure_of([&] { make_folders(folder_); });  // It is reported when an autosave fails.
  lock_.emplace(tab_file_path(folder_) + ".lock");
}

void TabFile::save(const TabList& list) {
  writer_.take_outcomes();
  if (std::exchange(saved_, list) == list) return;
  std::string text;
  for (const std::string& stem : list.stems) {
    text += fmt::format("{}{}\n", stem == list.current ? front_tab_mark : "",
                        as_path(stem).filename().string());
  }
  writer_.drop_waiting();
  writer_.push({.work =
                    [path = tab_file_path(folder_), text](const Checkpoint&) {
                      write_file(path, text);
                      return SerialQueue::Finish();
                    },
                .must_complete = true});
}

}  // namespace petri
