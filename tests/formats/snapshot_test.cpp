#include "formats/snapshot/snapshot.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <utility>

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

// A board with three drawings, at generations 10, 20 and 30.
class JournalDamage : public testing::Test {
 protected:
  JournalDamage() {
    for (const std::string_view rows : {"##", "#.#/.#", "###/#"}) {
      starts_.push_back(bytes_.size());
      const DatedEdit drawing{10 * starts_.size(),
                              {.cleared = {1, 2, 3, 4}, .added = picture(rows)}};
      bytes_ += snapshot_drawings({&drawing, 1});
      drawings_.emplace_back(drawing.generation, drawing.edit.added);
    }
  }

  using Drawings = std::vector<std::pair<BigCount, Pattern>>;

  static LoadedPattern opened(const std::string& bytes, bool is_strict) {
    LoadedPattern loaded = read_pattern(
        bytes, "a.petri", {.cells = ReadOptions::Cells::InFile, .is_strict = is_strict});
    loaded.stored->read_cells(Workers(), {},
                              [&](const Pattern& part) { loaded.world.cells = part; });
    return loaded;
  }
  static Drawings drawings_of(const LoadedPattern& loaded) {
    Drawings drawings;
    for (const auto& [generation, edit] : loaded.stored->drawings)
      drawings.emplace_back(generation, edit.added);
    return drawings;
  }
  // Of the drawing that holds this byte; -1 for the board.
  std::ptrdiff_t index_at(std::size_t at) const {
    return std::ranges::upper_bound(starts_, at) - starts_.begin() - 1;
  }

  std::string bytes_ = snapshot_of(World{.cells = picture("###")}, {.takes_drawings = true});
  std::vector<std::size_t> starts_;
  Drawings drawings_;
};

TEST_F(JournalDamage, EveryFlippedBitIsNamedAndCostsAtMostItsOwnDrawing) {
  int lost = 0;
  int mended = 0;
  for (std::size_t bit = 8 * snapshot::preamble_bytes; bit < 8 * bytes_.size(); ++bit) {
    SCOPED_TRACE(bit);
    std::string changed = bytes_;
    changed[bit / 8] ^= static_cast<char>(1 << bit % 8);
    const std::string refusal = error_from([&] { opened(changed, true); });
    const std::ptrdiff_t index = index_at(bit / 8);
    LoadedPattern loaded;
    const bool opens = error_from([&] { loaded = opened(changed, false); }) == "no error";
    ASSERT_TRUE(opens || index < 0);
    // A frame has a few bits that change nothing.
    if (opens && loaded.warnings.empty()) {
      ASSERT_EQ(refusal, "no error");
    } else {
      ASSERT_THAT(refusal, StartsWith("a.petri: the snapshot is damaged"));
    }
    if (!opens) continue;

    Drawings expected = drawings_;
    if (loaded.omission) {
      ASSERT_GE(index, 0);
      expected.erase(expected.begin() + index);
      ASSERT_THAT(loaded.warnings, testing::ElementsAre(testing::ContainsRegex(
                                       "damaged .1 drawing, made .* the other 2 drawings")));
      ++lost;
    } else if (!loaded.warnings.empty()) {
      ASSERT_THAT(loaded.warnings,
                  testing::ElementsAre(HasSubstr("no cells or drawings were lost")));
      ++mended;
    }
    ASSERT_EQ(drawings_of(loaded), expected);
    ASSERT_EQ(loaded.world.cells, picture("###"));
    ASSERT_EQ(loaded.stored->ends_cleanly, loaded.warnings.empty());
  }
  EXPECT_GT(lost, 0);
  EXPECT_GE(mended, 3 * 4 * 8 * snapshot::record_prefix_bytes);
}

TEST_F(JournalDamage, EveryCutCostsOnlyTheLastDrawingAndIsNoDamage) {
  for (std::size_t size = starts_.front(); size < bytes_.size(); ++size) {
    const LoadedPattern loaded = opened(bytes_.substr(0, size), true);
    const std::ptrdiff_t whole = index_at(size);
    ASSERT_EQ(drawings_of(loaded), Drawings(drawings_.begin(), drawings_.begin() + whole)) << size;
    if (size == starts_[whole]) continue;
    ASSERT_THAT(loaded.warnings, testing::ElementsAre(HasSubstr("last drawing"))) << size;
  }
}

TEST_F(JournalDamage, TheWarningSaysWhichDrawingsAreMissing) {
  const auto warning_with = [&](std::size_t from, std::size_t to) {
    std::string changed = bytes_;
    changed.replace(from, to - from, to - from, '\xEE');
    EXPECT_THAT(error_from([&] { opened(changed, true); }), HasSubstr("cannot be read"));
    return opened(changed, false).warnings.at(0);
  };
  EXPECT_THAT(warning_with(starts_[1] + 15, starts_[1] + 20),
              HasSubstr("(1 drawing, made at generation 20,"));
  EXPECT_THAT(warning_with(starts_[2] - 4, starts_[2]),
              HasSubstr("(1 drawing, made between generations 10 and 30,"));
  EXPECT_THAT(warning_with(starts_[0], starts_[2]),
              HasSubstr("(at least 1 drawing, made between generations 0 and 30,"));
  EXPECT_THAT(warning_with(starts_[1], bytes_.size()),
              HasSubstr("(at least 1 drawing, made from generation 10 on,"));
}

}  // namespace
}  // namespace petri
