#include "app/play.h"

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/scene_flag.h"
#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/machine.h"
#include "base/os/memory.h"
#include "base/os/paths.h"
#include "base/os/signals.h"
#include "cli/bench/bench.h"
#include "cli/board_request.h"
#include "cli/console.h"
#include "cli/json.h"
#include "cli/subcommands.h"
#include "formats/image_file.h"
#include "game/links.h"
#include "game/pasted_link.h"
#include "scripting/script_run.h"
#include "ui/game_window.h"
#include "ui/platform/system.h"

namespace petri {
namespace {

GameWindow::Options window_flags(const PlayArguments& arguments) {
  GameWindow::Options options{
      .fullscreen = arguments.fullscreen || arguments.ambient || arguments.display.is_all,
      .place = {arguments.display.number, arguments.display.is_all, arguments.window_id},
      .is_screensaver = arguments.screensaver};
  if (arguments.root && !arguments.window_id) options.place.parent = desktop_background;
  if (arguments.window) options.size = {arguments.window->width_px, arguments.window->height_px};
  return options;
}

// A FILE that names no file may be a link. Throws an Error if that cannot be opened.
std::optional<std::string> take_link(PlayArguments& arguments) {
  const auto link_in = [](const std::string& word) {
    std::error_code unknown;
    return std::filesystem::exists(as_path(word), unknown) ? std::nullopt : link_in_text(word);
  };
  std::optional<std::string> link = link_in(arguments.board.file.value_or(""));
  if (!link && std::ranges::none_of(arguments.more_files, [&](const std::string& word) {
        return link_in(word).has_value();
      }))
    return std::nullopt;
  arguments.board.file.reset();
  if (!link || !arguments.more_files.empty() || arguments.board.chooses_board() ||
      arguments.ambient) {
    throw UsageError(
        "a link brings its own board; leave out any other FILE, --ambient, --random, --size, "
        "--edges, --rule and --seed");
  }
  read_link(*link, arguments.board.engine_options());
  return link;
}

// One of the FILEs may be a script, for the board that the others make. Empty if none is.
std::string take_script(PlayArguments& arguments) {
  std::vector<std::string> files = arguments.more_files;
  if (arguments.board.file) files.insert(files.begin(), *arguments.board.file);
  const auto found = std::ranges::find_if(files, is_script_path);
  if (found == files.end()) return {};
  std::string script = *found;
  files.erase(found);
  if (std::ranges::any_of(files, is_script_path))
    throw UsageError("only one script can run at a time; leave out the others");
  const DiskFile readable(script, DiskFile::Mode::Read);
  arguments.paused = true;  // Or the board would run on while the player is asked.
  arguments.board.file = files.empty() ? std::nullopt : std::optional(files.front());
  arguments.more_files.assign(files.begin() + (files.empty() ? 0 : 1), files.end());
  return script;
}

// One for each file, or for the flags alone; or none.
std::vector<BoardRequest> board_requests(const PlayArguments& arguments) {
  std::vector<BoardRequest> requests;
  if (arguments.scene || !arguments.board.chooses_board()) return requests;
  BoardArguments board = arguments.board;
  requests.emplace_back(board);
  for (const std::string& file : arguments.more_files) {
    board.file = file;
    requests.emplace_back(board);
  }
  return requests;
}

void add_board(GameOptions& options, const BoardRequest& request, CellSize window_cells) {
  for (const std::string& warning : request.warnings()) {
    print_message(warning);
    options.warnings.push_back(warning);
  }
  if (options.board) return options.more_boards.push_back(request.in_window(window_cells));
  options.board = request.in_window(window_cells);
  for (const std::string& warning : request.flag_warnings()) print_message(warning);
}

Json play_stats(const Game& game, GameWindow& window) {
  const Frame& frame = game.board().frame();
  const FrameMeter& meter = window.meter();
  const CellSize size = frame.topology.size;
  const Json board = frame.topology.is_bounded()
                         ? Json::object({{"width", size.width}, {"height", size.height}})
                         : Json();
  return Json::object(
      {{"generation", frame.generation},
       {"population", frame.population},
       {"board", board},
       {"seed", frame.facts.seed},
       {"engine", frame.engine},
       {"renderer", window.renderer_name()},
       {"seconds", meter.seconds()},
       {"frames", meter.frames()},
       {"frame_ms_p50", meter.frame_ms_at(0.5)},
       {"frame_ms_p99", meter.frame_ms_at(0.99)},
       {"generations_per_second", meter.generations_per_second()},
       {"pictures", meter.pictures()},
       {"updates_per_second",
        frame.topology.is_bounded() ? Json(size.area() * meter.generations_per_second()) : Json()},
       {"peak_memory_bytes", peak_resident_memory_bytes()},
       {"settled_at", frame.settling ? Json(frame.settling->generation) : Json()}});
}

BenchmarkTable run_benchmark(const Checkpoint& checkpoint) {
  const BenchReport report = measure_machine(
      {}, [&](const std::string&, double from, double to) { return checkpoint.stage(from, to); });
  return {bench_notes(report), bench_columns(report), bench_table(report)};
}

// One game, from its arguments until all that is wanted of it has been saved. It is shared with the
// window's loop, which may outlast main().
class PlayedGame {
 public:
  // Bad input is refused before a window opens.
  explicit PlayedGame(PlayArguments arguments)
      : arguments_(std::move(arguments)),
        scene_(scene_of_flag(arguments_.scene)),
        script_path_(take_script(arguments_)),
        link_(take_link(arguments_)),
        requests_(board_requests(arguments_)),
        preferences_(folders_.settings_file(),
                     [](const KeyChord& key) { return this_system().usable_key(key); }) {
    for (const std::string& problem : preferences_.problems()) print_message(problem);
    if (!arguments_.screensaver) return;
    preferences_.stop_saving();
    folders_.state.clear();
  }

  static void play(const std::shared_ptr<PlayedGame>& self) {
    survive_broken_pipes();
    self->signals_ = std::make_unique<StopSignals>(GameWindow::wake);
    self->window_ =
        std::make_unique<GameWindow>(window_flags(self->arguments_), self->preferences_);
    const auto stop = [&signals = *self->signals_] { return signals.received(); };
    try {
      self->game_ = &self->window_->start(self->take_game_options(), stop);
    } catch (const Cancelled&) {
      throw Interrupted("interrupted before the board was ready");
    }
    self->window_->play(stop, self->arguments_.exit_after_seconds, [self] { self->end(); });
  }

 private:
  GameOptions take_game_options() {
    GameOptions options{.area = window_->area(),
                        .folders = folders_,
                        .script_path = script_path_,
                        .output_path = arguments_.output.value_or(""),
                        .engine = arguments_.board.engine_options(),
                        .benchmark = run_benchmark,
                        .stress = StressPlan(),
                        .rule_folders = arguments_.board.rule_search().folders,
                        .cell_size_px = arguments_.cell_size_px,
                        .speed = arguments_.generations_per_second,
                        .theme = arguments_.theme,
                        .scene = scene_,
                        .scene_seed = arguments_.board.seed,
                        .paused = arguments_.paused,
                        .keep_alive = arguments_.keep_alive,
                        .ambient = arguments_.ambient};
    if (!has_threads()) {  // These would hold up the window for many seconds.
      options.benchmark = nullptr;
      options.stress.reset();
    }
    if (const auto shortage = arguments_.board.shortage_of_threads(options.engine))
      print_message(*shortage);
    const int cell_size_px = arguments_.cell_size_px.value_or(preferences_.settings().cell_size_px);
    for (const BoardRequest& request : std::exchange(requests_, {}))
      add_board(options, request, cells_in(options.area, cell_size_px));
    options.link = link_.value_or(this_system().opening_link());
    return options;
  }

  void end() {
    try {
      save_all();
    } catch (const Error& error) {
      if (!GameWindow::has_lost_display()) throw;
      print_message(error.what());
    }
    if (!GameWindow::has_lost_display()) return;
    print_message("the connection to the display was lost");
    std::_Exit(EXIT_FAILURE);  // The window cannot be taken down without it.
  }

  // If one thing cannot be written, the others still are. Throws an Error.
  void save_all() {
    const double end_seconds = steady_seconds();
    const Game::Closing closing = game_->close(waiting("Saving before quitting"));
    for (const std::string& warning : closing.warnings) print_message(warning);
    window_->meter().stop(end_seconds, game_->board().frame().generation);

    std::exception_ptr failure;
    try {
      if (arguments_.output) write_board(*arguments_.output);
    } catch (const Error&) {
      failure = std::current_exception();
    }
    if (arguments_.stats) write_file(*arguments_.stats, play_stats(*game_, *window_).text() + "\n");
    if (failure) std::rethrow_exception(failure);
    const bool has_saved_board = arguments_.output && !image_format_for(*arguments_.output) &&
                                 !closing.has_lost_hidden_drawing;
    if (closing.has_lost_drawing && !has_saved_board)
      throw Error("what was drawn on the board could not be saved");
  }

  // A huge board can take minutes to save, so a further Ctrl+C gives that up. A quick save never
  // is.
  Checkpoint waiting(const std::string& label) {
    return window_->waiting(label, [&signals = *signals_, age = Stopwatch()] {
      return age.seconds() > 0.8 && signals.repeated();
    });
  }

  void write_board(const std::string& path) {
    try {
      for (const std::string& warning : game_->write_output(path, waiting("Saving " + path)))
        print_message(warning);
    } catch (const Cancelled&) {
      throw Interrupted("interrupted while saving; " + path + " was not written");
    }
  }

  PlayArguments arguments_;
  const Scene* scene_;
  std::string script_path_;
  std::optional<std::string> link_;
  std::vector<BoardRequest> requests_;
  UserFolders folders_ = UserFolders::from_environment();
  Preferences preferences_;
  // Signals are caught from before the window is seen, and stop waking it before it goes.
  std::unique_ptr<GameWindow> window_;
  std::unique_ptr<StopSignals> signals_;
  Game* game_ = nullptr;
};

}  // namespace

void play(const PlayArguments& arguments) {
  PlayedGame::play(std::make_shared<PlayedGame>(arguments));
}

}  // namespace petri
