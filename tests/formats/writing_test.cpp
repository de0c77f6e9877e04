#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <random>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "formats/gzip.h"
#include "formats/pattern_file.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "life/soup.h"
#include "support/bgolly.h"
#include "support/errors.h"
#include "support/printing.h"
#include "support/reference.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::string text_of_file(const std::string& path) {
  return read_file(path, 1 << 24);
}

// A patch of soup and some runs of many lengths, within `area`, on a grid of their own.
Pattern arbitrary_cells(std::mt19937_64& random, const CellRect& area, int states) {
  const auto below = [&](std::int64_t limit) {
    return static_cast<std::int64_t>(random() % limit);
  };
  const auto anywhere = [&] {
    return area.corner() + CellPoint{below(area.width), below(area.height)};
  };
  PatternBuilder runs;
  for (auto count = below(12); count > 0; --count) {
    const CellPoint start = anywhere();
    runs.set_run(start, std::min(1 + below(1 << below(9)), area.right() - start.x),
                 1 + below(states - 1));
  }
  const CellRect patch = CellRect::at(anywhere(), {below(150), below(70)}).intersected(area);
  if (patch.empty()) return runs.build();
  const Soup soup(static_cast<double>(below(11)) / 10, random());
  return blended(soup.pattern(patch), runs.build(), Blend::Or);
}

World arbitrary_world(std::uint64_t seed) {
  constexpr std::array rules{"B3/S23",  "B36/S23:T100,70",   "B2-a/S12:K65*,9", "/2/3",
                             "B03/S23", "345/2/256:P200,90", "B2/S34H:S31"};
  std::mt19937_64 random(seed);
  const auto [rule, topology] = RuleAndBoard::parse(rules[random() % rules.size()]);
  const std::int64_t side = (std::int64_t{1} << random() % 62) + 1;
  const CellRect area = CellRect::centred({side, side}).intersected(topology.rect());
  return {rule, topology, BigCount(random() % 3) << static_cast<int>(random() % 100),
          arbitrary_cells(random, area, rule.states())};
}

PatternInfo some_info() {
  return {"Café #1", "Someone", {"#R B2/S", "", "  x = 3, y = 3", "OO. `3o!`", "Name: no"}};
}

LoadedPattern round_trip(const PatternFormat& format, const World& world,
                         const PatternInfo& info = {}) {
  return read_pattern(write_pattern(format, world, info).text, "saved");
}

void expect_nothing_lost(const PatternFormat& format, const World& world) {
  const LoadedPattern again = round_trip(format, world, some_info());
  RC_ASSERT(again.world == world);
  RC_ASSERT(again.info == some_info());
  RC_ASSERT(again.warnings.empty());
}

RC_GTEST_PROP(RoundTrip, RleKeepsEverything, (std::uint64_t seed)) {
  expect_nothing_lost(rle_format, arbitrary_world(seed));
}

RC_GTEST_PROP(RoundTrip, MacrocellKeepsEverything, (std::uint64_t seed)) {
  expect_nothing_lost(macrocell_format, arbitrary_world(seed));
}

RC_GTEST_PROP(RoundTrip, PlaintextKeepsTheShapeAndComments, (std::uint64_t seed)) {
  std::mt19937_64 random(seed);
  const Pattern cells = arbitrary_cells(random, {-900, -100, 2500, 200}, 2);
  const LoadedPattern again = round_trip(plaintext_format, {.cells = cells}, some_info());
  RC_ASSERT(again.world.cells == cells.moved_to({0, 0}));
  RC_ASSERT(again.info == some_info());
}

RC_GTEST_PROP(RoundTrip, Life106KeepsTheCellsInPlace, (std::uint64_t seed)) {
  std::mt19937_64 random(seed);
  const World world{.cells = arbitrary_cells(random, CellRect::everything(), 2)};
  RC_ASSERT(round_trip(life_format, world).world == world);
}

// Petri does not write these formats, so the text is made here.
RC_GTEST_PROP(RoundTrip, FormatsThatAreOnlyReadGiveTheCellsBack, (std::uint64_t seed)) {
  std::mt19937_64 random(seed);
  const Pattern cells = arbitrary_cells(random, {0, 0, 70, 10}, 2);
  std::string life = "#Life 1.05\n#P -5 9\n";
  std::string mcell = "#MCell 4\n";
  std::string apgcode = "xp2_";
  for (int y = 0; y < 10; ++y) {
    mcell += "#L ";
    for (int x = 0; x < 70; ++x) {
      life += ".*"[cells.state_at({x, y})];
      mcell += ".A"[cells.state_at({x, y})];
      int column = 0;
      for (int row = 0; row < 5; ++row) column |= cells.state_at({x, y + row}) << row;
      if (y % 5 == 0) apgcode += "0123456789abcdefghijklmnopqrstuv"[column];
    }
    life += '\n';
    mcell += "$\n";
    if (y == 4) apgcode += 'z';
  }
  RC_ASSERT(read_pattern(life, "life").world.cells == cells.translated({-5, 9}));
  RC_ASSERT(read_pattern(mcell, "mcell").world.cells == cells);
  RC_ASSERT(read_pattern(apgcode, "apgcode").world.cells == cells);
}

TEST(RoundTrip, EachWritableFormatIsFoundByItsExtensionsAndReadsItsOwnText) {
  const World world{.cells = picture("010/001/111")};
  for (const PatternFormat* const format : writable_formats()) {
    EXPECT_EQ(round_trip(*format, world).world, world) << format->name;
    for (const std::string_view extension : format->extensions) {
      if (extension.empty()) continue;
      EXPECT_EQ(pattern_format_for("a.b" + std::string(extension) + ".GZ"), format);
    }
  }
  EXPECT_EQ(writable_extensions(), ".rle, .cells, .lif, .mc or .petri");
  EXPECT_EQ(pattern_format_for("only-read.mcl"), nullptr);
  EXPECT_TRUE(has_pattern_extension("only-read.mcl"));
  EXPECT_FALSE(has_pattern_extension("page.html"));
}

TEST(RoundTrip, ReachesTheCornersOfTheRange) {
  for (const std::int64_t corner : {-max_coordinate, max_coordinate - 1}) {
    const World world{.cells = picture("11/01").translated({corner, corner})};
    for (const PatternFormat* const format : {&rle_format, &macrocell_format, &life_format}) {
      EXPECT_EQ(round_trip(*format, world).world, world);
    }
  }
}

TEST(RoundTrip, SavingInMidRunChangesNothing) {
  const World start{.rule = Rule::parse("B013/S23"),
                    .topology = Topology::torus({19, 12}),
                    .cells = Soup(0.4, 1).pattern({-9, -6, 19, 12})};
  const World saved = round_trip(rle_format, reference_advance(start, 7)).world;
  EXPECT_EQ(reference_advance(saved, 7), reference_advance(start, 14));
}

TEST(Writing, GivesTheTextThatOtherProgramsExpect) {
  const World glider{.generation = 4, .cells = picture("010//001/111").translated({-1, 1})};
  const PatternInfo info{"Glider", "Someone", {"one\ntwo"}};
  EXPECT_EQ(write_pattern(rle_format, glider, info).text,
            "#CXRLE Pos=-1,1 Gen=4\n#N Glider\n#O Someone\n#C one\n#C two\n"
            "x = 3, y = 4, rule = B3/S23\nbo2$2bo$3o!\n");
  EXPECT_EQ(write_pattern(plaintext_format, glider, info).text,
            "!Name: Glider\n!Author: Someone\n! one\n! two\n.O\n.\n..O\nOOO\n");
  EXPECT_EQ(write_pattern(life_format, glider, info).text,
            "#Life 1.06\n0 1\n1 3\n-1 4\n0 4\n1 4\n");
  EXPECT_EQ(write_pattern(rle_format, {}).text, "x = 0, y = 0, rule = B3/S23\n!\n");
}

TEST(Writing, RleLinesHaveAtMost70Characters) {
  const World soup{.cells = Soup(0.1, 1).pattern({0, 0, 300, 40})};
  std::size_t longest = 0;
  std::size_t length = 0;
  for (const char mark : write_pattern(rle_format, soup).text) {
    longest = std::max(longest, length = mark == '\n' ? 0 : length + 1);
  }
  EXPECT_EQ(longest, 70U);
}

TEST(Writing, SaysWhatAFormatCannotHold) {
  const World world{Rule::parse("/2/3"), Topology::torus({9, 9}), 5, picture("012")};
  const PatternText plain = write_pattern(plaintext_format, world, {.name = "Name"});
  EXPECT_EQ(plain.text, "!Name: Name\nO\n");
  EXPECT_THAT(plain.warnings,
              ElementsAre("plaintext cannot hold the rule (/2/3), the board (:T9,9), dying cells, "
                          "the position or the generation; .rle and .mc keep everything"));
  EXPECT_THAT(write_pattern(life_format, {}, {.name = "Name"}).warnings,
              ElementsAre(HasSubstr("cannot hold the name")));
  EXPECT_THAT(write_pattern(rle_format, world, {.name = "Name"}).warnings, IsEmpty());
}

TEST(Writing, SaysWhatGollyCannotOpen) {
  const World far{.cells = picture("1").translated({3'000'000'000, 0})};
  EXPECT_THAT(write_pattern(rle_format, far).warnings, ElementsAre(HasSubstr("Golly")));
  EXPECT_THAT(write_pattern(macrocell_format, far).warnings, IsEmpty());
  EXPECT_THAT(write_pattern(macrocell_format, {.rule = Rule::parse("B0/S")}).warnings,
              ElementsAre(HasSubstr("B0")));
}

TEST(Writing, AHugeSharedTreeFitsOnlyMacrocell) {
  NodePtr node = picture("11/11").root();
  while (node->level() < 40)
    node = PatternNode::branch(node->level() + 1, {node, node, node, node});
  const World world{.cells = Pattern(node, {-12345, 678})};
  const std::string text = write_pattern(macrocell_format, world).text;
  EXPECT_LT(text.size(), 20'000U);
  EXPECT_EQ(read_pattern(text, "saved").world.cells, world.cells);
  const ScratchFolder folder;
  for (const char* name : {"a.rle", "a.cells", "a.lif"}) {
    EXPECT_THAT(error_from([&] { save_pattern(folder / name, world, {}); }),
                testing::AllOf(HasSubstr(name), HasSubstr("save as .mc")));
  }
  EXPECT_TRUE(std::filesystem::is_empty(as_path(folder.path())));
}

TEST(Saving, ChoosesFormatAndGzipByExtension) {
  const ScratchFolder folder;
  const World world{.cells = picture("111")};
  const auto saved = [&](const char* name) {
    save_pattern(folder / name, world, {});
    EXPECT_EQ(load_pattern(folder / name).world, world);
    return text_of_file(folder / name);
  };
  EXPECT_THAT(saved("a.RLE"), StartsWith("x = 3"));
  EXPECT_EQ(saved("a.cells"), "OOO\n");
  EXPECT_THAT(saved("a.life"), StartsWith("#Life 1.06"));
  EXPECT_THAT(gunzip(saved("a.mc.gz"), "a", 1000, {}).text, StartsWith("[M2]"));
}

TEST(Saving, ABadNameIsRefusedAndLeavesNothing) {
  const ScratchFolder folder;
  EXPECT_THAT(error_from([&] { save_pattern(folder / "a.txt", World(), {}); }), HasSubstr(".rle"));
  EXPECT_THAT(error_from([&] { save_pattern(folder / "no/a.rle", World(), {}); }),
              HasSubstr("no such"));
  EXPECT_TRUE(std::filesystem::is_empty(as_path(folder.path())));
}

TEST(Saving, CancellingKeepsTheOldFile) {
  const ScratchFolder folder;
  for (const char* name : {"a.rle.gz", "a.cells", "a.lif", "a.mc"}) {
    write_file(folder / name, "old");
    const Checkpoint stop([](double) { return false; });
    EXPECT_THROW(save_pattern(folder / name, World{.cells = picture("1")}, {}, stop), Cancelled);
    EXPECT_EQ(text_of_file(folder / name), "old");
  }
}

// Only macrocell output from bgolly keeps the position and the generation.
World opened_by_golly(const std::string& path, const World& world) {
  const std::string command =
      fmt::format("bgolly -q -q -a {} -m {} -o '{}.mc' '{}' >/dev/null 2>&1",
                  world.rule.states() == 2 ? "HashLife" : "Generations",
                  world.generation.to_string(), path, path);
  EXPECT_EQ(std::system(command.c_str()), 0);
  return load_pattern(path + ".mc").world;
}

TEST(Saving, GollyOpensTheSameCellsPositionAndGeneration) {
  if (!bgolly_is_installed()) GTEST_SKIP() << "bgolly is not installed";
  const ScratchFolder folder;
  const auto check = [&](const char* name, const World& world) {
    save_pattern(folder / name, world, {"Name", "Someone", {std::string(30'000, 'o'), "#R /"}});
    EXPECT_EQ(opened_by_golly(folder / name, world), world) << name;
  };
  std::mt19937_64 random(7);
  for (const char* spelling : {"B36/S23", "B3/S23:T101,70", "B2-a/S12:P40,41", "345/2/200:S90"}) {
    const auto [rule, topology] = RuleAndBoard::parse(spelling);
    const CellRect area = topology.rect().intersected({-300, -70, 500, 90});
    const World world{rule, topology, 77, arbitrary_cells(random, area, rule.states())};
    ASSERT_FALSE(world.cells.empty());
    for (const char* name : {"a.rle", "a.mc", "a.rle.gz"}) check(name, world);
  }
  const World plain{.cells = picture("001//1/0111")};
  check("a.cells", plain);
  check("a.lif", {.cells = plain.cells.translated({-9, -200})});
}

}  // namespace
}  // namespace petri
