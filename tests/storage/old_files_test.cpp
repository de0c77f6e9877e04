// Each folder in fixtures/ holds files as one release wrote them. They are never written again:
// users still have such files.

#include <gmock/gmock.h>

#include <filesystem>

#include "base/os/paths.h"
#include "engines/catalogue.h"
#include "formats/pattern_file.h"
#include "life/pattern_builder.h"
#include "session/board_loading.h"
#include "storage/kept_boards.h"
#include "storage/settings.h"
#include "storage/tab_file.h"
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

  const NewBoard game = game_from_1_0();
  EXPECT_EQ(read_autosave(folder + "/autosave.mc.gz"), game);
  for (const char* name : {"/glider.rle", "/glider.rle.gz", "/glider.mc", "/glider.petri"}) {
    EXPECT_EQ(load_pattern(folder + name).world, game.world) << name;
    EXPECT_EQ(load_pattern(folder + name).info, game.facts.info) << name;
  }
  EXPECT_EQ(load_pattern(folder + "/glider.lif").world.cells, game.world.cells);
  EXPECT_EQ(load_pattern(folder + "/glider.cells").world.cells,
            game.world.cells.in_memory().moved_to({0, 0}));
  // It carries its rule's table.
  EXPECT_EQ(advanced(load_pattern(folder + "/table.rle").world, 1).cells, picture("21"));
}

TEST(SnapshotsOfVersion1, StayReadableWithTheirStatesSoupsAndDrawings) {
  const LoadedPattern plain = load_pattern(PETRI_FIXTURES "/snapshot-1/states.petri");
  EXPECT_EQ(plain.world, (World{Rule::parse("/2/3"), Topology::torus({200, 150}), 100,
                                picture("12/21").translated({-1, 63})}));
  EXPECT_EQ(plain.info, (PatternInfo{"Gémeaux", "Petri", {"Two states across a block's edge."}}));

  const Topology torus = Topology::torus({70, 50});
  const auto expected = make_engine({.topology = torus}, Soup(0.37, 7), EngineOptions());
  expected->advance(5, {});
  apply(*expected, {.cleared = {-9, -9, 20, 20}, .added = picture("010/001/111")});
  const NewBoard autosave = read_autosave(PETRI_FIXTURES "/snapshot-1/autosave.petri");
  EXPECT_EQ(engine_for_board(autosave, EngineOptions())->snapshot(), expected->snapshot());
  EXPECT_EQ(autosave.facts.seed, 7);
}

TEST(FilesFromVersion1, PatternsStayReadable) {
  const NewBoard game = game_from_1_0();
  for (const char* name : {"glider.rle", "glider.mc"}) {
    EXPECT_EQ(load_pattern(from_1_0(name)).world, game.world);
    EXPECT_EQ(load_pattern(from_1_0(name)).info, game.facts.info);
  }
  EXPECT_EQ(load_pattern(from_1_0("glider.lif")).world.cells, game.world.cells);
  EXPECT_EQ(load_pattern(from_1_0("glider.cells")).world.cells,
            game.world.cells.in_memory().moved_to({0, 0}));
  EXPECT_EQ(load_pattern(from_1_0("glider.cells")).info, game.facts.info);
}

}  // namespace
}  // namespace petri
