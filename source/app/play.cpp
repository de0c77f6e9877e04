#include "app/play.h"

#include <exception>

#include "base/os/files.h"
#include "base/os/signals.h"
#include "cli/console.h"
#include "cli/json.h"
#include "cli/starting_board.h"
#include "cli/subcommands.h"
#include "ui/game_window.h"

namespace petri {
namespace {

GameWindow::Options window_flags(const PlayArguments& arguments) {
  GameWindow::Options options{.fullscreen = arguments.fullscreen || arguments.ambient};
  if (arguments.window) options.size = {arguments.window->width_px, arguments.window->height_px};
  return options;
}

void set_board(GameOptions& options, StartingBoard board) {
  for (const std::string& warning : board.warnings) print_message(warning);
  options.board = {std::move(board.world), board.soup, std::move(board.info)};
  options.fits_window = board.fits_window;
  options.seed = board.seed;
  options.warnings = std::move(board.warnings);
}

Json play_stats(const Game& game, GameWindow& window) {
  const Frame& frame = game.frame();
  const FrameMeter& meter = window.meter();
  const CellSize size = frame.topology.size;
  const Json board = frame.topology.is_bounded()
                         ? Json::object({{"width", size.width}, {"height", size.height}})
                         : Json();
  return Json::object({{"generation", frame.generation},
                       {"population", frame.population},
                       {"board", board},
                       {"seed", game.board.seed()},
                       {"engine", frame.engine},
                       {"renderer", window.renderer_name()},
                       {"seconds", meter.seconds()},
                       {"frames", meter.frames()},
                       {"frame_ms_p50", meter.frame_ms_at(0.5)},
                       {"frame_ms_p99", meter.frame_ms_at(0.99)},
                       {"generations_per_second", meter.generations_per_second()}});
}

// A huge board can take minutes to save, so a further Ctrl+C gives that up. A quick save never is.
void write_board(const std::string& path, Game& game, const StopSignals& signals) {
  const Checkpoint checkpoint(
      [&signals, age = Stopwatch()](double) { return age.seconds() < 1 || !signals.repeated(); });
  try {
    for (const std::string& warning : game.write_output(path, checkpoint)) print_message(warning);
  } catch (const Cancelled&) {
    throw Interrupted("interrupted while saving; " + path + " was not written");
  }
}

// If one of the two cannot be written, the other still is.
void write_results(const PlayArguments& arguments, Game& game, GameWindow& window,
                   const StopSignals& signals) {
  std::exception_ptr failure;
  try {
    if (arguments.output) write_board(*arguments.output, game, signals);
  } catch (const Error&) {
    failure = std::current_exception();
  }
  if (arguments.stats) write_file(*arguments.stats, play_stats(game, window).text() + "\n");
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

void play(const PlayArguments& arguments) {
  // Bad input is refused before a window opens.
  std::optional<BoardRequest> request;
  if (arguments.board.chooses_board()) request.emplace(arguments.board);

  const UserFolders folders = UserFolders::from_environment();
  Preferences preferences(folders.settings_file());
  for (const std::string& problem : preferences.problems()) print_message(problem);
  // Signals are caught from before the window is seen, and stop waking it before it goes.
  std::optional<GameWindow> opened;
  const StopSignals signals(GameWindow::wake);
  GameWindow& window = opened.emplace(window_flags(arguments), preferences);
  const auto stop = [&] { return signals.received(); };

  GameOptions options{.area = window.area(),
                      .folders = folders,
                      .path = arguments.board.file == "-" ? "" : arguments.board.file.value_or(""),
                      .engine = arguments.board.engine_options(),
                      .cell_size_px = arguments.cell_size_px,
                      .speed = arguments.generations_per_second,
                      .paused = arguments.paused,
                      .ambient = arguments.ambient};
  if (request) {
    const int cell_size_px = arguments.cell_size_px.value_or(preferences.settings().cell_size_px);
    set_board(options, request->in_window(cells_in(options.area, cell_size_px)));
    request.reset();
  }
  Game* game = nullptr;
  try {
    game = &window.start(std::move(options), stop);
  } catch (const Cancelled&) {
    throw Interrupted("interrupted before the board was ready");
  }

  window.play(stop, arguments.exit_after_seconds);
  const double end_seconds = steady_seconds();
  for (const std::string& warning : game->close()) print_message(warning);
  window.meter().stop(end_seconds, game->frame().generation);
  write_results(arguments, *game, window, signals);
}

}  // namespace petri
