
#include <atomic>
#include <csignal>
#include <filesystem>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "cli/console.h"
#include "cli/observed_run.h"
#include "cli/shell.h"
#include "formats/pattern_file.h"
#include "life/pattern_builder.h"
#include "shell.h"
#include "support/printing.h"
#include "support/reference.h"

#ifdef __linux__
#include <unistd.h>
#include "base/os/paths.h"
#include "support/unfinished_files.h"
#endif

namespace petri {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(RunCommand, JsonHoldsTheContractsFields) {
  const Outcome outcome =
      Shell().petri("run @glider.rle --gens 8 --engine byte --threads 2 --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, StartsWith(R"({"generation": 8, "population": 5, "rule": "B3/S23", )"
                                      R"("bounds": {"x": 2, "y": 2, "width": 3, "height": 3}, )"
                                      R"("seed": null, "engine": "byte", "threads": 2, )"));
  EXPECT_GT(std::stod(json_field(outcome.out, "step_seconds")), 0);
}

TEST(RunCommand, GenerationsGoOnCountingOnAnEmptyBoard) {
  const Shell shell;
  shell.write("pair.rle", "#CXRLE Gen=6\nx = 2, y = 1\n2o!");
  const std::string json = shell.petri("run @pair.rle --gens 2^70 --json -o @end.rle").out;
  EXPECT_EQ(json_field(json, "generation"), "1180591620717411303430");
  EXPECT_EQ(json_field(json, "population"), "0");
  EXPECT_EQ(json_field(json, "bounds"), "null");
  EXPECT_THAT(shell.read("end.rle"), HasSubstr("Gen=1180591620717411303430"));
}

TEST(RunCommand, ABoardThatRepeatsSkipsAhead) {
  const Shell shell;
  const std::string glider = "run @glider.rle --size 32x32 --json --gens ";
  const Outcome far = shell.petri(glider + "1000000000007 -o @far.rle");
  EXPECT_EQ(json_field(far.out, "generation"), "1000000000007");
  shell.petri(glider + "7 -o @near.rle");
  EXPECT_EQ(load_pattern(shell.path("far.rle")).world.cells,
            load_pattern(shell.path("near.rle")).world.cells);
}

TEST(ObservedRun, KnowsThePopulationAtEveryStopOfABoardThatRepeats) {
  const World start{.topology = Topology::torus({32, 32}),
                    .generation = 9,
                    .cells = picture("0010000100/1101111011/0010000100")};
  const auto after = [&](const BigCount& done) {
    return reference_advance(start, static_cast<int>((done % 15).saturated())).cells;
  };
  std::vector<BigCount> populations(15);
  for (int phase = 0; phase < 15; ++phase) populations[phase] = after(phase).population();

  const BigCount length = BigCount::power_of_two(70) + 1;
  const Stops stops(length, 40'000);
  Session session({start}, {});
  ObservedRun run(session);
  std::uint64_t notes = 0;
  int looks = 0;
  const auto note = [&](const BigCount& generation, const BigCount& population) {
    const BigCount done = stops.at(notes++);
    ASSERT_EQ(generation, start.generation + done);
    ASSERT_EQ(population, populations[(done % 15).saturated()]);
  };
  const auto look = [&] {
    ++looks;
    EXPECT_EQ(run.engine().snapshot().cells, after(run.done()));
  };
  run.advance(length, {PopulationObserver{stops, note}, Observer{Stops(length, 6), look}}, {});
  EXPECT_EQ(notes, stops.count());
  EXPECT_EQ(looks, 6);
}

TEST(RunCommand, SoupRunsAsTheReferenceDoesAndResumesFromItsFile) {
  const Shell shell;
  shell.petri("run --size 37x21 --random 0.37 --seed 7 --gens 10 -o @half.rle");
  const Outcome outcome = shell.petri("run @half.rle --gens 10 -o -");
  const Topology torus = Topology::torus({37, 21});
  const World start{.topology = torus, .cells = Soup(0.37, 7).pattern(torus.rect())};
  EXPECT_EQ(read_pattern(outcome.out, "output").world, reference_advance(start, 20));
}

TEST(RunCommand, ChosenSeedIsReportedAndRepeatsTheRun) {
  const Shell shell;
  const std::string soup = "run --size 30x30 --random 0.5 --gens 0 ";
  const std::string seed = json_field(shell.petri(soup + "--json -o @first.rle").out, "seed");
  EXPECT_EQ(shell.petri(soup + "-o - --seed " + seed).out, shell.read("first.rle"));
  EXPECT_THAT(shell.petri(soup + "-o -").err, HasSubstr("seed is"));
}

TEST(RunCommand, BadInputGetsOneLineAndStatusOneBeforeAnyWork) {
  const Shell shell;
  shell.write("bad.rle", "x = 3, y = 1\n2o%o!");
  const std::string endless = "run --size 64x64 --random 0.4 --seed 1 --engine byte --gens 2^60 ";
  const std::pair<std::string, const char*> cases[] = {
      {"run @none.rle --gens 1", "none.rle: no such file"},
      {"run @bad.rle --gens 1", "bad.rle:2"},
      {"identify @bad.rle", "bad.rle:2"},
      {"run @glider.rle --gens 1 --rule Bugs --engine hashlife", "hashlife"},
      {"run --size 2000000000x2000000000 --random 0.5 --gens 1", "needs"},
      {endless + "-o @nowhere/out.rle", "cannot write"},
      {endless + "--population-csv @nowhere/out.csv", "cannot write"},
      {"--output @nowhere/out.rle", "cannot write"},
      {"--stats @nowhere/stats.json", "cannot write"},
  };
  for (const auto& [line, named] : cases) {
    const Outcome outcome = shell.petri(line);
    EXPECT_EQ(outcome.status, 1) << line;
    EXPECT_EQ(outcome.out, "") << line;
    EXPECT_THAT(outcome.err, IsOneMessage()) << line;
    EXPECT_THAT(outcome.err, HasSubstr(named)) << line;
  }
}

TEST(RunCommand, PatternThatLeavesTheCoordinateRangeStopsAndIsSavedWhole) {
  const Shell shell;
  const Outcome outcome = shell.petri("run @glider.rle --gens 2^70 --engine hashlife -o @far.mc");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("petri: stopped at generation .+: the pat"));
  EXPECT_EQ(load_pattern(shell.path("far.mc")).world.cells.population(), BigCount(5));
}

TEST(RunCommand, SaysWhenAFlagReplacesTheBoardInTheRule) {
  const Shell shell;
  const std::string line = "run @glider.rle --gens 0 --rule Life:T30,30";
  EXPECT_THAT(shell.petri(line + " --size 40x40").err, HasSubstr("--size replaces the board"));
  EXPECT_THAT(shell.petri(line + " --edges dead").err, HasSubstr("--edges replaces the board"));
  EXPECT_EQ(shell.petri(line + " --size 30x30").err, "");
}

TEST(RunCommand, AReportNeverReplacesAPattern) {
  const Shell shell;
  EXPECT_EQ(shell.petri("run --population-csv @glider.rle --gens 4").status, 2);
  EXPECT_EQ(shell.petri("--stats @glider.rle").status, 2);
  EXPECT_EQ(shell.read("glider.rle"), glider_rle);
}

TEST(RunCommand, PopulationCsvHasEveryGenerationEvenPastTheEnd) {
  const Shell shell;
  shell.write("diagonal.rle", "#CXRLE Gen=10\nx = 3, y = 3\no$bo$2bo!");
  EXPECT_EQ(shell.petri("run @diagonal.rle --gens 4 --population-csv -").out,
            "generation,population\n10,3\n11,1\n12,0\n13,0\n14,0\n");
}

#ifdef __linux__
TEST(RunCommand, AnOutputThatFailsDoesNotTakeTheOtherWithIt) {
  const Shell shell;
  const Outcome outcome =
      shell.petri("run @glider.rle --gens 2000 --population-csv /dev/full -o @end.rle");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("/dev/full"));
  EXPECT_EQ(load_pattern(shell.path("end.rle")).world.generation, 2000);

  std::filesystem::create_symlink(as_path("/dev/full"), as_path(shell.path("full.gif")));
  EXPECT_EQ(
      shell.petri("run @glider.rle --size 99x99 --gens 200 --population-csv @all.csv -o @full.gif")
          .status,
      1);
  EXPECT_THAT(shell.read("all.csv"), testing::EndsWith("200,5\n"));
}
#endif

TEST(RunCommand, ABoardTooLargeForItsFormatIsKeptAsASnapshot) {
  const Shell shell;
  shell.write("far.lif", "#Life 1.06\n0 0\n900000000 900000000\n");
  const Outcome outcome = shell.petri("run @far.lif --gens 0 -o @far.cells");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("the board is kept as"));
  EXPECT_EQ(load_pattern(shell.path("far.cells.petri")).world.cells.population(), 2);
}

TEST(RunCommand, AnyGenerationThatIsSavedCanBeOpened) {
  const Shell shell;
  shell.write("block.rle", "2o$2o!");
  for (const std::string name : {"block.rle", "block.mc", "block.petri"}) {
    EXPECT_EQ(shell.petri("run @block.rle --engine hashlife --gens 9e999 -o @" + name).status, 0);
    EXPECT_EQ(shell.petri("run @" + name + " --gens 1").status, 0) << name;
  }
  shell.write("last.rle", "#CXRLE Gen=" + std::string(2000, '9') + "\nx = 2, y = 2\n2o$2o!");
  EXPECT_THAT(shell.petri("run @last.rle --gens 1").err, HasSubstr("limit of 2,000 digits"));
}

TEST(RunCommand, NoControlCharacterOfANameReachesTheTerminal) {
  const std::string error = Shell().petri("run @é\x1b[2J\xC2\x9B\x9B.rle --gens 1").err;
  EXPECT_THAT(error, HasSubstr("é [2J  .rle"));
}

#ifdef __linux__
TEST(RunCommand, InterruptSavesAWholeGenerationEvenIfInheritedAsIgnored) {
  const Shell shell;
  const auto previous = std::signal(SIGINT, SIG_IGN);
  std::jthread interrupter([&](const std::stop_token& ended) {
    while (!ended.stop_requested() && !is_writing_in(getpid(), shell.path("")))
      std::this_thread::yield();
    kill(getpid(), SIGINT);
  });
  const std::string soup = "run --size 200x200 --random 0.37 --seed 1 --engine byte --gens ";
  const Outcome outcome = shell.petri(soup + "2^20 --json -o @cut.rle --population-csv @cut.csv");
  interrupter = {};
  std::signal(SIGINT, previous);

  EXPECT_EQ(outcome.status, 130);
  const std::string generation = json_field(outcome.out, "generation");
  EXPECT_THAT(outcome.err, HasSubstr("interrupted at generation " + generation));
  EXPECT_EQ(shell.read("cut.rle"), shell.petri(soup + generation + " -o -").out);
  EXPECT_THAT(shell.read("cut.csv"),
              testing::EndsWith(generation + "," + json_field(outcome.out, "population") + "\n"));
}

TEST(StopSignals, WakeASleeperAndIgnoreADoubledSignal) {
  std::atomic<bool> woken = false;
  const StopSignals signals([&] {
    woken = true;
    woken.notify_all();
  });
  EXPECT_FALSE(signals.received());
  std::raise(SIGTERM);
  std::raise(SIGTERM);
  EXPECT_TRUE(signals.received());
  EXPECT_FALSE(signals.repeated());
  woken.wait(false);
}

TEST(StopSignals, AClosedTerminalStopsWorkCleanlyExceptUnderNohup) {
  for (const bool under_nohup : {false, true}) {
    const auto before = std::signal(SIGHUP, under_nohup ? SIG_IGN : SIG_DFL);
    {
      const StopSignals signals;
      std::raise(SIGHUP);
      EXPECT_EQ(signals.received(), !under_nohup);
    }
    std::signal(SIGHUP, before);
  }
}
#endif

TEST(Stops, AreEvenlySpacedFromFirstToLast) {
  EXPECT_EQ(Stops(0, 300).count(), 1U);
  EXPECT_EQ(Stops(299, 300).count(), 300U);
  EXPECT_EQ(Stops(1000, 300).count(), 251U);
  EXPECT_EQ(Stops(1000, 300).at(3), BigCount(12));
  EXPECT_EQ(Stops(BigCount::power_of_two(80), 300).at(1), BigCount::power_of_two(72));
  const Stops prime(1009, 300);
  EXPECT_EQ(prime.count(), 300U);
  EXPECT_EQ(prime.at(299), BigCount(1009));
}

TEST(ProgressBar, ShowsShareAndTimeLeftWithinTheTerminal) {
  EXPECT_EQ(progress_line("running", 0.25, 10, 39), "running [##......]  25%  30 s left");
  EXPECT_EQ(progress_line("running", 0.25, 10, 12).size(), 11U);
}

}  // namespace
}  // namespace petri
