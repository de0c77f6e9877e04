// What only a game can open, of the files that tests/storage/old_files_test.cpp describes.

#include <gmock/gmock.h>

#include <filesystem>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "formats/pattern_file.h"
#include "game/links.h"
#include "game/player.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

HuntResults hunt_from_3_0(const Rule& rule) {
  std::vector<std::string> warnings;
  const std::vector<KeptHunt> hunts = KeptHunts(PETRI_FIXTURES "/3.0/state").list(rule, warnings);
  EXPECT_THAT(warnings, IsEmpty());
  return KeptHunts::read(hunts.at(0).path);
}

TEST(GamesOfVersion3, ComeBackWithTheirTabsLabelsRulesAndLastEdit) {
  const Player first;
  for (const std::string name : {"config", "data", "state"}) {
    std::filesystem::copy(as_path(PETRI_FIXTURES "/3.0/" + name), as_path(first.folder / name),
                          std::filesystem::copy_options::recursive |
                              std::filesystem::copy_options::overwrite_existing);
  }
  Player player(first, no_arguments());
  EXPECT_THAT(player.tab_names(), ElementsAre("Glider", "Swapper"));
  EXPECT_EQ(advanced(player.world(), 1).cells, picture("21"));

  EXPECT_EQ(player.keys("Ctrl+Tab").world().generation, 105);
  const Board& board = player.game().board();
  EXPECT_EQ(board.setup().theme, "ember");
  EXPECT_EQ(board.labels.script().labels.at(0).text.text, "Glider\nno. 1");
  EXPECT_EQ(player.keys("Ctrl+R").world().generation, 100);
}

TEST(HuntsOfVersion3, StayReadableWithAllTheirFinds) {
  const HuntResults hunt = hunt_from_3_0(Rule::parse("B2-a/S12"));
  EXPECT_TRUE(hunt.style == (SoupStyle{SoupSymmetry::named("D2_+1"), {9, 11}, 0.37}));
  EXPECT_EQ(hunt.seed, 4U);
  EXPECT_EQ(hunt.soups, 16U);
  EXPECT_GT(hunt.seconds, 0);
  EXPECT_EQ(hunt.census.total(), 41U);
  EXPECT_THAT(hunt.census.unsettled_soups, ElementsAre(5U));
  EXPECT_EQ(hunt.unidentified(), 0U);
  EXPECT_EQ(hunt.identified.at(0).label(), "Guns, p3");

  const CensusEntry ship = hunt.census.objects.at(4);
  EXPECT_EQ(ship.apgcode, "xq6_15");
  EXPECT_EQ(ship.period, 6U);
  EXPECT_EQ(ship.displacement, (CellPoint{1, 1}));
  EXPECT_EQ(ship.soup, 4U);
  EXPECT_EQ(ship.generation, 192U);
  // The soup of that number still leaves it there.
  const Pattern ash = advanced(hunt.soup(ship.soup), ship.generation).cells;
  EXPECT_EQ(cropped(ash, ship.example.bounds()), ship.example);

  // This one carries its rule's table.
  const Rule swap = load_rule_file(PETRI_FIXTURES "/3.0/data/rules/Swap.rule");
  EXPECT_EQ(hunt_from_3_0(swap).census.objects.at(0).example.population(), 126);
}

TEST(LinksOfVersion3, StayReadableWithEveryField) {
  const std::string text = read_file(PETRI_FIXTURES "/3.0/links.txt", 1 << 20);
  const Link glider = read_link(split(text, "\n").at(0), {});
  const Link soup = read_link(split(text, "\n").at(1), {});
  const LoadedPattern file = load_pattern(PETRI_FIXTURES "/3.0/glider.rle");
  EXPECT_EQ(glider.board, (NewBoard{file.recipe(), {.info = file.info}}));
  EXPECT_EQ(soup.board,
            (NewBoard{{file.world.rule, file.world.topology, 0, Soup(0.37, 7)}, {.seed = 7}}));
  for (const Link& link : {glider, soup}) {
    EXPECT_THAT(link.warnings, IsEmpty());
    EXPECT_EQ(link.shown, (Presentation{.view = CellRect{-3, -2, 12, 9},
                                        .is_following = true,
                                        .speed = 7.5,
                                        .step = 3,
                                        .theme = "paper",
                                        .is_paused = true,
                                        .caption = "Gémeaux & 100%"}));
  }
}

}  // namespace
}  // namespace petri
