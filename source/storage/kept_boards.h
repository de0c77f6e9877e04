#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/checkpoint.h"
#include "life/new_board.h"
#include "storage/board_record.h"

namespace petri {

// How boards lie in the state folder. A board's files share a stem, which is a path with no
// extension:
//   STEM.mc.gz or STEM.petri             its cells, as an ordinary pattern file
//   STEM.edit.mc.gz or STEM.edit.petri   the same just after its last edit, if it has run since
//   STEM.toml                            its BoardRecord, which those of 1.0 and 2.0 lack
//   STEM.lock                            locked by the game that may write or remove the others

inline constexpr std::string_view small_autosave_extension = ".mc.gz";
inline constexpr std::string_view huge_autosave_extension = ".petri";
// The first comment of an autosave is
//   petri-autosave VERSION [seed=N] [fits-window]
inline constexpr std::string_view autosave_mark = "petri-autosave";

std::string fresh_board_stem(const std::string& folder);
// The one board that plain Petri 1.0 and 2.0 came back to.
std::string single_autosave_stem(const std::string& folder);
std::string last_edit_stem(const std::string& stem);
std::string board_record_path(const std::string& stem);
std::string board_lock_path(const std::string& stem);

// The pattern's own words, and a comment that holds the other facts.
PatternInfo marked_as_autosave(const BoardFacts& facts);
// Throws as load_pattern does, and if the file has no mark or is from a newer Petri.
NewBoard read_autosave(const std::string& path, const Checkpoint& checkpoint = {});

// The pattern's name, or else its file's, or empty.
std::string board_name(const PatternInfo& info, const std::string& path);

struct KeptBoard {
  std::string stem;
  std::string path;            // Of its cells.
  std::string last_edit_path;  // Or empty.
  std::string name;
  bool has_work = true;  // Without a record that says otherwise, it is taken to.
  bool is_blank = false;
  std::uint64_t bytes = 0;
  std::chrono::duration<double> age{};
};

// Those with work first, and each kind newest first.
std::vector<KeptBoard> kept_boards(const std::string& folder);
std::optional<KeptBoard> find_kept_board(const std::string& stem);

struct KeptContents {
  NewBoard board;
  std::optional<NewBoard> last_edit;
  BoardRecord record;
  std::vector<std::string> warnings;
  // Then `board` is what could still be read, and must not be saved over the file.
  bool is_damaged = false;
};

// Throws as read_autosave does, if nothing can be made of the file.
KeptContents read_kept_board(const KeptBoard& kept, const Checkpoint& checkpoint = {});

// These are for the cells of either extension. A file that will not go is left.
void rename_cells_files(const std::string& stem, const std::string& new_stem);
void remove_cells_files(const std::string& stem);
// All but the lock, which the caller holds. Throws a FileError if the board is still there.
void remove_board_files(const std::string& stem);

// Of the boards that were only looked at, leaves the newest twenty for which work leaves room in
// the budget, those that are open, and those with the `spared` stems. Returns what work takes.
double prune_kept_boards(const std::string& folder, double budget_bytes,
                         const std::vector<std::string>& spared);

}  // namespace petri
