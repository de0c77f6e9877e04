#include <cmath>
#include <set>

#include "base/text.h"
#include "cli/board_request.h"
#include "cli/flags.h"
#include "cli/json.h"
#include "cli/screensaver_words.h"
#include "shell.h"
#include "support/errors.h"
#include "support/printing.h"

namespace petri {
namespace {

using testing::HasSubstr;

template <typename Command>
Command parsed(std::string_view line) {
  return std::get<Command>(parse_arguments(words_of(line)));
}

TEST(Arguments, NoneMeansPlayWithNothingChosen) {
  const auto play = parsed<PlayArguments>("");
  EXPECT_FALSE(play.board.chooses_board());
  EXPECT_FALSE(play.window || play.cell_size_px || play.generations_per_second || play.paused);
}

TEST(Arguments, PlayTakesEveryFlagOfTheContract) {
  const auto play = parsed<PlayArguments>(
      "gun.rle --size 30x20 --edges dead --rule highlife --seed 18446744073709551615 --engine byte "
      "--threads 3 --memory 1.5G --fullscreen --ambient --window=800x600 --cell-size 64 --speed "
      "max "
      "--paused --output a.mc.gz --stats s.json --exit-after 2.5");
  EXPECT_EQ(play.board.file, "gun.rle");
  EXPECT_EQ(play.board.size, (CellSize{30, 20}));
  EXPECT_EQ(play.board.edges, Edges::Dead);
  EXPECT_EQ(play.board.rule->rule.name(), "B36/S23");
  EXPECT_EQ(play.board.seed, ~std::uint64_t{0});
  EXPECT_EQ(play.board.engine, &byte_engine);
  EXPECT_EQ(play.board.threads, 3);
  EXPECT_EQ(play.board.memory_bytes, 3U << 29);
  EXPECT_TRUE(play.fullscreen && play.ambient && play.paused);
  EXPECT_EQ(play.window->width_px, 800);
  EXPECT_EQ(play.window->height_px, 600);
  EXPECT_EQ(play.cell_size_px, 64);
  EXPECT_TRUE(std::isinf(*play.generations_per_second));
  EXPECT_EQ(play.output, "a.mc.gz");
  EXPECT_EQ(play.stats, "s.json");
  EXPECT_EQ(play.exit_after_seconds, 2.5);
}

TEST(Arguments, GenerationsAreExactInEverySpelling) {
  EXPECT_EQ(parsed<RunArguments>("run --gens 1e9").generations, BigCount(1'000'000'000));
  EXPECT_EQ(parsed<RunArguments>("run --gens 2^70").generations, BigCount::power_of_two(70));
  EXPECT_EQ(parsed<RunArguments>("run --gens many --gens 7").generations, BigCount(7));
}

TEST(Arguments, DashesNameStreamsAndEndTheOptions) {
  const auto run = parsed<RunArguments>("run - --gens 1 -o -");
  EXPECT_EQ(run.board.file, "-");
  EXPECT_EQ(run.output, "-");
  EXPECT_EQ(parsed<IdentifyArguments>("identify -- -odd.rle").board.file, "-odd.rle");
}

TEST(Arguments, TheGameTakesSeveralFilesInOrder) {
  const auto play = parsed<PlayArguments>("a.rle --paused b.mc - --speed 5 c.lif -- --d.rle");
  EXPECT_EQ(play.board.file, "a.rle");
  EXPECT_THAT(play.more_files, testing::ElementsAre("b.mc", "-", "c.lif", "--d.rle"));
  EXPECT_TRUE(play.paused);
  EXPECT_THAT(parsed<PlayArguments>("-- -a -b").more_files, testing::ElementsAre("-b"));
  EXPECT_THAT(parsed<PlayArguments>("a.rle").more_files, testing::IsEmpty());
}

TEST(Arguments, OnlyTheFirstWordNamesASubcommand) {
  EXPECT_EQ(parsed<PlayArguments>("--paused run").board.file, "run");
  EXPECT_EQ(parsed<PlayArguments>("-- bench").board.file, "bench");
  EXPECT_EQ(parsed<PlayArguments>("playing").board.file, "playing");
  EXPECT_EQ(parsed<PlayArguments>("run.rle").board.file, "run.rle");
  EXPECT_EQ(parsed<RunArguments>("run identify --gens 1").board.file, "identify");
}

TEST(Arguments, BadUsageGetsOneLineThatNamesItAndStatusTwo) {
  const std::pair<const char*, const char*> cases[] = {
      {"--frobnicate", "'--frobnicate' is not an option"},
      {"--gens 5", "'--gens' is not an option for playing"},
      {"run --gens 1 --paused", "'--paused' is not an option for run"},
      {"census a.rle b.rle", "'b.rle'"},
      {"a.rle b.rle --sizee", "'--sizee' is not an option"},
      {"--sizee --", "'--sizee' is not an option"},
      {"a.rle  b.rle", "empty name"},
      {"- a.rle -", "only once"},
      {"run --gens 1 --marks --no-marks", "--no-marks drops"},
      {"run --gens 1 --rule LifeHistory --no-marks", "--no-marks drops"},
      {"--sizee 5x5 a.rle", "'--sizee' is not an option"},
      {"run --genss 5", "'--genss' is not an option"},
      {"identify -5", "'-5' is not an option"},
      {"run a.rle --gens 1 -- --json", "not both 'a.rle' and '--json'"},
      {"--size", "--size needs a value: --size WxH"},
      {"run --gens 1 -o", "-o needs a value: --output FILE"},
      {"--paused=no", "--paused: takes no value"},
      {"--size 10", "--size: expected WxH"},
      {"--size 0x5", "'0x5'"},
      {"--size -3x5", "'-3x5'"},
      {"--size 5x99999999999999999999", "--size"},
      {"--edges round", "torus, dead or none"},
      {"--rule B9/S23", "B9/S23"},
      {"--random 1.5", "from 0 to 1"},
      {"--random nan", "'nan'"},
      {"--seed -1", "--seed"},
      {"--engine quick", "auto, byte, packed"},
      {"--threads 0", "--threads"},
      {"--memory 5X", "256M"},
      {"--window 800", "--window"},
      {"--cell-size 65", "from 1 to 64"},
      {"--speed 0", "--speed"},
      {"--exit-after soon", "--exit-after"},
      {"--output board.txt", ".rle"},
      {"--stats --paused", "expected a file name"},
      {"a.rle --random 0.5", "FILE and --random"},
      {"--size 5x5 --edges none", "--edges none"},
      {"run a.rle", "run needs --gens N"},
      {"run --gens -1", "--gens"},
      {"run --gens 1.5", "--gens"},
      {"run --gens 1 --random 0.5", "--random needs --size"},
      {"run @glider.rle --gens 1 --edges dead", "need --size"},
      {"run --gens 1 -o - --json", "standard output"},
      {"run --gens 1 -o - --population-csv -", "same place"},
      {"run  --gens 1", "empty name"},
      {"run a.rle --gens 1 -o a.mp4", "needs --seconds"},
      {"run a.rle --gens 1 --speed 5", "are for a clip"},
      {"run a.rle --gens 1 --seconds 1 -o a.gif", "leave one of them out"},
      {"run a.rle --seconds 1", "add -o"},
      {"run a.rle --seconds 1 -o a.png", ".mp4, .webm or .gif"},
      {"run a.rle --seconds 0 -o a.gif", "--seconds: expected"},
      {"run a.rle --seconds nan -o a.gif", "--seconds: expected"},
      {"run a.rle --seconds 1 -o a.gif --speed max", "no top speed"},
      {"run a.rle --seconds 1 -o a.gif --window 9000x10", "8192"},
      {"run a.rle --seconds 1 -o a.gif --population-csv a.csv", "needs --gens"},
      {"run a.rle --scene comets --seconds 1 -o a.gif", "its own board"},
      {"run --seconds 1 -o a.gif", "something to show"},
      {"--output a.mp4", ".png or .gif"},
      {"--display 0", "from 1, or all"},
      {"--window-id 0xZ", "a window's number"},
      {"--root --display 2", "leave out --display"},
      {"identify", "needs a FILE"},
      {"census", "needs a FILE"},
      {"census a.rle --soups 5", "both give the cells"},
      {"census a.rle --keep-going", "is for soups"},
      {"identify - a.rle -", "only once"},
      {"census a.rle --symmetry D8_1", "are for soups"},
      {"census --soups 5 --symmetry D8", "D8_1, D8_4, not 'D8'"},
      {"census --soups 5 --soup-size 300x3", "from 1 to 256"},
      {"census --soups 5 --soup-size 1x9 --symmetry C4_4", "no room"},
      {"a.rle --symmetry D8_1", "add --random"},
      {"--random 0.3 --density 0.5", "go with --soup"},
      {"census --soups 0", "--soups: expected"},
      {"census --soups 5 --rule Life:T20,20", "on the plane"},
      {"--soup 5", "needs the --seed"},
      {"bench a.rle", "no FILE"},
      {"bench --gens 0", "nothing to time"},
      {"--edges a\nb", "'a b'"},
  };
  const Shell shell;
  for (const auto& [line, named] : cases) {
    const Outcome outcome = shell.petri(line);
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_EQ(outcome.out, "") << line;
    EXPECT_THAT(outcome.err, IsOneMessage()) << line;
    EXPECT_THAT(outcome.err, HasSubstr(named)) << line;
  }
}

TEST(Arguments, TakeWhatEachSystemGivesAScreensaver) {
  const auto given = [](std::string_view program, std::string_view line) {
    return std::get<PlayArguments>(
        parse_arguments(with_screensaver_flags(program, words_of(line))));
  };
  const PlayArguments hack = given("petri", "-root -window-id 0x1E00007");
  EXPECT_TRUE(hack.screensaver && hack.ambient);
  EXPECT_EQ(hack.window_id, 0x1E00007);
  const PlayArguments whole = given("PETRI.SCR", "/S");
  EXPECT_TRUE(whole.screensaver && whole.display.is_all);
  EXPECT_EQ(given("petri.scr", "/p 4660").window_id, 4660);
  EXPECT_EQ(given("petri.scr", "/p:4660").window_id, 4660);
  const PlayArguments settings = given("petri.scr", "/c:4660");
  EXPECT_FALSE(settings.screensaver || settings.board.file);
  EXPECT_EQ(given("petri", "/s").board.file, "/s");
  EXPECT_EQ(given("petri", "-- -root").board.file, "-root");
}

TEST(Arguments, VersionNamesTheInstructionSet) {
  EXPECT_THAT(Shell().petri("--version").out,
              testing::MatchesRegex("petri 3\\..+\\..+ \\(.+\\)\n"));
}

TEST(Arguments, HelpFitsATerminalAndWinsOverMistakes) {
  const Outcome outcome = Shell().petri("run --size nonsense --help");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("petri run"));
  for (const std::string_view line : split(outcome.out, "\n")) EXPECT_LE(line.size(), 80U) << line;
}

std::set<std::string> flag_names() {
  std::set<std::string> names{"--help", "--version"};
  for (const Subcommand& subcommand : subcommands()) {
    for (const Flag& flag : subcommand.flags) {
      if (flag.names != "FILE") names.insert(flag.names.substr(flag.names.find("--")));
    }
  }
  return names;
}

TEST(Manual, HelpPagesAndCompletionsNameEveryFlag) {
  const auto project_file = [](const std::string& name) {
    std::string text = read_file(PETRI_ROOT "/" + name, 1 << 20);
    std::erase(text, '\\');  // The man page escapes its dashes.
    return text;
  };
  const std::string help = Shell().petri("--help").out;
  for (const std::string& name : flag_names()) {
    EXPECT_THAT(help, HasSubstr(name));
    for (const char* file : {"docs/command-line.md", "docs/petri.1", "tools/packaging/petri.bash",
                             "tools/packaging/petri.zsh"}) {
      EXPECT_NE(project_file(file).find(name), std::string::npos) << file << " lacks " << name;
    }
    EXPECT_THAT(project_file("tools/packaging/petri.fish"),
                HasSubstr("-l " + name.substr(2) + " "));
  }
}

TEST(Json, WritesNullsLongIntegersAndEscapes) {
  const Json json = Json::object({{"none", std::optional<int>()},
                                  {"big", BigCount::power_of_two(70)},
                                  {"list", Json::array({-1, 0.25, std::nan("")})},
                                  {"text", "a\"\\\n"}});
  EXPECT_EQ(json.text(), R"({"none": null, "big": 1180591620717411303424, )"
                         R"("list": [-1, 0.25, null], "text": "a\"\\\u000a"})");
}

class BoardChoice : public testing::Test {
 protected:
  BoardChoice() {
    shell_.write("own.rle", "#CXRLE Pos=2,1\nx = 2, y = 1, rule = B36/S23:T10,8\n2o!");
  }

  NewBoard board(std::string_view line) const {
    const auto play = std::get<PlayArguments>(parse_arguments(shell_.words(line)));
    return BoardRequest(play.board).in_window({40, 30});
  }
  std::string rule(std::string_view line) const {
    const WorldRecipe world = board(line).world;
    return full_rule_name(world.rule, world.topology);
  }

 private:
  Shell shell_;
};

TEST_F(BoardChoice, SizeComesFromTheFlagThenTheRuleThenTheFileThenTheWindow) {
  EXPECT_EQ(rule("@own.rle --size 6x5 --rule Life:P9,9"), "B3/S23:T6,5");
  EXPECT_EQ(rule("@own.rle --rule Life:P9,9"), "B3/S23:P9,9");
  EXPECT_EQ(rule("@own.rle --rule Life"), "B3/S23:T10,8");
  EXPECT_EQ(rule("@own.rle"), "B36/S23:T10,8");
  EXPECT_EQ(rule("@glider.rle"), "B3/S23");
  EXPECT_EQ(rule(""), "B3/S23:T40,30");
  EXPECT_TRUE(board("--random 0.5").facts.fits_window);
  EXPECT_FALSE(board("--size 40x30").facts.fits_window);
}

TEST_F(BoardChoice, BoardKnowsItsFile) {
  EXPECT_THAT(board("@own.rle").facts.path, testing::EndsWith("/own.rle"));
  EXPECT_EQ(board("--random 0.5").facts.path, "");
}

TEST_F(BoardChoice, EdgesOverrideTheFile) {
  EXPECT_EQ(rule("@own.rle --edges dead"), "B36/S23:P10,8");
  EXPECT_EQ(rule("@own.rle --edges none"), "B36/S23");
  EXPECT_EQ(rule("@glider.rle --edges dead"), "B3/S23:P40,30");
}

TEST_F(BoardChoice, PatternIsCentredOnANewSizeAndStaysPutOnItsOwn) {
  EXPECT_EQ(board("@glider.rle --size 3x4").world.cells.bounds(), (CellRect{-1, -1, 3, 3}));
  EXPECT_EQ(board("@own.rle --size 20x20").world.cells.bounds(), (CellRect{-1, 0, 2, 1}));
  EXPECT_EQ(board("@own.rle --size 10x8").world.cells.bounds(), (CellRect{2, 1, 2, 1}));
}

TEST_F(BoardChoice, PatternThatDoesNotFitIsRefusedWithBothSizes) {
  EXPECT_THAT(error_from([&] { board("@glider.rle --size 2x9"); }),
              HasSubstr("glider.rle: the pattern is 3x3 and does not fit on a 2x9 board"));
}

TEST_F(BoardChoice, SoupOnThePlaneFillsTheWindow) {
  const NewBoard start = board("--random 0.4 --seed 3 --edges none");
  EXPECT_EQ(start.world.cells, Soup(0.4, 3).pattern(CellRect::centred({40, 30})));
  EXPECT_EQ(start.facts.seed, 3U);
}

}  // namespace
}  // namespace petri
