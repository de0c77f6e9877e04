#include "formats/limits.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>
#include <string>

#include "formats/gzip.h"
#include "formats/pattern_file.h"
#include "formats/write/text_sink.h"
#include "life/pattern_builder.h"
#include "support/errors.h"
#include "support/printing.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

using testing::HasSubstr;

Pattern cells_in_rle(const std::string& rle) {
  return read_pattern(rle, "a.rle").world.cells;
}

// Along the top of a square of this level.
Pattern line_across(int level) {
  NodePtr line = picture(std::string(Block::side, '#')).root();
  while (line->level() < level) line = PatternNode::branch(line->level() + 1, {line, line});
  return {line, {-5, 3}};
}

TEST(SavedFiles, ALineOfMillionsOfCellsOpensAgain) {
  const World world{.cells = line_across(25)};
  const PatternText saved = write_pattern(rle_format, world);
  EXPECT_THAT(saved.warnings, testing::IsEmpty());
  EXPECT_TRUE(cells_in_rle(saved.text) == world.cells);
}

TEST(SavedFiles, AFullBoardOpensAsATree) {
  std::string rle = "x = 65536, y = 65536, rule = B3/S23:T65536,65536\n";
  for (int row = 0; row < 65536; ++row) rle += "65536o$";
  const Pattern cells = cells_in_rle(rle + "!");
  EXPECT_EQ(cells.population(), BigCount::power_of_two(32));
  EXPECT_EQ(cells.bounds(), CellRect::centred({65536, 65536}));
  EXPECT_LT(cells.memory_bytes(), 32U << 20);
}

TEST(SavedFiles, LongRunsOfAnyStatePlaceAndLengthOpenCellForCell) {
  std::mt19937_64 random(5);
  const auto below = [&](std::int64_t limit) {
    return static_cast<std::int64_t>(random() % limit);
  };
  for (int trial = 0; trial < 10; ++trial) {
    const int states = trial % 2 == 0 ? 2 : 4;
    PatternBuilder runs;
    for (int run = 0; run < 60; ++run) {
      const std::int64_t unit = below(2) == 0 ? 1 : Block::side;
      runs.set_run({below(9000 / unit) * unit, below(8) + 61 * below(6)},
                   (1 + below(9000 / unit)) * unit, 1 + below(states - 1));
    }
    const World world{.rule = Rule::parse(fmt::format("B3/S23/C{}", states)),
                      .cells = runs.build().translated({-below(999), -below(999)})};
    EXPECT_TRUE(cells_in_rle(write_pattern(rle_format, world).text) == world.cells) << trial;
  }
}

TEST(SavedFiles, TheLongestRunThatCanBeWrittenIsTheLongestThatOpens) {
  constexpr int level = 29;
  static_assert(max_flat_blocks * Block::side == 1 << level);
  EXPECT_TRUE(cells_in_rle(fmt::format("{}o!", 1 << level)) == line_across(level).moved_to({}));
  EXPECT_THAT(error_from([] { cells_in_rle(fmt::format("{}o!", (1 << level) + Block::side)); }),
              HasSubstr("the runs cover more than"));

  const ScratchFolder folder;
  const World before{.cells = picture("###")};
  save_pattern(folder / "a.rle", before, {});
  EXPECT_THAT(error_from([&] {
                save_pattern(folder / "a.rle", World{.cells = line_across(level + 1)}, {});
              }),
              HasSubstr("save as .mc"));
  EXPECT_EQ(load_pattern(folder / "a.rle").world, before);
}

TEST(SavedFiles, ManyLongRunsInASmallFileAreStillRefused) {
  std::string rle = "x = 1, y = 1\n";
  for (int band = 0; band < 1000; ++band) rle += "16000000o64$";
  EXPECT_THAT(error_from([&] { cells_in_rle(rle + "!"); }), HasSubstr("the runs cover more than"));
}

TEST(SavedFiles, TextStopsShortOfPassingItsLimit) {
  std::string written;
  TextSink sink([&](std::string_view text) { written += text; }, 5);
  sink.write("12345");
  sink.flush();
  sink.write("6");
  EXPECT_THAT(error_from([&] { sink.flush(); }), HasSubstr("save as .petri"));
  EXPECT_EQ(written, "12345");
}

TEST(SavedFiles, GzipPacksNoBetterThanMayBeUnpacked) {
  // The real limit, with a smaller allowance for small files.
  const GzipPacker::Limit limit = [](std::uint64_t packed_bytes) {
    return max_unpacked_bytes(packed_bytes) - max_unpacked_bytes(0) + (1 << 17);
  };
  for (const std::size_t size : {1000, 131'073, 200'000, 2'500'000, 9'000'000}) {
    const std::string text(size, '.');
    std::string packed;
    GzipPacker packer([&](std::string_view bytes) { packed += bytes; }, limit);
    packer.write(text);
    packer.finish();
    EXPECT_TRUE(gunzip(packed, "a.gz", limit(packed.size()), {}).text == text);
    EXPECT_LT(packed.size(), size / 16 + (1 << 18));
  }
}

}  // namespace
}  // namespace petri
