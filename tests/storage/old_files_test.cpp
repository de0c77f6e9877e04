// Each folder in fixtures/ holds files as one release wrote them. They are never written again:
// users still have such files.

#include <gmock/gmock.h>

#include <filesystem>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "engines/catalogue.h"
#include "formats/pattern_file.h"
#include "formats/zip_reader.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "session/board_loading.h"
#include "storage/kept_boards.h"
#include "storage/library.h"
#include "storage/recent_files.h"
#include "storage/settings.h"
#include "storage/tab_file.h"
#include "storage/user_folders.h"
#include "support/printing.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

std::string from_1_0(const std::string& name) {
  return PETRI_FIXTURES "/1.0/" + name;
}

NewBoard game_from_1_0() {
  return {.world = {Rule::parse("B36/S23"), Topology::torus({40, 30}), 100,
                    picture("010/001/111").translated({-7, 3})},
          .facts = {.info = {"Glider", "Richard K. Guy", {"The smallest spaceship."}},
                    .seed = 7,
                    .fits_window = true}};
}

// Every release saved that game's glider. The formats in `whole` keep all of it.
void expect_glider_in(const std::string& folder, std::initializer_list<const char*> whole,
                      const PatternInfo& info) {
  const World world = game_from_1_0().world.in_memory();
  for (const char* extension : whole) {
    const LoadedPattern loaded = load_pattern(folder + "/glider" + extension);
    EXPECT_EQ(loaded.world, world) << extension;
    EXPECT_EQ(loaded.info, info) << extension;
  }
  EXPECT_EQ(load_pattern(folder + "/glider.lif").world.cells, world.cells);
  EXPECT_EQ(load_pattern(folder + "/glider.cells").world.cells, world.cells.moved_to({0, 0}));
}

// Two cells, which change places under a table that is not built in.
void expect_swapper(const World& world) {
  EXPECT_EQ(advanced(world, 1).cells, picture("21"));
}

World drawn_soup() {
  const Topology torus = Topology::torus({70, 50});
  const auto engine = make_engine({.topology = torus}, Soup(0.37, 7), EngineOptions());
  engine->advance(5, {});
  apply(*engine, {.cleared = {-9, -9, 20, 20}, .added = picture("010/001/111")});
  return engine->snapshot();
}

PatternInfo labelled_glider(const std::string& place) {
  PatternInfo info = game_from_1_0().facts.info;
  info.comments.push_back("[[ LABEL " + place + R"( 10 "Glider\nno. 1" ]])");
  return info;
}

UserFolders folders_of_3_0() {
  return UserFolders::under(PETRI_FIXTURES "/3.0");
}

KeptBoard kept_in_3_0(const std::string& name) {
  for (const KeptBoard& board : kept_boards(folders_of_3_0().state)) {
    if (board.name == name) return board;
  }
  throw Error("no board is called " + name);
}

TEST(FilesFromVersion1, SettingsStayReadable) {
  const SettingsFile file(from_1_0("settings.toml"));
  EXPECT_THAT(file.problems(), testing::IsEmpty());
  EXPECT_EQ(file.settings(), (Settings{.theme = "paper",
                                       .plain_look = true,
                                       .reduced_flashing = true,
                                       .cell_borders = false,
                                       .cell_size_px = 9,
                                       .window_width_px = 640,
                                       .window_height_px = 480,
                                       .fullscreen = true,
                                       .ui_scale = 1.5,
                                       .speed = 120,
                                       .top_speed = true,
                                       .step = 6,
                                       .keys = {{"play.toggle", {"Space", "P"}}}}));
}

TEST(AutosavesOfVersions1And2, AreListedWholeAsWorkAndNeverPruned) {
  for (const std::string release : {"/1.0", "/2.0"}) {
    const ScratchFolder state;
    for (const char* name : {"autosave.mc.gz", "game-2026-01-02-030405-000006.mc.gz"})
      std::filesystem::copy(as_path(PETRI_FIXTURES + release + "/autosave.mc.gz"),
                            as_path(state / name));
    prune_kept_boards(state.path(), 0, {});
    const std::vector<KeptBoard> boards = kept_boards(state.path());
    ASSERT_EQ(boards.size(), 2);
    for (const KeptBoard& board : boards) {
      EXPECT_TRUE(board.has_work);
      EXPECT_EQ(read_kept_board(board).board, game_from_1_0());
    }
    EXPECT_TRUE(find_kept_board(read_tab_list(state.path()).stems.at(0)));
  }
}

TEST(FilesFromVersion2, StayReadable) {
  const std::string folder = PETRI_FIXTURES "/2.0";
  const SettingsFile file(folder + "/settings.toml");
  EXPECT_THAT(file.problems(), testing::IsEmpty());
  EXPECT_EQ(file.settings(), (Settings{.theme = "ember", .heavy_grid = true, .glow = false}));

  EXPECT_EQ(read_autosave(folder + "/autosave.mc.gz"), game_from_1_0());
  expect_glider_in(folder, {".rle", ".rle.gz", ".mc", ".petri"}, game_from_1_0().facts.info);
  expect_swapper(load_pattern(folder + "/table.rle").world);
}

TEST(SnapshotsOfVersion1, StayReadableWithTheirStatesSoupsAndDrawings) {
  const LoadedPattern plain = load_pattern(PETRI_FIXTURES "/snapshot-1/states.petri");
  EXPECT_EQ(plain.world, (World{Rule::parse("/2/3"), Topology::torus({200, 150}), 100,
                                picture("12/21").translated({-1, 63})}));
  EXPECT_EQ(plain.info, (PatternInfo{"Gémeaux", "Petri", {"Two states across a block's edge."}}));

  const NewBoard autosave = read_autosave(PETRI_FIXTURES "/snapshot-1/autosave.petri");
  EXPECT_EQ(engine_for_board(autosave, EngineOptions())->snapshot(), drawn_soup());
  EXPECT_EQ(autosave.facts.seed, 7);
}

TEST(FilesFromVersion1, PatternsStayReadable) {
  expect_glider_in(PETRI_FIXTURES "/1.0", {".rle", ".mc"}, game_from_1_0().facts.info);
  EXPECT_EQ(load_pattern(from_1_0("glider.cells")).info, game_from_1_0().facts.info);
}

TEST(FilesFromVersion3, SettingsStayReadable) {
  const SettingsFile file(folders_of_3_0().settings_file());
  EXPECT_THAT(file.problems(), testing::IsEmpty());
  EXPECT_EQ(file.settings(), (Settings{.theme = "moss",
                                       .plain_look = true,
                                       .reduced_flashing = true,
                                       .cell_borders = false,
                                       .heavy_grid = true,
                                       .glow = false,
                                       .inherited_colours = true,
                                       .round_cells = true,
                                       .cell_size_px = 9,
                                       .window_width_px = 640,
                                       .window_height_px = 480,
                                       .ui_scale = 1.5,
                                       .speed = 120,
                                       .top_speed = true,
                                       .step = 6,
                                       .slow_after_drawing = false}));
}

TEST(FilesFromVersion3, PatternsStayReadableWithTheirLabelsAndTables) {
  const std::string folder = PETRI_FIXTURES "/3.0";
  expect_glider_in(folder, {".rle", ".rle.gz", ".mc", ".mc.gz", ".petri"}, labelled_glider("-6 4"));
  EXPECT_EQ(load_pattern(folder + "/glider.cells").info, labelled_glider("1 1"));
  for (const char* name : {"/table.rle", "/table.mc", "/table.petri"})
    expect_swapper(load_pattern(folder + name).world);
}

TEST(FilesFromVersion3, TheLibraryAndRulesStayReadable) {
  const LibraryEntry flyer = Library(folders_of_3_0().patterns(), "").entries().back();
  EXPECT_EQ(flyer.name, "Flyer");
  EXPECT_EQ(flyer.load().world,
            (World{.rule = Rule::parse("B36/S23"), .cells = picture("010/001/111")}));
  expect_swapper({.rule = RuleSearch{.user_folder = folders_of_3_0().rules()}.find("Swap"),
                  .cells = picture("12")});
}

TEST(FilesFromVersion3, TheTabsAndRecentFilesStayReadable) {
  const std::vector<std::string> stems{kept_in_3_0("Glider").stem, kept_in_3_0("Swapper").stem};
  EXPECT_EQ(read_tab_list(folders_of_3_0().state), (TabList{stems, stems[1]}));

  // Only files that exist are listed, so these are given a folder that does.
  const ScratchFolder here;
  std::string list = read_file(folders_of_3_0().state + "/recent-files", 1 << 20);
  const std::vector<std::string> names{"swapper.rle", "swap.rle"};
  for (const std::string& name : names) {
    const std::string was = "/tmp/patterns/" + name;
    list.replace(list.find(was), was.size(), here / name);
    write_file(here / name, "");
  }
  write_file(here / "recent-files", list);
  EXPECT_THAT(RecentFiles(here.path()).paths(),
              testing::ElementsAre(here / names[0], here / names[1]));
}

TEST(KeptBoardsOfVersion3, ADrawingStaysReadableWithItsRecordAndLastEdit) {
  const KeptContents kept = read_kept_board(kept_in_3_0("Glider"));
  NewBoard drawn = game_from_1_0();
  drawn.world.cells =
      blended(drawn.world.cells.in_memory(), picture("111").translated({5, -5}), Blend::Or);
  drawn.facts = {.info = labelled_glider("-6 4"), .seed = 7};
  EXPECT_THAT(kept.warnings, testing::IsEmpty());
  EXPECT_EQ(kept.last_edit, drawn);
  EXPECT_EQ(kept.board.world, advanced(drawn.world.in_memory(), 5));
  EXPECT_EQ(kept.board.facts, drawn.facts);
  EXPECT_EQ(kept.record,
            (BoardRecord{.info = drawn.facts.info,
                         .setup = BoardSetup{.speed = 15,
                                             .step = 2,
                                             .is_fed = true,
                                             .theme = "ember",
                                             .view = ViewPoint{.centre = {1, -1},
                                                               .offset_x_px = -2,
                                                               .offset_y_px = -2,
                                                               .pixels = 12,
                                                               .window_width_px = 400,
                                                               .window_height_px = 300}}}));
}

TEST(KeptBoardsOfVersion3, OneThatWasSavedIsWorkAgainWithoutItsFile) {
  const KeptContents kept = read_kept_board(kept_in_3_0("Swapper"));
  expect_swapper(kept.board.world.in_memory());
  EXPECT_EQ(kept.record.path, "/tmp/patterns/swapper.rle");
  EXPECT_TRUE(kept.record.has_work);
}

TEST(KeptBoardsOfVersion3, ASnapshotStaysReadableWithTheDrawingsOfItsLastEdit) {
  const KeptContents kept = read_kept_board(kept_in_3_0("Soup"));
  EXPECT_THAT(kept.warnings, testing::IsEmpty());
  EXPECT_EQ(engine_for_board(kept.last_edit.value(), EngineOptions())->snapshot(), drawn_soup());
  EXPECT_EQ(engine_for_board(kept.board, EngineOptions())->snapshot(), advanced(drawn_soup(), 4));
  EXPECT_EQ(kept.board.facts.seed, 7);
  EXPECT_EQ(kept.record.setup, (BoardSetup{.is_playing = true,
                                           .is_top_speed = true,
                                           .theme = "moss",
                                           .scene = "reef",
                                           .is_following = true,
                                           .shows_activity = true,
                                           .shows_caption = true}));
}

TEST(FilesFromVersion3, TheDownloadOfAllBoardsOpensWholeOrUnpacked) {
  const std::string path = PETRI_FIXTURES "/3.0/petri-boards.zip";
  const KeptContents glider = read_kept_board(kept_in_3_0("Glider"));
  EXPECT_EQ(load_pattern(path).info, glider.record.info);

  constexpr std::uint64_t max_bytes = 1 << 20;
  ZipReader zip(read_file(path, max_bytes), path, max_bytes);
  const ScratchFolder folder;
  const auto world_in = [&](const std::string& name) {
    write_file(folder / "unpacked", zip.unpack(name, max_bytes).value());
    const LoadedPattern loaded =
        load_pattern(folder / "unpacked", {.cells = ReadOptions::Cells::AsIsBest});
    return engine_for_board({loaded.recipe()}, EngineOptions())->snapshot();
  };
  EXPECT_EQ(glider.board.world, world_in("Boards/Glider.rle"));
  EXPECT_EQ(glider.last_edit.value().world, world_in("Boards/Glider (last edit).rle"));
  expect_swapper(world_in("Boards/Swapper.rle"));
  EXPECT_EQ(world_in("Boards/Soup.rle"), advanced(drawn_soup(), 4));
  EXPECT_EQ(world_in("Boards/Soup (last edit).petri"), drawn_soup());
  EXPECT_EQ(world_in("Patterns/Flyer.rle").cells, picture("010/001/111"));
  EXPECT_EQ(zip.unpack("Rules/Swap.rule", max_bytes),
            read_file(folders_of_3_0().rules() + "/Swap.rule", max_bytes));
}

}  // namespace
}  // namespace petri
