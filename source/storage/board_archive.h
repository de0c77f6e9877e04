#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "life/parts.h"
#include "storage/kept_boards.h"
#include "storage/user_folders.h"

namespace petri {

// A zip file of all that a player has, as ordinary files in Boards, Patterns and Rules.

struct BoardFile {
  std::string extension;
  std::string bytes;
};

// RLE, which other programs read too, unless the board has too many cells for that.
BoardFile board_file_of(const BoardSource& board, const PatternInfo& info,
                        const Checkpoint& checkpoint);

struct ArchivedBoard {
  BoardFacts facts;
  BoardFile cells;
  std::optional<BoardFile> last_edit;  // Of work that has run since, and may have died.
};

struct ArchiveContents {
  std::vector<ArchivedBoard> open;
  std::vector<KeptBoard> kept;
  UserFolders folders;  // For the patterns and rules.
};

struct ArchiveOutcome {
  std::uint64_t boards = 0;
  std::uint64_t patterns = 0;
  std::uint64_t rules = 0;
  std::vector<std::string> warnings;  // One for each thing that could not be read.
};

// Writes it whole or not at all. Throws an Error, also if it would be empty, or Cancelled.
ArchiveOutcome write_board_archive(const std::string& path, const ArchiveContents& contents,
                                   const Checkpoint& checkpoint = {});

}  // namespace petri
