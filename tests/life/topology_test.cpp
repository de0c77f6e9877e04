#include "life/topology.h"

#include <gmock/gmock.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "life/soup.h"
#include "support/bgolly.h"
#include "support/errors.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

// The board's cells lettered from 'a', with what lies one cell past each edge.
std::string bordered_board(std::string_view suffix) {
  const Topology topology = Topology::parse(suffix);
  const CellRect board = topology.rect();
  std::string text;
  for (std::int64_t y = board.y - 1; y <= board.bottom(); ++y) {
    if (!text.empty()) text += ' ';
    for (std::int64_t x = board.x - 1; x <= board.right(); ++x) {
      const auto cell = topology.fold({x, y});
      text += cell ? static_cast<char>('a' + (cell->y - board.y) * board.width + cell->x - board.x)
                   : '.';
    }
  }
  return text;
}

TEST(Topology, SuffixesAreWrittenAsGollyWritesThem) {
  const std::map<std::string, std::string> canonical{{"T20", ":T20,20"},
                                                     {"t30,20", ":T30,20"},
                                                     {"P30, 20", ":P30,20"},
                                                     {"T30+35,20", ":T30+5,20"},
                                                     {"T30,20-22", ":T30,20-2"},
                                                     {"T30+30,20", ":T30,20"},
                                                     {"T30+5", ":T30+5,30"},
                                                     {"K30,20", ":K30,20*"},
                                                     {"K30*", ":K30*,30"},
                                                     {"K30*-3,20", ":K30*+1,20"},
                                                     {"K31*+1,20", ":K31*,20"},
                                                     {"K30,20*+2", ":K30,20*+1"},
                                                     {"C30", ":C30,30"},
                                                     {"s30", ":S30"},
                                                     {"T0,0", ""},
                                                     {"", ""},
                                                     {"T2000000000,1", ":T2000000000,1"}};
  for (const auto& [text, suffix] : canonical) {
    const Topology topology = Topology::parse(text);
    EXPECT_EQ(topology.suffix(), suffix);
    EXPECT_EQ(RuleAndBoard::parse("B3/S23" + suffix).topology, topology) << text;
  }
}

TEST(Topology, ImpossibleBoardsAreRefusedByNameWithTheCause) {
  const std::map<std::string, std::string> causes{{"T0,7+1", "endless"},
                                                  {"C30,0", "endless"},
                                                  {"K0,0", "endless"},
                                                  {"S", "endless"},
                                                  {"Q30,20", "not supported"},
                                                  {"T30,20,10", "not supported"},
                                                  {"T30x20", "not supported"},
                                                  {"T2000000001,5", "too large"},
                                                  {"T99999999999999999999", "too large"},
                                                  {"T30*,20", "Klein"},
                                                  {"K30*,20*", "cross-surface"},
                                                  {"T30+5,20+1", "only one"},
                                                  {"P30+1,20", "shift"},
                                                  {"C30+1,20", "shift"},
                                                  {"K30*,20+1", "twisted"},
                                                  {"K30+1,20", "twisted"},
                                                  {"S30,20", "square"}};
  for (const auto& refusal : causes) {
    const std::string message = error_from([&] { Topology::parse(refusal.first); });
    EXPECT_THAT(message, testing::HasSubstr(":" + refusal.first));
    EXPECT_THAT(message, testing::HasSubstr(refusal.second));
  }
}

TEST(Topology, EdgesAndCornersAreJoined) {
  EXPECT_EQ(bordered_board("P3,2"), "..... .abc. .def. .....");
  EXPECT_EQ(bordered_board("T3,2"), "fdefd cabca fdefd cabca");
  EXPECT_EQ(bordered_board("T3+1,2"), "efdef cabca fdefd abcab");
  EXPECT_EQ(bordered_board("K3*,2"), "dfedf cabca fdefd acbac");
  EXPECT_EQ(bordered_board("C3,2"), "afedc fabcd cdefa dcbaf");
  EXPECT_EQ(bordered_board("S2"), "aacb aabc bcdd cbdd");
  EXPECT_EQ(bordered_board("T1,1"), "aaa aaa aaa");
}

TEST(Topology, APlainTorusFoldsFromAnyDistance) {
  EXPECT_EQ(Topology::torus({10, 7}).fold({1'000'000'003, -700'001}), (CellPoint{3, -1}));
}

TEST(Topology, EveryBoardRunsAsInGolly) {
  if (!bgolly_is_installed()) GTEST_SKIP() << "bgolly is not installed";
  for (const char* suffix :
       {"P12,9", "T12,9", "T12+5,9", "T11-2,10", "T12,9+4", "T12,9-1", "K12*,9", "K11,10*",
        "K12*+1,9", "K11,10*+1", "K4*+1,3", "C12,9", "S11", "S12", "T2,9"}) {
    // Under the first rule, any wrong neighbour changes a cell, and the change never heals.
    for (const char* rule : {"B1357/S1357", "B03/S23", "B0123478/S34678", "12/2-a/4", "B2/S34H"}) {
      World world{.rule = Rule::parse(rule), .topology = Topology::parse(suffix)};
      world.cells = Soup(0.45, 3).pattern(world.topology.rect());
      const BgollyResult golly = bgolly_advance(world, 7);
      EXPECT_EQ(golly.rule, full_rule_name(world.rule, world.topology));
      EXPECT_EQ(golly.cells, reference_advance(world, 7).cells.moved_to({0, 0})) << golly.rule;
    }
  }
}

}  // namespace
}  // namespace petri
