#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formats/gzip.h"
#include "formats/pattern_file.h"
#include "life/pattern_builder.h"
#include "support/errors.h"
#include "support/printing.h"

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace petri {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

LoadedPattern opened(std::string text, const ReadOptions& options = {}) {
  return read_pattern(std::move(text), "f", options);
}
Pattern cells_of(std::string text) {
  return opened(std::move(text)).world.cells;
}
std::string refusal_of(const std::string& text) {
  return error_from([&] { opened(text); });
}
Pattern glider_at(std::int64_t x = 0, std::int64_t y = 0) {
  return picture("010/001/111").translated({x, y});
}

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char& mark : text) result += mark == from ? to : std::string_view(&mark, 1);
  return result;
}

std::string gzipped(std::string_view text, int repeats = 1) {
  std::string packed;
  GzipPacker packer([&](std::string_view bytes) { packed += bytes; });
  for (int count = 0; count < repeats; ++count) packer.write(text);
  packer.finish();
  return packed;
}

std::string widened(std::string_view ascii, std::size_t unit_bytes, bool big_endian) {
  std::string wide;
  for (const char mark : ascii) {
    std::string unit(unit_bytes, '\0');
    (big_endian ? unit.back() : unit.front()) = mark;
    wide += unit;
  }
  return wide;
}

class EveryFormat : public testing::TestWithParam<std::string> {
 protected:
  static void expect_glider(const std::string& text) {
    SCOPED_TRACE(text);
    EXPECT_EQ(opened(text).world, World{.cells = glider_at()});
  }
};

INSTANTIATE_TEST_SUITE_P(
    Reading, EveryFormat,
    testing::Values("#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n", "bo$2bo$3o!\n",
                    "!Name: Glider\n.O\n..O\nOOO\n", ".*.\n..*\n***\n",
                    "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n***\n", "#P 1 0\n*\n#P 0 1\n..*\n***\n",
                    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n", "1 0\n2 1\n0 2\n1 2\n2 2\n",
                    "[M2]\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
                    "$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
                    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n", "xq4_456\n"));

TEST_P(EveryFormat, IsRecognisedByContentWithoutAWarning) {
  expect_glider(GetParam());
  EXPECT_THAT(opened(GetParam()).warnings, IsEmpty());
}

TEST_P(EveryFormat, TakesAnyLineEndsAndIndentation) {
  for (const char* end : {"\r\n", "\r", "\r\r\n", " \t\n", "\n    ", "\n\t", "\n\xC2\xA0"}) {
    expect_glider(replaced(GetParam(), '\n', end));
  }
  expect_glider("\n\n" + GetParam() + "\n\n\x1A");
  expect_glider(GetParam().substr(0, GetParam().size() - 1));
  expect_glider("> " + replaced(GetParam(), '\n', "\n> "));
}

TEST_P(EveryFormat, TakesEitherLetterCase) {
  std::string upper = GetParam();
  for (char& mark : upper) mark = static_cast<char>(std::toupper(mark));
  expect_glider(upper);
}

TEST_P(EveryFormat, TakesAnyEncoding) {
  expect_glider("\xEF\xBB\xBF" + GetParam());
  expect_glider("\xFF\xFE" + widened(GetParam(), 2, false));
  expect_glider("\xFE\xFF" + widened(GetParam(), 2, true));
  expect_glider(widened(GetParam(), 2, false));
  expect_glider(widened(GetParam(), 4, true));
  expect_glider(replaced(GetParam(), '\n', "\x1B[0m\n\x1B[1;32m"));
}

TEST_P(EveryFormat, TakesGzip) {
  expect_glider(gzipped(GetParam()));
  expect_glider(gzipped(gzipped(GetParam())));
  expect_glider(gzipped(GetParam().substr(0, 5)) + gzipped(GetParam().substr(5)));
}

TEST_P(EveryFormat, IsFoundInProseAndCodeFences) {
  const std::string bare = GetParam().substr(0, GetParam().size() - 1);
  expect_glider("Look at this, with x = 5!\n\n" + GetParam() + "\nCool, no?\n");
  expect_glider("WOW!\n```text\n" + GetParam() + "```\nAnd so on ...\n");
  expect_glider("Try it:\n[code]" + bare + "[/code]\nThanks!");
  expect_glider("<pre><code>" + bare + "</code></pre>");
  expect_glider(GetParam() + "\nCool.\n");
}

TEST_P(EveryFormat, TakesFencesInTheMiddleOfALine) {
  const std::string bare = GetParam().substr(0, GetParam().size() - 1);
  expect_glider("Look at `this`: [code]" + bare + "[/code] and enjoy.\n");
  expect_glider("Look: ```" + bare + "``` Is it new?\n");
  expect_glider("Code: Select all" + GetParam());
}

TEST(Reading, AFenceDoesNotHideTheFirstComment) {
  for (const std::string fence : {"Code: Select all", "CODE: SELECT ALL\n", "Try [code]"}) {
    const LoadedPattern loaded = opened(fence + "#CXRLE Pos=5,6\nx = 3, y = 3\nbo$2bo$3o!");
    EXPECT_EQ(loaded.world.cells, glider_at(5, 6)) << fence;
  }
}

TEST(Reading, WarnsOfTextThatItLeavesOut) {
  EXPECT_THAT(opened("hello\n.O\nOO\n").warnings, ElementsAre(StartsWith("f:1:1: this line")));
  EXPECT_THAT(opened(".O\nOO\nhello\n").warnings, ElementsAre(StartsWith("f:3:1: the text")));
  EXPECT_THAT(opened("x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n").warnings,
              ElementsAre(StartsWith("f:3:1: more cells")));
  EXPECT_THAT(opened("x = 1, y = 1\no!2o$o!\n").warnings, ElementsAre(HasSubstr("more cells")));
  EXPECT_THAT(opened("```\n.O\nOO\n```\nor\n```\nOOO\n```\n").warnings,
              ElementsAre(StartsWith("f:7:1: more cells")));
}

TEST(Reading, WarnsOfTwoFilesJoinedIntoOne) {
  for (const char* text : {"!Name: a\nOOO\n!Name: b\nOO\n", "#Life 1.06\n0 0\n#Life 1.06\n5 5\n"}) {
    EXPECT_THAT(opened(text).warnings, ElementsAre(StartsWith("f:3:1: a second pattern")));
  }
  EXPECT_THAT(opened("OOO\n!Name: a\n").warnings, IsEmpty());
}

TEST(Reading, RefusesWhatIsNoPattern) {
  EXPECT_THAT(refusal_of(" \n"), StartsWith("f: it is empty"));
  EXPECT_THAT(refusal_of(std::string("\x89PNG\0\0bo!", 9)), StartsWith("f: it holds binary"));
  EXPECT_THAT(refusal_of("BZh91AY"), HasSubstr("unpack it first"));
  EXPECT_THAT(refusal_of("# Notes\nSome words.\n\n***\n\nMore...\n"), StartsWith("f: no pattern"));
  EXPECT_THAT(refusal_of("local g = golly()\np = [[\n2o$2o!\n]]\n"), HasSubstr("Golly's scripts"));
  EXPECT_THAT(refusal_of("#N Cut short\n#C before its header\n"), StartsWith("f: no pattern"));
}

TEST(Reading, ACommentMayQuoteAScript) {
  EXPECT_EQ(cells_of("#C local g = golly()\nx = 3, y = 3\nbo$2bo$3o!"), glider_at());
}

TEST(Reading, RefusesBrokenGzip) {
  std::string packed = gzipped("bo$2bo$3o!");
  EXPECT_THAT(refusal_of(packed.substr(0, packed.size() - 3)), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of(gzipped(gzipped(gzipped(packed)))), HasSubstr("more than 3 times"));
  EXPECT_THAT(error_from([&] { gunzip(gzipped("0123456789", 1000), "f", 9999, {}); }),
              StartsWith("f: unpacks to more than"));
  packed[packed.size() - 6] ^= 1;
  EXPECT_THAT(refusal_of(packed), HasSubstr("damaged"));
}

TEST(Reading, CommentsBecomeUtf8) {
  EXPECT_EQ(opened("#O Ren\xE9 \x93hi\x94\no!").info.author, "René “hi”");
  EXPECT_EQ(opened("#O René\u00A0🙂\no!").info.author, "René\u00A0🙂");
  EXPECT_EQ(
      opened("\xFF\xFE" + widened("#N ", 2, false) + "\x3D\xD8\x42\xDE" + widened("\no!", 2, false))
          .info.name,
      "🙂");
}

TEST(Reading, ADamagedCharacterInACommentCostsOnlyItself) {
  const auto with_name = [](std::string_view name, std::size_t unit_bytes) {
    return opened(widened("#N ", unit_bytes, true).append(name) +
                  widened("\no!", unit_bytes, true));
  };
  for (const LoadedPattern& loaded :
       {with_name("\xD8\x3D", 2), with_name("\xDE\x42", 2), with_name("\x7F\x11\x11\x11", 4)}) {
    EXPECT_EQ(loaded.info.name, "\uFFFD");
    EXPECT_EQ(loaded.world.cells, picture("1"));
  }
  EXPECT_EQ(opened("#N \xC3\xC3\xA9\xED\xA0\x80\xE2\x82\no!").info.name, "Ãéí\u00A0€â‚");
}

TEST(Reading, CanBeCancelled) {
  const ReadOptions stop{.checkpoint = Checkpoint([](double) { return false; })};
  EXPECT_THROW(opened("x = 0, y = 0\n" + std::string(1 << 20, 'o') + "!", stop), Cancelled);
  EXPECT_THROW(opened(gzipped("o!"), stop), Cancelled);
}

TEST(ReadingRle, KeepsEverythingThatTheFileSays) {
  const LoadedPattern loaded = opened(
      "#CXRLE Pos=-7,3 Gen=123456789012345678901234567890\n#N Glider\n#O Someone\n#C one\n#C\n"
      "#C   two\nx = 3, y = 3, rule = B36/S23:T30,20\nbo$2bo$3o!\nthree\n");
  EXPECT_EQ(loaded.world,
            (World{Rule::parse("HighLife"), Topology::torus({30, 20}),
                   *BigCount::parse("123456789012345678901234567890"), glider_at(-7, 3)}));
  EXPECT_EQ(loaded.info, (PatternInfo{"Glider", "Someone", {"one", "", "  two", "three"}}));
  EXPECT_TRUE(loaded.names_rule);
  EXPECT_FALSE(opened("x = 1, y = 1\no!").names_rule);
}

TEST(ReadingRle, ProseAroundItIsNoComment) {
  EXPECT_EQ(opened("Hi all\n#N Glider\nx = 3, y = 3\nbo$2bo$3o!\nBye\n").info,
            PatternInfo{.name = "Glider"});
}

TEST(ReadingRle, TakesOddHeadersAndBodies) {
  for (const char* text : {
           "x=0,y=0\nbo$2bo$3o!",
           "x = 99999999999999999999999, y = 1, rule = Life,\nbx$2by$3o2$!",
           "x = 3 y = 3 rule = 23/3\nb o $ 2 b o $\n\n#C aside\n3\no 5!",
           "x = 3, y = 3, h = -1, v = -1, rule = B3/S23, skip = 2\n.A$2.A$3A!",
           "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
           "Code: Select allx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
           "Try x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
           "Here `o` is alive. Try `bo$2bo$3o!` now",
           "x = 5, y = 7 is the spot\nx = 5\nis its column\nx = 3, y = 3\nbo$2bo$3o!",
           "#R -22 -57\nx = 3, y = 3\nbo$2bo$3o!",
       }) {
    EXPECT_EQ(opened(text).world, World{.cells = glider_at()}) << text;
  }
  EXPECT_EQ(cells_of("x = 0, y = 0\no1\n0bo!"), picture("100000000001"));
}

TEST(Reading, FindsTheRuleWhereverItStands) {
  for (const char* text : {
           "#r 23/36\nx = 3, y = 3\nbo$2bo$3o!",
           "x = 3, y = 3\n#r 23/36\nbo$2bo$3o!",
           "y = 3, x = 3, rule = B36/S23\nbo$2bo$3o!",
           "rule = B36/S23, x = 3, y = 3\nbo$2bo$3o!",
           "rule = B36/S23\nbo$2bo$3o!",
           "rule = B36/S23\nx = 3, y = 3\nbo$2bo$3o!",
           "x = 3, y = 3,\nrule = B36/S23\nbo$2bo$3o!",
           "x = 3, y = 3, rule = B36/S23 # HighLife\nbo$2bo$3o!",
           "x = 3, y = 3, rule = B36/S23\tbo$2bo$3o! #C step=2",
           "#R 23/36\n.*\n..*\n***\n",
           "See https://example.org/object/xq4_456/b36s23.",
       }) {
    EXPECT_EQ(opened(text).world, (World{.rule = Rule::parse("HighLife"), .cells = glider_at()}))
        << text;
  }
}

TEST(ReadingRle, WarnsWhenTheEndIsMissing) {
  for (const char* tail : {"", "\n", "\n\nboy, that was cool!\n", "\n```\n"}) {
    const LoadedPattern loaded = opened(std::string("x = 3, y = 3\nbo$2bo$3o") + tail);
    EXPECT_EQ(loaded.world.cells, glider_at()) << tail;
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("may be cut short")));
  }
}

TEST(ReadingRle, NamesThePlaceAndCauseOfAFault) {
  EXPECT_EQ(refusal_of("#C é\nx = 3, y = 3\r\nbo$2bo$\r\n\u00A03oq$o!"),
            "f:4:4: unexpected 'q' in a two-state pattern (expected b, o, $, ! or a count)");
  EXPECT_THAT(refusal_of("x = 3, y = 3\nbo$\nsee below\n2bo$3o!"), StartsWith("f:3:1: unexpected"));
  EXPECT_THAT(refusal_of("bo$2bq$3o$3o$\n3o$3o!"), StartsWith("f:1:6: unexpected"));
  EXPECT_THAT(refusal_of("x = 1, y = 1, rul = B36/S23\no!"), StartsWith("f:1:15: expected a head"));
  EXPECT_THAT(refusal_of(std::string("x = 1\nbo\0o!", 11)), StartsWith("f:2:3: a NUL byte"));
  EXPECT_THAT(refusal_of("#CXRLE Pos=1.5,2\no!"), StartsWith("f:1:11: expected a position"));
  EXPECT_THAT(refusal_of("#CXRLE Gen=-1\no!"), StartsWith("f:1:12: the generation"));
}

TEST(ReadingRle, LandsOnItsOwnBoardAsInGolly) {
  EXPECT_EQ(cells_of("x = 5, y = 4, rule = Life:T20,10\nbo$2bo$3o!"), glider_at(-2, -2));
  EXPECT_EQ(cells_of("x = 21, y = 4, rule = Life:T20,10\nbo$2bo$3o!"), glider_at(-10, -5));
  EXPECT_EQ(cells_of("x = 0, y = 0, rule = Life:P20,10\nbo$2bo$3o!"), glider_at(-10, -5));
  const LoadedPattern loaded = opened("#CXRLE Pos=0,0\nx = 5, y = 1, rule = Life:T4,4\n5o!");
  EXPECT_EQ(loaded.world.cells, picture("11"));
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("3 cells were outside the file's own 4x4")));
}

TEST(ReadingRle, ReadsEveryState) {
  const Pattern cells = cells_of("x = 0, y = 0, rule = /2/256\n.AXpA2q\nByOob!");
  std::vector<int> states(9);
  for (int x = 0; x < 9; ++x) states[x] = cells.state_at({x, 0});
  EXPECT_THAT(states, ElementsAre(0, 1, 24, 25, 50, 50, 255, 1, 0));
}

TEST(ReadingRle, NeverReadsStatesAsLife) {
  EXPECT_THAT(refusal_of("x = 3, y = 1, rule = /2/3\nABC!"),
              StartsWith("f:2:3: a cell has state 3"));
  EXPECT_THAT(refusal_of("2.A$A2B!"), AllOf(HasSubstr("state 2"), HasSubstr("names no rule")));
  EXPECT_THAT(refusal_of("x = 2, y = 1, rule = Life\n2B!"), HasSubstr("state 2"));
}

TEST(ReadingRle, KeepsMarksUnlessAPlainRuleIsChosen) {
  for (const char* rule : {"LifeHistory", "lifesuper"}) {
    const std::string text = fmt::format("x = 6, y = 1, rule = {}\nABCDEF!", rule);
    EXPECT_EQ(opened(text).world, (World{.rule = Rule::parse(rule), .cells = picture("123456")}));
    const LoadedPattern plain = opened(text, {.rule = Rule()});
    EXPECT_EQ(plain.world, World{.cells = picture("10101")});
    EXPECT_THAT(plain.warnings, ElementsAre(HasSubstr("boundaries are lost")));
  }
  EXPECT_EQ(cells_of("x = 2, y = 1, rule = LifeSuper\nXpA!").state_at({1, 0}), 25);
}

TEST(ReadingRle, RefusesOtherRulesByName) {
  for (const char* rule : {"JvN29", "WireInvestigator", "3D4..7/4", "WireHistory"}) {
    EXPECT_THAT(refusal_of(fmt::format("x = 1, y = 1, rule = {}\no!", rule)),
                AllOf(StartsWith("f:1:22: "), HasSubstr(rule), HasSubstr("Petri")));
  }
  EXPECT_THAT(refusal_of("x = 1, y = 1, rule = Life:K0,7\no!"), HasSubstr("K0,7"));
}

TEST(ReadingRle, AChosenRuleReplacesTheFilesOwn) {
  const ReadOptions seeds{.rule = Rule::parse("B2/S")};
  EXPECT_EQ(opened("x = 1, y = 1, rule = tlife\no!", seeds).world.rule, *seeds.rule);
  const LoadedPattern loaded = opened("x = 3, y = 1, rule = /2/3\nA2B!", seeds);
  EXPECT_EQ(loaded.world.cells, picture("1"));
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("2 cells were in a state")));
  EXPECT_EQ(opened("A2B!", {.rule = Rule::parse("/2/3")}).world.cells, picture("122"));
}

TEST(ReadingRle, ReachesTheEndsOfTheRangeAndNoFurther) {
  const std::string corner = fmt::format("#CXRLE Pos={0},{0}\n", -max_coordinate);
  EXPECT_EQ(cells_of(corner + fmt::format("o{0}${0}bo$!", 2 * max_coordinate)).bounds(),
            CellRect::everything());
  for (const char* runs : {"{0}b2o!", "{0}$$o!", "{0}b{0}bo!", "{0}0o!"}) {
    EXPECT_THAT(refusal_of(corner + fmt::format(fmt::runtime(runs), 2 * max_coordinate)),
                AllOf(StartsWith("f:2:"), HasSubstr("±2^62")));
  }
}

TEST(ReadingRle, RefusesEnormousRunsAtOnce) {
  EXPECT_EQ(cells_of("1000000o!").population(), 1'000'000);
  EXPECT_THAT(refusal_of("999999999999o!"), StartsWith("f:1:13: the runs cover more than"));
}

#ifdef __linux__
TEST(ReadingRleDeathTest, RefusesWhatWillNotFitUnderAMemoryCap) {
#ifdef PETRI_SANITIZED
  GTEST_SKIP() << "sanitizers cannot run under a memory cap";
#endif
  std::string far_apart;
  for (int cell = 0; cell < 400'000; ++cell) far_apart += "o64b";
  const auto read_under_cap = [&] {
    constexpr rlimit cap{128 << 20, 128 << 20};
    setrlimit(RLIMIT_DATA, &cap);
    fmt::print(stderr, "{}\n", refusal_of(far_apart));
    std::_Exit(0);
  };
  EXPECT_EXIT(read_under_cap(), testing::ExitedWithCode(0), "f: .* memory");
}
#endif

TEST(ReadingPlaintext, BlankRowsAreRows) {
  const LoadedPattern loaded = opened("!Name: Two\n!Author: Someone\n!one\n\n.O\n\n! two\n*\n");
  EXPECT_EQ(loaded.world.cells, picture("/01//1"));
  EXPECT_EQ(loaded.info, (PatternInfo{"Two", "Someone", {"one", "two"}}));
}

TEST(ReadingPlaintext, SaysHowItReadWhatIsAmbiguous) {
  for (const char* text : {"   O\n    O\n  OOO\n", "#Life 1.05\n#P 0 0\n *\n  *\n***\n"}) {
    const LoadedPattern spaced = opened(text);
    EXPECT_EQ(spaced.world.cells, glider_at());
    EXPECT_THAT(spaced.warnings, ElementsAre(HasSubstr("spaces were read as dead cells")));
  }
  EXPECT_THAT(opened("!Rule: B36/S23\nOOO\n").warnings, ElementsAre(HasSubstr("holds no rule")));
  EXPECT_THAT(opened("!Name: Lost\n").warnings, ElementsAre(HasSubstr("only comments")));
}

TEST(ReadingPlaintext, RefusesADamagedRow) {
  EXPECT_THAT(refusal_of("!\n.O.\n..0\nOOO\n"), StartsWith("f:3:3: unexpected '0'"));
  EXPECT_THAT(refusal_of("!\n.0.\n..O\nOOO\n"), StartsWith("f:2:2: unexpected '0'"));
  EXPECT_THAT(refusal_of("!\n.O.\nwords\nOOO\n"), StartsWith("f:3:1: expected a row"));
}

TEST(ReadingLife, BlocksAreAbsoluteAndBlankLinesAreNotRows) {
  const LoadedPattern loaded =
      opened("#Life 1.05\n#D Name: Glider\n#R 23/36\n#P -70 -1\n.*\n\n..*\n#P -70 1\n***\n");
  EXPECT_EQ(loaded.world, (World{.rule = Rule::parse("B36/S23"), .cells = glider_at(-70, -1)}));
  EXPECT_EQ(loaded.info.name, "Glider");
}

TEST(ReadingLife, RefusesABadPosition) {
  EXPECT_THAT(refusal_of("#Life 1.06\n1 2\n3\n"), StartsWith("f:3:2: the line ends early"));
  EXPECT_THAT(refusal_of("#Life 1.06\n1 2 3\n"), StartsWith("f:2:5: unexpected '3'"));
  EXPECT_THAT(refusal_of("#Life 1.06\n1.5 2\n"), StartsWith("f:2:2: unexpected '.'"));
  EXPECT_THAT(refusal_of("#Life 1.06\n0 9223372036854775807\n"), HasSubstr("±2^62"));
  EXPECT_THAT(refusal_of("#Life 1.06\n0 -99999999999999999999\n"), HasSubstr("±2^62"));
}

// A block in the north-west corner of nodes up to `top_level`, whose children are as `children`
// says.
std::string macrocell_tower(int top_level, const char* children) {
  std::string text = "[M2]\n**$**$\n";
  for (int level = 4; level <= top_level; ++level) {
    text += fmt::format("{} {}\n", level, fmt::format(fmt::runtime(children), level - 3));
  }
  return text;
}

TEST(ReadingMacrocell, KeepsASharedTreeSmall) {
  const Pattern cells = cells_of(macrocell_tower(60, "{0} {0} {0} {0}"));
  EXPECT_EQ(cells.population(), BigCount::power_of_two(2 + 2 * 57));
  EXPECT_LT(cells.memory_bytes(), 20'000U);
}

TEST(ReadingMacrocell, ARootMayBeLargerThanTheRangeIfItsCellsAreNot) {
  const std::string tower = macrocell_tower(99, "{0} 0 0 0");
  EXPECT_EQ(cells_of(tower + "100 0 0 0 97\n"), picture("/11/11"));
  EXPECT_THAT(refusal_of(tower), HasSubstr("±2^62"));
  EXPECT_THAT(refusal_of(macrocell_tower(63, "{0} 0 0 0")), HasSubstr("±2^62"));
  EXPECT_THAT(refusal_of(macrocell_tower(1025, "{0} 0 0 0")), HasSubstr("from 1 to 1024"));
}

TEST(ReadingMacrocell, ReadsStatesAndTheFirstFrameOfATimeline) {
  EXPECT_EQ(cells_of("[M2]\n#R /2/3\n1 1 0 0 2\n2 1 0 0 0\n"),
            picture("1/02").translated({-2, -1}));
  const World world = opened(
                          "[M2]\n#G 8\n#FRAMES 2 7 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2\n**$\n"
                          "4 0 0 0 3\n#FRAME 1 4\n")
                          .world;
  EXPECT_EQ(world, (World{.generation = 7, .cells = picture("/1")}));
}

TEST(ReadingMacrocell, ReadsNumbersOfAnyLengthAnywhereInTheFile) {
  std::string empty_nodes;
  for (int number = 1; number < 12'345; ++number) empty_nodes += "$\n";
  for (int digits = 5; digits <= 20; ++digits) {
    for (const char* const ending : {"", "\n", " \n", "\n#C and a long remark\n"}) {
      const std::string root = fmt::format("4 0 0 0 {:0{}}{}", 12'345, digits, ending);
      EXPECT_EQ(cells_of(fmt::format("[M2]\n{}**$\n{}", empty_nodes, root)), picture("/11"))
          << root;
    }
  }
}

TEST(ReadingMacrocell, LinesAmongTheNodesMayBeIndentedQuotedOrRemarks) {
  const LoadedPattern loaded =
      opened("[M2]\n*$\n  **$\n.*$ \n> 4 0 0 1 2\n\n#C remark\n4 3 0 0 0\n5 0 0 4 5\n```\n*$\n");
  EXPECT_EQ(loaded.world.cells, cells_of("[M2]\n*$\n**$\n.*$\n4 0 0 1 2\n4 3 0 0 0\n5 0 0 4 5\n"));
  EXPECT_EQ(loaded.world.cells.population(), 4);
  EXPECT_THAT(loaded.info.comments, ElementsAre("remark"));
  EXPECT_THAT(refusal_of("[M2]\n*$\n**$\n4 1 2: 0 0\n5 3 0 0 0\n"),
              StartsWith("f:4:6: unexpected ':'"));
}

TEST(ReadingMacrocell, RefusesABrokenTree) {
  EXPECT_THAT(refusal_of("[M2]\n*$\n4 1 0 0 0\n6 2 0 0 0\n"),
              StartsWith("f:4:3: node 2 has level"));
  EXPECT_THAT(refusal_of("[M2]\n*$\n4 0 2 0 0\n"), StartsWith("f:3:5: node 2 is used before"));
  EXPECT_THAT(refusal_of("[M2]\n*$\n4 1 0 0 0\n.*$\n"), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of("[M2]\n*$\n4 1 0\n"), StartsWith("f:3:6: the line ends early"));
  EXPECT_THAT(refusal_of("[M2]\n........*$\n"), StartsWith("f:2:9: a macrocell leaf"));
  EXPECT_THAT(refusal_of("[M2]\n1 0 2 0 0\n"), StartsWith("f:2:5: a cell has state 2"));
}

TEST(ReadingMCell, CentresOnItsBoardAsInGolly) {
  const World world =
      opened("#MCell 4\n#GAME Generations\n#RULE 23/3/60\n#BOARD 20x21\n#WRAP 1\n#L AB6.$$\n")
          .world;
  EXPECT_EQ(world, (World{Rule::parse("23/3/60"), Topology::torus({20, 21}), 0,
                          picture("12").translated({-1, 0})}));
  EXPECT_EQ(opened("#MCell 4\n#BOARD 9x9\n#L A").world.topology, Topology::dead_edges({9, 9}));
}

TEST(ReadingMCell, LettersAreStatesOrAges) {
  EXPECT_EQ(cells_of("#MCell 4\n#RULE 23/3/60\n#L b\n#L B").state_at({0, 0}), 50);
  EXPECT_EQ(cells_of("#MCell 4\n#GAME Life\n#L ABaC"), picture("111"));
  EXPECT_THAT(refusal_of("#MCell 4\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A"),
              StartsWith("f:2:7: MCell's game 'Cyclic CA'"));
}

TEST(ReadingApgcode, ReadsGapsStripsAndCatagolueAddresses) {
  EXPECT_EQ(cells_of("xp2_1w1x1y11zz2"), picture("10010001000001///////////1"));
  const World world = opened("https://example.org/object/xs4_33/b36s23\n").world;
  EXPECT_EQ(world, (World{.rule = Rule::parse("B36/S23"), .cells = picture("11/11")}));
}

TEST(ReadingApgcode, RefusesOneThatIsCutOrHoldsNoCells) {
  EXPECT_THAT(refusal_of("xs6_69"), HasSubstr("promises 6 cells but holds 4"));
  EXPECT_THAT(refusal_of("xp2_7y"), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of("yl144_1_16_afb5f3db"), HasSubstr("holds no cells"));
  EXPECT_THAT(refusal_of("xq1_3_03"), HasSubstr("multi-state"));
}

TEST(ReadingUntidy, OtherWaysOfDrawingGiveTheSameCells) {
  for (const char* text :
       {".#.\n..#\n###\n", "bob\nbbo\nooo\n", "0 1 0\n0 0 1\n1 1 1\n",
        "[[0,1,0],\n[0,0,1],\n[1,1,1]]\n", "! A glider\n.O\n2.O\n3O\n", "x = 3, y = 3\nbz$2bz$3z!",
        "It starts as (bo$2bo$3o!), and flies.",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\nx = 3, y = 3\nbo$2bo$3o!",
        "#Game of Life glider\nbo$2bo$3o!", "x = 3, y = 3, skip = 5, rule = B3/S23\nbo$2bo$3o!"}) {
    EXPECT_EQ(opened(text).world, World{.cells = glider_at()}) << text;
  }
}

TEST(ReadingUntidy, RleMayStandInASentenceOfAnyScript) {
  const std::string runs = "bo$2bo$3o" + std::string(40, '$') + "!";
  for (const std::string& text : std::vector<std::string>{
           "種は「bo$2bo$3o!」です。", "（bo$2bo$3o!）", "«bo$2bo$3o!»", "“bo$2bo$3o!”",
           "これはbo$2bo$3o!です", "「" + runs + "」", "(" + runs + ")", "　bo$2bo$\n　3o!"}) {
    EXPECT_EQ(opened(text).world, World{.cells = glider_at()}) << text;
  }
  EXPECT_THAT(refusal_of("bo$2bo$2bo$2bo$é3o$o!)"), HasSubstr("unexpected 'é'"));
  EXPECT_EQ(opened("「https://example.org/object/xs4_33/b36s23」").world.rule.name(), "B36/S23");
}

TEST(ReadingUntidy, WhatOnlyLooksLikeAnotherKindIsNot) {
  EXPECT_EQ(cells_of("10 10\n11 10\n11 11\n10 11\n"), picture("11/11").translated({10, 10}));
  for (const char* text :
       {"# ...\n# ...\n\n1 0\n2 1\n0 2\n1 2\n2 2\n", "#####\n#...#\n#####\n\nbo$2bo$3o!\n",
        "@RULE Foo\nwords\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "3D version of it:\nx = 3, y = 3\nbo$2bo$3o!",
        "#Life 1.05\n#B something\n#P 0 0\n.*\n..*\n***\n"}) {
    EXPECT_EQ(cells_of(text), glider_at()) << text;
  }
  EXPECT_EQ(cells_of("###\n#..\n#.#\n"), picture("111/1/101"));
}

TEST(ReadingUntidy, InAnyPictureABlankLineIsARowAndALostRowIsReported) {
  EXPECT_EQ(cells_of("bbo\n\nbob\nooo\n"), picture("001//010/111"));
  EXPECT_EQ(cells_of(".2O\n\n3O\n"), picture("011//111"));
  EXPECT_THAT(opened(".#.\n..#\n### glider\n").warnings, ElementsAre(HasSubstr("more cells")));
}

TEST(ReadingUntidy, AnAddressMayNameItsRuleInItsQuery) {
  EXPECT_EQ(opened("https://example.org/object?apgcode=xq1_69&rule=b2s").world.rule.name(), "B2/S");
}

TEST(ReadingUntidy, XlifesBlocksAreRefusedByName) {
  EXPECT_THAT(refusal_of("#B one\n#P\n**\n#E\n#I :one 5 5\n"), HasSubstr("Xlife"));
}

TEST(ReadingUntidy, SpareNodesAreOnlyAWarningIfTheLastHasTheHighestLevel) {
  const std::string spare = "[M2]\n**$\n*$\n4 0 0 0 1\n4 0 0 0 2\n";
  EXPECT_EQ(cells_of(spare).population(), 1);
  EXPECT_THAT(opened(spare).warnings, ElementsAre(HasSubstr("not part of this root")));
  EXPECT_THAT(error_from([&] { opened(spare, {.is_strict = true}); }), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of("[M2]\n**$\n4 0 0 0 1\n*$\n"), HasSubstr("cut short"));
}

}  // namespace
}  // namespace petri
