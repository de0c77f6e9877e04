#include <fmt/core.h>

#include "base/os/files.h"
#include "base/text.h"
#include "cli/json.h"
#include "cli/pictures.h"
#include "cli/population_csv.h"
#include "cli/starting_board.h"
#include "cli/stepper.h"
#include "cli/subcommands.h"
#include "formats/pattern_file.h"

namespace petri {
namespace {

struct RunResult {
  BigCount generation;
  EngineStats stats;
  std::string rule;
  CellRect bounds;
  std::optional<std::uint64_t> seed;
  int threads = 1;
  double step_seconds = 0;
};

std::string result_json(const RunResult& result) {
  const CellRect& box = result.bounds;
  const Json bounds =
      Json::object({{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}});
  const Json json = Json::object({{"generation", result.generation},
                                  {"population", result.stats.population},
                                  {"rule", result.rule},
                                  {"bounds", box.empty() ? Json() : bounds},
                                  {"seed", result.seed},
                                  {"engine", result.stats.engine},
                                  {"threads", result.threads},
                                  {"step_seconds", result.step_seconds}});
  return json.text() + "\n";
}

std::string result_text(const RunResult& result) {
  const CellRect& box = result.bounds;
  std::string text =
      fmt::format("generation  {}\npopulation  {}\nrule        {}\n", result.generation.to_string(),
                  result.stats.population.to_string(), result.rule);
  if (!box.empty()) {
    text += fmt::format("bounds      {}x{} at {},{}\n", box.width, box.height, box.x, box.y);
  }
  if (result.seed) text += fmt::format("seed        {}\n", *result.seed);
  return text + fmt::format("engine      {}, {} thread{}, {:.3f} s\n", result.stats.engine,
                            result.threads, result.threads == 1 ? "" : "s", result.step_seconds);
}

StartingBoard board_to_run(const BoardArguments& arguments, Console& console) {
  StartingBoard board = BoardRequest(arguments, console.working("reading")).without_window();
  console.warn(board.warnings);
  if (!arguments.file && !arguments.density) {
    console.warn("the board is empty; give a FILE, - for standard input, or --random DENSITY");
  } else if (arguments.seed && !arguments.density) {
    console.warn("--seed does nothing without --random");
  }
  return board;
}

class Run {
 public:
  Run(const RunArguments& arguments, Console& console)
      : arguments_(arguments),
        console_(console),
        board_(board_to_run(arguments.board, console)),
        options_(arguments.board.engine_options()),
        engine_(make_engine(board_, options_, console.working("loading"))) {
    if (!output_is(ImageFormat::Gif)) board_.world.cells = {};  // Only a film starts again.
  }

  // However the run ends, the generation that it reached is saved and reported.
  void complete() {
    const RunResult result = advance();
    const BigCount done = result.generation - board_.world.generation;
    save(result.generation, done);
    report(result);
    const std::string generation = result.generation.to_string();
    if (failure_) throw Error(fmt::format("stopped at generation {}: {}", generation, *failure_));
    if (done < arguments_.generations || film_cut_short_) {
      throw Interrupted(fmt::format("interrupted at generation {}{}", generation,
                                    film_cut_short_ ? "; the GIF ends before that" : ""));
    }
  }

 private:
  bool output_is(ImageFormat format) const {
    return arguments_.output && image_format_for(*arguments_.output) == format;
  }

  RunResult advance() {
    Stepper stepper(*engine_);
    std::vector<Observer> observers;
    if (arguments_.population_csv) observers.push_back(population_observer(stepper));
    if (output_is(ImageFormat::Gif)) observers.push_back(film_observer());
    failure_ = stepper.run(arguments_.generations, observers, console_.working("running"));
    return {stepper.generation(),
            engine_->stats(),
            full_rule_name(engine_->rule(), engine_->topology()),
            engine_->bounds(),
            board_.seed,
            options_.workers.threads(),
            stepper.step_seconds()};
  }

  Observer population_observer(const Stepper& stepper) {
    csv_.emplace(*arguments_.population_csv);
    const Stops stops(arguments_.generations, PopulationCsv::max_rows);
    if (stops.skips_generations()) {
      console_.warn(fmt::format("the run is long, so --population-csv has {} evenly spaced rows",
                                format_count(stops.count())));
    }
    return {stops, [this, &stepper] { csv_->add_row(stepper); }};
  }

  // A film of the whole board is made as the run goes. Otherwise where the cells will go is not
  // known yet, so the run only notes that, and is filmed when it is made a second time.
  Observer film_observer() {
    const Topology& topology = engine_->topology();
    if (pictured_area(topology, engine_->bounds()) == topology.rect()) {
      film_.emplace(*arguments_.output, topology.rect(), arguments_.generations);
      return film_->observer(*engine_);
    }
    return {RunFilm::stops(arguments_.generations),
            [this] { visited_ = visited_.united(engine_->bounds()); }};
  }

  void film_again(const BigCount& length) {
    engine_.reset();
    engine_ = make_engine(board_, options_, console_.finishing("loading"));
    film_.emplace(*arguments_.output, pictured_area(engine_->topology(), visited_), length);
    Stepper stepper(*engine_);
    const Checkpoint checkpoint =
        console_.interrupted() ? console_.finishing("filming") : console_.working("filming");
    if (const auto failure = stepper.run(length, {film_->observer(*engine_)}, checkpoint)) {
      throw Error(*failure);
    }
    film_cut_short_ = stepper.done() < length;
  }

  void save(const BigCount& generation, const BigCount& done) {
    if (csv_) csv_->finish();
    if (!arguments_.output) return;
    if (output_is(ImageFormat::Gif)) {
      if (!film_) film_again(done);
      film_->finish();
    } else if (output_is(ImageFormat::Png)) {
      save_png_of(*arguments_.output, *engine_);
    } else {
      World world = engine_->snapshot();
      world.generation = generation;
      engine_.reset();
      console_.warn(
          save_pattern(*arguments_.output, world, board_.info, console_.finishing("saving")));
    }
  }

  void report(const RunResult& result) const {
    if (arguments_.output != "-" && arguments_.population_csv != "-") {
      console_.print(arguments_.json ? result_json(result) : result_text(result));
    } else if (result.seed && !arguments_.board.seed) {
      print_message(fmt::format("the soup's seed is {}", *result.seed));
    }
  }

  const RunArguments& arguments_;
  Console& console_;
  StartingBoard board_;
  EngineOptions options_;
  std::unique_ptr<Engine> engine_;
  std::optional<std::string> failure_;
  std::optional<PopulationCsv> csv_;
  std::optional<RunFilm> film_;
  CellRect visited_;
  bool film_cut_short_ = false;
};

}  // namespace

void execute(const RunArguments& arguments, Console& console) {
  if (arguments.output) check_writable(*arguments.output);
  if (arguments.population_csv) check_writable(*arguments.population_csv);
  if (arguments.output == "-" || arguments.population_csv == "-") console.yield_to_output();
  Run(arguments, console).complete();
}

}  // namespace petri
