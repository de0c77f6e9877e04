#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "base/os/paths.h"
#include "cli/shell.h"
#include "support/drift_rule.h"

namespace petri {
namespace {

using testing::HasSubstr;

constexpr std::string_view two_patterns = "x = 3, y = 1\n3o!\n\nx = 2, y = 2\n2o$2o!\n";

struct InPlaceCase {
  std::string name;
  std::string text;
  std::string flags;
  std::string cause;
};

TEST(InPlace, IsRefusedWhereItWouldLoseSomething) {
  const Shell shell;
  shell.petri("run @glider.rle --gens 0 -o @packed.rle.gz");
  const std::string glider(glider_rle);
  const std::string drifting = "x = 1, y = 1, rule = Drift\no!\n" + std::string(drift_rule);
  const InPlaceCase cases[] = {
      {"a.rle", "x = 9, y = 1, rule = B3/S23:T4,4\n9o!", "", "5 cells were outside"},
      {"a.rle", std::string(two_patterns), "", "more cells seem to follow"},
      {"a.rle", "x = 1, y = 1, owner = me\no!", "", "'owner' means nothing"},
      {"a.rle", "x = 1, y = 1 # mine\no!", "", "a.rle:1:14: this text"},
      {"a.rle", "Dear Bill,\n\n" + glider, "", "a.rle:1:1: this text"},
      {"a.rle", "```\n" + glider + "```\nYours, John\n", "", "a.rle:5:1: this text"},
      {"a.rle", "x = 3, y = 1\n3o\n\nThat is all for now\n", "", "a.rle:4:1: this text"},
      {"a.rle", "xq4_153\nxs4_33\n", "", "only the first apgcode"},
      {"a.rle", glider + std::string(drift_rule), "", "does not use"},
      {"a.rle", drifting + "@ICONS\ncircles\n", "", "only the table"},
      {"a.rle", "x = 2, y = 1, rule = /2/3\nAB!", " --rule Life", "a state that B3/S23 lacks"},
      {"a.rle.gz", shell.read("packed.rle.gz") + glider, "", "follows the gzip data"},
      {"a.cells", ".O\nOO\n\nFound on a Tuesday in May\n", "", "not taken as part"},
      {"a.mc", "[M2]\n*$\n**$\n4 1 0 0 0\n", "", "not part of this root"},
      {"a.mc", "[M2]\n#FRAMES 2 0 2^0\n*$\n#FRAME 0 1\n**$\n#FRAME 1 2\n", "", "timeline"},
      {"a.lif", "#Life 1.05\n#D Mine\n#P 0 0\n***\n", "", "Life 1.06 cannot hold comments"},
      {"a.lif", "#Life 1.05\n#R 23/36\n#P 0 0\n***\n", "", "cannot hold the rule (B36/S23)"},
      {"a.cells", "#CXRLE Pos=5,5\n" + glider, "", "plaintext cannot hold the position"},
  };
  for (const auto& [name, text, flags, cause] : cases) {
    shell.write(name, text);
    for (const char* command : {"run --gens 1", "--paused"}) {
      const Outcome outcome = shell.petri(fmt::format("{0} @{1} -o @{1}{2}", command, name, flags));
      EXPECT_EQ(outcome.status, 1) << text;
      EXPECT_EQ(outcome.out, "");
      EXPECT_THAT(outcome.err, IsOneMessage());
      EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(cause), HasSubstr("another name")));
      EXPECT_EQ(shell.read(name), text);
    }
    EXPECT_EQ(shell.petri(fmt::format("run @{} --gens 1 -o @b.rle{}", name, flags)).status, 0)
        << text;
  }
}

TEST(InPlace, IsRefusedWhereItWouldDropMarks) {
  const Shell shell;
  shell.write("h.rle", "x = 3, y = 1, rule = LifeHistory\nCAF!");
  shell.petri("run @h.rle --gens 0 -o @h.petri");
  for (const char* name : {"h.rle", "h.petri"}) {
    const std::string before = shell.read(name);
    const Outcome outcome = shell.petri(fmt::format("run @{0} --gens 0 --no-marks -o @{0}", name));
    EXPECT_EQ(outcome.status, 1) << name;
    EXPECT_THAT(outcome.err,
                testing::AllOf(IsOneMessage(), HasSubstr("marks"), HasSubstr("another name")));
    EXPECT_EQ(shell.read(name), before);
  }
}

TEST(InPlace, GoesAheadWhereNothingIsLost) {
  const Shell shell;
  const std::string drifting = "#N Mine\nx = 1, y = 1, rule = Drift\no!\n";
  const InPlaceCase cases[] = {
      {"a.rle", "#N Glider\n\n#C Small\n" + std::string(glider_rle) + "Found in 1969\n"},
      {"a.rle", "x = 3, y = 1\n3o"},
      {"a.rle", "x = 3, y = 1, rule = LifeHistory\n2AF!"},
      {"a.rle", "x = 3, y = 1, rule = LifeHistory\n3A!", " --no-marks"},
      {"a.rle", drifting + std::string(drift_rule)},
      {"a.mc", std::string(drift_rule) + drifting},
      {"a.petri", drifting + std::string(drift_rule)},
      {"a.mc.gz", std::string(glider_rle)},
      {"a.cells", "!Name: Blinker\n...\n..OOO\n", " --rule HighLife"},
      {"a.lif", "#Life 1.06\n5 5\n6 5\n6 6\n"},
  };
  for (const InPlaceCase& file : cases) {
    shell.write(file.name, file.text);
    for (int run = 0; run < 2; ++run) {
      const Outcome outcome =
          shell.petri(fmt::format("run @{0} --gens 1 -o @{0}{1}", file.name, file.flags));
      EXPECT_EQ(outcome.status, 0) << file.text << outcome.err;
    }
    EXPECT_NE(shell.read(file.name), file.text);
  }
}

TEST(InPlace, AReportOrAPictureNeverReplacesTheInput) {
  const Shell shell;
  shell.write("a.txt", glider_rle);
  shell.write("a.png", glider_rle);
  for (const char* line : {"run @a.txt --gens 1 --population-csv @./a.txt", "@a.txt --stats @a.txt",
                           "run @a.png --gens 1 -o @a.png", "@a.txt @glider.rle -o @glider.rle"}) {
    const Outcome outcome = shell.petri(line);
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_THAT(outcome.err, HasSubstr("would overwrite")) << line;
  }
  EXPECT_EQ(shell.read("a.txt"), glider_rle);
  EXPECT_EQ(shell.read("a.png"), glider_rle);
}

#ifdef __linux__
TEST(InPlace, TheSameFileIsKnownUnderAnyName) {
  const Shell shell;
  shell.write("a.rle", two_patterns);
  std::filesystem::create_symlink(as_path(shell.path("a.rle")), as_path(shell.path("soft.mc")));
  std::filesystem::create_hard_link(as_path(shell.path("a.rle")), as_path(shell.path("hard.rle")));
  for (const std::string names :
       {"@a.rle -o @./a.rle", "@a.rle -o @soft.mc", "@soft.mc -o @a.rle", "@a.rle -o @hard.rle"})
    EXPECT_EQ(shell.petri("run --gens 1 " + names).status, 1) << names;
  EXPECT_EQ(shell.read("a.rle"), two_patterns);
}
#endif

}  // namespace
}  // namespace petri
