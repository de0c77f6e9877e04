#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <thread>

#include "base/os/files.h"
#include "formats/pattern_file.h"
#include "render/theme.h"
#include "storage/kept_boards.h"
#include "support/printing.h"
#include "support/reference.h"
#include "window/desktop.h"

namespace petri {
namespace {

using testing::HasSubstr;

const Theme& first_theme() {
  return themes().front();
}

// An 800x600 window with cells of 10 pixels, so that the cell at 0,0 starts at 400,300.
class RealWindow : public testing::Test {
 protected:
  explicit RealWindow(const Desktop::Options& options = {}) : desktop_(options) {}

  void start(const std::string& flags, const std::string& variables = "") {
    game_.emplace(
        desktop_.command(variables +
                         " '" PETRI_PROGRAM
                         "' --window 800x600 --cell-size 10 --output out.rle --stats stats.json " +
                         flags));
    window_ = desktop_.xdotool(fmt::format("search --sync --onlyvisible --pid {}", game_->id()));
    desktop_.xdotool("windowactivate --sync " + window_);
    const std::string place =
        desktop_.xdotool("mousemove --window " + window_ + " 0 0 getmouselocation");
    ASSERT_EQ(std::sscanf(place.c_str(), "x:%d y:%d", &left_, &top_), 2);
    ASSERT_TRUE(shows(400, 8, first_theme().panel_border));
  }

  std::string move_to(CellPoint cell) const {
    return fmt::format(" mousemove -- {} {} ", left_ + 404 + 10 * cell.x, top_ + 304 + 10 * cell.y);
  }
  bool shows(int x, int y, Colour colour) const {
    return eventually([&] { return desktop_.pixel(left_ + x, top_ + y) == colour.pixel(); });
  }
  bool shows(CellPoint cell, Colour colour) const {
    return shows(static_cast<int>(404 + 10 * cell.x), static_cast<int>(304 + 10 * cell.y), colour);
  }

  // Draws four cells, and does something where the window cannot hear of it.
  bool lose_the_focus_amid_a_stroke(const std::string& meanwhile) {
    desktop_.xdotool("key c" + move_to({0, 0}) + "mousedown 1" + move_to({3, 0}));
    if (!shows({3, 0}, first_theme().overlay)) return false;
    desktop_.xdotool("windowminimize --sync " + window_);
    desktop_.xdotool(meanwhile + " windowactivate --sync " + window_);
    return shows({3, 0}, first_theme().plain);
  }

  World saved_board() {
    EXPECT_EQ(game_->wait(), 0);
    return load_pattern(desktop_.folder() / "out.rle").world;
  }
  World quit() {
    desktop_.xdotool("key ctrl+q");
    return saved_board();
  }
  std::string stats() const { return read_file(desktop_.folder() / "stats.json", 4096); }

  Desktop desktop_;
  std::optional<Child> game_;
  std::string window_;
  int left_ = 0;
  int top_ = 0;
};

TEST_F(RealWindow, TheTitleNamesThePattern) {
  write_file(desktop_.folder() / "named.rle", "#N Glücks\x1brad\nx = 3, y = 1\n3o!\n");
  start("named.rle --paused");
  EXPECT_EQ(desktop_.xdotool("search --sync --name '^Gl.+cks rad - Petri$'"), window_);
  EXPECT_EQ(desktop_.xdotool("getwindowname " + window_), "Glücks rad - Petri");
}

TEST_F(RealWindow, ALinkOnTheCommandLineOpensItsBoard) {
  start("'https://host/#v=1&paused=1&rule=B36/S23:T30,20&seed=7&soup=0.37&end'");
  const Topology torus = Topology::torus({30, 20});
  EXPECT_EQ(quit(),
            (World{Rule::parse("HighLife"), torus, 0, Soup(0.37, 7).pattern(torus.rect())}));
}

TEST_F(RealWindow, ALinkThatIsCutOrComesWithAnotherBoardOpensNoWindow) {
  const std::string link = "'https://host/#rule=Life:T30,20&seed=7&soup=0.";
  for (const auto& [words, cause] : {std::pair{link + "'", "cut short"},
                                     {link + "37' --size 9x9", "brings its own board"},
                                     {"a.rle " + link + "37'", "brings its own board"}}) {
    EXPECT_GT(Child(desktop_.command("'" PETRI_PROGRAM "' " + words + " 2>errors")).wait(), 0);
    EXPECT_THAT(read_file(desktop_.folder() / "errors", 4096), HasSubstr(cause)) << words;
  }
}

TEST_F(RealWindow, WhenTheDisplayGoesAwayAllIsStillWritten) {
  start("--random 0 --paused");
  desktop_.xdotool("key c" + move_to({0, 0}) + "mousedown 1" + move_to({2, 0}) + "mouseup 1");
  ASSERT_TRUE(shows({2, 0}, first_theme().plain));
  desktop_.end_server();

  EXPECT_EQ(game_->wait(), 1);
  EXPECT_EQ(load_pattern(desktop_.folder() / "out.rle").world.cells.population(), 3);
  EXPECT_THAT(stats(), HasSubstr("\"population\": 3"));
  const std::vector<KeptBoard> autosaves = kept_boards(desktop_.folder() / "state/petri");
  ASSERT_EQ(autosaves.size(), 1);
  EXPECT_EQ(read_autosave(autosaves[0].path).world.cells.in_memory().population(), 3);
}

TEST_F(RealWindow, ItGoesOnWhenAnotherProgramsWindowHasGone) {
  start("--random 0 --paused");
  desktop_.xdotool("key c" + move_to({0, 0}) + "click 1");
  ASSERT_TRUE(shows({0, 0}, first_theme().plain));
  desktop_.xdotool("key ctrl+a ctrl+c");
  const std::string paste = "xclip -o -selection clipboard >pasted 2>&1";
  const auto can_paste = [&] { return Child(desktop_.command(paste)).wait() == 0; };
  ASSERT_TRUE(eventually(can_paste));

  // This one asks for the cells, and has left by the time that the game answers.
  game_->send(SIGSTOP);
  Child(desktop_.command("timeout 1 " + paste)).wait();
  game_->send(SIGCONT);

  EXPECT_TRUE(can_paste());
  EXPECT_EQ(quit().cells.population(), 1);
}

TEST_F(RealWindow, TabsAreMadeSwitchedClosedAndReopenedByKeysAndClicks) {
  start("--random 0 --paused");
  const auto click = [&](int x, int button) {
    desktop_.xdotool(fmt::format("mousemove {} {} click {}", left_ + x, top_ + 17, button));
  };
  const auto shows_only = [&](CellPoint cell, CellPoint other) {
    return shows(cell, first_theme().plain) && shows(other, first_theme().background);
  };
  const CellPoint first{-5, 0};
  const CellPoint second{5, 0};
  desktop_.xdotool("key c" + move_to(first) + "click 1");
  ASSERT_TRUE(shows_only(first, second));
  desktop_.xdotool("key shift+t");
  ASSERT_TRUE(shows(first, first_theme().background));
  desktop_.xdotool(move_to(second) + "click 1");
  ASSERT_TRUE(shows_only(second, first));

  desktop_.xdotool("key ctrl+Tab");
  ASSERT_TRUE(shows_only(first, second));
  desktop_.xdotool("key ctrl+shift+Tab");
  ASSERT_TRUE(shows_only(second, first));
  click(60, 1);
  ASSERT_TRUE(shows_only(first, second));
  click(60, 2);
  ASSERT_TRUE(shows_only(second, first));
  desktop_.xdotool("key ctrl+shift+t");
  ASSERT_TRUE(shows_only(first, second));
  desktop_.xdotool("key ctrl+w");
  ASSERT_TRUE(shows_only(second, first));
  EXPECT_EQ(quit().cells.bounds(), (CellRect{5, 0, 1, 1}));
}

TEST_F(RealWindow, AStrokeIsOnTheOverlayUntilItsReleaseAndEscDiscardsIt) {
  start("--random 0 --paused");
  desktop_.xdotool("key c" + move_to({-5, 2}) + "mousedown 1" + move_to({4, 2}));
  EXPECT_TRUE(shows({0, 2}, first_theme().overlay));
  desktop_.xdotool("mouseup 1");
  EXPECT_TRUE(shows({0, 2}, first_theme().plain));

  desktop_.xdotool(move_to({-5, 6}) + "mousedown 1" + move_to({4, 6}));
  EXPECT_TRUE(shows({0, 6}, first_theme().overlay));
  desktop_.xdotool("key Escape mouseup 1");
  EXPECT_TRUE(shows({0, 6}, first_theme().background));

  const World board = quit();
  EXPECT_EQ(board.topology, Topology::torus({80, 60}));
  EXPECT_EQ(board.cells.bounds(), (CellRect{-5, 2, 10, 1}));
  EXPECT_EQ(board.cells.population(), 10);
}

TEST_F(RealWindow, AReleaseOutsideTheWindowMergesAndTheToolbarNeverDraws) {
  start("--random 0 --paused");
  desktop_.xdotool(move_to({30, 0}) + "mousedown 1" + move_to({45, 0}) + "mouseup 1");
  // From the card's margin, where there is no button.
  desktop_.xdotool(fmt::format("mousemove {} {} mousedown 1", left_ + 400, top_ + 10) +
                   move_to({0, -10}) + "mouseup 1");
  const World board = quit();
  EXPECT_EQ(board.cells.bounds(), (CellRect{30, 0, 10, 1}));
}

// A second click would erase the pencil's cell.
TEST_F(RealWindow, AnInstantClickCountsOnce) {
  constexpr int clicks = 8;
  start("--random 0 --paused");
  for (int x = 0; x < clicks; ++x) desktop_.xdotool(move_to({2 * x, 0}) + "click 1");
  EXPECT_EQ(quit().cells.population(), clicks);
}

TEST_F(RealWindow, LosingTheFocusInMidDragLeavesNoButtonStuck) {
  start("--random 0 --paused");
  ASSERT_TRUE(lose_the_focus_amid_a_stroke(move_to({0, 5}) + "mouseup 1"));
  desktop_.xdotool("click 1");
  EXPECT_TRUE(shows({0, 5}, first_theme().plain));
  EXPECT_EQ(quit().cells.population(), 5);
}

TEST_F(RealWindow, AfterLosingTheFocusInMidDragTheNextDragDraws) {
  start("--random 0 --paused");
  ASSERT_TRUE(lose_the_focus_amid_a_stroke("mousemove 1 1 mouseup 1"));
  desktop_.xdotool(move_to({0, 5}) + "mousedown 1");
  ASSERT_TRUE(shows({0, 5}, first_theme().overlay));
  desktop_.xdotool(move_to({2, 5}) + "mouseup 1");
  EXPECT_EQ(quit().cells.population(), 7);
}

TEST_F(RealWindow, AButtonThatIsStillHeldWhenTheFocusReturnsIsNoNewPress) {
  start("--random 0 --paused");
  ASSERT_TRUE(lose_the_focus_amid_a_stroke(""));
  desktop_.xdotool("mouseup 1");
  EXPECT_EQ(quit().cells.population(), 4);
}

TEST_F(RealWindow, TheKeyboardAlonePlays) {
  start("--random 0 --paused");
  desktop_.xdotool(move_to({0, 0}));
  desktop_.xdotool("key c Right keydown Return key Right Right keyup Return key period");
  ASSERT_TRUE(shows({1, -1}, first_theme().plain));
  const World board = quit();
  EXPECT_EQ(board.generation, 1);
  EXPECT_EQ(board.cells.bounds(), (CellRect{1, -1, 1, 3}));
}

TEST_F(RealWindow, FullscreenRefitsTheBoardAndHidesTheControlsAtRest) {
  start("--random 0 --paused");
  desktop_.xdotool("key F11");
  left_ = top_ = 0;
  EXPECT_TRUE(shows(4, Desktop::height - 8, first_theme().background));
  desktop_.xdotool("key F1");
  EXPECT_TRUE(shows(2, Desktop::height - 26, first_theme().panel_border));
  EXPECT_EQ(quit().topology.size, (CellSize{102, 76}));
}

TEST_F(RealWindow, FullscreenEndsAStrokeWhereItWas) {
  start("--random 0 --paused --size 80x60");
  desktop_.xdotool("key c" + move_to({0, 0}) + "mousedown 1" + move_to({3, 0}));
  ASSERT_TRUE(shows({3, 0}, first_theme().overlay));
  desktop_.xdotool("key F11");
  left_ = top_ = 0;
  ASSERT_TRUE(shows(4, Desktop::height / 2, first_theme().off_board));
  desktop_.xdotool("mousemove 200 600 mouseup 1");
  EXPECT_EQ(quit().cells.bounds(), (CellRect{0, 0, 4, 1}));
}

class WindowWithManagersKey : public RealWindow {
 protected:
  WindowWithManagersKey()
      : RealWindow({.key_bindings =
                        R"(<keybind key="F12"><action name="ToggleFullscreen"/></keybind>)"}) {}
};

TEST_F(WindowWithManagersKey, AmbientModeEndsWhenTheWindowManagerEndsFullscreen) {
  start("--random 0 --paused");
  desktop_.xdotool("key F8");
  const auto fills_screen = [&] {
    return desktop_.pixel(4, Desktop::height - 8) == first_theme().background.pixel();
  };
  ASSERT_TRUE(eventually(fills_screen));
  desktop_.xdotool("key F12");
  EXPECT_TRUE(shows(400, 8, first_theme().panel_border));
  EXPECT_EQ(quit().cells.population(), 0);
}

class OpenGlWindow : public RealWindow {
 protected:
  OpenGlWindow() : RealWindow({.has_opengl = true}) {}
};

TEST_F(OpenGlWindow, GlowLightsTheDarkBesideLiveCells) {
  write_file(desktop_.folder() / "square.rle",
             "#CXRLE Pos=-2,-2\nx = 4, y = 4, rule = B3/S23:T80,60\n4o$4o$4o$4o!\n");
  start("square.rle --paused", "SDL_RENDER_DRIVER=opengl");
  const auto green_at = [&](CellPoint cell) {
    const auto x = static_cast<int>(left_ + 404 + 10 * cell.x);
    return desktop_.pixel(x, static_cast<int>(top_ + 304 + 10 * cell.y)) >> 8 & 0xFF;
  };
  const std::uint32_t dark = first_theme().background.pixel() >> 8 & 0xFF;
  const std::array<CellPoint, 4> beside{{{2, 0}, {-3, 0}, {0, 2}, {0, -3}}};
  for (const CellPoint cell : beside)
    EXPECT_TRUE(eventually([&] { return green_at(cell) > dark + 8; })) << cell.x << "," << cell.y;
  EXPECT_LT(green_at({5, 0}), green_at({2, 0}));
  EXPECT_LE(green_at({30, 0}), dark + 2);

  desktop_.xdotool("key shift+g");
  for (const CellPoint cell : beside) EXPECT_TRUE(shows(cell, first_theme().background));
  EXPECT_EQ(quit().cells.population(), 16);
  EXPECT_THAT(stats(), testing::ContainsRegex(R"("renderer": ?"opengl")"));
}

TEST_F(RealWindow, SigtermWritesTheBoardAsItWasAndTheStats) {
  const std::string text = "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T40,30\nbo$2bo$3o!\n";
  write_file(desktop_.folder() / "glider.rle", text);
  start("glider.rle --speed 15");
  ASSERT_TRUE(shows({0, 2}, first_theme().background));
  game_->send(SIGTERM);
  const World board = saved_board();
  const auto generations = static_cast<int>(board.generation.saturated());
  EXPECT_GT(generations, 0);
  EXPECT_EQ(board, reference_advance(read_pattern(text, "glider").world, generations));
  EXPECT_THAT(stats(), testing::ContainsRegex(fmt::format("\"generation\": ?{},", generations)));
  // This X server has no OpenGL.
  EXPECT_THAT(stats(), HasSubstr("\"software\""));
}

TEST_F(RealWindow, PausedAndUntouchedItSleeps) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "ThreadSanitizer's own thread never rests";
#endif
  start("--random 0.3 --paused");
  EXPECT_TRUE(eventually([&] {
    const std::uint64_t before = game_->context_switches();
    std::this_thread::sleep_for(std::chrono::seconds(1));
    return game_->context_switches() == before;
  }));
}

TEST_F(RealWindow, AtTopSpeedASettledBoardSaysWhenAndMakesFewFrames) {
  write_file(desktop_.folder() / "pi.rle", "x = 3, y = 3, rule = B3/S23:P70,56\n3o$obo$obo!\n");
  start("pi.rle --speed max");
  EXPECT_TRUE(eventually([&] {
    const std::uint64_t before = game_->context_switches();
    std::this_thread::sleep_for(std::chrono::seconds(1));
    return game_->context_switches() - before < 100;
  }));
  quit();
  EXPECT_THAT(stats(), HasSubstr("\"settled_at\": 173"));
}

TEST(NoDisplay, IsOneLineThatPointsToRun) {
  const ScratchFolder folder;
  Child game(
      fmt::format("cd '{}' && exec env -i HOME=\"$PWD\" LSAN_OPTIONS=detect_leaks=0 '{}' 2>errors",
                  folder.path(), PETRI_PROGRAM));
  EXPECT_EQ(game.wait(), 1);
  EXPECT_THAT(read_file(folder / "errors", 4096),
              testing::MatchesRegex("petri: [^\n]*display[^\n]*petri run[^\n]*\n"));
}

TEST(NoDisplay, ARunGoesOnWithTheThreadsThatItsLimitsAllow) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "a sanitizer needs terabytes of address space";
#endif
  const ScratchFolder folder;
  Child run(
      fmt::format("cd '{}' && ulimit -v 200000 && exec '{}' run --size 3000x3000 --random 0.4 "
                  "--gens 64 --threads 1000 >printed 2>errors",
                  folder.path(), PETRI_PROGRAM));
  EXPECT_EQ(run.wait(), 0);
  EXPECT_THAT(read_file(folder / "errors", 4096), HasSubstr("of the 1000 threads"));
}

TEST(NoDisplay, RunsUnseenIfTheVideoDriverIsChosen) {
  const ScratchFolder folder;
  Child game(fmt::format(
      "cd '{}' && exec env -i HOME=\"$PWD\" LSAN_OPTIONS=detect_leaks=0 SDL_VIDEODRIVER=dummy '{}' "
      "--size 30x20 --random 0.5 --seed 7 --exit-after 0.1 --output out.rle",
      folder.path(), PETRI_PROGRAM));
  EXPECT_EQ(game.wait(), 0);
  EXPECT_EQ(load_pattern(folder / "out.rle").world.topology, Topology::torus({30, 20}));
}

}  // namespace
}  // namespace petri
