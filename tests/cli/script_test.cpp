#include <filesystem>

#include "cli/shell.h"

namespace petri {
namespace {

using testing::HasSubstr;

class ScriptSubcommand : public testing::Test {
 protected:
  Outcome script(const std::string& text, const std::string& flags) const {
    shell_.write("own.lua", "local g = golly() " + text);
    return shell_.petri("script @own.lua " + flags);
  }

  Shell shell_;
};

TEST_F(ScriptSubcommand, ReportsTheLastBoardAndTheMessages) {
  const Outcome outcome = script(
      "g.run(4) g.show('\"a\"') g.note('b\\nc') g.duplicate() g.clear(1) g.setgen('+1') "
      "g.exit('d')",
      "@glider.rle --select -1,3,9,1 --json -o @out.rle");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out,
              testing::StartsWith(R"({"generation": 5, "population": 3, "rule": "B3/S23")"));
  EXPECT_THAT(outcome.out, testing::EndsWith(R"("messages": ["\"a\"", "b\u000ac", "d"]})"
                                             "\n"));
  EXPECT_EQ(shell_.read("out.rle"), "#CXRLE Pos=1,3 Gen=5\nx = 3, y = 1, rule = B3/S23\n3o!\n");
}

TEST_F(ScriptSubcommand, AnswersAreTakenInTurnAndAsTyped) {
  const Outcome outcome = script(
      "print(g.getstring(''), g.getstring(''), g.getstring(''), g.query('', ''), g.getclipstr())",
      "--answer [a,b] --answer  --answer -5 --answer no --answer o! --answer spare");
  EXPECT_THAT(outcome.out, testing::StartsWith("[a,b]  -5 No o!\ngeneration"));
  EXPECT_THAT(outcome.err, HasSubstr("no use for --answer 'spare'"));
}

TEST_F(ScriptSubcommand, AnAnswerCanBeAClick) {
  shell_.write("own.lua", "local g = golly() print(g.getevent(), g.getxy(), g.getevent() == '')");
  testing::internal::CaptureStdout();
  run_program({"script", shell_.path("own.lua"), "--answer", "click 3 -4 left none"}, {});
  EXPECT_THAT(testing::internal::GetCapturedStdout(),
              testing::StartsWith("click 3 -4 left none 3 -4 true\n"));
}

TEST_F(ScriptSubcommand, AFailureSavesNothing) {
  const Outcome outcome =
      script("g.new('')\ng.getstring('How far?')", "@glider.rle -o @glider.rle");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(
      outcome.err,
      "petri: own.lua:2: g.getstring: the script asks 'How far?'; give the answer with --answer\n");
  EXPECT_EQ(shell_.read("glider.rle"), glider_rle);
}

TEST_F(ScriptSubcommand, WritesOnlyWhereItIsAllowed) {
  EXPECT_EQ(script("g.store({0, 0}, 'dot.rle')", "--json").status, 1);
  EXPECT_FALSE(std::filesystem::exists(as_path(shell_.path("dot.rle"))));
  EXPECT_EQ(script("g.store({0, 0}, 'dot.rle')", "--allow @.").status, 0);
  EXPECT_THAT(shell_.read("dot.rle"), HasSubstr("o!"));
}

TEST_F(ScriptSubcommand, PetrisOwnScriptsNeedOnlyTheirNames) {
  EXPECT_EQ(
      json_field(shell_.petri("script kaleidoscope.lua @glider.rle --json").out, "population"),
      "20");
}

TEST_F(ScriptSubcommand, ItAndARunUnderAChosenRuleSeeWhatWasDrawnOnAnAutosave) {
  shell_.write("kept.petri",
               read_file(PETRI_ROOT "/tests/storage/fixtures/snapshot-1/autosave.petri", 1 << 20));
  const Outcome as_saved = shell_.petri("run @kept.petri --gens 0 -o -");
  const Outcome with_rule = shell_.petri("run @kept.petri --gens 0 -o - --rule B36/S23");
  EXPECT_EQ(with_rule.out, std::string(as_saved.out).insert(as_saved.out.find("/S23"), "6"));
  EXPECT_EQ(with_rule.err, "");
  EXPECT_EQ(script("g.open('kept.petri')", "-o -").out, as_saved.out);
}

TEST_F(ScriptSubcommand, BadUsageIsNamed) {
  for (const auto& [flags, cause] : {std::pair("--select 1,2,0,4", "X,Y,W,H"),
                                     {"--allow @absent", "is not a folder"},
                                     {"@glider.rle @glider.rle", "one pattern"},
                                     {"-o x.gif", "GIF"},
                                     {"-o - --json", "standard output"}}) {
    const Outcome outcome = script("", flags);
    EXPECT_EQ(outcome.status, 2) << flags;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_THAT(shell_.petri("script @absent.lua").err, HasSubstr("absent.lua"));
}

}  // namespace
}  // namespace petri
