#include "session/history/scratch_board.h"

#include <filesystem>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/paths.h"
#include "formats/snapshot/snapshot.h"

namespace petri {

std::shared_ptr<const StoredBoard> stored_in_scratch_file(const BoardSource& board,
                                                          const std::string& folder,
                                                          const Checkpoint& checkpoint) {
  make_folders(folder);
  // Autosaves and the user's own files come first.
  std::error_code unknown;
  const std::uint64_t room = std::filesystem::space(as_path(folder), unknown).available / 4;

  const auto file = std::make_shared<DiskFile>(folder, DiskFile::Mode::Scratch);
  std::uint64_t written = 0;
  const auto output = [&](std::string_view bytes) {
    if ((written += bytes.size()) > room) throw FileError(folder + " has too little free space");
    file->append(bytes);
  };
  write_snapshot(board, {}, output, checkpoint);
  return read_snapshot(file, "the history", {.cells = ReadOptions::Cells::InFile}).stored;
}

}  // namespace petri
