#include "formats/snapshot/snapshot.h"

#include <gmock/gmock.h>

#include "formats/expected_size.h"
#include "formats/pattern_file.h"
#include "formats/snapshot/records.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "support/errors.h"
#include "support/printing.h"

namespace petri {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

World small_world() {
  return {Rule::parse("345/2/4"), Topology::parse("K100*,80"), BigCount::power_of_two(70),
          picture("123/.2.").translated({-1, 5})};
}

std::string snapshot_of(const BoardSource& board, const SnapshotExtras& extras = {}) {
  std::string bytes;
  write_snapshot(
      board, {}, [&](std::string_view piece) { bytes += piece; }, {}, extras);
  return bytes;
}

TEST(Snapshot, HoldsAnyWorldAndItsWordsAlikeOnAnyNumberOfThreads) {
  NodePtr repeated = picture("#.#").root();
  while (repeated->level() < 40)
    repeated = PatternNode::branch(repeated->level() + 1, {repeated, nullptr, repeated, repeated});
  const PatternInfo info{"Gémeaux", "Someone", {"one", "", "two"}};
  for (const World& world :
       {World(), small_world(), World{.cells = Soup(0.4, 1).pattern({-9, 7, 3000, 2000})},
        World{.cells = Pattern(repeated, {5, -7})}}) {
    const PatternText saved = write_pattern(snapshot_format, world, info);
    const LoadedPattern loaded = read_pattern(saved.text, "a.petri");
    EXPECT_TRUE(loaded.world == world);
    EXPECT_EQ(loaded.info, info);
    EXPECT_THAT(saved.warnings, testing::IsEmpty());
    EXPECT_TRUE(snapshot_of({world, Workers(3)}) == snapshot_of(world));
  }
}

TEST(Snapshot, EveryCutAndEveryChangedByteIsRefusedByNameOrDoesNoHarm) {
  const std::string whole = snapshot_of(small_world());
  for (std::size_t at = 6; at < whole.size(); ++at) {
    EXPECT_THAT(error_from([&] { read_pattern(whole.substr(0, at), "a.petri"); }),
                StartsWith("a.petri: the snapshot is damaged"))
        << at;
    std::string changed = whole;
    changed[at] ^= 0x14;
    const std::string error =
        error_from([&] { EXPECT_EQ(read_pattern(changed, "a.petri").world, small_world()); });
    EXPECT_THAT(error, testing::AnyOf(StartsWith("a.petri: "), "no error")) << at;
  }
  EXPECT_THAT(error_from([&] { read_pattern(whole + "more", "a.petri"); }),
              HasSubstr("follows its end"));
}

TEST(Snapshot, ANewerOneIsRefusedAsSuch) {
  std::string bytes = snapshot_of(small_world());
  bytes[snapshot::magic.size()] = 2;
  EXPECT_THAT(error_from([&] { read_pattern(bytes, "a.petri"); }),
              StartsWith("a.petri: a snapshot of version 2, from a newer Petri"));
}

TEST(Snapshot, DrawingsFollowItAndOnlyATornLastOneIsLeftOut) {
  const std::vector<DatedEdit> drawings{{3, {.cleared = {0, 0, 5, 5}, .added = picture("##")}},
                                        {9, {.erased = picture("#"), .toggled = picture("#/#")}}};
  const std::string bytes = snapshot_of(World{.cells = picture("###")}, {.takes_drawings = true}) +
                            snapshot_drawings(drawings);
  const ReadOptions in_file{.cells = ReadOptions::Cells::InFile};

  const LoadedPattern whole = read_pattern(bytes, "a.petri", in_file);
  ASSERT_EQ(whole.stored->drawings.size(), 2);
  EXPECT_EQ(whole.world.generation, 9);
  EXPECT_EQ(whole.stored->drawings[0].edit.cleared, drawings[0].edit.cleared);
  EXPECT_EQ(whole.stored->drawings[1].edit.toggled, drawings[1].edit.toggled);

  const LoadedPattern torn = read_pattern(bytes.substr(0, bytes.size() - 3), "a.petri", in_file);
  EXPECT_EQ(torn.world.generation, 3);
  EXPECT_FALSE(torn.stored->ends_cleanly);
  EXPECT_THAT(torn.warnings, testing::ElementsAre(HasSubstr("last drawing")));
}

}  // namespace
}  // namespace petri
