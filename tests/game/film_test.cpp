#include <gmock/gmock.h>

#include <filesystem>

#include "base/os/paths.h"
#include "game/film/unseen_game.h"
#include "game/player.h"
#include "support/gif_file.h"

namespace petri {
namespace {

using testing::HasSubstr;

std::vector<std::string> recordings_of(const Player& player) {
  std::vector<std::string> paths;
  std::error_code none;
  for (const auto& file :
       std::filesystem::directory_iterator(as_path(player.folder / "videos"), none))
    paths.push_back(file.path().string());
#ifdef _WIN32  // There a file has a name while it is written.
  std::erase_if(paths, [](const std::string& path) { return path.ends_with(".tmp"); });
#endif
  return paths;
}

// As the window does for each frame.
bool offer_picture(Player& player, std::uint32_t colour, int width = 40, int height = 30) {
  Recorder& recorder = player.game().recorder;
  if (!recorder.wants_picture()) return false;
  recorder.add_picture({width, height, std::vector<std::uint32_t>(width * height, colour)});
  return true;
}

GameOptions in_tiny_window() {
  GameOptions options = paused_on(Topology::torus({4, 3}));
  options.area = {0, 0, 40, 30};
  return options;
}

TEST(Recording, AFileAppearsOnlyOnceItIsWholeAndEachHasANameOfItsOwn) {
  Player player(in_tiny_window());
  for (const std::size_t before : {0, 1}) {
    offer_picture(player.keys("Shift+F9"), 0x112233);
    offer_picture(player.wait(1), 0x445566);
    EXPECT_EQ(recordings_of(player.wait(0.5)).size(), before);
    EXPECT_THAT(player.keys("F9").messages(), HasSubstr("Recorded "));
    ASSERT_EQ(recordings_of(player).size(), before + 1);
  }
  const PlayedGif gif = play_gif(recordings_of(player)[0]);
  EXPECT_NEAR(gif.seconds(), 1.5, 0.05);
  EXPECT_EQ(gif.hundredths.front(), 100);
  EXPECT_EQ(gif.frames.front()[0], 0x112233);
  EXPECT_EQ(gif.frames.back()[0], 0x445566);
}

TEST(Recording, KeepsRealTimeWithFewerFramesIfTheyAreNotWrittenInTime) {
  Player player(in_tiny_window());
  player.keys("Shift+F9");
  int taken = 0;
  for (int frame = 0; frame < 600; ++frame, player.move_clock(1.0 / 60))
    taken += offer_picture(player, frame) ? 1 : 0;
  EXPECT_LT(taken, 40);
  player.keys("F9");
  EXPECT_NEAR(play_gif(recordings_of(player).at(0)).seconds(), 10, 0.05);
}

TEST(Recording, OutlastsAResizeAndAnotherTabAndIsFinishedByQuitting) {
  Player player(in_tiny_window());
  offer_picture(player.keys("Shift+F9"), 0xFF0000);
  offer_picture(player.keys("Shift+T").resize(60, 90).wait(1), 0x00FF00, 60, 90);
  EXPECT_THAT(player.game().close().warnings, testing::ElementsAre(HasSubstr("recorded ")));
  const PlayedGif gif = play_gif(recordings_of(player).at(0));
  ASSERT_EQ(std::pair(gif.width, gif.height), std::pair(40, 30));
  EXPECT_EQ(gif.frames.back()[9], themes().front().background.pixel() & 0xFFFFFF);
  EXPECT_EQ(gif.frames.back()[10], 0x00FF00);
}

TEST(Recording, AFolderThatCannotBeMadeIsNamedAtOnce) {
  Player player(in_tiny_window());
  player.file("videos", "in the way");
  EXPECT_THAT(player.keys("Shift+F9").messages(), HasSubstr("cannot make the folder"));
  EXPECT_FALSE(player.game().recorder.is_on());
}

struct CountingWriter : FilmWriter {
  int frames = 0;
  bool is_finished = false;

  void add_frame(const Picture&, double, const Checkpoint&) override { ++frames; }
  void finish(const Checkpoint&) override { is_finished = true; }
};

GameOptions small_scene(std::string_view name) {
  GameOptions options = no_arguments();
  options.area = {0, 0, 96, 64};
  options.scene = find_scene(name);
  return options;
}

// It notes the population at each moment that it is shown.
Photographer counting_cells(std::vector<BigCount>& populations) {
  return [&populations, picture = Picture{1, 1, {0}}](Game& game, double, bool) -> const Picture& {
    populations.push_back(game.board().frame().population);
    return picture;
  };
}

TEST(UnseenGame, ASeedGivesTheSameFilmAtAnyFrameRateAndNothingIsStored) {
  const ScratchFolder folder;
  const auto populations_with = [&](std::uint64_t seed, int frames_per_second) {
    GameOptions options = small_scene("comets");
    options.folders = UserFolders::under(folder.path());
    options.speed = 30;
    UnseenGame unseen(options, {.glow = false}, seed, {});
    std::vector<BigCount> populations;
    CountingWriter writer;
    unseen.film({6 * frames_per_second, 1.0 / frames_per_second}, counting_cells(populations),
                writer, {});
    EXPECT_EQ(writer.frames, 6 * frames_per_second);
    EXPECT_EQ(unseen.game().board().frame().generation, 180);
    unseen.game().close();
    return populations;
  };
  const std::vector<BigCount> first = populations_with(1, 60);
  EXPECT_EQ(populations_with(1, 30), first);
  EXPECT_NE(populations_with(2, 60), first);
  EXPECT_TRUE(std::filesystem::is_empty(as_path(folder.path())));
}

TEST(UnseenGame, CanBeStoppedInTheMiddleOfAFrameThatWouldNeverEnd) {
  GameOptions options = paused_on(Topology::torus({16, 16}), picture(".#./..#/###"));
  options.paused = false;
  options.speed = 1e30;
  UnseenGame unseen(options, {}, 1, {});
  std::vector<BigCount> populations;
  CountingWriter writer;
  int looks = 0;
  const Checkpoint impatient([&](double) { return ++looks < 100; });
  EXPECT_THROW(unseen.film({2}, counting_cells(populations), writer, impatient), Cancelled);
  EXPECT_GT(unseen.game().board().frame().generation, 0);
  EXPECT_FALSE(writer.is_finished);
}

TEST(GifExport, ASceneHasItsOwnSpeedAndFeedingAndIsWarmFromTheFirstFrame) {
  GameOptions options = small_scene("comets");
  options.speed = 300;
  std::vector<Frame> shown;
  options.make_photographer = [&](PixelRect, const Painter&) {
    return [&, picture = Picture{1, 1, {0}}](Game& game, double, bool) -> const Picture& {
      shown.push_back(game.board().frame());
      return picture;
    };
  };
  Player player(options);
  player.game().board().pictures.choices().frames = 30;
  player.game().export_picture(player.folder / "a.gif");
  EXPECT_EQ(player.finish().frame().generation, 0);
  EXPECT_NEAR(play_gif(player.folder / "a.gif").seconds(), 1, 0.011);
  ASSERT_GT(shown.size(), 120);
  const Frame& first = shown[shown.size() - 60];
  EXPECT_NEAR((shown.back().generation - first.generation).to_double(), 295, 4);
  EXPECT_TRUE(first.is_fed);
  EXPECT_GT(first.population, 0);
}

TEST(UnseenGame, EveryBatchOfAFastFrameBringsNewLife) {
  GameOptions options = paused_on(Topology::torus({100, 75}));
  options.paused = false;
  options.keep_alive = true;
  options.speed = 40'000;
  UnseenGame unseen(options, {}, 1, {});
  std::vector<BigCount> populations;
  CountingWriter writer;
  unseen.film({20, 1.0 / 30, 10}, counting_cells(populations), writer, {});
  EXPECT_LT(std::ranges::count(populations, 0), std::ssize(populations) / 2);
}

TEST(GifExport, ASceneDoesNotStartAgainInIt) {
  GameOptions options = small_scene("maze");
  std::vector<BigCount> generations;
  options.make_photographer = [&](PixelRect, const Painter&) {
    return [&, picture = Picture{1, 1, {0}}](Game& game, double, bool) -> const Picture& {
      generations.push_back(game.board().frame().generation);
      return picture;
    };
  };
  Player player(options);
  player.game().board().playback.go_to(1000);
  player.finish().game().board().pictures.choices().frames = 5;
  player.game().export_picture(player.folder / "a.gif");
  player.finish();
  EXPECT_GE(generations.at(generations.size() - 1), 1000);
}

TEST(GifExport, APausedBoardThatHasRunIsAsBrightInTheFirstFrameAsInTheSecond) {
  Player player(paused_on(Topology::torus({24, 24}), picture(".#./..#/###")));
  player.keys(". . . .").game().board().selector.select({-6, -6, 14, 14});
  player.game().board().pictures.choices() = {.side_px = 14, .frames = 2};
  player.game().export_picture(player.folder / "a.gif");
  const PlayedGif gif = play_gif(player.finish().folder / "a.gif");
  const auto most_green = [&](int frame) {
    std::uint32_t most = 0;
    for (const std::uint32_t pixel : gif.frames.at(frame)) most = std::max(most, pixel >> 8 & 255);
    return most;
  };
  EXPECT_NEAR(most_green(0), most_green(1), 25);
}

}  // namespace
}  // namespace petri
