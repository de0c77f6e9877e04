#include <gmock/gmock.h>

#include <atomic>
#include <filesystem>
#include <thread>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/paths.h"
#include "game/player.h"

#ifdef __linux__
#include "session/board_loading.h"
#include "support/file_size_limit.h"
#endif

namespace petri {
namespace {

std::string contents_of(const std::string& path) {
  return read_file(path, 1 << 24);
}

// Puts a folder in the way of the board's autosave, and returns its path.
std::string block_autosave(Player& player) {
  std::string path = player.game().board().autosave.stem() + ".mc.gz";
  std::filesystem::remove(as_path(path));
  make_folders(path + "/full");
  return path;
}

TEST(Files, OpenShowsThePatternAndAFailedOpenKeepsTheBoard) {
  Player player;
  player.open(player.file("far.rle", "#CXRLE Pos=9000,-9000 Gen=7\n#N Far\nx = 3, y = 1\n3o!"));
  const World opened{.generation = 7, .cells = picture_at({9000, -9000}, "###")};
  EXPECT_EQ(player.world(), opened);
  EXPECT_EQ(player.frame().facts.info.name, "Far");
  EXPECT_TRUE(player.game().board().camera().visible_cells().contains(opened.cells.bounds()));

  for (const std::string& path : {player.file("bad.rle", "x = 1, y = 1\no?!"),
                                  player.folder / "missing.rle", std::string("-")}) {
    EXPECT_THAT(player.open(path).messages(), testing::HasSubstr(path + ":"));
    EXPECT_EQ(player.world(), opened);
  }
}

TEST(Files, CtrlSAsksForAPathUntilThisBoardHasBeenSaved) {
  Player player;
  const std::string original = player.file("gun.rle", "3o!");
  const std::string mine = player.folder / "mine.rle";
  player.open(original).keys(". Ctrl+S");
  EXPECT_TRUE(player.host.close_front_panel());
  EXPECT_EQ(contents_of(original), "3o!");
  EXPECT_EQ(player.game().board().files.suggested_path(".png"), player.folder / "gun.png");

  player.game().board().files.save(mine);
  player.finish().keys(". Ctrl+S");
  EXPECT_FALSE(player.host.is_open(Panel::SaveAs));
  const World saved = player.world();
  EXPECT_EQ(load_pattern(mine).world, saved);

  player.keys("Ctrl+N Ctrl+S");
  EXPECT_TRUE(player.host.is_open(Panel::SaveAs));
  EXPECT_EQ(load_pattern(mine).world, saved);
}

TEST(Files, CtrlSFollowsTheBoardThroughUndoAndNeverWritesOverAnothersFile) {
  Player player(paused_in_window(picture("##/##")));
  const std::string first = player.folder / "first.rle";
  const std::string second = player.file("second.rle", "3o!");
  player.game().board().files.save(first);
  player.finish().open(second).game().board().files.save(second);
  const std::string second_text = contents_of(player.finish().game().board().files.path());

  const World edited = player.keys("Ctrl+Z").click({9, 9}).keys("Ctrl+S").world();
  EXPECT_EQ(contents_of(second), second_text);
  EXPECT_EQ(load_pattern(first).world, edited);

  player.game().commands.run("board.clear");  // No frame has shown it yet.
  EXPECT_FALSE(player.game().board().files.save_again());
  EXPECT_EQ(player.keys("Ctrl+Z").game().board().files.path(), first);
}

TEST(Files, CtrlSAsksAgainIfSomethingElseHasChangedTheFile) {
  Player player(paused_in_window(picture("##/##")));
  player.game().board().files.save(player.folder / "shared.rle");
  const std::string path = player.finish().file("shared.rle", "3o!");
  EXPECT_THAT(player.keys("Ctrl+S").messages(), testing::HasSubstr("shared.rle has changed"));
  EXPECT_TRUE(player.host.is_open(Panel::SaveAs));
  EXPECT_EQ(contents_of(path), "3o!");
}

Tasks::Finish endless_work(const Checkpoint& checkpoint) {
  while (true) {
    checkpoint.throw_if_stopped(0);
    std::this_thread::yield();
  }
}

TEST(Tasks, ASaveNeitherWaitsForAStudyNorIsCancelledWithOtherWork) {
  Messages messages(steady_seconds);
  Tasks tasks(messages, true, [] {});
  std::atomic<bool> saved = false;
  tasks.start("Opening", endless_work);
  tasks.start_aside("Identifying", endless_work);
  const auto save = [&](const Checkpoint&) {
    saved = true;
    return [] {};
  };
  tasks.start("Saving", save, Tasks::OnExit::Complete);
  const auto shown = [&] { return tasks.progress().value_or(Progress{}).label; };
  while (shown() != "Opening") std::this_thread::yield();
  tasks.cancel();
  while (shown() != "Identifying") std::this_thread::yield();
  tasks.finish_for_exit();
  EXPECT_TRUE(saved);
  EXPECT_EQ(messages.visible().back().text, "Identifying: stopped by quitting");
}

TEST(Export, QuittingCompletesAPicture) {
  Player player(paused_in_window(picture("##")));
  player.game().export_picture(player.folder / "last.png");
  EXPECT_THAT(player.game().close().warnings, testing::IsEmpty());
  EXPECT_THAT(contents_of(player.folder / "last.png"), testing::StartsWith("\x89PNG"));
}

TEST(Files, FailedSaveIsShown) {
  Player player(paused_in_window(picture("##")));
  player.game().board().files.save(player.folder / "no/such.rle");
  EXPECT_THAT(player.finish().messages(), testing::HasSubstr("no/such.rle"));
  EXPECT_EQ(player.game().messages.visible().back().kind, Message::Kind::Error);
}

TEST(Files, QuittingCompletesASaveAndDiscardsAnOpenGesture) {
  GameOptions options = paused_in_window(picture("##"));
  options.threaded = true;
  Player player(options);
  player.press({5, 5}).drag({9, 5}).game().board().files.save(player.folder / "saved.rle");
  EXPECT_THAT(player.game().close().warnings, testing::IsEmpty());
  player.game().write_output(player.folder / "output.rle");
  EXPECT_EQ(load_pattern(player.folder / "saved.rle").world.cells, picture("##"));
  EXPECT_EQ(load_pattern(player.folder / "output.rle").world.cells, picture("##"));
}

TEST(Files, QuittingCarriesOutTheLastStepsButNotALongJourney) {
  GameOptions options = paused_on(Topology::plane(), glider(Heading::SouthEast));
  options.engine.type = &byte_engine;
  options.threaded = true;
  Player player(options);
  for (int press = 0; press < 20; ++press) player.game().commands.run("play.step");
  player.game().close();
  EXPECT_EQ(player.frame().generation, 20);

  player.restart(options).game().board().playback.go_to(BigCount::power_of_two(60));
  player.game().close();
  EXPECT_EQ(player.frame().population, 5);
}

// Width and height, from the header.
std::pair<int, int> png_size(const std::string& bytes) {
  const auto number = [&](int at) {
    return static_cast<std::uint8_t>(bytes.at(at)) * 256 +
           static_cast<std::uint8_t>(bytes.at(at + 1));
  };
  return {number(18), number(22)};
}

int gif_frames(const std::string& bytes) {
  int frames = 0;
  for (auto at = bytes.find("\x21\xF9\x04"); at != std::string::npos; ++frames) {
    at = bytes.find("\x21\xF9\x04", at + 1);
  }
  return frames;
}

TEST(Export, PngIsOfTheViewOrTheSelectionAndAGifLoopsOverOnePeriod) {
  Player player(paused_in_window(picture_at({17, 0}, "###")));
  const auto exported = [&](const std::string& name) {
    player.game().export_picture(player.folder / name);
    player.finish();
    return contents_of(player.folder / name);
  };
  EXPECT_EQ(png_size(exported("view.png")), std::pair(400, 300));
  player.game().board().selector.select({16, -2, 6, 5});
  EXPECT_EQ(png_size(exported("seam.png")), std::pair(96, 80));
  EXPECT_EQ(gif_frames(exported("seam.gif")), 2);
  EXPECT_EQ(player.frame().generation, 0);
}

TEST(Autosave, PlainPetriComesBackToTheBoardAndOtherGamesLeaveItAlone) {
  Player player(plain_and_paused());
  const World left = player.keys("Ctrl+Shift+N . . .").world();
  const std::optional<std::uint64_t> seed = player.game().board().frame().facts.seed;
  player.restart(paused_in_window(picture("###"))).keys(". Ctrl+N").wait(7);
  GameOptions ambient = no_arguments();
  ambient.ambient = true;
  player.restart(ambient).wait(7);

  EXPECT_EQ(player.restart(no_arguments()).world(), left);
  EXPECT_EQ(player.game().board().frame().facts.seed, seed);
  EXPECT_FALSE(player.frame().playing);
  EXPECT_TRUE(player.game().board().navigator.fits_window());
  EXPECT_EQ(player.keys("Ctrl+N").game().board().frame().facts.seed, std::nullopt);
  EXPECT_EQ(player.keys("Ctrl+Z").game().board().frame().facts.seed, seed);
}

TEST(Autosave, DrawingIsOnDiskWithinSecondsWithoutAnExit) {
  Player player(plain_and_paused());
  const World drawn = player.keys("Ctrl+N").stroke({0, 0}, {7, 0}).wait(2).world();
  EXPECT_EQ(player.kill_and_restart(no_arguments()).world(), drawn);
}

TEST(Autosave, DrawingThatNeverRanComesBackPausedAndWholeInASmallerWindow) {
  Player player(plain_and_paused());
  const World drawn = player.keys("Ctrl+N").stroke({-45, 0}, {45, 0}).world();
  GameOptions smaller = no_arguments();
  smaller.area = {0, 0, 200, 200};
  EXPECT_EQ(player.restart(smaller).wait(1).world(), drawn);
  EXPECT_TRUE(player.game().board().camera().shows_whole_board());
}

#ifdef __linux__
TEST(Autosave, ADrawingMadeJustBeforeQuittingOnAFullDiskIsAskedAbout) {
  Player player(plain_and_paused());
  const FileSizeLimit full(10);
  EXPECT_FALSE(player.stroke({0, 0}, {5, 0}).keys("Ctrl+Q").host.has_quit);
  player.game().messages.answer(1);
  EXPECT_TRUE(player.host.has_quit);
  EXPECT_FALSE(player.game().close().has_lost_drawing);
}

TEST(Autosave, ADrawingThatIsLostWithNoQuestionIsAFailure) {
  Player player(plain_and_paused());
  const FileSizeLimit full(10);
  EXPECT_TRUE(player.stroke({0, 0}, {5, 0}).game().close().has_lost_drawing);
}
#endif

TEST(Recents, ListTheFilesOfEarlierGames) {
  Player player;
  const std::string path = player.file("gun.rle", "3o!");
  const std::vector<std::string> recents =
      player.open(path).restart(paused_in_window()).game().board().files.recents();
  ASSERT_EQ(recents.size(), 1);
  EXPECT_EQ(as_path(recents[0]), as_path(path));
}

TEST(Autosave, FailureIsShownAndQuittingAsks) {
  Player player(plain_and_paused());
  block_autosave(player);
  player.stroke({0, 0}, {5, 0}).wait(2).keys("Ctrl+Q");
  EXPECT_THAT(player.messages(), testing::HasSubstr(player.folder / "state"));
  EXPECT_FALSE(player.host.has_quit);
}

TEST(Autosave, QuittingShowsAHiddenBoardThatCouldNotBeKeptAndAsksAboutIt) {
  for (const char* keys : {"Ctrl+N", "Ctrl+Shift+N", "Shift+F4", "Ctrl+W"}) {
    Player player(plain_and_paused());
    block_autosave(player);
    const World drawn = player.stroke({0, 0}, {5, 0}).world();
    EXPECT_FALSE(player.keys(keys).wait(2).keys("Ctrl+Q").host.has_quit) << keys;
    EXPECT_TRUE(player.game().messages.question()) << keys;
    EXPECT_EQ(player.world(), drawn) << keys;
  }
}

TEST(Autosave, QuittingAsksAboutEachBoardThatCouldNotBeKept) {
  Player player(plain_and_paused());
  for (int board = 0; board < 2; ++board) {
    block_autosave(player.keys("Shift+T"));
    player.stroke({0, 0}, {5, 0});
  }
  player.keys("Ctrl+Q").game().messages.answer(1);
  EXPECT_FALSE(player.finish().host.has_quit);
  player.game().messages.answer(1);
  EXPECT_TRUE(player.finish().host.has_quit);
  EXPECT_FALSE(player.game().close().has_lost_drawing);
}

TEST(Autosave, AClosedBoardThatCouldNotBeKeptIsListedAndTriedAgain) {
  Player player(paused_in_window());
  const std::string blocked = block_autosave(player);
  const Pattern drawn = player.stroke({0, 0}, {5, 0}).wait(2).cells();
  EXPECT_EQ(player.keys("Ctrl+W").game().boards.list().size(), 1);
  std::filesystem::remove_all(as_path(blocked));
  EXPECT_THAT(player.wait(12).kill_and_restart(paused_in_window()).kept_cells(),
              testing::ElementsAre(drawn));
}

TEST(Files, UndoAndRedoKnowWhichDrawingWasSaved) {
  Player player;
  const auto is_unsaved = [&] { return player.frame().save.has_unsaved_drawing(); };
  player.click({0, 0}).click({2, 0}).game().board().files.save(player.folder / "two.rle");
  player.finish();
  EXPECT_FALSE(is_unsaved());
  player.keys("Ctrl+Z");
  EXPECT_TRUE(is_unsaved());
  EXPECT_EQ(player.frame().facts.path, player.folder / "two.rle");
  player.keys("Ctrl+Y");
  EXPECT_FALSE(is_unsaved());
  player.keys("Ctrl+Z").click({4, 0});
  EXPECT_TRUE(is_unsaved());
}

// 20,000 pairs of blocks, each pair across the border between two Blocks.
Pattern scattered_blocks() {
  PatternBuilder builder;
  for (std::int64_t pair = 0; pair < 20'000; ++pair) {
    for (const CellPoint cell : {CellPoint{60, 0}, {60, 1}, {66, 0}, {66, 1}}) {
      builder.set_run(cell + CellPoint{pair % 200 * 256 - 30'016, pair / 200 * 256}, 2);
    }
  }
  return builder.build();
}

TEST(Autosave, AVastSparseBoardIsKeptOnAnyEngine) {
  const Pattern cells = scattered_blocks();
  for (const Topology& board : {Topology::torus({65536, 65536}), Topology::plane()}) {
    GameOptions options = plain_and_paused();
    options.engine.type = &packed_engine;
    Player player(options);
    player.game().board().changes.open({{.topology = board, .cells = cells}});
    EXPECT_THAT(player.finish().messages(), testing::Not(testing::HasSubstr("too large")));
    EXPECT_TRUE(player.restart(plain_and_paused()).cells() == cells);
  }
}

TEST(Autosave, ASaveThatFailedIsTriedAgainOnExit) {
  Player player(plain_and_paused());
  const std::string blocked = block_autosave(player);
  const World drawn = player.stroke({0, 0}, {5, 0}).wait(2).keys("Ctrl+Q").world();
  std::filesystem::remove_all(as_path(blocked));
  EXPECT_EQ(player.restart(plain_and_paused()).world(), drawn);
}

TEST(Settings, ChoicesPersistAndFlagsDoNot) {
  GameOptions flags = paused_in_window();
  flags.speed = uncapped_speed;
  Player player(flags);
  player.keys("Ctrl+T C").restart(no_arguments());
  EXPECT_EQ(player.game().board().appearance.look(), (Look{&themes()[1], true}));
  EXPECT_EQ(player.game().board().playback.speed_label(), "30 gen/s");
  EXPECT_EQ(player.game().board().camera().zoom(), Zoom{4});

  player.keys("+ PageUp").restart(paused_in_window()).restart(no_arguments());
  EXPECT_EQ(player.game().board().playback.speed_label(), "60 gen/s");
  EXPECT_EQ(player.game().board().camera().zoom(), Zoom{6});
}

TEST(Settings, KeysCanBeReboundAndABadLineIsNamed) {
  Player player;
  make_folders(player.folder / "config");
  const std::string text =
      "[keys]\n\"play.step\" = [\"d\", \"ctrl+f5\"]\n\"cursor.press\" = [\"Z\"]\n"
      "\"play.back\" = [\"Hyper+Q\"]\n";
  const std::string path = player.file("config/settings.toml", text);
  player.restart(paused_in_window(picture("###")));
  EXPECT_THAT(player.messages(), testing::HasSubstr("settings.toml:4"));
  EXPECT_EQ(player.keys("D Ctrl+F5 . ,").frame().generation, 1);
  EXPECT_EQ(player.keys("Up Shift+Up").hold("Z").keys("Left").let_go("Z").frame().population, 5);
  EXPECT_EQ(contents_of(path), text);
}

}  // namespace
}  // namespace petri
