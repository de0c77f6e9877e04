// Boards that are worked on a part at a time, and keyframes on disk.

#include <gmock/gmock.h>

#include <filesystem>

#include "base/os/files.h"
#include "engines/packed/activity.h"
#include "formats/expected_size.h"
#include "formats/pattern_file.h"
#include "life/parts.h"
#include "life/pattern_ops.h"
#include "session/boards.h"
#include "session/history/history.h"
#include "support/printing.h"
#include "support/reference.h"
#include "support/scratch_folder.h"

#ifdef __linux__
#include "base/os/paths.h"
#include "support/file_size_limit.h"
#endif

namespace petri {
namespace {

Clock ticking() {
  return [now = 0.0]() mutable { return now += 1; };
}

// The number of times that work consults its checkpoint, which follows how much there is of it.
template <typename Work>
int consultations_in(Work work) {
  int count = 0;
  work(Checkpoint([&](double) { return ++count > 0; }));
  return count;
}

TEST(HugeBoard, IsSavedAndOpenedInPartsWithTheSameCells) {
  const ScratchFolder folder;
  for (const EngineType* const type : {&packed_engine, &byte_engine}) {
    Document document(soup_board({6001, 4603}), {type, Workers(2)});
    const BoardSource source(document.engine());
    ASSERT_TRUE(source.is_in_parts());
    const World world = document.snapshot();

    save_pattern(folder / "a.petri", source, {});
    const LoadedPattern loaded =
        load_pattern(folder / "a.petri", {.cells = ReadOptions::Cells::AsIsBest});
    ASSERT_NE(loaded.stored, nullptr);
    EXPECT_TRUE(Document(NewBoard{loaded.recipe()}, document.options()).snapshot() == world);
    EXPECT_NEAR(ExpectedSize(document.engine()).bytes_as("a.petri").value_or(0) /
                    static_cast<double>(loaded.stored->file_bytes),
                1, 0.3);

    EXPECT_THROW(save_pattern(folder / "b.petri", source, {},
                              Checkpoint([](double done) { return done < 0.5; })),
                 Cancelled);
    EXPECT_FALSE(std::filesystem::exists(as_path(folder / "b.petri")));
  }
}

TEST(HugeBoard, ItsRleIsTheSameWrittenInStripsAsWrittenWhole) {
  const ScratchFolder folder;
  Document document({.world = {.cells = Soup(0.004, 1).pattern({-3000, -77, 6001, 4603})}},
                    {&packed_engine});
  const BoardSource source(document.engine());
  ASSERT_TRUE(source.is_in_parts());
  save_pattern(folder / "a.rle", source, {});
  const std::string whole = write_pattern(rle_format, document.snapshot()).text;
  EXPECT_TRUE(read_file(folder / "a.rle", 1 << 24) == whole);
  EXPECT_NEAR(ExpectedSize(document.engine()).bytes_as("a.rle").value_or(0) /
                  static_cast<double>(whole.size()),
              1, 0.3);
}

TEST(HugeBoard, EditsThatNoGenerationHasFollowedAreUndoneAndRedoneWithNoReplay) {
  History history(soup_board({300, 200}), EngineOptions(), {1 << 28, [] { return 0.0; }});
  history.advance(300);
  std::vector<World> worlds{history.document().snapshot()};
  for (const Edit& edit : {Edit{.added = picture("####").translated({148, 99})},
                           Edit{.cleared = {-20, -20, 90, 50}, .toggled = picture("#.#")}}) {
    history.change(edit);
    worlds.push_back(history.document().snapshot());
  }
  const Engine* const engine = &history.document().engine();
  for (const int index : {1, 0}) {
    EXPECT_EQ(consultations_in([&](const Checkpoint& checkpoint) { history.undo(checkpoint); }), 0);
    EXPECT_EQ(history.document().snapshot(), worlds[index]);
  }
  EXPECT_FALSE(history.document().save_state().has_unsaved_drawing());
  history.redo();
  history.redo();
  EXPECT_EQ(history.document().snapshot(), worlds[2]);
  EXPECT_EQ(&history.document().engine(), engine);
}

TEST(HugeBoard, StepsBackFromAKeyframeOnDiskWithinTheDiskBudget) {
  const ScratchFolder folder;
  constexpr double disk_budget = 100'000;
  History history(soup_board({512, 512}), EngineOptions(),
                  {30'000, ticking(), {folder.path(), disk_budget}});
  World earlier;
  for (int batch = 0; batch < 12; ++batch) {
    history.advance(20);
    EXPECT_TRUE(batch > 0 || history.is_disk_keyframe_due());
    history.keep_on_disk({});
    history.advance(1);
    earlier = history.document().snapshot();
    history.advance(1);
  }
  EXPECT_GT(history.disk_bytes(), disk_budget / 2);
  EXPECT_LE(history.disk_bytes(), disk_budget);
#ifdef __linux__  // Elsewhere a scratch file has a name.
  EXPECT_TRUE(std::filesystem::is_empty(as_path(folder.path())));
#endif

  EXPECT_LT(consultations_in([&](const Checkpoint& checkpoint) {
              history.approach(earlier.generation, checkpoint);
            }),
            12);
  EXPECT_EQ(history.document().snapshot(), earlier);
  EXPECT_EQ(history.take_warning(), "");
}

TEST(HugeBoard, OneOpenedThatMemoryCannotKeepIsStillThereToGoBackTo) {
  const ScratchFolder folder;
  const NewBoard board{.world = {.cells = Soup(0.4, 1).pattern({0, 0, 512, 512})}};
  History history(board, EngineOptions(), {30'000, ticking(), {folder.path()}});
  history.change(Rule::parse("B1/S"));
  history.undo();
  EXPECT_EQ(history.document().snapshot(), board.world);
}

#ifdef __linux__
TEST(HugeBoard, AFullDiskOnlyMakesGoingBackSlow) {
  const ScratchFolder folder;
  History history(soup_board({512, 512}), EngineOptions(), {30'000, ticking(), {folder.path()}});
  history.advance(2);
  {
    const FileSizeLimit limit(1000);
    history.keep_on_disk({});
  }
  EXPECT_THAT(history.take_warning(), testing::HasSubstr("will be slow: cannot write"));
  history.approach(0);
  EXPECT_EQ(history.document().snapshot(), Document(soup_board({512, 512})).snapshot());
}
#endif

}  // namespace
}  // namespace petri
