#include <gmock/gmock.h>

#include <random>
#include <thread>

#include "game/modes/starts.h"
#include "game/player.h"
#include "life/pattern_ops.h"
#include "support/reference.h"

namespace petri {
namespace {

TEST(Opening, PlainPetriIsAliveAndRunningWithAHintThatFades) {
  Player player(no_arguments());
  EXPECT_EQ(player.frame().topology, Topology::torus({100, 75}));
  EXPECT_TRUE(player.frame().playing);
  EXPECT_THAT(player.messages(), testing::HasSubstr("Ctrl+N clears"));
  EXPECT_EQ(player.wait(16).messages(), "");
  EXPECT_GT(player.frame().population, 0);
  EXPECT_EQ(player.keys("Ctrl+N").frame().population, 0);
}

TEST(Opening, SceneFitsAnyWindowAndKeepsMoving) {
  for (const CellSize size : std::vector<CellSize>{{1, 1},
                                                   {4, 2},
                                                   {5, 5},
                                                   {6, 9},
                                                   {19, 19},
                                                   {89, 300},
                                                   {100, 75},
                                                   {100, 140},
                                                   {320, 185},
                                                   {480, 270}}) {
    const World start{.topology = Topology::torus(size), .cells = opening_scene(size)};
    EXPECT_TRUE(start.topology.rect().contains(start.cells.bounds()));
    EXPECT_FALSE(start.cells.empty());
    if (size.width < 5) continue;
    const std::unique_ptr<Engine> engine = make_engine(start, EngineOptions());
    engine->advance(600, {});
    const Pattern before = engine->snapshot().cells;
    engine->advance(2, {});
    EXPECT_TRUE(engine->snapshot().cells != before) << size.width << "x" << size.height;
  }
}

TEST(Playing, SpeedAndStepFollowTheirKeys) {
  Player player(paused_in_window(glider(Heading::SouthEast)));
  EXPECT_EQ(player.keys(". . . ,").frame().generation, 2);
  EXPECT_EQ(player.keys("> > .").frame().generation, 5);
  player.keys("< < + = -").keys("Space").wait(2);
  EXPECT_NEAR(player.frame().generation.to_double(), 125, 1);
  EXPECT_EQ(player.game().board().playback.speed_label(), "60 gen/s");
  EXPECT_GT(player.keys("T").wait(0.5).frame().generation, 1000);
  EXPECT_EQ(player.keys("T").game().board().playback.speed_label(), "60 gen/s");
  for (int press = 0; press < 20; ++press) player.keys("+");
  EXPECT_EQ(player.game().board().playback.speed_label(), "2^26 gen/s");
}

TEST(Playing, StopsAtTheFirstEmptyGenerationAndSaysSo) {
  Player player(paused_in_window(picture("#/.#/..#")));
  player.keys("Space").wait(1);
  EXPECT_EQ(player.frame().generation, 2);
  EXPECT_FALSE(player.game().board().playback.is_playing());
  EXPECT_THAT(player.messages(), testing::HasSubstr("generation 2"));
}

TEST(Playing, PausedAndUntouchedThereIsNothingToWakeUpFor) {
  Player player;
  player.stroke({0, 0}, {5, 0}).keys("Ctrl+T .");
  EXPECT_TRUE(player.game().seconds_until_update());
  player.wait(12);
  EXPECT_EQ(player.game().seconds_until_update(), std::nullopt);
  EXPECT_FALSE(player.game().update());
}

TEST(Playing, RewindAndGoToAreExact) {
  Player player;
  const World drawn = player.stroke({-5, 0}, {4, 0}).world();
  player.game().board().playback.go_to(40);
  EXPECT_EQ(player.finish().world(), reference_advance(drawn, 40));
  EXPECT_EQ(player.keys("Ctrl+R").world(), drawn);
}

TEST(Undo, AnyRunOfChangesAndStepsIsUndoneAndRedoneExactly) {
  for (unsigned seed = 0; seed < 25; ++seed) {
    std::mt19937 random(seed);
    const auto roll = [&](int sides) { return static_cast<int>(random() % sides); };
    const auto somewhere = [&] { return CellPoint{roll(16) - 8, roll(16) - 8}; };
    Player player(paused_in_window(picture(".##/##/.#")));
    const std::string file = player.file("a.rle", "x = 3, y = 1, rule = B36/S23\n3o!");
    const std::vector<std::function<void()>> actions{
        [&] { player.keys("D").stroke(somewhere(), somewhere()); },
        [&] { player.keys("G").click(somewhere()); },
        [&] { player.select(somewhere(), somewhere()).keys("X Esc"); },
        [&] { player.keys(". . ."); },
        [&] { player.keys(roll(2) == 0 ? "Ctrl+N" : "Ctrl+Shift+N"); },
        [&] { player.resize(200 + roll(200), 200 + roll(200)); },
        [&] {
          player.game().board().changes.set_rule(
              RuleAndBoard::parse(roll(2) == 0 ? "/2/3" : "Life"));
        },
        [&] { player.open(file); }};
    const World start = player.world();
    for (int action = 0; action < 12; ++action) actions.at(roll(8))();
    const World result = player.finish().world();

    for (int press = 0; press < 30; ++press) player.keys("Ctrl+Z");
    World undone = player.world();
    undone.topology.size = start.topology.size;  // A resize is nothing to undo.
    ASSERT_EQ(undone, start) << "seed " << seed;
    for (int press = 0; press < 30; ++press) player.keys("Ctrl+Shift+Z");
    ASSERT_EQ(player.world(), result) << "seed " << seed;
  }
}

TEST(Refit, BoardFollowsTheWindowButLosesNoCellUnlessItIsCropped) {
  const Pattern cells = blended(picture("##/##"), picture_at({17, 12}, "##/##"), Blend::Or);
  Player player(paused_in_window(cells));
  const Camera& camera = player.game().board().camera();
  player.resize(500, 400);
  EXPECT_EQ(camera.visible_cells(), CellRect::centred({50, 40}));
  EXPECT_EQ(player.resize(400, 300).frame().topology.size, (CellSize{40, 30}));
  EXPECT_EQ(player.resize(205, 400).keys(".").world(),
            (World{{}, Topology::torus({40, 40}), 1, cells}));
  EXPECT_TRUE(camera.shows_whole_board());
  EXPECT_THAT(player.messages(), testing::HasSubstr("kept its size"));
  player.game().commands.run("board.crop");
  EXPECT_EQ(player.finish().world(), (World{{}, Topology::torus({20, 40}), 1, picture("##/##")}));
  EXPECT_THAT(player.messages(), testing::Not(testing::HasSubstr("kept its size")));
  EXPECT_EQ(player.keys("Ctrl+Z").cells(), cells);
}

TEST(Refit, KeepingTheCellsOfABoardThatHasOutgrownTheWindowCropsNone) {
  const Pattern cells = blended(picture("##/##"), picture_at({17, 12}, "##/##"), Blend::Or);
  Player player(paused_in_window(cells));
  BoardChanges& changes = player.resize(100, 100).game().board().changes;
  ASSERT_TRUE(player.game().board().navigator.overflows_window());
  changes.reshape(changes.plan());
  EXPECT_EQ(player.finish().cells(), cells);
  player.game().commands.run("board.dead_edges");
  EXPECT_EQ(player.finish().cells(), cells);
  EXPECT_EQ(player.frame().topology.edges, Edges::Dead);
}

TEST(Refit, LargerCellsThatWouldCutSomeOffZoomInInstead) {
  const Pattern cells = picture_at({17, 12}, "##/##");
  Player player(paused_in_window(cells));
  EXPECT_EQ(player.keys("PageUp PageUp .").cells(), cells);
  EXPECT_EQ(player.game().board().camera().zoom(), Zoom{16});
}

TEST(Refit, CellSizeRefitsABoardThatFitsAndZoomsAnyOther) {
  Player fitted;
  EXPECT_EQ(fitted.keys("PageDown").frame().topology.size, (CellSize{50, 37}));
  EXPECT_EQ(fitted.game().board().camera().zoom(), Zoom{8});
  EXPECT_EQ(fitted.keys("PageUp PageUp").frame().topology.size, (CellSize{25, 18}));

  Player fixed(paused_on(Topology::torus({40, 30})));
  EXPECT_EQ(fixed.keys("PageUp").resize(900, 900).frame().topology.size, (CellSize{40, 30}));
  EXPECT_EQ(fixed.game().board().camera().zoom(), Zoom{12});
}

TEST(Refit, ResizeDuringAnOpenNeverCropsTheFileAndUndoBringsTheFittedBoardBack) {
  Player player;
  player.game().board().changes.open(
      {{{}, Topology::torus({100, 100}), 0, picture_at({45, 45}, "##")}});
  player.resize(300, 300);
  EXPECT_EQ(player.frame().topology.size, (CellSize{100, 100}));
  EXPECT_TRUE(player.game().board().camera().shows_whole_board());
  EXPECT_EQ(player.keys("Ctrl+Z").resize(200, 200).frame().topology.size, (CellSize{20, 20}));
}

TEST(Refit, UndoingAnOpenOfTheSameSizeBringsBackTheFit) {
  Player player;
  player.open(player.file("same.rle", "x = 3, y = 1, rule = B3/S23:T40,30\n3o!"));
  EXPECT_FALSE(player.frame().facts.fits_window);
  EXPECT_EQ(player.keys("Ctrl+Z").resize(200, 200).frame().topology.size, (CellSize{20, 20}));
}

TEST(Refit, LettingGoOfTheWindowCanBeUndone) {
  Player player;
  player.game().commands.run("board.fit_window");
  EXPECT_EQ(player.resize(200, 200).frame().topology.size, (CellSize{40, 30}));
  EXPECT_TRUE(player.keys("Ctrl+Z").frame().facts.fits_window);
}

TEST(Messages, NeverNameAFlag) {
  GameOptions options = paused_in_window(picture("###"));
  options.engine = {.type = &packed_engine, .memory_budget_bytes = 4 << 20};
  Player player(options);
  player.game().board().changes.set_rule(RuleAndBoard::parse("Bugs"));
  player.game().board().changes.start({.size = {20'000, 20'000}});
  EXPECT_THAT(player.finish().messages(),
              testing::AllOf(testing::HasSubstr("start Petri without choosing"),
                             testing::HasSubstr("start Petri with a larger budget"),
                             testing::Not(testing::HasSubstr("--"))));
}

TEST(Board, TurnsIntoThePlaneAndBack) {
  Player player(paused_in_window(picture("###")));
  EXPECT_EQ(player.keys("Ctrl+P").resize(200, 200).world(), (World{.cells = picture("###")}));
  EXPECT_EQ(player.keys("Ctrl+P").world(),
            (World{{}, Topology::torus({20, 20}), 0, picture("###")}));
  EXPECT_TRUE(player.game().board().navigator.fits_window());
}

TEST(Board, PlanGivesTheSoupOfItsSeedOnABoardOrThePlane) {
  for (const Edges edges : {Edges::Dead, Edges::None}) {
    Player player;
    player.game().board().changes.start(
        {.edges = edges, .size = {70, 50}, .density = 0.4, .seed = 7});
    EXPECT_EQ(player.finish().cells(), Soup(0.4, 7).pattern(CellRect::centred({70, 50})));
    EXPECT_EQ(player.frame().topology.edges, edges);
    EXPECT_EQ(player.game().board().frame().facts.seed, 7);
  }
}

TEST(Board, OneTooLargeForMemoryIsRefusedWithTheFiguresAndTheOldOneKept) {
  for (const Edges edges : {Edges::Torus, Edges::None}) {
    Player player(paused_in_window(picture("###")));
    const World before = player.world();
    player.game().board().changes.start({.edges = edges, .size = {100'000'000, 100'000'000}});
    EXPECT_THAT(player.finish().messages(), testing::HasSubstr("is free"));
    EXPECT_EQ(player.world(), before);
    EXPECT_TRUE(player.game().board().navigator.fits_window());
  }
}

TEST(View, WheelZoomsAtThePointerAndTheFrameFollows) {
  Player player(paused_on({}));
  const CellPoint cell = player.game().board().camera().cell_at({37, 251});
  player.send(WheelTurned{0.5, {37, 251}}).send(WheelTurned{1.5, {37, 251}});
  EXPECT_EQ(player.game().board().camera().zoom(), Zoom{16});
  EXPECT_EQ(player.game().board().camera().cell_at({37, 251}), cell);
  EXPECT_EQ(player.frame().view.viewport, player.game().board().camera().viewport());
}

TEST(View, ZoomingBackOutEndsOnTheBoardThatFillsTheWindow) {
  Player player;
  player.keys("] ] [ [ [");
  EXPECT_EQ(player.game().board().camera().board_pixels(), (PixelRect{0, 0, 400, 300}));
}

TEST(View, FitKeepsATallPatternClearOfTheBars) {
  for (const std::int64_t height : {30, 60, 128, 250, 1000, 1'000'000}) {
    Player player(paused_on({}, blended(picture("#"), picture_at({0, height}, "#"), Blend::Or)));
    const Camera& camera = player.keys("F").game().board().camera();
    EXPECT_GE(camera.pixel_of({0, 0}).y, 35) << height;
    EXPECT_LE(camera.pixel_of({0, height}).y, 265) << height;
  }
}

TEST(Output, ASaveThatIsGivenUpLeavesTheOldFile) {
  Player player(paused_in_window(picture("##")));
  const std::string path = player.file("old.rle", "3o!");
  player.game().close();
  EXPECT_THROW(player.game().write_output(path, Checkpoint([](double) { return false; })),
               Cancelled);
  EXPECT_EQ(load_pattern(path).world.cells.population(), 3);
}

TEST(View, DrawingAfterPanningRoundATorusLandsUnderThePointer) {
  Player player;
  player.send(ButtonPressed{Button::Middle, {10, 10}}).send(PointerMoved{{910, 10}});
  player.send(ButtonReleased{Button::Middle, {910, 10}});
  player.send(ButtonPressed{Button::Left, {5, 5}}).send(ButtonReleased{Button::Left, {5, 5}});
  EXPECT_EQ(player.cells(), picture_at({10, -15}, "#"));
  EXPECT_EQ(player.frame().view.texels.at(0), 1);
}

TEST(View, FitJumpAndFollowFindThePatternFarAway) {
  const CellPoint far{1LL << 60, -(1LL << 61)};
  Player player(paused_on({}, glider(Heading::SouthEast).translated(far)));
  const auto cells_shown = [&] { return std::ranges::count(player.frame().view.texels, 1); };
  player.game().board().navigator.jump_to({0, 0});
  EXPECT_EQ(player.finish().game().board().camera().centre(), (CellPoint{0, 0}));
  EXPECT_EQ(cells_shown(), 0);
  player.keys("F");
  EXPECT_EQ(cells_shown(), 5);
  player.keys("Shift+F Space").wait(10);
  EXPECT_EQ(cells_shown(), 5);
  EXPECT_FALSE(player.keys("Ctrl+Left").game().board().navigator.is_following());
}

TEST(Study, IdentifiesTheSelectionAndCountsTheBoard) {
  Player player(paused_in_window(picture("###.....##/........##")));
  const std::optional<Findings>& findings = player.game().board().reports.findings();
  player.keys("Ctrl+Shift+I");
  const Census counted = findings.value_or(Findings{}).census.value_or(Census{});
  ASSERT_EQ(counted.objects.size(), 2U);
  EXPECT_TRUE(player.host.is_open(Panel::Analysis));
  player.game().board().reports.go_to_example(counted.objects[1]);
  EXPECT_EQ(player.game().board().selector.selection().area(), (CellRect{7, -1, 4, 4}));
  player.keys("Ctrl+I Ctrl+Shift+C");
  EXPECT_THAT(findings.value_or(Findings{}).text(),
              testing::StartsWith("Still life\nName: Block\nPopulation: 4\nApgcode: xs4_33\n"));
  EXPECT_EQ(player.host.clipboard, "xs4_33");
}

TEST(GoingToAGeneration, SkipsAheadOnceTheBoardRepeatsAndCanGoBack) {
  constexpr std::uint64_t far = 1'000'000'000'000;  // A glider laps this torus in 128.
  const Pattern glider = picture("010/001/111");
  for (const bool threaded : {false, true}) {
    GameOptions options = paused_on(Topology::torus({32, 32}), glider);
    options.threaded = threaded;
    Player player(options);
    player.game().board().playback.go_to(far + 5);
    EXPECT_EQ(player.finish().frame().generation, far + 5);
    EXPECT_EQ(player.keys(",").frame().generation, far + 4);
    EXPECT_EQ(player.cells(), glider.translated({1, 1}));

    player.stroke({-12, 8}, {-10, 8}).game().board().playback.go_to(3 * far);
    EXPECT_EQ(player.finish().frame().generation, 3 * far);
    EXPECT_EQ(player.keys("Ctrl+Z").frame().generation, far + 4);
    EXPECT_EQ(player.cells(), glider.translated({1, 1}));

    const World left = player.keys("Ctrl+Y").world();
    EXPECT_EQ(left.generation, 3 * far);
    const std::vector<KeptBoard> boards = player.restart(plain_and_paused()).game().boards.list();
    const auto work = std::ranges::find_if(boards, &KeptBoard::has_work);
    ASSERT_NE(work, boards.end());
    EXPECT_EQ(player.open(work->path).world(), left);
  }
}

TEST(Threads, EscCancelsALongJourneyAndLongBackgroundWork) {
  GameOptions options = paused_on(Topology::plane(), opening_scene({300, 300}));
  options.engine.type = &byte_engine;
  options.threaded = true;
  Player player(options);
  Game& game = player.game();
  const auto cancel_once_it_shows = [&] {
    while (!game.progress()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      game.update();
    }
    player.keys("Esc");
    EXPECT_FALSE(game.progress());
  };
  game.board().playback.go_to(BigCount::power_of_two(60));
  cancel_once_it_shows();
  EXPECT_GT(player.frame().generation, 0);

  game.tasks.start("Waiting", [](const Checkpoint& checkpoint) -> Tasks::Finish {
    while (true) checkpoint.throw_if_stopped(0.5);
  });
  cancel_once_it_shows();
  EXPECT_THAT(player.messages(), testing::HasSubstr("Cancelled"));
}

}  // namespace
}  // namespace petri
