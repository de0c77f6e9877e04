#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/stress/stress_plan.h"
#include "editor/pixels.h"
#include "render/painter.h"
#include "simulation/runner/runner.h"
#include "storage/board_record.h"
#include "storage/user_folders.h"

namespace petri {

class Game;
struct Picture;
struct Scene;

using SeedSource = std::function<std::uint64_t()>;

// Pictures a game at one moment after another. Each picture holds until the next call. One that is
// not filmed matters only for its ages and trails, and need not be finished.
using Photographer = std::function<const Picture&(Game& game, double now_seconds, bool is_filmed)>;

struct BenchmarkTable {
  std::vector<std::string> notes;              // What was measured, and on what.
  std::vector<std::vector<std::string>> rows;  // The first is the headings.
  std::string text;                            // All of it, to copy.
};
using BenchmarkRunner = std::function<BenchmarkTable(const Checkpoint&)>;

struct GameOptions {
  // The part of the window that shows the board.
  PixelRect area;
  UserFolders folders;
  // The board that a file or board flags asked for; cells_in() gives the size that fits the window.
  // Without one the game brings back the last tabs, or shows the opening scene. With one, those
  // tabs are left for the next plain start.
  std::optional<NewBoard> board;
  std::optional<BoardSetup> setup;    // For `board`, in place of the usual.
  std::vector<NewBoard> more_boards;  // In tabs behind it.
  // The fragment of a link, if nothing else says what to show. A broken one is only a warning.
  std::string link;
  std::string script_path;            // Of one to offer, as if it had been dropped on the window.
  std::vector<std::string> warnings;  // To show.
  // Written on exit. A tab that has this file open is never reused, or another board would be.
  std::string output_path;
  EngineOptions engine;
  BenchmarkRunner benchmark;
  // The first stress test's size and time. Without it there can be none.
  std::optional<StressPlan> stress;
  // For films that look as the window does. It is called on the thread that makes the film.
  std::function<Photographer(PixelRect area, Painter painter)> make_photographer;
  // A copy of the screen's, with the ages and hues of the board in front.
  std::function<Painter()> copy_painter = [] { return Painter(); };
  bool starts_scenes_again = true;
  std::vector<std::string> rule_folders;  // Beside the player's own.

  // These are flags, and never reach the settings.
  std::optional<int> cell_size_px;
  std::optional<double> speed;  // Infinity is top speed.
  const Theme* theme = nullptr;
  const Scene* scene = nullptr;  // In place of `board`.
  std::optional<std::uint64_t> scene_seed;
  bool paused = false;
  bool keep_alive = false;
  bool ambient = false;

  // What the kept boards may take. Without it, what suits the host.
  std::optional<double> kept_budget_bytes;
  Clock clock = steady_seconds;
  PacingPolicy pacing;
  SeedSource fresh_seed = Soup::random_seed;
  // Without threads all work happens inside update(), and the same inputs give the same game.
  bool threaded = true;

  bool says_what_to_show() const { return board || ambient || scene != nullptr; }
};

}  // namespace petri
