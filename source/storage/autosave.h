#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "life/world.h"

namespace petri {

struct SavedGame {
  World world;
  PatternInfo info;
  std::optional<std::uint64_t> seed;
  bool fits_window = false;

  friend bool operator==(const SavedGame&, const SavedGame&) = default;
};

// Keeps one game's board on disk. An autosave is an ordinary pattern file that load_pattern opens.
class Autosave {
 public:
  // `Main` is the board that plain `petri` comes back to. A game that starts from a file or board
  // options is `Other`: it saves to a file of its own, of which the newest few are kept. So does a
  // `Main` game while another one is running.
  enum class Slot { Main, Other };

  // The largest Pattern::memory_bytes() that is saved: a soup of about 10,000 cells a side.
  static constexpr double max_pattern_bytes = 16 << 20;
  // Whether cells are small enough, by an estimate made before a snapshot is paid for.
  static bool can_hold(double pattern_bytes) { return pattern_bytes <= max_pattern_bytes; }

  // `folder` is UserFolders::state. Never throws.
  Autosave(const std::string& folder, Slot slot);
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;
  // Waits for the last save.
  ~Autosave();

  // The file that this game saves to.
  const std::string& path() const;

  // The board in the main slot, if there is one. Never throws: a file that cannot be read, or is
  // from a newer Petri, is set aside under another name and reported by take_problem().
  std::optional<SavedGame> restore();

  // Returns at once and writes in the background. A game still waiting its turn is replaced.
  // False, with the old file left as it is, if the cells are too large. For any thread.
  bool save(SavedGame game);
  // Waits until nothing is being written. False if the last save failed.
  bool flush();

  // The oldest failure not yet taken, as a line for the user. One that keeps recurring comes once.
  std::optional<std::string> take_problem();

  // The files of other games, newest first.
  std::vector<std::string> other_games() const;

 private:
  class Store;
  std::unique_ptr<Store> store_;
};

}  // namespace petri
