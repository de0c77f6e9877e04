#include <gmock/gmock.h>

#include <atomic>
#include <filesystem>
#include <thread>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "commands/player.h"

namespace petri {
namespace {

std::string contents_of(const std::string& path) {
  return read_file(path, 1 << 24);
}

GameOptions plain_and_paused() {
  GameOptions options = no_arguments();
  options.paused = true;
  return options;
}

TEST(Files, OpenShowsThePatternAndAFailedOpenKeepsTheBoard) {
  Player player;
  player.open(player.file("far.rle", "#CXRLE Pos=9000,-9000 Gen=7\n#N Far\nx = 3, y = 1\n3o!"));
  const World opened{.generation = 7, .cells = picture_at({9000, -9000}, "###")};
  EXPECT_EQ(player.world(), opened);
  EXPECT_EQ(player.frame().info.name, "Far");
  EXPECT_TRUE(player.game().camera().visible_cells().contains(opened.cells.bounds()));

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
  EXPECT_EQ(player.game().files.suggested_path(".png"), player.folder / "gun.png");

  player.game().files.save(mine);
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
  player.game().files.save(first);
  player.finish().open(second).game().files.save(second);
  const std::string second_text = contents_of(player.finish().game().files.path());

  const World edited = player.keys("Ctrl+Z").click({9, 9}).keys("Ctrl+S").world();
  EXPECT_EQ(contents_of(second), second_text);
  EXPECT_EQ(load_pattern(first).world, edited);

  player.game().run("board.clear");  // No frame has shown it yet.
  EXPECT_FALSE(player.game().files.save_again());
  EXPECT_EQ(player.keys("Ctrl+Z").game().files.path(), first);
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
  tasks.cancel_for_exit();
  tasks.finish();
  EXPECT_TRUE(saved);
  EXPECT_EQ(messages.visible().back().text, "Identifying: stopped by quitting");
}

TEST(Export, QuittingCompletesAPicture) {
  Player player(paused_in_window(picture("##")));
  player.game().exporter.save_image(player.folder / "last.png");
  EXPECT_THAT(player.game().close(), testing::IsEmpty());
  EXPECT_THAT(contents_of(player.folder / "last.png"), testing::StartsWith("\x89PNG"));
}

TEST(Files, FailedSaveIsShown) {
  Player player(paused_in_window(picture("##")));
  player.game().files.save(player.folder / "no/such.rle");
  EXPECT_THAT(player.finish().messages(), testing::HasSubstr("no/such.rle"));
  EXPECT_EQ(player.game().messages.visible().back().kind, Message::Kind::Error);
}

TEST(Files, QuittingCompletesASaveAndDiscardsAnOpenGesture) {
  GameOptions options = paused_in_window(picture("##"));
  options.threaded = true;
  Player player(options);
  player.press({5, 5}).drag({9, 5}).game().files.save(player.folder / "saved.rle");
  EXPECT_THAT(player.game().close(), testing::IsEmpty());
  player.game().write_output(player.folder / "output.rle");
  EXPECT_EQ(load_pattern(player.folder / "saved.rle").world.cells, picture("##"));
  EXPECT_EQ(load_pattern(player.folder / "output.rle").world.cells, picture("##"));
}

TEST(Files, QuittingCarriesOutTheLastStepsButNotALongJourney) {
  GameOptions options = paused_on(Topology::torus({300, 300}), glider(Heading::SouthEast));
  options.engine.kind = EngineKind::Byte;
  options.threaded = true;
  Player player(options);
  for (int press = 0; press < 20; ++press) player.game().run("play.step");
  player.game().close();
  EXPECT_EQ(player.frame().generation, 20);

  player.restart(options).game().playback.go_to(BigCount::power_of_two(60));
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
    player.game().exporter.save_image(player.folder / name);
    player.finish();
    return contents_of(player.folder / name);
  };
  EXPECT_EQ(png_size(exported("view.png")), std::pair(400, 300));
  player.game().selector.select({16, -2, 6, 5});
  EXPECT_EQ(png_size(exported("seam.png")), std::pair(96, 80));
  EXPECT_EQ(gif_frames(exported("seam.gif")), 2);
  EXPECT_EQ(player.frame().generation, 0);
}

TEST(Autosave, PlainPetriComesBackToTheBoardAndOtherGamesLeaveItAlone) {
  Player player(plain_and_paused());
  const World left = player.keys("Ctrl+Shift+N . . .").world();
  const std::optional<std::uint64_t> seed = player.game().board.seed();
  player.restart(paused_in_window(picture("###"))).keys(". Ctrl+N").wait(7);
  GameOptions ambient = no_arguments();
  ambient.ambient = true;
  player.restart(ambient).wait(7);

  EXPECT_EQ(player.restart(no_arguments()).world(), left);
  EXPECT_EQ(player.game().board.seed(), seed);
  EXPECT_TRUE(player.frame().playing);
  EXPECT_TRUE(player.game().navigator.fits_window());
  EXPECT_EQ(player.keys("Ctrl+N").game().board.seed(), std::nullopt);
  EXPECT_EQ(player.keys("Ctrl+Z").game().board.seed(), seed);
}

TEST(Autosave, DrawingIsOnDiskWithinSecondsWithoutAnExit) {
  Player player(plain_and_paused());
  const World drawn = player.keys("Ctrl+N").stroke({0, 0}, {7, 0}).wait(2).world();
  // This asks whether the autosave worked, and so waits for the disk.
  player.keys("Ctrl+Q");
  const std::optional<SavedGame> saved =
      Autosave(player.folder / "state", Autosave::Slot::Other).restore();
  EXPECT_EQ(saved.value_or(SavedGame{}).world, drawn);
}

TEST(Autosave, DrawingThatNeverRanComesBackPausedAndWholeInASmallerWindow) {
  Player player(plain_and_paused());
  const World drawn = player.keys("Ctrl+N").stroke({-45, 0}, {45, 0}).world();
  GameOptions smaller = no_arguments();
  smaller.area = {0, 0, 200, 200};
  EXPECT_EQ(player.restart(smaller).wait(1).world(), drawn);
  EXPECT_TRUE(player.game().camera().shows_whole_board());
}

TEST(Autosave, BoardTooLargeSaysSoAndAsksBeforeQuittingWithUnsavedDrawing) {
  GameOptions options = paused_on(Topology::torus({12000, 12000}));
  options.board = NewBoard{{.topology = Topology::torus({12000, 12000})}, Soup(0.5, 1)};
  Player player(options);
  EXPECT_THAT(player.messages(), testing::HasSubstr("too large to autosave"));
  EXPECT_TRUE(player.keys("Ctrl+Q").host.has_quit);

  player.host.has_quit = false;
  player.stroke({0, 0}, {5, 0}).keys("Ctrl+Q");
  EXPECT_FALSE(player.host.has_quit);
  player.game().messages.answer(1);
  EXPECT_TRUE(player.host.has_quit);
}

TEST(Autosave, FailureIsShownAndQuittingAsks) {
  Player player(plain_and_paused());
  std::filesystem::remove_all(player.folder / "state");
  player.file("state", "a file where the folder should be");
  player.stroke({0, 0}, {5, 0}).wait(2).keys("Ctrl+Q");
  EXPECT_THAT(player.messages(), testing::HasSubstr(player.folder / "state"));
  EXPECT_FALSE(player.host.has_quit);
}

TEST(Autosave, ASaveThatFailedIsTriedAgainOnExit) {
  Player player(plain_and_paused());
  std::filesystem::remove_all(player.folder / "state");
  player.file("state", "a file where the folder should be");
  const World drawn = player.stroke({0, 0}, {5, 0}).wait(2).keys("Ctrl+Q").world();
  std::filesystem::remove(player.folder / "state");
  EXPECT_EQ(player.restart(plain_and_paused()).world(), drawn);
}

TEST(Settings, ChoicesPersistAndFlagsDoNot) {
  GameOptions flags = paused_in_window();
  flags.speed = uncapped_speed;
  Player player(flags);
  player.keys("Ctrl+T C").restart(no_arguments());
  EXPECT_EQ(player.game().preferences.look(), (Look{&themes()[1], true}));
  EXPECT_EQ(player.game().playback.speed_label(), "30 gen/s");
  EXPECT_EQ(player.game().camera().zoom(), Zoom{4});

  player.keys("+ PageUp").restart(paused_in_window()).restart(no_arguments());
  EXPECT_EQ(player.game().playback.speed_label(), "60 gen/s");
  EXPECT_EQ(player.game().camera().zoom(), Zoom{6});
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
