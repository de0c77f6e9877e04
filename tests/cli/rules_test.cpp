#include <filesystem>
#include <string>

#include "base/os/paths.h"
#include "cli/shell.h"
#include "formats/pattern_file.h"
#include "life/pattern_builder.h"
#include "support/drift_rule.h"
#include "support/printing.h"

namespace petri {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;

const char* const drifter = "x = 2, y = 1, rule = Drift\nAB!\n";

Pattern cells_from(const Outcome& outcome) {
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return read_pattern(outcome.out, "output").world.cells;
}

TEST(RuleFiles, AreFoundInThePatternBesideItAndInTheRulesFolder) {
  const Shell shell;
  const Pattern moved = picture("...12");
  std::filesystem::create_directory(as_path(shell.path("rules")));
  shell.write("before.rle", std::string(drift_rule) + "\n" + drifter);
  shell.write("after.rle", drifter + std::string(drift_rule));
  shell.write("bare.rle", drifter);
  EXPECT_EQ(cells_from(shell.petri("run @before.rle --gens 3 -o -")), moved);
  EXPECT_EQ(cells_from(shell.petri("run @after.rle --gens 3 -o -")), moved);

  const Outcome missing = shell.petri("run @bare.rle --gens 3 --rules @rules");
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, AllOf(HasSubstr("Drift.rule"), HasSubstr(shell.path("rules"))));
  EXPECT_EQ(shell.petri("run @glider.rle --gens 3 --rule Drift").status, 2);

  shell.write("rules/Drift.rule", drift_rule);
  EXPECT_EQ(cells_from(shell.petri("run @bare.rle --gens 3 -o - --rules @rules")), moved);
  shell.write("Drift.rule", drift_rule);
  EXPECT_EQ(cells_from(shell.petri("run @bare.rle --gens 3 -o -")), moved);
  shell.write("Drift.rule", std::string(drift_rule).replace(drift_rule.find("a,b,c,b"), 1, "z"));
  const Outcome broken = shell.petri("run @glider.rle --gens 3 --rule Drift");
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.err, HasSubstr("Drift.rule:9: 'z'"));
}

TEST(RuleFiles, GoWithEveryFormatThatKeepsTheRule) {
  const Shell shell;
  shell.write("start.rle", drifter + std::string(drift_rule));
  for (const std::string name : {"@saved.rle", "@saved.mc.gz", "@saved.petri"}) {
    shell.petri("run @start.rle --gens 1 -o " + name);
    EXPECT_EQ(cells_from(shell.petri("run --gens 2 -o - " + name)), picture("...12")) << name;
  }
}

constexpr std::string_view walled_rle = "x = 9, y = 2, rule = LifeHistory\n2AF3.2C$2A4.2C.D!";

TEST(RunCommand, AFileKeepsItsMarksUnlessToldOtherwise) {
  const Shell shell;
  shell.write("walled.rle", walled_rle);
  for (const std::string flag : {"", " --marks"}) {
    const Outcome marked = shell.petri("run @walled.rle --gens 5 -o @end.rle --json" + flag);
    EXPECT_EQ(marked.err, "");
    EXPECT_EQ(json_field(marked.out, "population"), "4");
    EXPECT_THAT(shell.read("end.rle"), EndsWith("rule = LifeHistory\n2BF3.2C$2B4.2C.D!\n"));
  }
  const Outcome plain = shell.petri("run @walled.rle --gens 5 --no-marks -o -");
  EXPECT_THAT(plain.out, EndsWith("rule = B3/S23\n2o4b2o$2o4b2o!\n"));
  EXPECT_THAT(plain.err, HasSubstr("boundaries are lost"));
}

TEST(RunCommand, ASavedRunWithBoundariesResumesAsIfItHadNotStopped) {
  const Shell shell;
  shell.write("wall.rle", "x = 10, y = 6, rule = LifeHistory\n.A$2.A$3A3$2.8F!");
  const std::string straight = shell.petri("run @wall.rle --gens 40 -o -").out;
  for (const std::string half : {"@half.rle", "@half.mc", "@half.petri"}) {
    shell.petri("run @wall.rle --gens 2 -o " + half);
    EXPECT_EQ(shell.petri("run " + half + " --gens 38 -o -").out, straight) << half;
  }
}

TEST(RunCommand, ThePackedEngineHoldsMarks) {
  const Shell shell;
  shell.write("walled.rle", walled_rle);
  EXPECT_EQ(shell.petri("run @walled.rle --gens 5 --engine packed -o -").out,
            shell.petri("run @walled.rle --gens 5 --engine byte -o -").out);
  EXPECT_THAT(shell.petri("run @walled.rle --gens 5 --engine packed -o -").out,
              testing::HasSubstr("History"));
}

#ifdef PETRI_HAS_GPU
TEST(RunCommand, AForcedEngineThatCannotHoldMarksIsAnErrorThereAndInTheGame) {
  const Shell shell;
  shell.write("walled.rle", walled_rle);
  const Outcome forced = shell.petri("run @walled.rle --gens 5 --size 40x40 --engine gpu");
  EXPECT_EQ(forced.status, 1);
  EXPECT_THAT(forced.err, testing::ContainsRegex("cannot hold the marks.*--no-marks"));

  const Outcome game = shell.petri("@walled.rle --size 40x40 --engine gpu");
  EXPECT_EQ(game.status, 1);
  EXPECT_THAT(game.err, testing::ContainsRegex("cannot hold the marks.*--rule B3/S23"));
}
#endif

TEST(RunCommand, DroppedMarksDoNotMoveAPatternOrKeepItOffABoard) {
  const Shell shell;
  for (const char* mark : {"D", "F"}) {
    shell.write("marked.rle",
                std::string("x = 9, y = 2, rule = LifeHistory\n2A6.") + mark + "$2A!");
    EXPECT_EQ(cells_from(shell.petri("run @marked.rle --gens 1 --size 6x6 --no-marks -o -")),
              picture("11/11").translated({-1, -1}));
  }
}

TEST(RuleFiles, OneWithAKnownNameIsStillItselfOnceSaved) {
  const Shell shell;
  shell.write("Move.rule", "# This @RULE moves\n" + std::string(drift_rule).replace(6, 5, "Move"));
  shell.petri("run @glider.rle --gens 0 -o @saved.rle --rule @Move.rule");
  EXPECT_EQ(cells_from(shell.petri("run @saved.rle --gens 1 -o -")), picture("001/0001/0111"));
}

TEST(IdentifyCommand, KnowsShipsOnATube) {
  const Shell shell;
  shell.write("ship.rle", "x = 5, y = 4, rule = Life:P0,20\nbo2bo$o$o3bo$4o!");
  EXPECT_EQ(json_field(shell.petri("identify @ship.rle --json").out, "dx"), "-2");
  shell.write("ship.rle", "x = 5, y = 4, rule = Life:P20,0\nbo2bo$o$o3bo$4o!");
  EXPECT_NE(json_field(shell.petri("identify @ship.rle --json").out, "kind"), "\"spaceship\"");
}

}  // namespace
}  // namespace petri
