#include <gmock/gmock.h>

#include <chrono>
#include <filesystem>
#include <thread>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "game/player.h"

namespace petri {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

// Plays with scripts, which have a thread of their own and so must be waited for.
class ScriptPlayer : public Player {
 public:
  using Player::Player;

  Scripts& scripts() { return game().scripts; }

  ScriptPlayer& start(const std::string& lua) {
    scripts().run({file("try.lua", "local g = golly()\n" + lua)});
    return *this;
  }
  ScriptPlayer& until(const std::function<bool()>& is_so) {
    for (finish(); !is_so() && scripts().is_running(); finish())
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    EXPECT_TRUE(is_so()) << messages();
    return *this;
  }
  ScriptPlayer& until_it_says(const std::string& line) {
    return until([&] { return scripts().line().text == line; });
  }
  ScriptPlayer& until_it_asks() {
    return until([&] { return scripts().question() != nullptr; });
  }
  ScriptPlayer& until_it_ends() {
    return until([&] { return !scripts().is_running(); });
  }
  ScriptPlayer& run(const std::string& lua) { return start(lua).until_it_ends(); }

  void add_tab(const std::string& name) {
    keys("Shift+T").game().board().changes.set_info({.name = name});
    finish();
  }
};

const std::string lua_for_ever = "\ng.update() g.show('busy') while true do g.sleep(1) end";

Pattern dots_at(std::initializer_list<CellPoint> cells) {
  PatternBuilder builder;
  for (const CellPoint cell : cells) builder.set(cell, 1);
  return builder.build();
}

TEST(Scripts, EditsAreOneChangeToTheSameBoard) {
  ScriptPlayer player;
  const std::uint64_t id = player.click({0, 0}).game().board().id();
  player.run("for x = 1, 3 do g.setcell(x, 2, 1) g.update() end g.setcell(0, 0, 0)");
  EXPECT_EQ(player.cells(), picture_at({1, 2}, "###"));
  EXPECT_EQ(player.game().board().id(), id);
  EXPECT_EQ(player.wait(6).game().boards.list().size(), 1);
  EXPECT_EQ(player.keys("Ctrl+Z").cells(), picture("#"));
  EXPECT_EQ(player.keys("Ctrl+Shift+Z").cells(), picture_at({1, 2}, "###"));
}

TEST(Scripts, ADrawingThatOneWipesOutOrRunsIsKeptOnce) {
  for (const char* lua : {"g.select(g.getrect()) g.clear(0)", "g.run(9)"}) {
    ScriptPlayer player(plain_and_paused());
    player.add_tab("drawn");
    player.game().board().changes.edit({.added = picture("###")});
    player.run(lua).restart(plain_and_paused());
    EXPECT_THAT(player.kept_cells(), Contains(picture("###"))) << lua;
    EXPECT_FALSE(player.game().board().has_work()) << lua;
  }
}

TEST(Scripts, OneThatChangesNothingLeavesOnlyItsLastLine) {
  ScriptPlayer player(paused_in_window(picture("##/##")));
  const std::uint64_t id = player.game().board().id();
  player.run("g.setcell(9, 9, 1) g.update() g.setcell(9, 9, 0) g.show(g.getpop() .. ' cells')");
  EXPECT_EQ(player.game().board().id(), id);
  EXPECT_FALSE(player.game().workspace.can_undo());
  EXPECT_THAT(player.wait(20).messages(), HasSubstr("4 cells"));
  EXPECT_TRUE(player.keys("Space").game().board().playback.is_playing());
  EXPECT_TRUE(player.run("g.getpop()").game().board().playback.is_playing());
}

TEST(Scripts, AllThatOneDoesToTheTabsIsOneUndo) {
  ScriptPlayer player;
  player.add_tab("doomed");
  player.click({5, 5}).keys("Ctrl+Tab");
  player.click({0, 0});
  player.run(R"(
    g.setlayer(1) g.dellayer()
    g.setname('first') g.setcell(1, 0, 1)
    g.addlayer() g.setname('second') g.setcell(2, 2, 1) g.movelayer(1, 0))");
  EXPECT_THAT(player.tab_names(), ElementsAre("second", "first"));
  EXPECT_EQ(player.cells(), dots_at({{2, 2}}));
  EXPECT_THAT(player.wait(2).kept_cells(), Contains(dots_at({{5, 5}})));

  EXPECT_EQ(player.keys("Ctrl+Tab").click({2, 0}).keys("Ctrl+Z").cells(), picture("##"));
  EXPECT_THAT(player.keys("Ctrl+Z").tab_names(), ElementsAre("Untitled", "doomed"));
  EXPECT_EQ(player.cells(), picture("#"));
  EXPECT_TRUE(player.keys("Ctrl+Z").cells().empty());
  EXPECT_EQ(player.keys("Ctrl+Shift+Z").cells(), picture("#"));
  EXPECT_THAT(player.keys("Ctrl+Shift+Z").tab_names(), ElementsAre("second", "first"));
}

TEST(Scripts, UndoTakesBackAnAddedTabBeforeAnEarlierStroke) {
  ScriptPlayer player;
  player.click({0, 0});
  player.run("g.addlayer() g.setlayer(0)").click({1, 0});
  EXPECT_EQ(player.keys("Ctrl+Z").tab_names().size(), 2);
  EXPECT_EQ(player.keys("Ctrl+Z").tab_names().size(), 1);
  EXPECT_EQ(player.cells(), picture("#"));
  EXPECT_EQ(player.keys("Ctrl+Shift+Z Ctrl+Shift+Z").cells(), picture("##"));
  EXPECT_EQ(player.tab_names().size(), 2);
}

TEST(Scripts, UndoLeavesAnAddedTabThatHasBeenDrawnOnSince) {
  ScriptPlayer player;
  player.run("g.addlayer() g.addlayer() g.setlayer(0)").keys("Ctrl+Tab").click({1, 0});
  EXPECT_EQ(player.keys("Ctrl+Tab Ctrl+Tab Ctrl+Z").tab_names().size(), 2);
  EXPECT_EQ(player.keys("Ctrl+Tab").cells(), dots_at({{1, 0}}));
}

TEST(Scripts, OnlyTheBoardThatWasPausedForOnePlaysOn) {
  ScriptPlayer player(paused_in_window(picture("###")));
  player.add_tab("paused");
  player.keys("Ctrl+Tab Space");
  EXPECT_FALSE(player.run("g.setlayer(1)").game().board().playback.is_meant_to_play());
  EXPECT_TRUE(player.keys("Ctrl+Tab").game().board().playback.is_meant_to_play());
}

TEST(Scripts, OneWaitsForAFileThatIsOpening) {
  ScriptPlayer player;
  player.game().board().files.open(player.file("row.rle", "x = 3, y = 1\n3o!"));
  EXPECT_THAT(player.run("g.show(g.getpop() .. ' cells')").messages(), HasSubstr("3 cells"));
}

TEST(Scripts, ADragThatOutlastsOneEndsWithIt) {
  ScriptPlayer player;
  player.start(lua_for_ever).until_it_says("busy").send(ButtonPressed{Button::Left, {50, 50}});
  player.game().scripts.escape(Escape::LongWork);
  const CellPoint centre = player.until_it_ends().game().board().camera().centre();
  player.send(ButtonReleased{Button::Left, {50, 50}}).send(PointerMoved{{200, 200}});
  EXPECT_EQ(player.game().board().camera().centre(), centre);
}

TEST(Scripts, AnErrorNamesItsLineAndUndoBringsTheBoardBack) {
  ScriptPlayer player(paused_in_window(picture("###")));
  player.run("g.run(1) g.setrule('B36/S23')\nerror('no more')");
  EXPECT_THAT(player.messages(), HasSubstr("try.lua:3: no more"));
  EXPECT_EQ(player.frame().generation, 1);
  EXPECT_EQ(player.keys("Ctrl+Z").cells(), picture("###"));
  EXPECT_EQ(player.frame().rule, Rule());
}

TEST(Scripts, ThePlayerWatchesButCannotInterfereUntilEsc) {
  ScriptPlayer player;
  player.add_tab("other");
  player.start("g.setcell(3, 3, 1) g.select{0, 0, 4, 4}" + lua_for_ever).until([&] {
    return player.game().board().selector.has_selection();
  });
  EXPECT_EQ(player.cells(), dots_at({{3, 3}}));
  player.click({0, 0}).keys("Space Ctrl+Z Ctrl+N Ctrl+Tab ]");
  player.game().workspace.show(0);
  player.game().workspace.close(1);
  EXPECT_THAT(player.messages(), HasSubstr("Esc stops it"));
  const Zoom zoom = player.game().board().camera().zoom();

  player.keys("Esc");
  EXPECT_THAT(player.until_it_ends().messages(), HasSubstr("Stopped try.lua"));
  EXPECT_EQ(player.game().workspace.current_index(), 1);
  EXPECT_EQ(player.cells(), dots_at({{3, 3}}));
  EXPECT_EQ(player.game().board().camera().zoom(), zoom);
}

TEST(Scripts, SelectionViewNameAndStepAreTakenOver) {
  ScriptPlayer player;
  player.run(R"(g.new('made') g.setrule('B3/S23') g.setcell(500, 0, 1) g.select{1, 2, 3, 4}
                g.setpos('500', '-7') g.setmag(3) g.setbase(2) g.setstep(5))");
  const Board& board = player.game().board();
  EXPECT_THAT(player.tab_names(), ElementsAre("made"));
  EXPECT_EQ(board.selector.selection().area(), (CellRect{1, 2, 3, 4}));
  EXPECT_EQ(board.camera().centre(), (CellPoint{500, -7}));
  EXPECT_EQ(board.camera().zoom(), Zoom{8});
  EXPECT_EQ(board.playback.step(), 32);
  EXPECT_TRUE(board.has_work());
}

TEST(Scripts, ABoardThatWasOnlyRunCanBeRewoundAndOneThatWasOpenedIsNoWork) {
  ScriptPlayer player(paused_in_window(picture("###")));
  EXPECT_EQ(player.run("g.run(7)").frame().generation, 7);
  EXPECT_EQ(player.keys("Ctrl+R").cells(), picture("###"));
  player.file("dot.rle", "x = 1, y = 1\no!");
  EXPECT_EQ(player.run("g.open('dot.rle')").frame().population, 1);
  EXPECT_FALSE(player.game().board().has_work());
}

TEST(Scripts, QuittingKeepsWhatOneHasMadeAndUnreadTabsAreLayersToo) {
  ScriptPlayer player(plain_and_paused());
  player.add_tab("drawn");
  player.keys("Space Space").game().board().changes.edit({.added = picture("##/##")});
  player.finish();
  player.start("g.addlayer() g.new('built') g.setcell(1, 1, 1)" + lua_for_ever)
      .until_it_says("busy")
      .restart(plain_and_paused());
  EXPECT_THAT(player.tab_names(), ElementsAre("Untitled", "drawn", "built"));
  EXPECT_EQ(player.cells(), dots_at({{1, 1}}));
  player.run("g.setlayer(1) g.show(g.getpop() .. ' cells')");
  EXPECT_THAT(player.messages(), HasSubstr("4 cells"));
  EXPECT_EQ(player.cells(), picture("##/##"));
}

TEST(Scripts, OneThatListensHearsInputInGollysWords) {
  ScriptPlayer player;
  player.start(R"(
    local heard = {}
    g.getevent() g.show('listening')
    repeat
      local event = g.getevent()
      if event ~= '' then heard[#heard + 1] = event g.doevent(event) else g.sleep(1) end
    until event:find('^file')
    heard[#heard] = g.getxy()
    g.doevent('key n ctrl')
    g.setclipstr(table.concat(heard, ';')))");
  player.until_it_says("listening").keys("Shift+Space Enter").click({3, -2});
  player.send(WheelTurned{1, {20, 30}}).game().take_drop(player.file("a.rle", "o!"));
  EXPECT_THAT(player.until_it_ends().host.clipboard,
              testing::StartsWith("key space shift;kup space;key return none;kup return;"
                                  "click 3 -2 left none;mup left;zoomin 20 30;"));
  EXPECT_GT(player.game().board().camera().zoom().pixels, 10);
  EXPECT_FALSE(player.game().workspace.can_undo());
}

TEST(Scripts, ClosingAQuestionCancelsItAndEscStopsTheScript) {
  ScriptPlayer player;
  player.start("g.show(g.query('Well?', '')) while true do g.opendialog() end").until_it_asks();
  player.host.close_front_panel();
  player.until_it_says("Cancel").until_it_asks().keys("Esc");
  EXPECT_TRUE(player.until_it_ends().host.panels.empty());
}

TEST(Scripts, ADroppedOneAsksFirst) {
  ScriptPlayer player;
  player.game().take_drop(player.file("dot.lua", "golly().setcell(0, 0, 1)"));
  player.game().take_drop(player.file("far.rle", "#CXRLE Pos=1,0\nx = 1, y = 1\no!"));
  player.finish();
  player.wait(0.1);
  EXPECT_FALSE(player.scripts().is_running());
  ASSERT_TRUE(player.game().messages.question());
  player.game().messages.answer(0);
  EXPECT_EQ(player.until_it_ends().cells(), picture("##"));
}

TEST(Scripts, ThePlayersOwnAreOfferedBeforePetris) {
  ScriptPlayer player;
  std::filesystem::create_directories(as_path(player.folder / "data/scripts"));
  player.file("data/scripts/mine.lua", "-- Does a thing\n-- well.\n\nreturn");
  const std::vector<Script> offered = player.scripts().list();
  ASSERT_EQ(offered.size(), 4);
  EXPECT_EQ(offered[0].name(), "mine.lua");
  EXPECT_EQ(offered[0].purpose, "Does a thing well.");
}

}  // namespace
}  // namespace petri
