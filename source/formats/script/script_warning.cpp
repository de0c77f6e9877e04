#include "formats/script/script_warning.h"

#include <fmt/format.h>

#include <string>

#include "formats/script/viewer_script.h"

namespace petri {

// It is no omission, since the script stays in the comments and is saved with them.
void warn_of_script_cells(LoadedPattern& loaded, std::string_view name) {
  const std::string command = read_viewer_script(loaded.info.comments).cell_command;
  if (command.empty()) return;
  loaded.warnings.push_back(fmt::format(
      "{}: its LifeViewer script adds cells with {}, which Petri does not run, so {}; copy the "
      "pattern out of LifeViewer to get them",
      name, command,
      loaded.world.cells.empty() && !loaded.stored ? "the board is empty" : "those are missing"));
}

}  // namespace petri
