#pragma once

#include <atomic>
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
#include "storage/kept_boards.h"

namespace petri {

// Keeps one board in the state folder; see kept_boards.h. A small one is gzipped macrocell, written
// in the background, and a huge one a snapshot that drawings can be added to.
class Autosave {
 public:
  // Saves are numbered as they are asked for, so that an older one never replaces a newer.
  struct Ticket {
    std::uint64_t number = 0;
    // It differs from the last save's if there is a new last edit to rewind to.
    std::uint64_t edit_count = 0;
  };

  // For a new board. `folder` is UserFolders::state, and with none it is discarded from the start.
  // `wake` is called on another thread after each save in the background. Never throws, and touches
  // no file.
  explicit Autosave(const std::string& folder, const std::function<void()>& wake = {});
  // For one that is there already. If is_held_elsewhere(), nothing may be saved.
  explicit Autosave(const KeptBoard& kept, const std::function<void()>& wake = {});
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;
  // Waits for the last save.
  ~Autosave();

  const std::string& stem() const { return stem_; }
  bool is_held_elsewhere() const { return is_held_elsewhere_; }

  Ticket next_ticket(std::uint64_t edit_count = 0) { return {++last_ticket_, edit_count}; }
  // These two return at once. What is still waiting its turn is replaced. `last_edit` is the board
  // just after that, if generations have followed and it is known.
  void save(NewBoard board, std::optional<World> last_edit, Ticket ticket);
  void save_record(BoardRecord record);
  // These two are for any thread. They wait for the disk, and throw an Error. With a soup the board
  // must be empty. The first returns the size of the file.
  std::uint64_t save_huge(const BoardSource& board, const BoardFacts& facts,
                          const std::optional<Soup>& soup, Ticket ticket,
                          const Checkpoint& checkpoint);
  void add_drawings(std::span<const DatedEdit> drawings, Ticket ticket);
  // What came of those, or nothing for success.
  void note_outcome(const std::optional<Failure>& failure) { note(failure, cells_failure_); }

  // Makes the cells that have been written a kept board of their own. For any thread.
  void split_off();
  // Removes the board's files, and saves nothing more. Throws a FileError.
  void discard();
  bool is_discarded() const { return is_discarded_; }

  bool is_writing();
  // As far as is known so far.
  bool has_failed() const { return !cells_failure_.empty() || has_record_failed(); }
  bool has_record_failed() const { return !record_failure_.empty(); }
  // Waits until nothing is being written. False if the last save failed.
  bool flush();
  // The oldest failure not yet taken, as a line for the user. One that keeps recurring comes once.
  std::optional<std::string> take_problem();
  bool has_problem() const { return !problems_.empty(); }

 private:
  void claim();
  void write_cells(std::string_view extension, Ticket ticket, bool knows_last_edit,
                   const std::function<void(const std::string& path)>& write);
  void write_last_edit(const World& world, const BoardFacts& facts);
  void note(const std::optional<Failure>& failure, std::string& last);
  void note_outcomes();

  std::string stem_;
  bool is_held_elsewhere_ = false;
  std::uint64_t last_ticket_ = 0;
  std::string cells_failure_;
  std::string record_failure_;
  std::deque<std::string> problems_;

  std::mutex claiming_;  // Guards the lock.
  std::optional<FileLock> claim_;
  std::mutex writing_;  // Guards the files of cells, and what follows.
  Ticket written_;
  bool holds_last_edit_ = false;  // Whether the cells on disk are those just after an edit.
  std::optional<World> written_last_edit_;
  std::atomic<bool> is_discarded_ = false;

  SerialQueue cells_writer_;
  SerialQueue record_writer_;
};

}  // namespace petri
