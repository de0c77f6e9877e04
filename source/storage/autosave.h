#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <string>

#include "base/os/folders.h"
#include "base/serial_queue.h"
#include "life/new_board.h"
#include "life/parts.h"
#include "storage/autosave_files.h"

namespace petri {

// Keeps one game's board on disk, as an ordinary pattern file: a small one as gzipped macrocell,
// written in the background, and a huge one as a snapshot that drawings can be added to.
class Autosave {
 public:
  // `Main` is the board that plain `petri` comes back to. A game that starts from a file or board
  // options is `Other`: it saves to a file of its own, of which the newest few are kept. So does a
  // `Main` game while another one is running.
  enum class Slot { Main, Other };

  // Whether cells are quick to write as macrocell, given about what Pattern::memory_bytes() would
  // be.
  static bool is_small(double pattern_bytes, const BigCount& population);

  // `folder` is UserFolders::state. `wake` is called on another thread after each save in the
  // background. Never throws. It waits for the last save when it is destroyed.
  Autosave(std::string folder, Slot slot, std::function<void()> wake = {},
           double budget_bytes = autosave_budget_bytes);
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;
  ~Autosave();

  // The files that this game saves to. It keeps only the one that it wrote last.
  std::string path() const { return stem_ + std::string(small_autosave_extension); }
  std::string huge_path() const { return stem_ + std::string(huge_autosave_extension); }
  bool owns_main() const { return stem_ == main_autosave_stem(folder_); }

  // The board in the main slot, if there is one. Never throws: see give_up_restoring.
  std::optional<NewBoard> restore();
  // Has take_problem() report it. A file that is damaged, or from a newer Petri, is set aside under
  // another name. If the fault is not the file's, it stays for the next start, and this game saves
  // elsewhere.
  void give_up_restoring(const Failure& failure);

  // Returns at once. A board still waiting its turn is replaced.
  void save(NewBoard board, std::uint64_t ticket);
  // Saves are numbered as they are asked for, so that an older one never replaces a newer.
  std::uint64_t next_ticket() { return ++last_ticket_; }
  // These two are for any thread. They wait for the disk, and throw an Error. With a soup the board
  // must be empty. The first returns the size of the file.
  std::uint64_t save_huge(const BoardSource& board, const BoardFacts& facts,
                          const std::optional<Soup>& soup, std::uint64_t ticket,
                          const Checkpoint& checkpoint);
  void add_drawings(std::span<const DatedEdit> drawings);
  // What came of those, or nothing for success.
  void note_outcome(const std::optional<Failure>& failure);

  bool is_writing();
  // Waits until nothing is being written. False if the last save failed.
  bool flush();
  // The oldest failure not yet taken, as a line for the user. One that keeps recurring comes once.
  std::optional<std::string> take_problem();

  // Those of other games, newest first.
  std::vector<AutosavedGame> other_games() const;

 private:
  void write(const std::string& target, std::uint64_t ticket,
             const std::function<void()>& write_target);
  void note_outcomes();

  std::string folder_;
  double budget_bytes_;
  std::string stem_;  // The path without its extension.
  std::string restored_path_;
  std::uint64_t last_ticket_ = 0;
  std::string last_failure_;
  std::deque<std::string> problems_;

  std::mutex writing_;  // Guards the files and these two.
  std::optional<FileLock> claim_;
  std::uint64_t written_ticket_ = 0;
  SerialQueue writer_;
};

}  // namespace petri
