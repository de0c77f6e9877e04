#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "base/os/files.h"
#include "base/os/heap.h"
#include "base/os/signals.h"
#include "base/text.h"
#include "cli/board_request.h"
#include "cli/observed_run.h"
#include "cli/pictures.h"
#include "cli/population_csv.h"
#include "cli/run_result.h"
#include "cli/subcommands.h"

namespace petri {
namespace {

NewBoard board_to_run(const RunArguments& run, Console& console) {
  const BoardArguments& arguments = run.board;
  const BoardRequest request(arguments, console.working("reading"),
                             run.no_marks ? FileMarks::Dropped : FileMarks::KeptUnderAnyRule);
  NewBoard board = request.without_window();
  console.warn(request.warnings());
  console.warn(request.flag_warnings());

  if (!arguments.file && !arguments.density && !arguments.soup_number) {
    console.warn("the board is empty; give a FILE, - for standard input, or --random DENSITY");
  } else if (arguments.seed && !arguments.density && !arguments.soup_number) {
    console.warn("--seed does nothing without --random");
  }
  return board;
}

class RunCommand {
 public:
  RunCommand(const RunArguments& arguments, Console& console)
      : arguments_(arguments),
        console_(console),
        length_(arguments.generations.value_or(0)),
        board_(board_to_run(arguments, console)),
        options_(arguments.board.engine_options()),
        session_(new_session(console.working("loading"))) {
    require_generation_in_range(board_.world.generation + length_);
    if (const auto shortage = arguments.board.shortage_of_threads(options_))
      console.warn(*shortage);
    if (!output_is(ImageFormat::Gif)) let_go_of_cells();  // Only a film starts again.
  }

  // However the run ends, the generation that it reached is saved and reported.
  void complete() {
    const RunResult result = advance();
    const BigCount done = result.generation - board_.world.generation;
    attempt([&] { save_output(result.generation, done); });
    attempt([&] {
      if (csv_) csv_->finish();
    });
    if (output_failure_) std::rethrow_exception(output_failure_);
    report(result);
    const std::string generation = result.generation.to_string();
    if (failure_) throw Error(fmt::format("stopped at generation {}: {}", generation, *failure_));
    if (done < length_ || film_cut_short_) {
      throw Interrupted(fmt::format("interrupted at generation {}{}", generation,
                                    film_cut_short_ ? "; the GIF ends before that" : ""));
    }
  }

 private:
  // A large tree takes a while to free, and a run starts on one thread, so another does that.
  void let_go_of_cells() {
    constexpr double many_blocks = 4096;
    const Pattern* const pattern = board_.world.cells.pattern();
    const bool is_large = pattern != nullptr && pattern->block_count() > many_blocks;
    auto free_cells = [is_large, cells = std::exchange(board_.world.cells, {})]() mutable {
      cells = {};
      if (is_large) return_freed_memory();
    };
    if (!is_large || options_.workers.threads() == 1) return free_cells();
    freeing_ = std::async(std::move(free_cells));
  }

  // One output that fails must not take the others with it. False if it did fail.
  bool attempt(const std::function<void()>& write) {
    try {
      write();
      return true;
    } catch (const Error& error) {
      if (output_failure_) console_.warn(error.what());
      if (!output_failure_) output_failure_ = std::current_exception();
      return false;
    }
  }

  // With nothing else to write, there is no point in running on.
  void write_on_the_way(bool has_other_output, const std::function<void()>& write,
                        const std::function<void()>& give_up) {
    if (!has_other_output) return write();
    if (!attempt(write)) give_up();
  }

  bool output_is(ImageFormat format) const {
    return arguments_.output && image_format_for(*arguments_.output) == format;
  }

  std::unique_ptr<Session> new_session(const Checkpoint& checkpoint) const {
    return std::make_unique<Session>(board_, options_, HistoryOptions(), checkpoint);
  }

  Engine& engine() const { return session_->document().engine(); }

  Look look() const { return arguments_.theme != nullptr ? Look{arguments_.theme} : Look(); }

  RunResult advance() {
    ObservedRun run(*session_);
    Observers observers;
    if (arguments_.population_csv) observers.population = population_observer();
    if (output_is(ImageFormat::Gif)) observers.cells = film_observer();
    const Checkpoint running = console_.working("running");
    const Checkpoint with_warnings([&](double done) {
      const std::string warning = session_->document().take_warning();
      if (!warning.empty()) console_.warn(warning);
      return running.keep_going(done);
    });
    failure_ = run.advance(length_, observers, with_warnings);
    RunResult result = RunResult::of(engine());
    result.generation = run.generation();
    result.seed = board_.facts.seed;
    result.threads = options_.workers.threads();
    result.step_seconds = run.step_seconds();
    return result;
  }

  PopulationObserver population_observer() {
    csv_.emplace(*arguments_.population_csv);
    const Stops stops(length_, PopulationCsv::max_rows);
    if (stops.skips_generations()) {
      console_.warn(fmt::format("the run is long, so --population-csv has {} evenly spaced rows",
                                format_count(stops.count())));
    }
    return {stops, [this](const BigCount& generation, const BigCount& population) {
              if (csv_)
                write_on_the_way(
                    arguments_.output.has_value(), [&] { csv_->add_row(generation, population); },
                    [&] { csv_.reset(); });
            }};
  }

  // A film of the whole board is made as the run goes. Otherwise where the cells will go is not
  // known yet, so the run only notes that, and is filmed when it is made a second time.
  Observer film_observer() {
    const Topology& topology = engine().topology();
    if (pictured_area(topology, engine().bounds()) == topology.rect()) {
      return start_film(topology.rect(), length_);
    }
    return {film_stops(length_), [this] { visited_ = visited_.united(engine().bounds()); }};
  }

  Observer start_film(const CellRect& area, const BigCount& length) {
    film_ = film_of_run(*arguments_.output, area, length, look());
    has_filmed_ = true;
    return {film_stops(length), [this] {
              if (film_)
                write_on_the_way(
                    csv_.has_value(), [&] { film_->add_frame(engine()); }, [&] { film_.reset(); });
            }};
  }

  void film_again(const BigCount& length) {
    session_.reset();
    session_ = new_session(console_.finishing("loading"));
    const Observer camera = start_film(pictured_area(engine().topology(), visited_), length);
    ObservedRun run(*session_);
    const Checkpoint checkpoint =
        console_.interrupted() ? console_.finishing("filming") : console_.working("filming");
    if (const auto failure = run.advance(length, {.cells = camera}, checkpoint)) {
      throw Error(*failure);
    }
    film_cut_short_ = run.done() < length;
  }

  void save_output(const BigCount& generation, const BigCount& done) {
    if (!arguments_.output) return;
    if (output_is(ImageFormat::Gif)) {
      if (!has_filmed_) film_again(done);
      if (film_) film_->finish();
    } else if (output_is(ImageFormat::Png)) {
      save_png_of(*arguments_.output, engine(), look());
    } else {
      console_.warn(
          session_->save_and_close(*arguments_.output, generation, console_.finishing("saving")));
    }
  }

  void report(const RunResult& result) const {
    if (arguments_.output != "-" && arguments_.population_csv != "-") {
      console_.print(arguments_.json ? result.json() : result.text());
    } else if (result.seed && !arguments_.board.seed) {
      print_message(fmt::format("the soup's seed is {}", *result.seed));
    }
  }

  const RunArguments& arguments_;
  Console& console_;
  BigCount length_;  // In generations.
  NewBoard board_;
  EngineOptions options_;
  std::unique_ptr<Session> session_;
  std::future<void> freeing_;
  std::optional<std::string> failure_;
  std::optional<PopulationCsv> csv_;
  std::unique_ptr<Film> film_;
  CellRect visited_;
  bool has_filmed_ = false;
  bool film_cut_short_ = false;
  std::exception_ptr output_failure_;  // The first.
};

}  // namespace

void execute(const RunArguments& arguments, Console& console) {
  if (arguments.output) check_writable(*arguments.output);
  if (arguments.population_csv) check_writable(*arguments.population_csv);
  if (arguments.output == "-" || arguments.population_csv == "-") console.yield_to_output();
  if (arguments.output && arguments.population_csv) survive_broken_pipes();
  RunCommand(arguments, console).complete();
}

}  // namespace petri
