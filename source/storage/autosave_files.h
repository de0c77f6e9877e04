#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/checkpoint.h"
#include "life/new_board.h"

namespace petri {

// How autosaves lie in the state folder. A game's files share a stem, which is a path with no
// extension. While a game is open it holds a lock on its lock file.

inline constexpr std::string_view small_autosave_extension = ".mc.gz";
inline constexpr std::string_view huge_autosave_extension = ".petri";
// The first comment of an autosave is
//   petri-autosave VERSION [seed=N] [fits-window]
inline constexpr std::string_view autosave_mark = "petri-autosave";
inline constexpr double autosave_budget_bytes = 2.0 * (1 << 30);

std::string main_autosave_stem(const std::string& folder);
std::string fresh_autosave_stem(const std::string& folder);
std::string autosave_lock_path(const std::string& stem);

// The pattern's own words, and a comment that holds the other facts.
PatternInfo marked_as_autosave(const BoardFacts& facts);
// Throws as load_pattern does, and if the file has no mark or is from a newer Petri.
NewBoard read_autosave(const std::string& path, const Checkpoint& checkpoint = {});
// Renames a file that cannot be read, and returns its new path.
std::optional<std::string> set_autosave_aside(const std::string& path);

struct AutosavedGame {
  std::string stem;
  std::string path;
  std::uint64_t bytes = 0;
  std::chrono::duration<double> age{};
};

// Newest first, the main one among them.
std::vector<AutosavedGame> autosaved_games(const std::string& folder);

// Leaves the newest twenty that fit the budget. The main one, those of open games and the newest of
// the others always stay.
void remove_old_autosaves(const std::string& folder, double budget_bytes);

}  // namespace petri
