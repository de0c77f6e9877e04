#pragma once

#include <map>
#include <string>
#include <string_view>

#include "commands/selector.h"
#include "commands/tasks.h"
#include "formats/pattern_file.h"

namespace petri {

// Opens and saves pattern files, off the window's thread. The outcome comes as a message.
class Files {
 public:
  // `first_path` is the file that the game started on, or empty.
  Files(Runner& runner, Tasks& tasks, Messages& messages, BoardChanges& board, Selector& selector,
        std::string library_folder, std::string first_path);

  // A failure keeps the board.
  void open(const std::string& path);
  // In the format that the extension names. It replaces a file without asking.
  void save(const std::string& path);
  // To where this board was last saved. False if it has not been: a file that was only opened is
  // never written to unasked.
  bool save_again();
  // It never replaces a file: a name that is taken gets a number.
  void save_selection_to_library(const std::string& name);

  // The file that this board came from or was saved to, or empty.
  std::string path() const { return present_file().path; }
  // For a panel to start from, given ".rle" or ".png".
  std::string suggested_path(std::string_view extension) const;
  const std::string& library_folder() const { return library_folder_; }

  // Whether a save is still waiting for its cells.
  bool awaits_board() const { return runner_.frame().sequence < save_request_; }

 private:
  struct BoardFile {
    std::string path;
    bool saved_there = false;
  };

  BoardFile present_file() const;
  void note_saved(Sequence board_id, const std::string& path);

  Runner& runner_;
  Tasks& tasks_;
  Messages& messages_;
  BoardChanges& board_;
  Selector& selector_;
  std::string library_folder_;
  // By Frame::board_id, so that undoing an open or a clear goes back to the earlier file.
  std::map<Sequence, BoardFile> files_;
  Sequence save_request_ = 0;
};

}  // namespace petri
