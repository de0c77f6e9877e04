#include "base/os/shared_data.h"
#include "life/pattern_builder.h"
#include "scripting/script_bench.h"
#include "scripting/shipped_scripts.h"

namespace petri {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using ScriptCommands = ScriptBench;

TEST_F(ScriptCommands, GiveWhatGollyGives) {
  request.path = PETRI_ROOT "/tests/scripting/commands.lua";
  EXPECT_EQ(run(), "");
  EXPECT_EQ(read_file(folder / "data/script-data/commands.txt", 1 << 20),
            read_file(PETRI_ROOT "/tests/scripting/commands.txt", 1 << 20));
}

TEST_F(ScriptCommands, LookingChangesNothing) {
  host->first.board.world.cells = picture("111");
  EXPECT_EQ(run("g.setcell(0, 0, 1) g.select{0, 0, 2, 1} g.copy() g.show(g.getpop())"), "3");
  EXPECT_FALSE(host->is_changed);
}

TEST_F(ScriptCommands, StepsThatWerePutOffAreMadeEvenAfterAnError) {
  host->first.board.world.cells = picture("010/001/111");
  EXPECT_EQ(run("for _ = 1, 8 do g.run(1) end\nerror('late')"), "test.lua:2: late");
  EXPECT_EQ(host->world.generation, 8);
  EXPECT_EQ(host->world.cells, picture("010/001/111").translated({2, 2}));
}

TEST_F(ScriptCommands, ScatteredCellsAreReadBackBeforeAndAfterAStep) {
  EXPECT_EQ(run(R"(
    local function count()
      local found = 0
      for at = -600, 600 do found = found + g.getcell(at * 100, 7) + g.getcell(at * 100, 900) end
      return found
    end
    for at = -300, 300 do g.putcells({0, -1, 0, 0, 0, 1}, at * 100, 7) end
    local before = count()
    g.run(1)
    local after = count()
    g.setcell(60000, 900, 1)
    print(before, after, g.getrect()[4], count()))"),
            "601 601 894 602");
}

TEST_F(ScriptCommands, ResetReachesWhereTheBoardBeganBeforeTheScript) {
  host->first = {{World{.generation = 5, .cells = picture("1/1/1")}},
                 World{.cells = picture("111")}};
  run("g.run(2) g.reset()");
  EXPECT_EQ(host->world, host->first.start);
}

TEST_F(ScriptCommands, AHashDependsOnTheCellsAndNotOnTheirPlace) {
  EXPECT_EQ(run(R"(
    local function hash(text, x) g.new("") g.putcells(g.parse(text), x, -x) return g.hash(g.getrect()) end
    print(hash("2o$obo!", 0) == hash("2o$obo!", 62), hash("2o$obo!", 0) == hash("obo$2o!", 0)))"),
            "true false");
}

TEST_F(ScriptCommands, TheClipboardKeepsTheBorderOfAnotherProgramsPattern) {
  host->clipboard = "x = 5, y = 3, rule = B3/S23\r\n$2bo!\r\n";
  EXPECT_EQ(run("local w, h, cells = g.getclip() print(w, h, table.unpack(cells))"), "5 3 2 1");
}

TEST_F(ScriptCommands, RandomFillKeepsToTheSelectionAndUsesEveryState) {
  EXPECT_EQ(run("g.setrule('345/2/4') g.select{3, 4, 20, 10} g.randfill(100) print(g.getpop())"),
            "200");
  EXPECT_EQ(host->world.cells.bounds(), (CellRect{3, 4, 20, 10}));
  EXPECT_EQ(host->world.cells.max_state(), 3);
}

TEST_F(ScriptCommands, ARuleThatItWritesCanBeUsed) {
  EXPECT_EQ(run(R"(
    local file = io.open(g.getdir("rules") .. "Mine.rule", "w")
    file:write("@RULE Mine\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n")
    file:close()
    g.setrule("Mine") g.setcell(0, 0, 1) g.run(1) print(g.getalgo(), g.getcell(0, 0)))"),
            "RuleLoader 2");
}

TEST_F(ScriptCommands, OnlyAFileThatScriptsCannotReplaceBecomesTheBoardsOwn) {
  write_file(folder / "own/line.rle", "x = 3, y = 1\n3o!");
  run("g.open('line.rle')");
  EXPECT_THAT(host->path, testing::EndsWith("line.rle"));
  run("g.setcell(0, 0, 1) g.save(g.getdir('data') .. 'dot.rle', 'rle')");
  EXPECT_EQ(host->path, "");
}

TEST_F(ScriptCommands, AScriptThatIsOpenedHasItsOwnGlobalsAndFolder) {
  make_folders(folder / "own/inner");
  write_file(folder / "own/inner/part.lua", "return 4");
  write_file(folder / "own/inner/inner.lua", "shared = 2 golly().setcell(require 'part', 0, 1)");
  EXPECT_EQ(run("shared = 1 g.open('inner/inner.lua') print(shared, g.getrect()[1])"), "1 4");
  EXPECT_THAT(run("g.open('test.lua')"), HasSubstr("only 8 deep"));
}

TEST_F(ScriptCommands, RequireFollowsPackagePath) {
  make_folders(folder / "own/lib");
  write_file(folder / "own/lib/part.lua", "return 4");
  EXPECT_EQ(run("package.path = package.path .. ';./lib/?.lua' print((require 'part'))"), "4");
}

TEST_F(ScriptCommands, WhatPetriLacksIsRefusedByName) {
  for (const std::string name : {"overlay", "ovtable", "sound", "geturl"})
    EXPECT_THAT(run("\ng." + name + "('x')"), testing::StartsWith("test.lua:2: g." + name + ": "));
}

using ScriptErrors = ScriptBench;

TEST_F(ScriptErrors, GiveTheFileAndLine) {
  write_file(folder / "own/part.lua", "\n\nreturn function() local x = nil + 1 end");
  EXPECT_THAT(run("\nif then"), testing::StartsWith("test.lua:2: unexpected symbol"));
  EXPECT_EQ(run("\ng.setcell(0, 'a', 1)"),
            "test.lua:2: g.setcell: argument 2 must be a whole number, not 'a'");
  EXPECT_EQ(run("\n\nerror('bare', 0)"), "test.lua:3: bare");
  EXPECT_EQ(run("\nerror({})"), "test.lua:2: the script raised an error that is no text");
  EXPECT_THAT(run("\nrequire('part')()"), testing::StartsWith("test.lua:2: part.lua:3: attempt"));
  EXPECT_THAT(run("\nrequire 'absent'"),
              testing::StartsWith("test.lua:2: require: there is no absent.lua"));
  EXPECT_THAT(run("g.putcells{0, 0, 1, 0.5}"), HasSubstr("item 4 of argument 1"));
}

TEST_F(ScriptErrors, OneThatIsCaughtAndHandedOnStillFails) {
  EXPECT_EQ(run("local _, e = xpcall(error, debug.traceback, 'x.lua:9: no') g.continue(e) "
                "g.setcell(0, 0, 1)"),
            "x.lua:9: no");
  EXPECT_EQ(host->world.cells.population(), 1);
}

TEST_F(ScriptErrors, OneInAStepNamesTheScriptEvenIfThatWasPutOff) {
  const std::string glider = "g.putcells(g.parse('bo$2bo$3o!'), (1 << 62) - 99, 0)\n";
  EXPECT_THAT(run(glider + "g.run(900)"), testing::StartsWith("test.lua:2: g.run: "));
  EXPECT_THAT(run(glider + "for _ = 1, 900 do g.run(1) end"),
              testing::StartsWith("test.lua, at its end: "));
}

TEST_F(ScriptErrors, ExitIsNoneAndPcallDoesNotUndoIt) {
  EXPECT_EQ(run("pcall(g.exit, 'enough') g.setcell(0, 0, 1)"), "enough");
  EXPECT_EQ(host->ending.kind, ScriptEnding::Kind::Finished);
  EXPECT_FALSE(host->is_changed);
}

TEST_F(ScriptErrors, AScriptIsReadAsEditorsSaveIt) {
  write_file(request.path, "\xEF\xBB\xBF#!/usr/bin/lua\r\nprint('caf\xC3\xA9')\r\n");
  EXPECT_EQ(run(), "café");
  write_file(request.path, std::string("\xFF\xFEp\0r\0i\0n\0t\0(\0007\0)\0", 18));
  EXPECT_EQ(run(), "7");
}

using Questions = ScriptBench;

TEST_F(Questions, AnswersReachTheScriptAndCancelEndsIt) {
  host->answers = {"12", "B"};
  EXPECT_EQ(
      run(R"(print(g.getstring("How\27[2J many?\nSay", "3", "Title"), g.query("", "", "A", "B"),
                         g.query("", ""), g.savechanges("", ""), g.savedialog() == "")
                   g.getstring("More?") print("not reached"))"),
      "12 B Cancel cancel true");
  EXPECT_EQ(host->asked[0].text, "How [2J many?\nSay");
  EXPECT_EQ(host->asked[0].initial, "3");
  EXPECT_THAT(host->asked[1].choices, ElementsAre("A", "B"));
  EXPECT_EQ(host->ending.kind, ScriptEnding::Kind::Stopped);
}

TEST_F(Questions, WhatIsPrintedIsShownByLine) {
  run("io.write('a', 1) io.write('\\nb\\n') print(nil, 2) io.stdout:write('end') g.exit()");
  EXPECT_THAT(host->said, ElementsAre("a1", "b", "nil 2", "end"));
}

class ShippedScripts : public ScriptBench {
 protected:
  std::string run_shipped(std::string_view name, std::string_view cells) {
    host->first.board.world.cells = picture(cells);
    request.path = name;
    for (const ShippedScript& script : shipped_scripts()) {
      if (script.name == name) request.text = script.text;
    }
    return run();
  }
};

TEST_F(ShippedScripts, LifeSpanKnowsTheRPentominoAndDiehard) {
  EXPECT_EQ(run_shipped("life-span.lua", "011/110/010"),
            "It settles at generation 1103, with 116 cells.");
  EXPECT_EQ(run_shipped("life-span.lua", "00000010/11/01000111"), "It dies after 130 generations.");
}

TEST_F(ShippedScripts, KaleidoscopeMirrorsBothWays) {
  run_shipped("kaleidoscope.lua", "11/10");
  EXPECT_EQ(host->world.cells, picture("1111/1001/1001/1111"));
}

TEST_F(ShippedScripts, PhasesLaysOutABlinker) {
  host->answers = {"2"};
  run_shipped("phases.lua", "000/111");
  EXPECT_EQ(host->world.cells, picture("000000001/111000001/000000001"));
}

using GollysScripts = ScriptBench;

// The populations are those that Golly gives.
TEST_F(GollysScripts, BuildWhatTheyBuildInGolly) {
  const std::string scripts = find_shared_data("golly/Scripts/Lua");
  if (scripts.empty()) GTEST_SKIP() << "Golly is not installed";
  for (const auto& [name, population] : {std::pair("bricklayer", 968), {"gun-demo", 2418}}) {
    // From another folder, so that gplus must be looked for.
    write_file(request.path, read_file(scripts + "/" + name + ".lua", 1 << 20));
    EXPECT_EQ(run(), "");
    EXPECT_EQ(host->world.cells.population(), population) << name;
  }
}

}  // namespace
}  // namespace petri
