#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/expected_size.h"
#include "formats/pattern_file.h"
#include "game/board/editing/selector.h"
#include "game/host_traits.h"
#include "game/known_rules.h"
#include "game/tasks.h"
#include "storage/recent_files.h"
#include "storage/user_folders.h"

namespace petri {

// Opens and saves pattern files, off the window's thread. The outcome comes as a message.
class PatternFiles {
 public:
  struct Parts {
    Runner& runner;
    Tasks& tasks;
    Messages& messages;
    BoardChanges& changes;
    Selector& selector;
    KnownRules& rules;
    BoardOwner& owner;
    const HostTraits& traits;
  };
  using OnSaved = std::function<void(const std::string& path)>;

  PatternFiles(const Parts& parts, const UserFolders& folders, OnSaved on_saved)
      : parts_(parts),
        on_saved_(std::move(on_saved)),
        recent_(folders.state),
        library_folder_(folders.patterns()) {
    if (parts_.runner.frame().save.owns_path) saved_version_ = file_version(path());
  }

  // The files that were opened or saved, newest first.
  std::vector<std::string> recents() const { return recent_.paths(); }
  void note_recent(const std::string& path) const { recent_.add(path); }

  // As a new board; several at once get a tab each. A rule's file only changes this board's rule.
  void open(const std::string& path);
  // In the format that the extension names. It replaces a file without asking.
  void save(const std::string& path);
  // To where this board was last saved. False if it has not been: a file that was only opened is
  // never written to unasked, and nor is one that something else has changed since.
  bool save_again();
  // It never replaces a file: a name that is taken gets a number.
  void save_selection_to_library(const std::string& name);

  // The file that this board came from or was saved to, or empty.
  const std::string& path() const { return parts_.runner.frame().facts.path; }
  // See file_version.
  const std::string& saved_version() const { return saved_version_; }
  // For a panel to start from, given ".rle" or ".png".
  std::string suggested_path(std::string_view extension) const;
  // A snapshot's for a huge board, and otherwise RLE's.
  std::string_view suggested_extension() const;
  const std::string& library_folder() const { return library_folder_; }

  // `answer` comes in a later Runner::poll.
  void expect_size(std::function<void(ExpectedSize)> answer);

  bool is_saving() const { return awaits_board() || !writing_.expired(); }
  // Whether a save still needs the board.
  bool awaits_board() const { return parts_.runner.frame().sequence < save_request_; }
  // Of the last one, once it has ended.
  bool has_save_failed() const { return has_save_failed_; }
  void stop_saving();

 private:
  // What is left of a save for the window's thread.
  Tasks::Finish after_saving(const SaveRecord& record, const std::vector<std::string>& warnings,
                             bool is_empty);

  Parts parts_;
  OnSaved on_saved_;
  RecentFiles recent_;
  std::string library_folder_;
  std::string saved_version_;
  Sequence save_request_ = 0;
  std::weak_ptr<void> writing_;  // It lives as long as any save in the background does.
  std::weak_ptr<void> opening_;  // Likewise for a file that is being read.
  bool has_save_failed_ = false;
};

}  // namespace petri
