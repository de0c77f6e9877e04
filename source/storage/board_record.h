#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "life/world.h"

namespace petri {

// Where the camera is. `pixels`, `shrink` and `fraction` are its zoom.
struct ViewPoint {
  CellPoint centre;
  // From the middle of the window to the corner of that cell.
  int offset_x_px = 0;
  int offset_y_px = 0;
  int pixels = 1;
  int shrink = 0;
  int fraction = 0;
  int window_width_px = 0;
  int window_height_px = 0;

  friend bool operator==(const ViewPoint&, const ViewPoint&) = default;
};

// How a board is played and shown.
struct BoardSetup {
  static constexpr std::uint64_t longest_step = std::uint64_t{1} << 62;

  bool is_playing = false;
  double speed = 30;  // Generations a second, when not at top speed.
  bool is_top_speed = false;
  std::uint64_t step = 1;
  bool is_fed = false;
  std::string theme;
  std::string scene;     // Empty if it is none's.
  int cell_size_px = 4;  // At which it fits the window, if it does.
  bool is_following = false;
  bool shows_activity = false;
  bool shows_caption = false;
  std::optional<ViewPoint> view;  // Without one, all of it is shown.

  friend bool operator==(const BoardSetup&, const BoardSetup&) = default;
};

// What is kept of a board beside its cells. It has a small file of its own, so that a new name or
// view never has a huge board written again.
struct BoardRecord {
  PatternInfo info;
  std::string path;  // See BoardFacts.
  bool owns_path = false;
  std::string file_version;  // Of that file, as this board saved it.
  bool has_work = true;      // Whether the player has edited it and not saved it.
  bool is_blank = false;
  std::optional<BoardSetup> setup;

  friend bool operator==(const BoardRecord&, const BoardRecord&) = default;
};

// What tells one version of a file from another. Empty if there is no such file.
std::string file_version(const std::string& path);

// Nothing if the file is missing or is no TOML. A value that is out of range takes its default.
// A board whose own file has changed since has lost it, and is work again.
std::optional<BoardRecord> read_board_record(const std::string& path);
// Throws a FileError.
void write_board_record(const std::string& path, const BoardRecord& record);

}  // namespace petri
