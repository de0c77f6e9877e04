#include <cstdlib>
#include <filesystem>

#include "scripting/script_bench.h"

namespace petri {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class Sandbox : public ScriptBench {
 protected:
  Sandbox() { write_file(secret, "x = 1, y = 1\no!"); }

  std::string secret = folder / "other/secret.lua";
};

TEST_F(Sandbox, NoWayOfReadingLeavesTheAllowedFolders) {
  write_file(folder / "own/.key", "hidden");
  for (const char* attempt :
       {"assert(io.open(other .. 'secret.lua'))", "assert(io.open('../other/secret.lua'))",
        "io.lines(other .. 'secret.lua')", "io.input(other .. 'secret.lua')",
        "dofile(other .. 'secret.lua')", "assert(loadfile(other .. 'secret.lua'))",
        "g.load(other .. 'secret.lua')", "g.open(other .. 'secret.lua')", "g.getfiles(other)",
        "g.setdir('rules', other)", "g.setdir('files', other) g.getfiles(g.getdir('files'))",
        "assert(io.open('.key'))", "assert(io.open('../own-too/x'))"}) {
    EXPECT_THAT(run(attempt), HasSubstr("a script may read only")) << attempt;
  }
  EXPECT_THAT(run("assert(io.open('test.lua\\0'))"), HasSubstr("is not the name of a file"));
  EXPECT_EQ(run("print(io.open('test.lua'):read(5), os.getenv('PATH'))"), "local nil");
}

TEST_F(Sandbox, NoWayOfWritingLeavesThem) {
  for (const char* attempt :
       {"io.open(other .. 'secret.lua', 'w')", "io.open('test.lua', 'r+')", "io.open('new', 'a')",
        "io.output(other .. 'secret.lua')", "os.remove(other .. 'secret.lua')",
        "os.rename(other .. 'secret.lua', g.getdir('temp') .. 'x')",
        "os.rename(os.tmpname(), other .. 'secret.lua')", "g.save(other .. 'secret.lua', 'rle')",
        "g.store({0, 0}, other .. 'secret.lua')",
        "io.open(g.getdir('data') .. '../rules/Life.rule', 'w')"}) {
    EXPECT_THAT(run(attempt), HasSubstr("a script may write only")) << attempt;
  }
  EXPECT_EQ(read_file(secret, 100), "x = 1, y = 1\no!");
}

TEST_F(Sandbox, ALinkLeadsNoFurther) {
  make_folders(folder / "data/script-data");
  std::error_code failure;
  std::filesystem::create_symlink(as_path(secret), as_path(folder / "own/link"), failure);
  if (failure) GTEST_SKIP() << "there are no links here";
  std::filesystem::create_symlink(as_path(folder / "other/new"),
                                  as_path(folder / "data/script-data/link"));
  // A download can pass itself off as a copy of Golly.
  make_folders(folder / "own/Scripts/Lua/gplus");
  write_file(folder / "own/Scripts/Lua/gplus/init.lua", "");
  std::filesystem::create_directory_symlink(as_path(folder / "other"),
                                            as_path(folder / "own/Patterns"));
  EXPECT_THAT(run("assert(io.open('link'))"), HasSubstr("may read only"));
  EXPECT_THAT(run("io.open(g.getdir('data') .. 'link', 'w')"), HasSubstr("may write only"));
}

TEST_F(Sandbox, WhatThePlayerPicksOrAllowsIsOpenAsFarAsThatGoes) {
  host->answers = {secret};
  EXPECT_THAT(run("local path = g.opendialog() g.load(path) io.open(path, 'w')"),
              HasSubstr("may write only"));
  host->answers = {folder / "other/picked.txt"};
  run("io.open(g.savedialog(), 'w'):write('left open')");
  EXPECT_EQ(read_file(folder / "other/picked.txt", 100), "left open");
  request.allowed_folders = {folder / "other"};
  EXPECT_EQ(run("print(os.remove(other .. 'picked.txt'), table.unpack(g.getfiles(other)))"),
            "true secret.lua");
}

TEST_F(Sandbox, TheTemporaryFolderGoesWithTheScript) {
  const std::string path = run("local path = os.tmpname() assert(io.open(path, 'w')) print(path)");
  EXPECT_THAT(path, HasSubstr("petri-script-"));
  EXPECT_FALSE(std::filesystem::exists(as_path(path).parent_path()));
}

TEST_F(Sandbox, NoProgramOrCompiledCodeCanBeRun) {
  for (const char* attempt : {"os.execute('exit')", "io.popen('exit')", "package.loadlib('m', 'x')",
                              "require('os').execute('exit')", "package.loaded.io.popen('exit')"})
    EXPECT_THAT(run(attempt), HasSubstr("cannot start programs or load native code")) << attempt;
  EXPECT_THAT(run("assert(load(string.dump(function() end), 'x', 'b'))"),
              HasSubstr("binary chunk"));
  EXPECT_THAT(run(R"(local path = os.tmpname()
                     io.open(path, "wb"):write(string.dump(function() end)):close() dofile(path))"),
              HasSubstr("compiled Lua"));
  EXPECT_EQ(
      run("print(debug.getupvalue, require('debug').getregistry, debug.getinfo(1, 'fl').func, "
          "getmetatable(io.open('test.lua')))"),
      "nil nil nil false");
  EXPECT_THAT(run("setmetatable({}, {__gc = print})"), HasSubstr("__gc"));
}

TEST_F(Sandbox, MemoryHasItsLimit) {
  EXPECT_THAT(run("\nlocal text = ('x'):rep(1100 << 20)"),
              AllOf(StartsWith("test.lua:2: out of memory"), HasSubstr("1.0 GiB")));
  EXPECT_THAT(run("g.select{0, 0, 6000, 6000} g.randfill(100) g.getcells(g.getrect())"),
              AllOf(StartsWith("test.lua:1: g.getcells"), HasSubstr("1.0 GiB")));
}

using Stopping = ScriptBench;

TEST_F(Stopping, EndsAnyLoop) {
  for (const char* loop :
       {"while true do end", "while true do pcall(function() while true do end end) end",
        "coroutine.wrap(function() print() while true do end end)()",
        "while true do pcall(g.run, 1) g.continue('') end", "g.sleep(1e9)",
        "g.setrule('B2/S:T999,999') g.putcells{0, 0, 1, 0, 5, 9, 5, 8} g.run(1e15)"})
    EXPECT_TRUE(stops(std::string("print() ") + loop)) << loop;
}

TEST_F(Stopping, LetsAScriptTidyUp) {
  EXPECT_TRUE(stops(R"(local _, why = pcall(function() print() while true do g.getevent() end end)
                       g.continue(why) g.setcell(0, 0, 1))"));
  EXPECT_EQ(host->world.cells.population(), 1);
}

using StoppingDeathTest = ScriptBench;

// In a process of its own, since that thread never ends.
TEST_F(StoppingDeathTest, GivesUpAScriptThatCannotHear) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto give_up = [&] {
    const bool has_ended = stops("print() table.move({}, 1, math.maxinteger - 1, 2)");
    std::filesystem::remove_all(as_path(folder.path()));
    std::_Exit(has_ended ? 1 : 7);
  };
  EXPECT_EXIT(give_up(), testing::ExitedWithCode(7), "");
}

}  // namespace
}  // namespace petri
