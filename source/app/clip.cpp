#include "app/clip.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>

#include "app/scene_flag.h"
#include "base/os/child_process.h"
#include "cli/board_request.h"
#include "cli/run_result.h"
#include "cli/subcommands.h"
#include "game/film/unseen_game.h"
#include "game/game.h"
#include "ui/photographer.h"

namespace petri {
namespace {

GameOptions clip_options(const RunArguments& arguments, Console& console) {
  const WindowSize window = arguments.window.value_or(WindowSize{1280, 720});
  GameOptions options{.area = {0, 0, window.width_px, window.height_px},
                      .engine = arguments.board.engine_options(),
                      .cell_size_px = arguments.cell_size_px,
                      .speed = arguments.generations_per_second,
                      .theme = arguments.theme,
                      .scene = scene_of_flag(arguments.scene),
                      .keep_alive = arguments.keep_alive};
  if (const auto shortage = arguments.board.shortage_of_threads(options.engine))
    console.warn(*shortage);
  if (options.scene != nullptr) return options;
  const BoardRequest request(arguments.board, console.working("reading"),
                             arguments.no_marks ? FileMarks::Dropped : FileMarks::KeptUnderAnyRule);
  options.board = request.in_window(
      cells_in(options.area, arguments.cell_size_px.value_or(Settings().cell_size_px)));
  console.warn(request.warnings());
  console.warn(request.flag_warnings());
  return options;
}

std::unique_ptr<FilmWriter> clip_writer(const std::string& path) {
  try {
    return make_film_writer(path, Encoding::Careful);
  } catch (const MissingProgram& missing) {
    throw Error("cannot write " + path + ": " + missing.what() + "; a .gif needs no other program");
  }
}

void film_and_report(const RunArguments& arguments, const std::string& path, Console& console) {
  GameOptions options = clip_options(arguments, console);
  std::uint64_t seed = Soup::random_seed();
  if (options.board) seed = options.board->facts.seed.value_or(seed);
  seed = arguments.board.seed.value_or(seed);
  const bool is_seeded = options.scene != nullptr || options.keep_alive ||
                         (options.board && options.board->facts.seed);
  options.scene_seed = seed;
  const int threads = options.engine.workers.threads();
  // A scene that lives on its feeding may begin with nothing to see.
  const double warm_up_seconds = options.scene != nullptr && options.scene->feeding ? 1.5 : 0;
  const Photographer photographer = make_photographer(options.area);
  const std::unique_ptr<FilmWriter> writer = clip_writer(path);
  UnseenGame unseen(std::move(options), Settings(), seed, console.working("loading"));

  const int rate = frames_per_second(film_format_for(path).value_or(FilmFormat::Mp4));
  const std::int64_t frames =
      std::max<std::int64_t>(1, std::llround(arguments.seconds.value_or(0) * rate));
  const Stopwatch filming;
  unseen.film({frames, 1.0 / rate, std::llround(warm_up_seconds * rate)}, photographer, *writer,
              console.working("filming"));

  RunResult result = unseen.game().board().runner.wait_for(
      [](Document& document, const Checkpoint&) { return RunResult::of(document.engine()); });
  if (is_seeded) result.seed = seed;
  result.threads = threads;
  result.step_seconds = filming.seconds();
  console.print(arguments.json ? result.json() : result.text());
}

}  // namespace

void make_clip(const RunArguments& arguments, Console& console) {
  const std::string path = arguments.output.value_or("");
  try {
    film_and_report(arguments, path, console);
  } catch (const Cancelled&) {
    throw Interrupted("interrupted; " + path + " was not written");
  }
}

}  // namespace petri
