#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/os/folders.h"
#include "base/serial_queue.h"

namespace petri {

// The boards that a plain start brings back, by their stems.
struct TabList {
  std::vector<std::string> stems;
  std::string current;

  friend bool operator==(const TabList&, const TabList&) = default;
};

// Never throws. Without a file, it is the autosave of 1.0 or 2.0, whether that is there or not.
TabList read_tab_list(const std::string& state_folder);

// The file `tabs` in the state folder: a board a line, with "* " before the one in front. One game
// at a time may write it. Work is listed without it, so a failure to write is not worth a message.
class TabFile {
 public:
  explicit TabFile(std::string state_folder);

  bool is_held_elsewhere() const { return lock_ && lock_->is_held_elsewhere(); }
  // In the background, and only if it is news.
  void save(const TabList& list);
  void flush() { writer_.wait(); }

 private:
  std::string folder_;
  std::optional<FileLock> lock_;
  TabList saved_;
  SerialQueue writer_;
};

}  // namespace petri
